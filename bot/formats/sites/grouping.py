"""Areas for a large site that has few or none. Each wing, which is all that open links join, is grouped by itself."""

from itertools import count, product

from bot.formats.sites import remarks as words
from rules.basics.map_graph import MapGraph
from rules.state.site_plan import Area, SitePlan

_SMALL_SITE = 12
# What a grouping pays for an area of each size. It also pays 1 for each open link that it cuts, up to a wide neck.
_SIZE_COST = {1: 14, 2: 8, 3: 5, 4: 1, 5: 0, 6: 0, 7: 0, 8: 1}
_WIDE_NECK = 3
_LOCK_REWARD = 3

_Option = tuple[int, tuple[str, ...]]  # A cost, and the rooms that begin a new area.


def grouped(plan: SitePlan) -> SitePlan | None:
    """With its loose rooms in areas of about four to eight, or None if they are few or cannot be grouped.

    Players number the areas as they learn of them, so a site whose areas have names for them is left alone.
    """
    loose = plan.in_plain_sight().only(room for room in plan.graph.names if not plan.group_of(room))
    if sum(bool(plan.graph.neighbours(room)) for room in loose.names) <= _SMALL_SITE:
        return None
    if plan.areas and "areas" not in plan.numbered:
        return None
    names = (name for name in map(words.zone, count(1)) if not plan.has_name(name))
    areas = []
    walked: set[str] = set()
    for start in loose.names:
        if start not in walked:
            wing = _Wing(plan, loose, start)
            walked.update(wing.rooms)
            areas += [Area(name, rooms) for rooms, name in zip(wing.groups(), names, strict=False)]
    return plan.but(areas=(*plan.areas, *areas), numbered=(*plan.numbered, "areas")) if areas else None


class _Wing:
    """Finds the cheapest cuts in a depth-first tree of the rooms. Any piece of such a tree hangs together."""

    def __init__(self, plan: SitePlan, in_sight: MapGraph, start: str) -> None:
        self._plan, self._graph, self._start = plan, in_sight, start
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
        for other in self._graph.neighbours(room):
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
