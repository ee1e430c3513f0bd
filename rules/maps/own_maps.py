"""Maps that the players make themselves."""

from dataclasses import dataclass, replace

from rules import limits
from rules.characters import Caller, Character
from rules.events.public import MapChanged
from rules.game import Game
from rules.maps.arrival import box_as_known
from rules.maps.atlas import Map, Site
from rules.maps.entering import free_to_start_afresh
from rules.maps.placing import place
from rules.maps.plan import Plan
from rules.maps.sketch import Sketch
from rules.maps.typed_sites import all_maps, follow_maps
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
        if not site.typed:
            raise Refusal(Why.MAP_ALREADY_DRAWN, map=existing.name)
        return Drawing(existing.name, maker, existing, site, typed=True)

    require_at_most(len(atlas.maps) + 1, limits.MAPS, "maps")
    name = name or numbered_name(f"{maker.name[:50]}'s map", (sheet.name for sheet in atlas.maps))
    if known and not free_to_start_afresh(game):
        site = atlas.site(known.site)
        return Drawing(name, maker, None, site, typed=site.typed)
    # Whether there is a prepared site to start in is a secret, so only a GM's answer may depend on it.
    prepared = caller.is_gm and known is None and not all(site.typed for site in atlas.sites)
    return Drawing(name, maker, None, None, typed=not prepared)


def start_map(game: Game, caller: Caller, drawing: Drawing) -> Game:
    """On a GM's site a map starts with the last known area alone, and grows as the party walks."""
    if not caller.is_gm:
        game.party.require_not_waiting()
    prepared = [site for site in game.atlas.sites if not site.typed]
    if game.party.position.known is None and caller.is_gm and len(prepared) == 1 and not game.party.watch:
        game = place(game, None, prepared[0].name)
    known = game.party.position.known
    if known is None:
        raise Refusal(Why.NOT_IN_A_SITE)
    sheet = _new_map(game, drawing, known.site)
    box = box_as_known(game, known)
    game = game.with_map(sheet).with_sketch(sheet.id, Sketch.of([box])).with_party(new_map=sheet.id)
    return game.tell(MapChanged("started", sheet.name, drawing.maker.name))


def type_map(game: Game, drawing: Drawing, sketch: Sketch) -> Game:
    """Save a typed map. The site follows it, unless a GM has saved over that."""
    game.party.require_not_waiting()
    if not drawing.typed:
        raise Refusal(Why.MAP_NOT_TYPED)
    atlas, site = game.atlas, drawing.site or _same_place(game, sketch)
    if site is None:
        require_at_most(sum(each.typed for each in atlas.sites) + 1, limits.SITES, "sites")
        name = numbered_name(drawing.name, (each.name for each in atlas.sites))
        site = Site(atlas.next_site_id, name, by_gm=False)
        game = game.with_atlas(atlas.with_site(site)).with_plan(site.id, Plan.of(sketch))
    sheet = drawing.existing or _new_map(game, drawing, site.id)
    here = game.party.position.known_in(site.id)
    if here and here not in sketch and drawing.existing and here in game.sketch(sheet.id):
        raise Refusal(Why.AREA_IN_USE, area=here)
    before = all_maps(game, site.id)
    game = game.with_map(sheet).with_sketch(sheet.id, sketch).with_party(new_map=sheet.id)
    if not game.party.journey:
        game = game.with_party(last_map=sheet.id, last_reader=None)
    return follow_maps(game, site, before).tell(MapChanged("drawn", sheet.name, drawing.maker.name))


def _same_place(game: Game, sketch: Sketch) -> Site | None:
    """A site that the players have drawn already, with an area of the same name other than a way out."""
    for sheet in reversed(game.atlas.maps):
        site = game.atlas.site(sheet.site)
        if site.typed and any(box.name in sketch and not box.way_out for box in game.sketch(sheet.id).boxes):
            return site
    return None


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
