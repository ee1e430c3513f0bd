"""From points to the cells of a grid, keeping neighbours near one another."""

import math
from collections.abc import Sequence
from itertools import product
from statistics import fmean

from bot.pictures.geometry import Cell, Group
from bot.pictures.svg import Point

_SLACK = 1.3  # Cells for each box of a group, so that its boxes can change places.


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
