"""Gives each box a cell of a small upright grid.

A spring layout alone sprawls: a corridor of twelve rooms comes out twelve boxes wide, too small to read on a
phone. So it is only the first guess, which annealing folds into the grid with short lines and few crossings.
"""

import cmath
import math
import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from bot.pictures import graphviz
from bot.pictures.geometry import Link
from bot.pictures.scene import PHONE_AREAS
from bot.pictures.svg import Point

Cell = tuple[int, int]  # Column and row.

# An arrangement costs the lengths of its lines, and these.
_CLASH = 9  # For each pair of boxes or lines on one spot.
_PULL = 3  # For straying from the middle, which gathers the parts that no line joins.
_SLANT = 0.3  # For a line that is neither level nor upright.
_HOT, _COLD = 1.5, 0.15
_STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
# Effort is counted in spots visited, not in seconds, so that every machine arrives at the same picture.
_EFFORT_PER_PART = 2_000  # A part is a box or a line.
_MOST_EFFORT = 500_000


def arrange(count: int, links: Sequence[Link]) -> list[Cell]:
    """A different cell for each box, with no empty row or column, and the first box towards the top left."""
    if count < 2:
        return [(0, 0)] * count
    roominess = 1 if count <= PHONE_AREAS else 1.15
    columns = round(math.sqrt(count) * roominess)
    rows = math.ceil(1.7 * roominess * count / columns)
    board = _Board(_snap(graphviz.spread(count, links, seed=1), columns, rows), links, columns, rows)
    board.anneal(min(_EFFORT_PER_PART * (count + len(links)), _MOST_EFFORT))
    across, down = (_close_up(values) for values in zip(*board.cells, strict=True))
    return list(zip(across, down, strict=True))


def _snap(points: list[Point], columns: int, rows: int) -> list[Cell]:
    """Stand the points upright, stretch them over the grid, and give each the nearest free cell."""
    centre = sum(complex(*point) for point in points) / len(points)
    offsets = [complex(*point) - centre for point in points]
    long_axis = cmath.phase(sum(offset**2 for offset in offsets)) / 2
    upright = [offset * cmath.rect(1, math.pi / 2 - long_axis) for offset in offsets]
    across = _stretch([point.real for point in upright], columns - 1)
    down = _stretch([point.imag for point in upright], rows - 1)
    free = list(product(range(columns), range(rows)))
    cells = []
    for wanted in zip(across, down, strict=True):
        distances = [math.dist(cell, wanted) for cell in free]
        cells.append(free.pop(distances.index(min(distances))))
    return cells


def _stretch(values: list[float], top: int) -> list[float]:
    low, high = min(values), max(values)
    return [(value - low) / (high - low or 1) * top for value in values]


def _close_up(values: Sequence[int]) -> list[int]:
    used = sorted(set(values))
    if used.index(values[0]) > (len(used) - 1) / 2:
        used.reverse()
    return [used.index(value) for value in values]


@lru_cache(maxsize=8192)
def _trail(across: int, down: int, stride: int) -> tuple[float, tuple[int, ...]]:
    """A line's own cost, and the spots that it passes, counted from its start."""
    steps = 2 * max(abs(across), abs(down))
    spots = {
        rounded(2 * across * step / steps) + stride * rounded(2 * down * step / steps)
        for step in range(1, steps)
        for rounded in (math.floor, math.ceil)
    }
    cost = math.hypot(1.1 * across, down) ** 1.6
    if across and down:
        cost += _SLANT
    return cost, tuple(spots)


class _Board:
    """Boxes on cells. Spots are half a cell apart, and each knows how many things lie on it."""

    def __init__(self, cells: list[Cell], links: Sequence[Link], columns: int, rows: int) -> None:
        self.cells = cells
        self._columns, self._rows = columns, rows
        self._stride = 2 * columns
        self._boxes = {cell: box for box, cell in enumerate(cells)}
        self._links = [[link for link in links if box in link] for box in range(len(cells))]
        self._crowds = [0] * (4 * columns * rows)
        self._effort = 0
        self._lay(range(len(cells)), links, 1)

    def anneal(self, effort: int) -> None:
        rng = random.Random(0)
        while self._effort < effort:
            heat = _HOT * (_COLD / _HOT) ** (self._effort / effort)
            box = rng.randrange(len(self.cells))
            beside = rng.choice(rng.choice(self._links[box] or [(box, box)]))  # Itself or a neighbour.
            (column, row), (right, down) = self.cells[beside], rng.choice(_STEPS)
            target = (column + right, row + down)
            if 0 <= target[0] < self._columns and 0 <= target[1] < self._rows and target != self.cells[box]:
                self._try(box, target, tolerance=heat * rng.expovariate(1))

    def _try(self, box: int, target: Cell, tolerance: float) -> None:
        """Move a box, swapping with any that is there, unless that adds more cost than the tolerance."""
        source, other = self.cells[box], self._boxes.get(target)
        boxes, links = [box], self._links[box]
        if other is not None:
            boxes, links = [box, other], links + [link for link in self._links[other] if box not in link]
        crowds = self._crowds.copy()
        change = self._lay(boxes, links, -1)
        for each, cell in zip(boxes, (target, source), strict=False):
            self.cells[each] = cell
        if change + self._lay(boxes, links, 1) > tolerance:
            self._crowds = crowds
            for each, cell in zip(boxes, (source, target), strict=False):
                self.cells[each] = cell
        else:
            del self._boxes[source]
            self._boxes.update((self.cells[each], each) for each in boxes)

    def _lay(self, boxes: Sequence[int], links: Sequence[Link], sign: int) -> float:
        """Put boxes and lines down (1) or pick them up (-1). Returns the change in cost."""
        cost = 0.0
        spots = []
        for box in boxes:
            column, row = self.cells[box]
            cost += _PULL * (((column + 0.5) / self._columns - 0.5) ** 2 + ((row + 0.5) / self._rows - 0.5) ** 2)
            spots.append(2 * (column + self._stride * row))
        for a, b in links:
            (column, row), (last_column, last_row) = self.cells[a], self.cells[b]
            length, trail = _trail(last_column - column, last_row - row, self._stride)
            cost += length
            start = 2 * (column + self._stride * row)
            spots += [start + spot for spot in trail]
        clashes = -len(spots) if sign < 0 else 0  # What is picked up does not clash with itself.
        for spot in spots:
            clashes += self._crowds[spot]
            self._crowds[spot] += sign
        self._effort += len(spots) + len(links)
        return sign * (cost + _CLASH * clashes)
