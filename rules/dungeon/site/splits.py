"""When the GM splits an area, a map that a character made must still cover what was walked and drawn."""

from collections.abc import Callable
from itertools import chain, pairwise

from rules.basics.map_graph import Box, Line, MapGraph, ends
from rules.basics.names import fold
from rules.game import Game
from rules.inside.numbering import learn_of
from rules.state.atlas import Map
from rules.state.site_plan import Link, SitePlan

Renames = Callable[[str], str]


def follow_splits(game: Game, held_map: Map, drawn: MapGraph, old: SitePlan, room: Renames, area: Renames) -> Game:
    """`drawn` is the map before the edit. It gains only rooms that the party has been in, or that its lines pass."""
    site, plan = held_map.site, game.plan(held_map.site)
    was_in = {room(name): old.area_of(name) for name in old.graph.names if room(name) in plan.graph}
    parts: dict[str, list[str]] = {}
    for name, box in was_in.items():
        parts.setdefault(box, []).append(name)
    split = {box: rooms for box, rooms in parts.items() if box in drawn and len(set(map(plan.box_of, rooms))) > 1}
    if not split:
        return game
    links = [link for link in _links_behind(game, site, drawn, was_in) if split.keys() & map(was_in.get, link)]
    known = dict.fromkeys((*game.progress(site).visited, *chain(*links)))
    for members in split.values():
        links += _joining(plan, members, [name for name in known if name in members], links)
    rooms = sorted({*chain(*links), *(name for name in known if was_in.get(name) in split)}, key=plan.graph.names.index)
    game = learn_of(game, site, map(plan.box_of, rooms)).with_party(position=game.party.position)
    # What was false before the edit stays so.
    false = {ends(area(line.a), area(line.b)) for line in drawn.lines if not old.by_area.graph.line(line.a, line.b)}
    return game.with_graph(held_map.id, _redrawn(game, held_map, set(map(area, split)), rooms, links, false))


def _links_behind(game: Game, site: int, drawn: MapGraph, was_in: dict[str, str]) -> list[Link]:
    """Those walked inside the map's boxes or along its lines, and one in plain sight for each other line."""
    plan = game.plan(site)
    in_sight = plan.in_plain_sight()
    walked = [(a, b) for a, b in game.progress(site).walked if a in was_in and b in was_in]
    links = [(a, b) for a, b in walked if was_in[a] == was_in[b] or drawn.line(was_in[a], was_in[b])]
    covered = {ends(was_in[a], was_in[b]) for a, b in links}
    for line in in_sight.lines:
        a, b = was_in.get(line.a, ""), was_in.get(line.b, "")
        if drawn.line(a, b) and ends(a, b) not in covered and fold(line.a) in in_sight.in_reach(plan.first_room):
            covered.add(ends(a, b))
            links.append((line.a, line.b))
    return links


def _joining(plan: SitePlan, members: list[str], rooms: list[str], links: list[Link]) -> list[Link]:
    """A stage crosses an area without a record of how, so the shortest open way stands for that."""
    inside = plan.in_plain_sight().only(members)
    more: list[Link] = []
    joined = MapGraph.of(map(Box, members), (Line(*link) for link in links))
    for name in rooms[1:]:
        if fold(name) not in joined.in_reach(rooms[0]):
            more += pairwise(inside.route(rooms[0], name) or ())
            joined = joined.adding(lines=(Line(*link) for link in more))
    return more


def _redrawn(
    game: Game, held_map: Map, heirs: set[str], rooms: list[str], links: list[Link], false: set[frozenset[str]]
) -> MapGraph:
    plan, graph = game.plan(held_map.site), game.graph(held_map.id)
    truth = plan.by_area.graph
    marked = {plan.area_of(name) for name in rooms if plan.graph.box(name).way_out}
    kept = (Box(box.name, box.way_out and (box.name not in heirs or box.name in truth.ways_out)) for box in graph.boxes)
    lines = [Line(plan.area_of(a), plan.area_of(b), (plan.graph.line(a, b) or Line(a, b)).minutes) for a, b in links]
    lines += (
        line
        for line in graph.lines
        if heirs.isdisjoint((line.a, line.b)) or line.ends in false or truth.line(line.a, line.b)
    )
    return MapGraph.of((*kept, *(Box(name, name in marked) for name in map(plan.area_of, rooms))), lines)
