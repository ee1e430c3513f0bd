"""Maps that the players make themselves."""

from dataclasses import dataclass, replace

from rules import limits
from rules.characters import Caller, Character
from rules.events.public import MapChanged
from rules.game import Game
from rules.maps.atlas import Map, Site
from rules.maps.departure import free_to_start_afresh
from rules.maps.placing import place
from rules.maps.plan import Plan
from rules.maps.sketch import Box, Sketch
from rules.names import clean_name, numbered_name
from rules.refusal import Refusal, Why, require_at_most


@dataclass(frozen=True)
class Drawing:
    """The map that a player is about to start or edit."""

    name: str
    maker: Character
    existing: Map | None
    site: Site | None  # None for a place that has no site yet.
    typed: bool


def choose_drawing(game: Game, caller: Caller, name: str | None, maker_name: str | None) -> Drawing:
    atlas, known = game.atlas, game.party.position.known
    name = None if name is None else clean_name(name)
    existing = atlas.map_called(name) if name else None
    maker = _choose_maker(game, caller, maker_name, existing)
    if name is None:
        own = (sheet for sheet in reversed(atlas.maps) if sheet.maker == sheet.holder == maker.id)
        existing = next((sheet for sheet in own if known is None or sheet.site == known.site), None)
    if existing:
        if existing.maker != maker.id:
            raise Refusal(Why.NAME_TAKEN, what="map", name=existing.name)
        site = atlas.site(existing.site)
        if site.by_gm:
            raise Refusal(Why.MAP_ALREADY_DRAWN, map=existing.name)
        return Drawing(existing.name, maker, existing, site, typed=True)

    require_at_most(len(atlas.maps) + 1, limits.MAPS, "maps")
    name = name or numbered_name(f"{maker.name[:50]}'s map", (sheet.name for sheet in atlas.maps))
    if known and not free_to_start_afresh(game):
        site = atlas.site(known.site)
        return Drawing(name, maker, None, site, typed=not site.by_gm)
    return Drawing(name, maker, None, None, typed=bool(known) or not any(site.by_gm for site in atlas.sites))


def start_map(game: Game, caller: Caller, drawing: Drawing) -> Game:
    """On a GM's site a map starts with the last known area alone, and grows as the party walks."""
    if not caller.is_gm:
        game.party.require_not_waiting()
    prepared = [site for site in game.atlas.sites if site.by_gm]
    if game.party.position.known is None and caller.is_gm and len(prepared) == 1 and not game.party.watch:
        game = place(game, None, prepared[0].name)
    known = game.party.position.known
    if known is None:
        raise Refusal(Why.NOT_IN_A_SITE)
    sheet = _new_map(game, drawing, known.site)
    box = Box(known.area, game.plan(known.site).sketch.box(known.area).way_out)
    game = game.with_map(sheet).with_sketch(sheet.id, Sketch.of([box]))
    return game.tell(MapChanged("started", sheet.name, drawing.maker.name))


def type_map(game: Game, drawing: Drawing, sketch: Sketch) -> Game:
    """Save a typed map. The site, which no GM has saved, follows it."""
    game.party.require_not_waiting()
    if not drawing.typed:
        raise Refusal(Why.MAP_NOT_TYPED)
    atlas, site = game.atlas, drawing.site or _same_place(game, sketch)
    if site is None:
        require_at_most(sum(not each.by_gm for each in atlas.sites) + 1, limits.SITES, "sites")
        name = numbered_name(drawing.name, (each.name for each in atlas.sites))
        site = Site(atlas.next_site_id, name, by_gm=False)
        game = game.with_atlas(atlas.with_site(site)).with_plan(site.id, Plan.of(sketch))
    sheet = drawing.existing or _new_map(game, drawing, site.id)
    here = game.party.position.known_in(site.id)
    if here and here not in sketch and drawing.existing and here in game.sketch(sheet.id):
        raise Refusal(Why.AREA_IN_USE, area=here)
    game = game.with_map(sheet).with_sketch(sheet.id, sketch)
    if not game.party.journey:
        game = game.with_party(last_map=sheet.id, last_reader=None)
    return _follow_maps(game, site).tell(MapChanged("drawn", sheet.name, drawing.maker.name))


def _same_place(game: Game, sketch: Sketch) -> Site | None:
    """A site that the players have drawn already, with an area of the same name other than a way out."""
    for sheet in reversed(game.atlas.maps):
        site = game.atlas.site(sheet.site)
        if not site.by_gm and any(box.name in sketch and not box.way_out for box in game.sketch(sheet.id).boxes):
            return site
    return None


def _follow_maps(game: Game, site: Site) -> Game:
    drawn = Sketch()
    for sheet in game.atlas.maps_of(site.id):
        drawn = drawn.adding(game.sketch(sheet.id).boxes, game.sketch(sheet.id).lines)
    require_at_most(len(drawn.boxes), limits.AREAS, "areas")
    require_at_most(len(drawn.lines), limits.LINKS, "links")
    # A refusal would give away where the party really is, so unmapped areas stay, behind secret links.
    old, position = game.plan(site.id), game.party.position
    needed = (
        position.known_in(site.id),
        position.truly_in(site.id),
        *(a for link in old.secret_links for a in link),
    )
    hidden = old.sketch.only(area for area in needed if area and area not in drawn)
    links = [line for line in old.sketch.lines if line.a in hidden or line.b in hidden]
    whole = drawn.adding(hidden.boxes, links)
    return game.with_plan(site.id, Plan.of(whole, ((line.a, line.b) for line in links), old.notes))


def _new_map(game: Game, drawing: Drawing, site: int) -> Map:
    maker = drawing.maker
    return Map(game.atlas.next_map_id, drawing.name, site, maker.id, maker.id, maker.intelligence)


def _choose_maker(game: Game, caller: Caller, name: str | None, existing: Map | None) -> Character:
    party = game.party
    if name is not None or not party.characters:
        return caller.acting_for(party.find_character(name or ""))
    if existing and (maker := party.character(existing.maker)):
        return caller.acting_for(maker)
    own = [each for each in party.characters if each.player == caller.member]
    candidates = [each for each in own or party.characters if caller.may_act_for(each)]
    if len(candidates) != 1:
        raise Refusal(Why.NAME_A_CHARACTER, option="maker")
    return candidates[0]


def hand_over(game: Game, caller: Caller, map_name: str, to: str) -> Game:
    if not caller.is_gm:
        game.party.require_not_waiting()
    sheet, receiver = game.atlas.find_map(map_name), game.party.find_character(to)
    if holder := game.party.character(sheet.holder):
        caller.acting_for(holder)
    if holder == receiver:
        raise Refusal(Why.NOTHING_TO_CHANGE)
    if game.party.last_map == sheet.id:
        game = game.with_party(last_reader=None)
    return game.with_map(replace(sheet, holder=receiver.id)).tell(MapChanged("given", sheet.name, receiver.name))
