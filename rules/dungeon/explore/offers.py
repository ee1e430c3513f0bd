"""What the party is offered. It all follows from its progress and its maps, never from what lies beyond a way."""

from typing import Literal

from rules.basics.map_graph import MapGraph
from rules.basics.names import counting_order, fold
from rules.country.land import places_in
from rules.game import Game
from rules.inside.memory import graph_of, memory
from rules.inside.rooms import spot_in
from rules.state.atlas import Map
from rules.state.position import Spot
from rules.state.site_plan import SitePlan
from rules.state.site_progress import OpenWay
from rules.views import Astray, InRoom, Outside, WayView


def exploring_prompt(game: Game) -> InRoom | Astray | Outside | None:
    position = game.party.position
    here = position.known
    if here is None:
        return Outside() if position.left_by or game.party.country else None
    if not game.progress(here.site).opened:
        return None
    return Astray() if position.unsure or here.room not in game.plan(here.site).graph else in_room(game, here)


def way_in(game: Game) -> Spot | None:
    """Where a party in the open may enter: the way out that it has just taken, or a known place's site."""
    party = game.party
    if party.position.known or (party.country and party.lost):
        return None
    if party.position.left_by or party.country is None:
        return party.position.left_by
    sites = (game.atlas.site_called(place.site) for place in places_in(game, party.country.hex) if place.site)
    site = next(filter(None, sites), None)
    return first_way_out(game, site.id) if site else None


def first_way_out(game: Game, site: int) -> Spot:
    plan = game.plan(site)
    return spot_in(game, site, next((box.name for box in plan.graph.boxes if box.way_out), plan.first_room))


def in_room(game: Game, here: Spot) -> InRoom:
    plan, progress, graphs = game.plan(here.site), game.progress(here.site), maps_to_hand(game, here)
    name = plan.public_name(here.room)
    ways = [way_view(plan, way) for way in progress.ways if plan.area_of(way.room) == here.area]
    rooms = (plan.public_name(room) for room in plan.rooms_in(here.area) if progress.has_visited(room))
    areas = {fold(area): area for _, graph in reversed(graphs) for area in graph.neighbours(here.area)}
    ways_out = _ways_out(graphs)
    leads_out = any(not ways_out.isdisjoint(graph.in_reach(here.area)) for _, graph in graphs)
    way_out: Literal["here", "known"] | None = "known" if leads_out else None
    return InRoom(
        room=name,
        area=here.area,
        ways=(*(way for way in ways if way.room == name), *(way for way in ways if way.room != name)),
        rooms=tuple(sorted((room for room in rooms if room != name), key=counting_order)),
        areas=tuple(sorted(areas.values(), key=counting_order)),
        can_go_back=game.party.position.back is not None,
        way_out="here" if plan.graph.box(here.room).way_out else way_out,
    )


def way_view(plan: SitePlan, way: OpenWay) -> WayView:
    return WayView(way.number, way.label, plan.public_name(way.room))


def maps_to_hand(game: Game, here: Spot) -> list[tuple[Map, MapGraph]]:
    """Those that show this area, likeliest first, and last of all memory."""

    def likelihood(held_map: Map) -> tuple[bool, bool]:
        return held_map.id == game.party.last_map, held_map.grows

    held_maps = [*sorted(game.atlas.maps_of(here.site), key=likelihood, reverse=True), memory(game)]
    graphs = ((held_map, graph_of(game, held_map.id)) for held_map in held_maps)
    return [(held_map, graph) for held_map, graph in graphs if here.area in graph]


def nearest_way_out(graphs: list[tuple[Map, MapGraph]], here: Spot) -> tuple[Map, str] | None:
    """The area of one that any of them shows, and the likeliest map with a route to it."""
    known = _ways_out(graphs)
    for held_map, graph in graphs:
        for area in graph.distances(here.area):
            if fold(area) in known:
                return held_map, area
    return None


def _ways_out(graphs: list[tuple[Map, MapGraph]]) -> set[str]:
    return {fold(area) for _, graph in graphs for area in graph.ways_out}
