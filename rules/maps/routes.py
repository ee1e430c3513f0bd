"""A journey's route, as the players believe it to be and as it is."""

from itertools import pairwise

from rules import limits
from rules.game import Game
from rules.maps.memory import reader_of, sheet_of, sketch_of
from rules.maps.position import MEMORY, Journey
from rules.maps.score import Score, reading_score
from rules.maps.sketch import Sketch
from rules.names import fold

_LONGEST = 2 * limits.JOURNEY_STAGES  # No journey sets out on so long a route, but its map can be redrawn on the way.


def route_through(sketch: Sketch, start: str | None, goals: tuple[str, ...]) -> tuple[str, ...] | None:
    """From `start` by each goal in turn, or None where the map shows no way."""
    if start is None or start not in sketch or not sketch.in_reach(start).issuperset(map(fold, goals)):
        return None
    route = [sketch.box(start).name]
    for goal in goals:
        route += (sketch.route(route[-1], goal) or ())[1:]
        if len(route) > _LONGEST:
            break
    return tuple(route)


def believed_route(game: Game, journey: Journey) -> tuple[str, ...] | None:
    start = game.party.position.known_in(sheet_of(game, journey).site)
    return route_through(sketch_of(game, journey.map), start, journey.goals)


def true_route(game: Game, journey: Journey) -> tuple[str, ...] | None:
    start = game.party.position.truly_in(sheet_of(game, journey).site)
    return route_through(sketch_of(game, journey.map), start, journey.goals)


def true_leg(game: Game, journey: Journey) -> tuple[str, ...] | None:
    start = game.party.position.truly_in(sheet_of(game, journey).site)
    return route_through(sketch_of(game, journey.map), start, journey.goals[:1])


def stages_ahead(game: Game, journey: Journey) -> int:
    """As the GM's odds count them: a route with a false line, or none, has only the stage in hand."""
    route = true_route(game, journey) or ()
    return 1 if false_line_on(game, sheet_of(game, journey).site, route) else max(1, len(route) - 1)


def stage_score(game: Game, journey: Journey) -> Score:
    reader, sheet = reader_of(game, journey), sheet_of(game, journey)
    return reading_score(reader, sheet, off_the_map=true_leg(game, journey) is None, from_memory=journey.map == MEMORY)


def false_line_on(game: Game, site: int, route: tuple[str, ...]) -> tuple[str, str] | None:
    """The first line of the route that the site lacks."""
    past = game.past(site)
    plan = game.plan_as_written(site).in_play((), past.added)  # Found or not, a link is there.
    truth = plan.with_numbers(past.numbers).by_area.sketch
    return next((pair for pair in pairwise(route) if not truth.line(*pair)), None)
