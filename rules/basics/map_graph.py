"""Boxes and lines. A graph has no field for a secret, so players may be shown all of one."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from rules.basics.names import fold

_SEARCHES_KEPT = 2


@dataclass(frozen=True)
class Box:
    name: str
    way_out: bool = False


@dataclass(frozen=True)
class Line:
    a: str
    b: str
    minutes: int | None = None

    @property
    def ends(self) -> frozenset[str]:
        return ends(self.a, self.b)


@lru_cache(maxsize=4096)  # Each step asks again about every link that the party has walked.
def ends(a: str, b: str) -> frozenset[str]:
    """What identifies a line, whichever way round and however its names are spelt."""
    return frozenset((fold(a), fold(b)))


@dataclass(frozen=True)
class MapGraph:
    """Make one with `MapGraph.of`. Its methods take names in any spelling and return its own."""

    boxes: tuple[Box, ...] = ()
    lines: tuple[Line, ...] = ()

    @classmethod
    def of(cls, boxes: Iterable[Box], lines: Iterable[Line] = ()) -> "MapGraph":
        """Merge repeats, keeping the first spelling and time, and drop lines that do not join two boxes.

        Boxes keep their order. Lines are sorted, so that equal drawings are equal graphs.
        """
        named: dict[str, Box] = {}
        for box in boxes:
            _merge_box(named, box)
        joined: dict[tuple[str, str], Line] = {}
        for line in lines:
            a, b = _pair(line)
            if a != b and a in named and b in named:
                minutes = joined.get((a, b), line).minutes or line.minutes
                spelt = named[a].name, named[b].name, minutes
                joined[a, b] = line if spelt == (line.a, line.b, line.minutes) else Line(*spelt)
        return cls(tuple(named.values()), tuple(joined[pair] for pair in sorted(joined)))

    @cached_property
    def _boxes(self) -> dict[str, Box]:
        return {fold(box.name): box for box in self.boxes}

    @cached_property
    def _lines(self) -> dict[str, dict[str, Line]]:
        lines: dict[str, dict[str, Line]] = {key: {} for key in self._boxes}
        for line in self.lines:
            a, b = fold(line.a), fold(line.b)
            lines[a][b] = lines[b][a] = line
        return lines

    @cached_property
    def _neighbours(self) -> dict[str, tuple[str, ...]]:
        names = {key: box.name for key, box in self._boxes.items()}
        return {names[key]: tuple([names[other] for other in sorted(lines)]) for key, lines in self._lines.items()}

    @cached_property
    def _searches(self) -> dict[str, Mapping[str, int]]:
        return {}

    @cached_property
    def _wings(self) -> dict[str, frozenset[str]]:
        return {}

    def __reduce__(self) -> tuple[type["MapGraph"], tuple[object, ...]]:
        """Without its indexes, which another thread may be adding to."""
        return MapGraph, (self.boxes, self.lines)

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._boxes

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(box.name for box in self.boxes)

    @cached_property
    def ways_out(self) -> tuple[str, ...]:
        return tuple(box.name for box in self.boxes if box.way_out)

    def box(self, name: str) -> Box:
        return self._boxes[fold(name)]

    def line(self, a: str, b: str) -> Line | None:
        return self.lines_from(a).get(fold(b))

    def lines_from(self, name: str) -> Mapping[str, Line]:
        """By the folded name of each one's other end."""
        return self._lines.get(fold(name), {})

    def neighbours(self, name: str) -> tuple[str, ...]:
        """In alphabetical order."""
        return self._neighbours[self.box(name).name]

    def distances(self, start: str) -> Mapping[str, int]:
        """Stages to each box that can be reached from `start`, nearest first."""
        if known := self._searches.get(start):
            return known
        found = {self.box(start).name: 0} if start in self else {}
        queue, neighbours = list(found), self._neighbours
        for name in queue:
            for neighbour in neighbours[name]:
                if neighbour not in found:
                    found[neighbour] = found[name] + 1
                    queue.append(neighbour)
        if len(self._searches) >= _SEARCHES_KEPT:
            self._searches.clear()
        self._searches[start] = found
        return found

    def in_reach(self, start: str) -> frozenset[str]:
        """The folded names of the boxes that can be reached from `start`."""
        if fold(start) not in self._wings:
            wing = frozenset(map(fold, self.distances(start)))
            self._wings.update(dict.fromkeys(wing, wing))
        return self._wings.get(fold(start), frozenset())

    def route(self, start: str, goal: str) -> tuple[str, ...] | None:
        """From `start` to `goal`, both included, in the fewest stages; ties are alphabetical."""
        if self.line(start, goal):
            return self.box(start).name, self.box(goal).name
        if fold(goal) not in self.in_reach(start):
            return None
        away, path = self.distances(goal), [self.box(start).name]
        while away[path[-1]]:
            path.append(min(self._neighbours[path[-1]], key=away.__getitem__))
        return tuple(path)

    def adding(self, boxes: Iterable[Box] = (), lines: Iterable[Line] = ()) -> "MapGraph":
        """As `MapGraph.of` would merge them, but looking only at what is added. With nothing new, it is this graph."""
        named, drawn = dict(self._boxes), list(self.lines)
        for box in boxes:
            _merge_box(named, box)
        for line in lines:
            a, b = pair = _pair(line)
            if a != b and a in named and b in named:
                at = bisect_left(drawn, pair, key=_pair)
                same = [each for each in drawn[at : at + 1] if _pair(each) == pair]
                minutes = (same[0].minutes if same else None) or line.minutes
                drawn[at : at + len(same)] = [Line(named[a].name, named[b].name, minutes)]
        grown = MapGraph(tuple(named.values()), tuple(drawn))
        return self if grown == self else grown

    def without_lines(self, unwanted: Iterable[frozenset[str]]) -> "MapGraph":
        gone = set(unwanted)
        return replace(self, lines=tuple(line for line in self.lines if line.ends not in gone))

    def only(self, names: Iterable[str]) -> "MapGraph":
        kept = set(map(fold, names))
        return MapGraph.of((box for box in self.boxes if fold(box.name) in kept), self.lines)

    def alphabetical(self) -> "MapGraph":
        boxes = tuple(sorted(self.boxes, key=lambda box: fold(box.name)))
        return self if boxes == self.boxes else MapGraph(boxes, self.lines)

    def renamed(self, renames: Mapping[str, str]) -> "MapGraph":
        """`renames` takes a folded old name to the new name."""

        def new(name: str) -> str:
            return renames.get(fold(name), name)

        return MapGraph.of(
            (Box(new(box.name), box.way_out) for box in self.boxes),
            (Line(new(line.a), new(line.b), line.minutes) for line in self.lines),
        )


def _pair(line: Line) -> tuple[str, str]:
    """What lines are sorted by."""
    a, b = fold(line.a), fold(line.b)
    return (a, b) if a < b else (b, a)


def _merge_box(named: dict[str, Box], box: Box) -> None:
    key = fold(box.name)
    first = named.setdefault(key, box)
    if not first.way_out and (box.way_out or key == "exit"):
        named[key] = Box(first.name, way_out=True)
