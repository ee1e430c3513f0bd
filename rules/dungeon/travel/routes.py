"""A journey's route: as it is typed, as the players believe it to be, and as it is."""

from itertools import groupby, pairwise

from rules.basics import limits
from rules.basics.characters import Caller
from rules.basics.map_graph import MapGraph
from rules.basics.name_lists import find_all
from rules.basics.names import Names, fold
from rules.basics.refusal import Refusal, Why, require_at_most
from rules.dungeon.maps.score import reading_score
from rules.game import Game
from rules.inside.bearings import is_dark
from rules.inside.memory import graph_of, map_of, reader_of
from rules.state.atlas import Map
from rules.state.map_roll import Score
from rules.state.position import MEMORY, Journey

_LONGEST = 2 * limits.JOURNEY_STAGES  # No journey sets out on so long a route, but its map can be redrawn on the way.

EXIT = "exit"


def route_through(graph: MapGraph, start: str | None, goals: tuple[str, ...]) -> tuple[str, ...] | None:
    """From `start` by each goal in turn, or None where the map shows no way."""
    if start is None or start not in graph or not graph.in_reach(start).issuperset(map(fold, goals)):
        return None
    route = [graph.box(start).name]
    for goal in goals:
        route += (graph.route(route[-1], goal) or ())[1:]
        if len(route) > _LONGEST:
            break
    return tuple(route)


def believed_route(game: Game, journey: Journey) -> tuple[str, ...] | None:
    start = game.party.position.known_in(map_of(game, journey).site)
    return route_through(graph_of(game, journey.map), start, journey.goals)


def true_route(game: Game, journey: Journey) -> tuple[str, ...] | None:
    start = game.party.position.truly_in(map_of(game, journey).site)
    return route_through(graph_of(game, journey.map), start, journey.goals)


def true_leg(game: Game, journey: Journey) -> tuple[str, ...] | None:
    start = game.party.position.truly_in(map_of(game, journey).site)
    return route_through(graph_of(game, journey.map), start, journey.goals[:1])


def stages_ahead(game: Game, journey: Journey) -> int:
    """As the GM's odds count them: a route with a false line, or none, has only the stage in hand."""
    route = true_route(game, journey) or ()
    return 1 if false_line_on(game, map_of(game, journey).site, route) else max(1, len(route) - 1)


def stage_score(game: Game, journey: Journey) -> Score:
    reader, held_map = reader_of(game, journey), map_of(game, journey)
    off_the_map, from_memory = true_leg(game, journey) is None, journey.map == MEMORY
    return reading_score(reader, held_map, off_the_map=off_the_map, from_memory=from_memory, dark=is_dark(game))


def false_line_on(game: Game, site: int, route: tuple[str, ...]) -> tuple[str, str] | None:
    """The first line of the route that the site lacks."""
    progress = game.progress(site)
    plan = game.plan_as_written(site).in_play((), progress.added)  # Found or not, a link is there.
    truth = plan.with_numbers(progress.numbers).by_area.graph
    return next((pair for pair in pairwise(route) if not truth.line(*pair)), None)


def goals_in(game: Game, caller: Caller, held_map: Map, route: str) -> tuple[str, ...]:
    """Areas of the map, and `EXIT` where it stands for a way out with another name."""
    try:
        goals = _read(route, graph_of(game, held_map.id))
    except Refusal as refusal:
        if refusal.why is not Why.UNKNOWN:
            raise
        typed = str(refusal.facts["typed"])[: 4 * limits.NAME_LENGTH]
        for other in game.atlas.maps_of(held_map.site):
            graph, here = game.graph(other.id), game.party.position.known_in(other.site)
            if other != held_map and (meant := _begun_by(typed, graph)) and (here is None or graph.route(here, meant)):
                raise Refusal(Why.ON_ANOTHER_MAP, map=held_map.name, area=meant, other=other.name) from None
        if caller.party_has_gm:
            raise Refusal(Why.NOT_ON_MAP, what="area", map=held_map.name, **refusal.facts) from None
        raise
    require_at_most(len(goals), limits.JOURNEY_STAGES, "stages")
    return goals


def _read(route: str, graph: MapGraph) -> tuple[str, ...]:
    try:
        names = find_all(route, graph.names, "area")
    except Refusal:
        if EXIT in graph or EXIT not in fold(route) or not graph.ways_out:
            raise
        names = find_all(route, (*graph.names, EXIT), "area")
    return tuple(name for name, _ in groupby(names))


def _begun_by(typed: str, graph: MapGraph) -> str | None:
    """The area that the first words name. More names may follow them."""
    known, words = Names(graph.names), fold(typed).split()[:8]
    for count in range(len(words), 0, -1):
        key = " ".join(words[:count])
        if (count == len(words) or key in known) and len(meant := known.meant_by(key)) == 1:
            return meant[0]
    return None


def with_ways_out(graph: MapGraph, start: str, named: tuple[str, ...]) -> tuple[str, ...]:
    """Each `EXIT` that the map lacks becomes the way out nearest to the stop before it."""
    ways_out = set(graph.ways_out)
    nearest: dict[str, str] = {}
    goals = [start]
    for name in named:
        before = goals[-1]
        if name not in graph and before not in nearest:
            nearest[before] = next(filter(ways_out.__contains__, graph.distances(before)), graph.ways_out[0])
        goals.append(name if name in graph else nearest[before])
    return tuple(name for name, _ in groupby(goals[1:]))


def no_route(game: Game, held_map: Map, start: str, goals: tuple[str, ...]) -> Refusal:
    graph = graph_of(game, held_map.id)
    in_reach = graph.distances(start)
    goal = next(goal for goal in goals if goal not in in_reach)
    for other in game.atlas.maps_of(held_map.site):
        if game.graph(other.id).route(start, goal):
            return Refusal(Why.ROUTE_ON_ANOTHER_MAP, map=held_map.name, area=start, goal=goal, other=other.name)
    if start not in graph:
        return Refusal(Why.OFF_THE_MAP, area=start, map=held_map.name)
    return Refusal(Why.NO_ROUTE, area=start, goal=goal, map=held_map.name)
