"""Rectangles and paths."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.pictures.svg import Point

Link = tuple[int, int]  # The numbers of two boxes.
Group = Sequence[int]  # The numbers of boxes that share an outline. The first is its heading.
Cell = tuple[int, int]  # Column and row.


class Rect(NamedTuple):
    """`x` and `y` are its centre."""

    x: float
    y: float
    width: float
    height: float

    def grown(self, margin: float) -> "Rect":
        return Rect(self.x, self.y, self.width + 2 * margin, self.height + 2 * margin)

    def holds(self, point: Point) -> bool:
        return abs(point[0] - self.x) <= self.width / 2 and abs(point[1] - self.y) <= self.height / 2

    def overlaps(self, other: "Rect") -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width
            and 2 * abs(self.y - other.y) < self.height + other.height
        )

    def meets(self, start: Point, end: Point) -> bool:
        """Whether the straight line between the points touches it."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        x, y = start[0] + dx / 2 - self.x, start[1] + dy / 2 - self.y
        return (
            2 * abs(x) <= self.width + abs(dx)
            and 2 * abs(y) <= self.height + abs(dy)
            and 2 * abs(x * dy - y * dx) <= self.width * abs(dy) + self.height * abs(dx)
        )


def around(rects: Iterable[Rect]) -> Rect:
    corners = [(x + side * width, y + side * height) for x, y, width, height in rects for side in (-0.5, 0.5)]
    xs, ys = zip(*corners, strict=True)
    return Rect((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(xs) - min(xs), max(ys) - min(ys))


def along(path: Sequence[Point], spacing: float) -> Iterator[Point]:
    """Evenly spaced points on a path, from its start."""
    ahead = 0.0
    for (x, y), (next_x, next_y) in pairwise(path):
        length = math.hypot(next_x - x, next_y - y)
        while ahead < length:
            yield x + (next_x - x) * ahead / length, y + (next_y - y) * ahead / length
            ahead += spacing
        ahead -= length
