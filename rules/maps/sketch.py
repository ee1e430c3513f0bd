"""Boxes and lines. A sketch has no field for a secret, so players may be shown all of one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules.names import fold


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


def ends(a: str, b: str) -> frozenset[str]:
    """What identifies a line, whichever way round and however its names are spelt."""
    return frozenset((fold(a), fold(b)))


@dataclass(frozen=True)
class Sketch:
    """Make one with `Sketch.of`. Its methods take names in any spelling and return its own."""

    boxes: tuple[Box, ...] = ()
    lines: tuple[Line, ...] = ()

    @classmethod
    def of(cls, boxes: Iterable[Box], lines: Iterable[Line] = ()) -> "Sketch":
        """Merge repeats, keeping the first spelling and time, and drop lines that do not join two boxes.

        Boxes keep their order. Lines are sorted, so that equal drawings are equal sketches.
        """
        named: dict[str, Box] = {}
        for box in boxes:
            key = fold(box.name)
            first = named.get(key, box)
            named[key] = Box(first.name, first.way_out or box.way_out or key == "exit")
        joined: dict[tuple[str, str], Line] = {}
        for line in lines:
            a, b = sorted((fold(line.a), fold(line.b)))
            if a != b and a in named and b in named:
                minutes = joined.get((a, b), line).minutes or line.minutes
                joined[a, b] = Line(named[a].name, named[b].name, minutes)
        return cls(tuple(named.values()), tuple(joined[pair] for pair in sorted(joined)))

    @cached_property
    def _boxes(self) -> dict[str, Box]:
        return {fold(box.name): box for box in self.boxes}

    @cached_property
    def _lines(self) -> dict[str, dict[str, Line]]:
        lines: dict[str, dict[str, Line]] = {key: {} for key in self._boxes}
        for line in self.lines:
            lines[fold(line.a)][fold(line.b)] = lines[fold(line.b)][fold(line.a)] = line
        return lines

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._boxes

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(box.name for box in self.boxes)

    def box(self, name: str) -> Box:
        return self._boxes[fold(name)]

    def line(self, a: str, b: str) -> Line | None:
        return self._lines.get(fold(a), {}).get(fold(b))

    def neighbours(self, name: str) -> list[str]:
        """In alphabetical order."""
        return [self._boxes[key].name for key in sorted(self._lines[fold(name)])]

    def distances(self, start: str) -> dict[str, int]:
        """Stages to each box that can be reached from `start`, nearest first."""
        found = {self.box(start).name: 0} if start in self else {}
        queue = list(found)
        for name in queue:
            for neighbour in self.neighbours(name):
                if neighbour not in found:
                    found[neighbour] = found[name] + 1
                    queue.append(neighbour)
        return found

    def route(self, start: str, goal: str) -> tuple[str, ...] | None:
        """From `start` to `goal`, both included, in the fewest stages; ties are alphabetical."""
        away = self.distances(goal)
        if start not in self or self.box(start).name not in away:
            return None
        path = [self.box(start).name]
        while away[path[-1]]:
            path.append(min(self.neighbours(path[-1]), key=away.__getitem__))
        return tuple(path)

    def adding(self, boxes: Iterable[Box] = (), lines: Iterable[Line] = ()) -> "Sketch":
        return Sketch.of((*self.boxes, *boxes), (*self.lines, *lines))

    def without_lines(self, unwanted: Iterable[frozenset[str]]) -> "Sketch":
        gone = set(unwanted)
        return replace(self, lines=tuple(line for line in self.lines if line.ends not in gone))

    def only(self, names: Iterable[str]) -> "Sketch":
        kept = set(map(fold, names))
        return Sketch.of((box for box in self.boxes if fold(box.name) in kept), self.lines)

    def alphabetical(self) -> "Sketch":
        return replace(self, boxes=tuple(sorted(self.boxes, key=lambda box: fold(box.name))))

    def renamed(self, renames: Mapping[str, str]) -> "Sketch":
        """`renames` takes a folded old name to the new name."""

        def new(name: str) -> str:
            return renames.get(fold(name), name)

        return Sketch.of(
            (Box(new(box.name), box.way_out) for box in self.boxes),
            (Line(new(line.a), new(line.b), line.minutes) for line in self.lines),
        )
