"""Finding a path among the rooms of a site, and the locks on it."""

import heapq
from collections.abc import Sequence
from itertools import pairwise

from rules.game import Game
from rules.maps.plan import Link, Plan
from rules.maps.position import Spot
from rules.names import fold

Path = tuple[str, ...]


def spot_in(game: Game, site: int, room: str) -> Spot:
    plan = game.plan(site)
    area, room = plan.area_of(room), plan.sketch.box(room).name
    return Spot(site, area, None if room == area else room)


def path_to(game: Game, start: Spot, goals: Sequence[str]) -> Path:
    """Through the rooms of this area to the first of `goals`, which may lie just beyond it. Empty if there is none.

    It shuns secret links above all, then locks, then links that the party has not walked.
    """
    plan, past = game.plan(start.site), game.past(start.site)
    if start.room not in plan.sketch:
        return ()
    wanted, inside = set(map(fold, goals)), set(plan.rooms_in(start.area))
    if len(inside) == len(goals) == 1 and start.room in inside:  # With one room on each side there is no choice.
        (goal,) = goals
        if plan.sketch.line(start.room, goal):
            return start.room, plan.sketch.box(goal).name
    queue: list[tuple[tuple[int, ...], Path]] = [((0, 0, 0, 0), (plan.sketch.box(start.room).name,))]
    done: set[str] = set()
    while queue:
        cost, path = heapq.heappop(queue)
        room = path[-1]
        if fold(room) in wanted:
            return path
        if room in done or room not in inside:
            continue
        done.add(room)
        for to in plan.sketch.neighbours(room):
            more = (plan.is_secret(room, to), is_shut(game, start.site, (room, to)), not past.has_walked(room, to), 1)
            heapq.heappush(queue, (tuple(map(sum, zip(cost, more, strict=True))), (*path, to)))
    return ()


def is_shut(game: Game, site: int, link: Link) -> bool:
    return game.plan(site).way(*link).locked and not game.past(site).has_unlocked(*link)


def locks_on(game: Game, site: int, path: Path) -> list[Link]:
    return [link for link in pairwise(path) if is_shut(game, site, link)]


def unlock(game: Game, site: int, locks: Sequence[Link]) -> Game:
    return game.with_past(site, unlocked=(*game.past(site).unlocked, *locks)) if locks else game


def ways_out_of(plan: Plan, area: str) -> list[str]:
    return [room for room in plan.rooms_in(area) if plan.sketch.box(room).way_out]
