"""Where a party that gets lost ends up."""

from collections.abc import Iterable
from random import Random

from rules import limits
from rules.game import Game
from rules.maps.arrival import stray_to
from rules.maps.map_roll import Outcome
from rules.maps.plan import Plan
from rules.maps.position import Spot
from rules.maps.rooms import is_shut, spot_in
from rules.maps.sketch import Sketch, ends
from rules.names import fold, numbered_name

# The players may come to hear an added area's name, so it must pass for one of the GM's own.
_SPARE_NAMES = ("side passage", "bare chamber", "low gallery", "dead end", "narrow vault", "rubble hall")


def get_lost(game: Game, how: Outcome, sketch: Sketch, ahead: Iterable[str], rng: Random) -> Game:
    """`sketch` is the map in use, and `ahead` the areas that the party was making for: it never strays into one."""
    position = game.party.position
    if position.true is None:
        return game
    site, plan = position.true.site, game.plan(position.true.site)
    landings = _landings(game, position.true, ahead)

    room: str | None = None
    if how == "new":
        room = next((room for room in landings.values() if plan.area_of(room) not in sketch), None)
        if room is None and len(plan.sketch.boxes) < limits.AREAS:
            room = _spare_name(plan, sketch)
            game = game.with_past(site, added=(*game.past(site).added, (position.true.room, room)))
    elif how == "random":
        mapped = [room for area, room in sorted(landings.items()) if area in sketch]
        room = rng.choice(mapped) if mapped else None
    room = room or landings.get(fold(position.previous or ""))
    return stray_to(game, spot_in(game, site, room) if room else position.true)


def _landings(game: Game, start: Spot, ahead: Iterable[str]) -> dict[str, str]:
    """Each other area's nearest room that is no way out and behind no lock, by folded name, nearest first."""
    plan = game.plan(start.site)
    shut = (ends(way.a, way.b) for way in plan.ways if is_shut(game, start.site, (way.a, way.b)))
    away = plan.sketch.without_lines(shut).distances(start.room)
    barred = set(map(fold, (start.area, *ahead)))
    landings: dict[str, str] = {}
    for _, area, room in sorted((links, fold(plan.area_of(room)), room) for room, links in away.items()):
        if area not in barred and not plan.sketch.box(room).way_out:
            landings.setdefault(area, room)
    return landings


def _spare_name(plan: Plan, shown: Sketch) -> str:
    unused = [name for name in _SPARE_NAMES if not plan.has_name(name) and name not in shown]
    taken = (*plan.places, *map(plan.public_name, plan.places), *shown.names)
    return unused[0] if unused else numbered_name(_SPARE_NAMES[0], taken)
