"""Where a party that gets lost ends up."""

from collections.abc import Iterable
from random import Random

from rules import limits
from rules.game import Game
from rules.maps.arrival import stray_to
from rules.maps.map_roll import Outcome
from rules.maps.plan import Plan
from rules.maps.position import Spot
from rules.maps.sketch import Box, Line, Sketch
from rules.names import fold, numbered_name

# The players may come to hear an added area's name, so it must pass for one of the GM's own.
_SPARE_NAMES = ("side passage", "bare chamber", "low gallery", "dead end", "narrow vault", "rubble hall")


def get_lost(game: Game, how: Outcome, sketch: Sketch, ahead: Iterable[str], rng: Random) -> Game:
    """`sketch` is the map in use, and `ahead` the areas that the party was making for: it never strays into one."""
    position = game.party.position
    if position.true is None:
        return game
    site, here = position.true.site, position.true.area
    plan = game.plan(site)
    away = plan.sketch.distances(here)
    barred = set(map(fold, ahead))
    within = [
        area
        for area, stages in away.items()
        if stages and not plan.sketch.box(area).way_out and fold(area) not in barred
    ]

    area: str | None = None
    if how == "new":
        unmapped = (area for area in within if area not in sketch)
        area = min(unmapped, key=lambda area: (away[area], fold(area)), default=None)
        if area is None and len(plan.sketch.boxes) < limits.AREAS:
            area = _spare_name(plan.sketch, sketch)
            grown = plan.sketch.adding([Box(area)], [Line(here, area)])
            game = game.with_plan(site, Plan.of(grown, (*plan.secret_links, (here, area)), plan.notes))
    elif how == "random":
        mapped = sorted((area for area in within if area in sketch), key=fold)
        area = rng.choice(mapped) if mapped else None

    previous = position.previous
    if area is None and previous and previous in plan.sketch and plan.sketch.box(previous).name in within:
        area = previous
    return stray_to(game, Spot(site, area or here))


def _spare_name(truth: Sketch, shown: Sketch) -> str:
    unused = [name for name in _SPARE_NAMES if name not in truth and name not in shown]
    return unused[0] if unused else numbered_name(_SPARE_NAMES[0], (*truth.names, *shown.names))
