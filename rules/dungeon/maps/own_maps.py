"""Maps that the players make themselves. A site that no GM has saved is whatever they type."""

from dataclasses import dataclass, replace

from rules.basics import limits
from rules.basics.characters import Caller, Character
from rules.basics.map_graph import MapGraph
from rules.basics.names import clean_name, numbered_name
from rules.basics.refusal import Refusal, Why, require_at_most
from rules.dungeon.maps.handouts import free_name
from rules.dungeon.site.edits import with_progress_in_step
from rules.dungeon.site.placing import place
from rules.events.public import MapChanged
from rules.game import Game
from rules.inside.arrival import box_as_known
from rules.state.atlas import Map, Site
from rules.state.position import Spot
from rules.state.site_plan import SitePlan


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
        own = (held_map for held_map in reversed(atlas.maps) if held_map.maker == held_map.holder == maker.id)
        existing = next((held_map for held_map in own if known is None or held_map.site == known.site), None)
    if existing:
        if existing.maker != maker.id:
            raise Refusal(Why.NAME_TAKEN, what="map", name=existing.name)
        site = atlas.site(existing.site)
        if not site.typed:
            raise Refusal(Why.MAP_ALREADY_DRAWN, map=existing.name)
        return Drawing(existing.name, maker, existing, site, typed=True)

    require_at_most(len(atlas.maps) + 1, limits.MAPS, "maps")
    name = name or _default_name(game, maker)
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
    return _start(game, drawing, known)


def keep_mapping(game: Game) -> Game:
    """On entering a site. A map that was just drawn in the open is of another, so its maker starts one of this."""
    atlas, known = game.atlas, game.party.position.known
    drawn = next((each for each in atlas.maps if each.id == game.party.new_map and each.grows), None)
    maker = game.party.character(drawn.maker) if drawn else None
    if known is None or maker is None or len(atlas.maps) == limits.MAPS or atlas.site(known.site).typed:
        return game
    if any(each.maker == maker.id and each.grows for each in atlas.maps_of(known.site)):
        return game
    return _start(game, Drawing(_default_name(game, maker), maker, None, None, typed=False), known)


def start_a_map_here(game: Game) -> Game:
    """By the character with the best Int, if there is one, and room for another map. It has the site's name."""
    known, characters = game.party.position.known, game.party.characters
    if known is None or not characters or len(game.atlas.maps) == limits.MAPS:
        return game
    maker = max(characters, key=lambda each: each.intelligence)
    name = free_name(game, f"Map of {game.atlas.site(known.site).name}")
    return _start(game, Drawing(name, maker, None, None, typed=False), known)


def _start(game: Game, drawing: Drawing, known: Spot) -> Game:
    held_map, graph = _new_map(game, drawing, known.site), MapGraph.of([box_as_known(game, known)])
    game = game.with_map(held_map).with_graph(held_map.id, graph).with_party(new_map=held_map.id)
    return game.tell(MapChanged("started", held_map.name, drawing.maker.name))


def _default_name(game: Game, maker: Character) -> str:
    return free_name(game, f"{maker.name[:50]}'s map")


def type_map(game: Game, drawing: Drawing, graph: MapGraph) -> Game:
    """Save a typed map. The site follows it, unless a GM has saved over that."""
    game.party.require_not_waiting()
    if not drawing.typed:
        raise Refusal(Why.MAP_NOT_TYPED)
    atlas, site = game.atlas, drawing.site or _same_place(game, graph)
    if site is None:
        require_at_most(sum(each.typed for each in atlas.sites) + 1, limits.SITES, "sites")
        name = numbered_name(drawing.name, (each.name for each in atlas.sites))
        site = Site(atlas.next_site_id, name, by_gm=False)
        game = game.with_atlas(atlas.with_site(site)).with_plan(site.id, SitePlan.of(graph))
    held_map = drawing.existing or _new_map(game, drawing, site.id)
    here = game.party.position.known_in(site.id)
    if here and here not in graph and drawing.existing and here in game.graph(held_map.id):
        raise Refusal(Why.AREA_IN_USE, area=here)
    before = all_maps(game, site.id)
    game = game.with_map(held_map).with_graph(held_map.id, graph).with_party(new_map=held_map.id)
    if not game.party.journey:
        game = game.with_party(last_map=held_map.id, last_reader=None)
    return follow_maps(game, site, before).tell(MapChanged("drawn", held_map.name, drawing.maker.name))


def _same_place(game: Game, graph: MapGraph) -> Site | None:
    """A site that the players have drawn already, with an area of the same name other than a way out."""
    for held_map in reversed(game.atlas.maps):
        site = game.atlas.site(held_map.site)
        if site.typed and any(box.name in graph and not box.way_out for box in game.graph(held_map.id).boxes):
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
    held_map, receiver = game.atlas.find_map(map_name), game.party.find_character(to)
    if holder := game.party.character(held_map.holder):
        caller.acting_for(holder)
    if holder == receiver:
        raise Refusal(Why.NOTHING_TO_CHANGE)
    if game.party.last_map == held_map.id:
        game = game.with_party(last_reader=None)
    return game.with_map(replace(held_map, holder=receiver.id)).tell(MapChanged("given", held_map.name, receiver.name))


def all_maps(game: Game, site: int) -> MapGraph:
    graphs = [game.graph(held_map.id) for held_map in game.atlas.maps_of(site)]
    # Maps of one place mostly repeat each other, and a repeat is cheaper to drop here than to merge.
    boxes = {(box.name, box.way_out): box for each in graphs for box in each.boxes}
    lines = {(line.a, line.b, line.minutes): line for each in graphs for line in each.lines}
    return MapGraph.of(boxes.values(), lines.values())


def follow_maps(game: Game, site: Site, before: MapGraph) -> Game:
    """Change the site as its maps have changed from `before`. What was false or unmapped stays so."""
    after = all_maps(game, site.id)
    require_at_most(len(after.boxes), limits.AREAS, "areas")
    require_at_most(len(after.lines), limits.LINKS, "links")
    if site.by_gm:
        return game
    plan, position = game.plan(site.id), game.party.position
    truth = plan.graph
    real = after.only(name for name in after.names if name in truth or name not in before)
    real = real.without_lines(line.ends for line in before.lines if not truth.line(line.a, line.b))

    # A refusal would give away where the party really is, so an area that is needed outlives its erasing.
    progress = game.progress(site.id)
    standing = [area for area in (position.truly_in(site.id), position.known_in(site.id)) if area]
    needed = truth.only(
        [*standing, *progress.visited, *(area for link in plan.secret_links + progress.walked for area in link)]
    )
    unmapped = truth.only(name for name in truth.names if name not in after and (name in needed or name not in before))
    links = [
        line
        for line in truth.lines
        if not after.line(line.a, line.b)
        and (line.a in unmapped or line.b in unmapped or not before.line(line.a, line.b))
    ]
    whole = real.adding(unmapped.boxes, links)
    if len(whole.boxes) > 2 * limits.AREAS or len(whole.lines) > 2 * limits.LINKS:
        whole = real.adding(truth.only(standing).boxes)
    if not whole.boxes:
        return game
    game = game.with_plan(site.id, SitePlan.of(whole, ((line.a, line.b) for line in links), plan.notes))
    return with_progress_in_step(game, site.id)


def free_to_start_afresh(game: Game) -> bool:
    """In the open, or at a way out of a site that the players drew: no GM need move them."""
    position = game.party.position
    if position.known is None:
        return True
    site, area = game.atlas.site(position.known.site), position.known.area
    if not site.typed or position.unsure:
        return False
    graphs = (game.graph(held_map.id) for held_map in game.atlas.maps_of(site.id))
    return all(graph.box(area).way_out for graph in graphs if area in graph)
