"""What one party has done in a site. It lies over the GM's plan, which play never changes. Names are true names."""

from dataclasses import dataclass
from functools import cached_property
from itertools import starmap
from weakref import ref

from rules.basics.map_graph import Box, Line, MapGraph, ends
from rules.basics.names import fold
from rules.state.site_plan import Link, SitePlan, Texts


@dataclass(frozen=True)
class OpenWay:
    """An unexplored way, as it was last offered. Its number is never given to another."""

    number: int
    room: str
    to: str
    label: str


@dataclass(frozen=True)
class SiteProgress:
    opened: bool = False  # To exploring by taps.
    visited: tuple[str, ...] = ()
    walked: tuple[Link, ...] = ()
    ways: tuple[OpenWay, ...] = ()
    ways_ever: int = 0
    found: tuple[Link, ...] = ()
    unlocked: tuple[Link, ...] = ()
    added: tuple[Link, ...] = ()  # A room, and one that the dice put beside it.
    map_notes: Texts = ()  # The players' own, by the public names of areas.
    numbers: Texts = ()  # What the players call each numbered room and area that they have learnt of.

    def has_visited(self, room: str) -> bool:
        return fold(room) in self._visited

    def has_walked(self, room: str, to: str) -> bool:
        return ends(room, to) in self.walked_ends

    def has_unlocked(self, room: str, to: str) -> bool:
        return ends(room, to) in self.unlocked_ends

    def remembered(self, plan: SitePlan) -> MapGraph:
        """The areas that the party has been in, and the lines that it has walked. A journey asks at every stage."""
        kept = self._memory[0]
        if kept is None or kept[0]() is not plan:
            boxes = [Box(plan.area_of(room), plan.graph.box(room).way_out) for room in self.visited]
            links = (plan.graph.line(a, b) or Line(a, b) for a, b in self.walked)
            lines = [Line(plan.area_of(link.a), plan.area_of(link.b), link.minutes) for link in links]
            boxes += map(Box, dict.fromkeys(area for line in lines for area in (line.a, line.b)))
            kept = self._memory[0] = ref(plan), MapGraph.of(boxes, lines).alphabetical()
        return kept[1]

    @cached_property
    def _memory(self) -> list[tuple[ref[SitePlan], MapGraph] | None]:
        """Progress may outlive its plan in memory, and must not keep it there."""
        return [None]

    @cached_property
    def _visited(self) -> set[str]:
        return set(map(fold, self.visited))

    @cached_property
    def walked_ends(self) -> frozenset[frozenset[str]]:
        return frozenset(starmap(ends, self.walked))

    @cached_property
    def unlocked_ends(self) -> frozenset[frozenset[str]]:
        return frozenset(starmap(ends, self.unlocked))


@dataclass(frozen=True)
class GmNotes:
    """What the GM has recorded about rooms, areas or hexes, for the next visit."""

    notes: Texts = ()

    def on(self, *places: str) -> tuple[str, ...]:
        wanted = set(map(fold, places))
        return tuple(text for place, text in self.notes if fold(place) in wanted)
