"""Columns that are headed with dice of their own, as in `Who (d6)` and `Mood (d4)`, are separate tables."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.formats.sheets.grid import GridRow
from bot.formats.tables.blocks import is_blank
from bot.formats.tables.line_syntax import match_row
from bot.formats.tables.spans import Span, span_of
from rules.basics import dice


@dataclass(frozen=True)
class Part:
    head: int | None  # The column whose heading names the die. The columns that have none make one part.
    results: list[int]
    body: Sequence[GridRow]


def parts(
    header: GridRow,
    body: Sequence[GridRow],
    columns: Sequence[int],
    span: Callable[[GridRow], Span | None] | None = None,
) -> list[Part]:
    """No parts if the columns are one table. `span` gives a row's rolls, where they share a column of numbers.

    A die is a column's own if the column ends where the die does, which `Damage (d8)` has no reason to do. So it
    is if every column has a die and their lengths differ.
    """
    named = {c: found for c in columns if dice.is_notation(found := dice.named_in(header.heading(c)))}
    if not named or len(columns) < 2:
        return []
    filled: defaultdict[int, set[int]] = defaultdict(set)
    row_of: dict[int, int] = {}  # By its highest roll, or with no rolls by its count.
    for index, row in enumerate(body):
        for column in row.cells:
            filled[column] |= set() if is_blank(row, column) else {index}
        if rolls := span(row) if span else Span(index + 1, index + 1):
            row_of[rolls.top] = index
    ends, fitting = {column: max(filled[column], default=-1) for column in columns}, []
    for column, notation in named.items():
        end = row_of.get(_highest(notation) if span else _count(notation))
        # A dash is a result as far as the die reaches, and only padding beyond it.
        if end is not None and end >= ends[column] and column in body[end].cells:
            ends[column] = end
            fitting.append(column)
        elif not span and filled[column] and _last_roll(body[ends[column]], column) == _highest(notation):
            fitting.append(column)
    miscounted = len(named) == len(columns) and len(set(ends.values())) > 1
    if not (fitting or miscounted) or (len(named) == 1 and ends[fitting[0]] == max(ends.values())):
        return []
    groups: defaultdict[int | None, list[int]] = defaultdict(list)
    head = None
    for column in columns:
        goes_with_head = head is not None and filled[column] <= filled[head]
        head = column if column in named else head if goes_with_head else None
        groups[head].append(column)
    return [Part(head, own, body[: max(ends[c] for c in own) + 1]) for head, own in groups.items()]


def _last_roll(row: GridRow, column: int) -> int | None:
    """Of a cell that begins with its own rolls."""
    start = match_row(row.cells[column][:40])
    return span_of(start).top if start else None


def _highest(notation: str) -> int:
    return sum(term.value((term.most,) * term.count) for term in dice.parse(notation))


def _count(notation: str) -> int:
    """Of its totals, without listing them: a sheet may have thousands of headings."""
    lowest = sum(term.value((term.least,) * term.count) for term in dice.parse(notation))
    return 36 if notation in ("d66", "1d66") else _highest(notation) - lowest + 1
