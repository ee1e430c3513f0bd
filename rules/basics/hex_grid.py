"""The geometry of hexes that are numbered by column and row, in each of the four ways that maps lay them out."""

import math
from functools import cache
from typing import Literal

Layout = Literal["even-columns-low", "odd-columns-low", "even-rows-right", "odd-rows-right"]
Cell = tuple[int, int]  # A column and a row.
Axial = tuple[int, int]  # Coordinates in which a step in one direction is always the same sum.

SIZE = 1000
_STEPS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


def cell_of(name: str) -> Cell | None:
    """Lettered hexes and negative ones are on no such grid."""
    column, row = name.split(".", 1) if "." in name else (name[:2], name[2:])
    if (
        len(name) <= 7
        and name.isascii()
        and column.isdigit()
        and row.isdigit()
        and on_the_grid((int(column), int(row)))
    ):
        return int(column), int(row)
    return None


def name_of(cell: Cell) -> str:
    column, row = cell
    return f"{column:02}{row:02}" if 0 <= column < 100 and 0 <= row < 100 else f"{column}.{row}"


def on_the_grid(cell: Cell) -> bool:
    return 0 <= cell[0] < SIZE and 0 <= cell[1] < SIZE


def axial(cell: Cell, layout: Layout) -> Axial:
    column, row = cell
    if "columns" in layout:
        return column, row - _shift(column, layout)
    return column - _shift(row, layout), row


def offset(point: Axial, layout: Layout) -> Cell:
    q, r = point
    if "columns" in layout:
        return q, r + _shift(q, layout)
    return q + _shift(r, layout), r


def _shift(line: int, layout: Layout) -> int:
    return (line + 1) // 2 if layout.startswith("even") else line // 2


def neighbours(cell: Cell, layout: Layout) -> list[Cell]:
    column, row = cell
    steps = _steps(column % 2, row % 2, layout)
    return [
        (column + east, row + south) for east, south in steps if 0 <= column + east < SIZE and 0 <= row + south < SIZE
    ]


@cache
def _steps(column: int, row: int, layout: Layout) -> tuple[Cell, ...]:
    """To each neighbour, in columns and rows. They depend only on whether those are odd."""
    q, r = axial((column, row), layout)
    return tuple((c - column, r - row) for c, r in (offset((q + dq, r + dr), layout) for dq, dr in _STEPS))


def distance(a: Cell, b: Cell, layout: Layout) -> int:
    return steps_between(axial(a, layout), axial(b, layout))


def steps_between(a: Axial, b: Axial) -> int:
    (q, r), (to_q, to_r) = a, b
    return max(abs(to_q - q), abs(to_r - r), abs(to_q + to_r - q - r))


def centre(cell: Cell, layout: Layout) -> tuple[float, float]:
    """East and south, with neighbours' centres 1 apart."""
    q, r = axial(cell, layout)
    if "columns" in layout:
        return q * math.sqrt(3) / 2, r + q / 2
    return q + r / 2, r * math.sqrt(3) / 2
