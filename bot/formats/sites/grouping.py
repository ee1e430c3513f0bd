"""Areas for a large site that has none.

A wing is all that hangs together without secret links. Each is grouped and named by itself, so that nothing which
players see of one depends on another.
"""

from collections.abc import Iterator
from itertools import count, product

from bot.formats.sites.wing_names import WingNames
from bot.ui.readers import sites as words
from rules.maps.plan import Area, Plan
from rules.maps.sketch import Sketch
from rules.names import fold

_SMALL_SITE = 12
# What a grouping pays for an area of each size. It also pays 1 for each open link that it cuts, up to a wide neck.
_SIZE_COST = {1: 14, 2: 8, 3: 5, 4: 1, 5: 0, 6: 0, 7: 0, 8: 1}
_WIDE_NECK = 3
_LOCK_REWARD = 3

_Option = tuple[int, tuple[str, ...]]  # A cost, and the rooms that begin a new area.


def grouped(plan: Plan) -> Plan | None:
    """The plan with areas of about four to eight rooms, or None if it is small, has areas or can have none."""
    if plan.areas or len(plan.sketch.boxes) <= _SMALL_SITE:
        return None
    in_sight = plan.in_plain_sight()
    taken = {fold(name) for room in in_sight.names for name in (room, plan.public_name(room))}
    stems = WingNames(words.WING_STEMS)
    areas = []
    walked: set[str] = set()
    for start in in_sight.names:
        if start in walked:
            continue
        wing = _Wing(plan, in_sight, start)
        walked.update(wing.rooms)
        if groups := wing.groups():
            stem = _first_stem(taken) if start == plan.first_room else stems.pick(plan.public_name(start))
            areas += [Area(name, rooms) for rooms, name in zip(groups, _names(stem, taken), strict=False)]
    if not areas:
        return None
    return Plan.of(
        plan.sketch, plan.secret_links, plan.notes, areas=areas, called=plan.called, aloud=plan.aloud, ways=plan.ways
    )


def _first_stem(taken: set[str]) -> str:
    """One that the rooms do not use, since passing over their numbers would leave gaps."""
    return min(words.AREA_STEMS, key=lambda stem: any(name.startswith(f"{fold(stem)} ") for name in taken))


def _names(stem: str, taken: set[str]) -> Iterator[str]:
    for number in count(1):
        name = words.numbered_area(stem, number)
        if fold(name) not in taken:
            taken.add(fold(name))
            yield name


class _Wing:
    """Finds the cheapest cuts in a depth-first tree of the rooms. Any piece of such a tree hangs together."""

    def __init__(self, plan: Plan, in_sight: Sketch, start: str) -> None:
        self._plan, self._sketch, self._start = plan, in_sight, start
        self.rooms = list(in_sight.distances(start))
        self._depth = {start: 0}
        self._parent: dict[str, str] = {}

    def groups(self) -> list[tuple[str, ...]]:
        """In walking order. A room that is left alone is in none."""
        options, _ = self._explore(self._start)
        heads = {self._start, *_closed(options)[1]}
        head_of: dict[str, str] = {}
        for room in self._depth:
            head_of[room] = room if room in heads else head_of[self._parent[room]]
        groups: dict[str, list[str]] = {}
        for room in self.rooms:
            groups.setdefault(head_of[room], []).append(room)
        return [tuple(rooms) for rooms in groups.values() if len(rooms) > 1]

    def _explore(self, room: str) -> tuple[dict[int, _Option], int]:
        """The best option for each size of the room's area so far, and how many open links leave its branch."""
        options: dict[int, _Option] = {1: (0, ())}
        neck = 0
        for other in self._sketch.neighbours(room):
            locked = self._plan.way(room, other).locked
            if other not in self._depth:
                self._depth[other], self._parent[other] = self._depth[room] + 1, room
                below, width = self._explore(other)
                cost, heads = _closed(below)
                below[0] = cost + min(width, _WIDE_NECK) - (_LOCK_REWARD if locked else 0), (*heads, other)
                options = _joined(options, below)
                neck += width
            if not locked:
                neck += 1 if self._depth[other] < self._depth[room] else -1
        return options, neck


def _closed(options: dict[int, _Option]) -> _Option:
    return min((cost + _SIZE_COST[size], heads) for size, (cost, heads) in options.items())


def _joined(here: dict[int, _Option], below: dict[int, _Option]) -> dict[int, _Option]:
    best: dict[int, _Option] = {}
    for (size, (cost, heads)), (more, (extra, others)) in product(here.items(), below.items()):
        total = size + more
        if total in _SIZE_COST and (total not in best or cost + extra < best[total][0]):
            best[total] = cost + extra, heads + others
    return best
