"""Gives each box a cell of a small upright grid.

A spring layout alone sprawls: a corridor of twelve rooms comes out twelve boxes wide, too small to read on a
phone. So it is only the first guess, which annealing folds into the grid with short lines and few crossings.
"""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from statistics import fmean

from bot.pictures.geometry import Cell, Group, Link
from bot.pictures.spread import spread
from bot.pictures.svg import Point

Block = tuple[int, int, int, int]  # The first and last column, and the first and last row.

_PHONE_CELLS = 24
# An arrangement costs the lengths of its lines, and these.
_CLASH = 9  # For each pair of boxes or lines on one spot.
_PULL = 3  # For straying from the middle, which gathers the parts that no line joins.
_SLANT = 0.3  # For a line that is neither level nor upright.
_SPRAWL = 0.7  # For each row and column of a group.
_SUNK = 1.5  # For each row of a group that is above its heading.
_HOT, _COLD = 1.5, 0.15
_STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
# Effort is counted in spots visited, not in seconds, so that every machine arrives at the same picture.
_EFFORT_PER_PART = 2_000  # A part is a box or a line.
_MOST_EFFORT = 500_000
_GROUPED_STARTS = 4  # Groups cannot pass through one another, so much depends on how they start.

_SLACK = 1.3  # Cells for each box of a group, so that its boxes can change places.


def arrange(
    count: int, links: Sequence[Link], groups: Sequence[Group] = (), phone_columns: int = 4, *, inset: bool = False
) -> list[Cell]:
    """A different cell for each box, with no empty row or column. Each group has a rectangle of cells to itself."""
    if count < 2:
        return [(0, 0)] * count
    rng = random.Random(0)
    effort = min(_EFFORT_PER_PART * (count + len(links)), _MOST_EFFORT)
    starts = min(_GROUPED_STARTS, _MOST_EFFORT // effort) if groups else 1
    roominess = 1 if count <= _PHONE_CELLS else 1.15
    columns = round(math.sqrt(count) * roominess)
    if count <= _PHONE_CELLS:
        columns = min(columns, phone_columns)
    rows = math.ceil(1.7 * roominess * count / columns)
    if inset:
        columns, rows = 3, max(2, math.ceil((count + 1) / 3)) if count < 9 else 3
    boards = [_start(count, links, groups, columns, rows, rng) for _ in range(starts)]
    for board in boards:
        board.anneal(effort, rng)
    across, down = zip(*min(boards, key=lambda board: board.cost).cells, strict=True)
    return list(zip(_close_up(across), _close_up(down), strict=True))


def _start(
    count: int, links: Sequence[Link], groups: Sequence[Group], columns: int, rows: int, rng: random.Random
) -> "_Board":
    points = spread(count, [*links, *((group[0], box) for group in groups for box in group[1:])], rng)
    if not groups:
        return _Board(snap(points, columns, rows), links, groups, columns, rows)
    grouped = {box for group in groups for box in group}
    groups = [*groups, *([box] for box in range(count) if box not in grouped)]
    cells = pack(points, groups, columns)
    rows = 2 + max(row for _, row in cells.values())
    return _Board([cells[box] for box in range(count)], links, groups, columns, rows)


def _close_up(values: Sequence[int]) -> list[int]:
    used = sorted(set(values))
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

    def __init__(
        self, cells: list[Cell], links: Sequence[Link], groups: Sequence[Group], columns: int, rows: int
    ) -> None:
        self.cells = cells
        self._columns, self._rows = columns, rows
        self._stride = 2 * columns
        self._boxes = {cell: box for box, cell in enumerate(cells)}
        self._links = [[link for link in links if box in link] for box in range(len(cells))]
        self._crowds = [0] * (4 * columns * rows)
        self._effort = 0
        self._groups = groups  # Of all the boxes, or none.
        self._group_of = {box: number for number, group in enumerate(groups) for box in group}
        self._blocks = [self._block(group) for group in groups]
        self.cost = self._lay(range(len(cells)), links, 1) + sum(map(self._untidiness, groups, self._blocks))

    def anneal(self, effort: int, rng: random.Random) -> None:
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
        moved = {self._group_of[each] for each in boxes if self._groups}
        crowds, blocks = self._crowds.copy(), self._blocks.copy()
        change = self._lay(boxes, links, -1) - sum(self._untidiness(self._groups[each], blocks[each]) for each in moved)
        for each, cell in zip(boxes, (target, source), strict=False):
            self.cells[each] = cell
        for each in moved:
            self._blocks[each] = self._block(self._groups[each])
            change += self._untidiness(self._groups[each], self._blocks[each])
        change += self._lay(boxes, links, 1)
        if change > tolerance or any(map(self._trespasses, moved)):
            self._crowds, self._blocks = crowds, blocks
            for each, cell in zip(boxes, (source, target), strict=False):
                self.cells[each] = cell
        else:
            self.cost += change
            del self._boxes[source]
            self._boxes.update((self.cells[each], each) for each in boxes)

    def _block(self, group: Group) -> Block:
        self._effort += len(group)
        columns, rows = zip(*(self.cells[box] for box in group), strict=True)
        return min(columns), max(columns), min(rows), max(rows)

    def _untidiness(self, group: Group, block: Block) -> float:
        left, right, top, bottom = block
        return _SPRAWL * (right - left + bottom - top) + _SUNK * (self.cells[group[0]][1] - top)

    def _trespasses(self, group: int) -> bool:
        left, right, top, bottom = self._blocks[group]
        return any(
            first <= right and left <= last and highest <= bottom and top <= lowest and other != group
            for other, (first, last, highest, lowest) in enumerate(self._blocks)
        )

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


def snap(points: Sequence[Point], columns: int, rows: int) -> list[Cell]:
    """Stretch the points over the grid, and give each the nearest free cell."""
    across = _stretch([x for x, _ in points], columns - 1)
    down = _stretch([y for _, y in points], rows - 1)
    free = list(product(range(columns), range(rows)))
    cells = []
    for wanted in zip(across, down, strict=True):
        distances = [math.dist(cell, wanted) for cell in free]
        cells.append(free.pop(distances.index(min(distances))))
    return cells


def _stretch(values: list[float], top: int) -> list[float]:
    low, high = min(values), max(values)
    return [(value - low) / (high - low or 1) * top for value in values]


def pack(points: Sequence[Point], groups: Sequence[Group], columns: int) -> dict[int, Cell]:
    """Give each group a rectangle of its own, by halving the page again and again. It takes the rows that it needs."""
    count = sum(map(len, groups))
    if len(groups) == 1:
        columns = min(columns, count)
        rows = math.ceil(count * _SLACK / columns) if count > 1 else 1
        return dict(zip(groups[0], snap([points[box] for box in groups[0]], columns, rows), strict=True))

    side_by_side = columns > 1 and columns**2 > count * _SLACK
    axis = 0 if side_by_side else 1
    ordered = sorted(groups, key=lambda group: fmean(points[box][axis] for box in group))
    cut = min(range(1, len(groups)), key=lambda cut: abs(sum(map(len, ordered[:cut])) - count / 2))
    if side_by_side:
        right = min(max(1, round(columns * sum(map(len, ordered[:cut])) / count)), columns - 1)
        first, down = pack(points, ordered[:cut], right), 0
    else:
        first, right = pack(points, ordered[:cut], columns), 0
        down = 1 + max(row for _, row in first.values())
    second = pack(points, ordered[cut:], columns - right)
    return first | {box: (column + right, row + down) for box, (column, row) in second.items()}
