"""When the GM splits an area, a map that the party drew by walking must still cover what it walked."""

from collections.abc import Callable
from itertools import chain, pairwise

from rules.basics.map_graph import Box, Line, MapGraph
from rules.dungeon.site.numbering import learn_of
from rules.game import Game
from rules.state.atlas import Map
from rules.state.site_plan import Link, SitePlan


def follow_splits(game: Game, held_map: Map, drawn: MapGraph, old: SitePlan, renamed: Callable[[str], str]) -> Game:
    """`drawn` is the map before the edit. It gains only rooms that the party has been in, or must have passed."""
    site, position = held_map.site, game.party.position
    plan, progress = game.plan(site), game.progress(site)
    was_in = {renamed(room): old.area_of(room) for room in old.graph.names}
    known = [
        room for room in dict.fromkeys((*progress.visited, *chain(*progress.walked))) if was_in.get(room, "") in drawn
    ]
    rooms: set[str] = set()
    links: list[Link] = []
    for area in dict.fromkeys(map(was_in.__getitem__, known)):
        members = [room for room in map(renamed, old.rooms_in(area)) if room in plan.graph]
        if len(set(map(plan.box_of, members))) > 1:
            first, *others = (room for room in known if was_in[room] == area)
            inside = plan.in_plain_sight().only(members)
            rooms.update((first, *others))
            links += (link for room in others for link in pairwise(inside.route(first, room) or ()))
    if not rooms:
        return game
    on_the_map = (link for link in progress.walked if drawn.line(*(was_in.get(room, "") for room in link)))
    links += (link for link in on_the_map if not rooms.isdisjoint(link))
    places = sorted({*rooms, *chain(*links)}, key=plan.graph.names.index)
    game = learn_of(game, site, map(plan.box_of, places)).with_party(position=position)
    return game.with_graph(held_map.id, _redrawn(game, held_map, places, links))


def _redrawn(game: Game, held_map: Map, rooms: list[str], links: list[Link]) -> MapGraph:
    plan, graph = game.plan(held_map.site), game.graph(held_map.id)
    areas, truth = set(map(plan.area_of, rooms)), plan.by_area.graph
    marked = {area for area in areas if area in graph and graph.box(area).way_out and truth.box(area).way_out}
    marked |= {plan.area_of(room) for room in rooms if plan.graph.box(room).way_out}
    lines = [Line(plan.area_of(a), plan.area_of(b), (plan.graph.line(a, b) or Line(a, b)).minutes) for a, b in links]
    broken = (line.ends for line in graph.lines if {line.a, line.b} <= areas and not truth.line(line.a, line.b))
    boxes = (*(box for box in graph.boxes if box.name not in areas), *(Box(area, area in marked) for area in areas))
    return MapGraph.of(boxes, (*graph.without_lines(broken).lines, *lines))
