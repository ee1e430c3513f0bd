"""From a typed route to areas on a map, or to a refusal that points at a map that would serve."""

from itertools import groupby

from rules import limits
from rules.characters import Caller
from rules.game import Game
from rules.maps.atlas import Map
from rules.maps.memory import sketch_of
from rules.maps.sketch import Sketch
from rules.namelists import find_all
from rules.names import Names, fold
from rules.refusal import Refusal, Why, require_at_most

EXIT = "exit"


def goals_in(game: Game, caller: Caller, sheet: Map, route: str) -> tuple[str, ...]:
    """Areas of the map, and `EXIT` where it stands for a way out with another name."""
    try:
        goals = _read(route, sketch_of(game, sheet.id))
    except Refusal as refusal:
        if refusal.why is not Why.UNKNOWN:
            raise
        typed = str(refusal.facts["typed"])[: 4 * limits.NAME_LENGTH]
        for other in game.atlas.maps_of(sheet.site):
            if other != sheet and (meant := _begun_by(typed, game.sketch(other.id))):
                raise Refusal(Why.ON_ANOTHER_MAP, map=sheet.name, area=meant, other=other.name) from None
        if caller.party_has_gm:
            raise Refusal(Why.NOT_ON_MAP, what="area", map=sheet.name, **refusal.facts) from None
        raise
    require_at_most(len(goals), limits.JOURNEY_STAGES, "stages")
    return goals


def _read(route: str, sketch: Sketch) -> tuple[str, ...]:
    try:
        names = find_all(route, sketch.names, "area")
    except Refusal:
        if EXIT in sketch or EXIT not in fold(route) or not sketch.ways_out:
            raise
        names = find_all(route, (*sketch.names, EXIT), "area")
    return tuple(name for name, _ in groupby(names))


def _begun_by(typed: str, sketch: Sketch) -> str | None:
    """The area that the first words name. More names may follow them."""
    known, words = Names(sketch.names), fold(typed).split()[:8]
    for count in range(len(words), 0, -1):
        key = " ".join(words[:count])
        if (count == len(words) or key in known) and len(meant := known.meant_by(key)) == 1:
            return meant[0]
    return None


def with_ways_out(sketch: Sketch, start: str, named: tuple[str, ...]) -> tuple[str, ...]:
    """Each `EXIT` that the map lacks becomes the way out nearest to the stop before it."""
    ways_out = set(sketch.ways_out)
    nearest: dict[str, str] = {}
    goals = [start]
    for name in named:
        before = goals[-1]
        if name not in sketch and before not in nearest:
            nearest[before] = next(filter(ways_out.__contains__, sketch.distances(before)), sketch.ways_out[0])
        goals.append(name if name in sketch else nearest[before])
    return tuple(name for name, _ in groupby(goals[1:]))


def no_route(game: Game, sheet: Map, start: str, goals: tuple[str, ...]) -> Refusal:
    sketch = sketch_of(game, sheet.id)
    in_reach = sketch.distances(start)
    goal = next(goal for goal in goals if goal not in in_reach)
    for other in game.atlas.maps_of(sheet.site):
        if game.sketch(other.id).route(start, goal):
            return Refusal(Why.ROUTE_ON_ANOTHER_MAP, map=sheet.name, area=start, goal=goal, other=other.name)
    if start not in sketch:
        return Refusal(Why.OFF_THE_MAP, area=start, map=sheet.name)
    return Refusal(Why.NO_ROUTE, area=start, goal=goal, map=sheet.name)
