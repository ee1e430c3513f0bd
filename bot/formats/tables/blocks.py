"""Where the tables lie in a grid: one above another, side by side, or sharing their results."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.formats.choices import MOST_CHOICES
from bot.formats.sheets.grid import NO_HEADER, Grid, GridRow, used_columns
from bot.formats.tables.spans import Span, in_cell

_DIE = r"\d*d(?:\d+|%)(?: ?\+ ?\d*d?\d+)?"
_ROLL_HEADING = re.compile(
    rf"(?:(?:die|dice) )?(?:roll(?:s|ed)?|range|die|dice|#|n[or]\.?)(?: (?:result|range|{_DIE}))?"
    rf"|{_DIE}(?: (?:roll|result|range))?|[^()]*\({_DIE}\)|\d*w\d+"
)
_LOW_HEADING = re.compile(r"(?:roll.?|range.?)?(?:min(?:imum)?|low|from|start)(?:.?roll)?")
_HIGH_HEADING = re.compile(r"(?:roll.?|range.?)?(?:max(?:imum)?|high|to|end)(?:.?roll)?")
_QUANTITY = re.compile(r"number|.*appearing|amount|count|qty|quantity|hd|hp|cr|damage|weight")
_SAMPLE = 60


@dataclass(frozen=True)
class Block:
    """A column of rolls and the columns of results that go with it."""

    above: Sequence[GridRow]
    header: GridRow
    body: Sequence[GridRow]
    roll: int
    high: int | None  # Where a range takes two columns.
    results: Sequence[int]
    shares_results: bool = False
    tens: int | None = None  # Where two dice are read as digits, the first one's column.

    def span(self, row: GridRow) -> Span | None:
        low = row.short(self.roll)
        high = row.short(self.high) if self.high is not None else ""
        span = in_cell(f"{low}-{high}" if high else low)
        if self.tens is None or not span:
            return span
        tens = in_cell(row.short(self.tens))
        return Span(10 * tens.low + span.low, 10 * tens.low + span.high) if tens and tens.low == tens.high else None


def blocks(grid: Grid) -> Iterator[Block]:
    starts = _headers(grid.rows)
    for start, stop in zip(starts, [*starts[1:], len(grid.rows)], strict=False):
        header, body = grid.rows[start], grid.rows[start + 1 : stop]
        rolls = [c for c in header.cells if _names_rolls(header, c) and _holds_rolls(body, c)]
        yield from _blocks(grid.rows[max(0, start - 3) : start], header, body, rolls)
    if not starts:
        yield from _unheaded(grid.rows)


def _names_rolls(row: GridRow, column: int) -> bool:
    heading = row.short(column).rstrip(":")
    return bool(_ROLL_HEADING.fullmatch(heading) or _LOW_HEADING.fullmatch(heading))


def _holds_rolls(rows: Sequence[GridRow], column: int) -> bool:
    cells = [row.short(column) for row in rows[:_SAMPLE] if row.cells.get(column, "").strip("-–—")]
    return 2 * sum(bool(in_cell(cell)) for cell in cells) > len(cells)


def _headers(rows: Sequence[GridRow]) -> list[int]:
    """A row of results may hold dice too, but it has a roll beside them."""
    starts: list[int] = []
    columns: list[int] = []
    for index, row in enumerate(rows):
        if len(starts) > MOST_CHOICES or (index > _SAMPLE and not starts):
            break
        if len(row.cells) < 2 or any(in_cell(row.short(column)) for column in columns):
            continue
        named = [c for c in columns or row.cells if _names_rolls(row, c)]
        named = [c for c in named if any(in_cell(below.short(c)) for below in rows[index + 1 : index + 4])]
        named = [c for c in named if not (index and _QUANTITY.fullmatch(rows[index - 1].short(c)))]
        if named and (min(row.cells) in named or not any(in_cell(row.short(c)) for c in row.cells)):
            starts.append(index)
            columns = named
    return starts


def _unheaded(rows: Sequence[GridRow]) -> Iterator[Block]:
    """With no heading to go by, rolls are numbers that follow on from one another."""
    for column in used_columns(rows[:_SAMPLE]):
        rolls = [
            (i, span)
            for i, row in enumerate(rows[:_SAMPLE])
            if len(row.cells) > 1 and (span := in_cell(row.short(column)))
        ]
        lows = {span.low for _, span in rolls}
        follow_on = sum(span.high + 1 in lows for _, span in rolls)
        ranges = sum(span.low != span.high for _, span in rolls)
        regular = 2 * follow_on >= len(rolls) or (column == 0 and 2 * ranges >= len(rolls))
        if len(rolls) > 1 and regular and 2 * len(lows) > len(rolls) and _holds_rolls(rows[rolls[0][0] :], column):
            start = rolls[0][0]
            if start > 0 and len(rows[start - 1].cells) > 1:
                above, header = rows[: start - 1], rows[start - 1]
            else:
                above, header = rows[:start], NO_HEADER
            if column and _QUANTITY.fullmatch(header.short(column)):
                continue
            alike = [c for c in header.cells if c > column and header.short(c) == header.short(column)]
            yield from _blocks(above, header, rows[start:], [column, *alike])
            return


def _blocks(above: Sequence[GridRow], header: GridRow, body: Sequence[GridRow], rolls: list[int]) -> Iterator[Block]:
    # Beside a true column of rolls, "#" counts the monsters or the rows.
    rolls = [c for c in rolls if not re.fullmatch(r"#|n[or]\.?|min\w*|from", header.short(c))] or rolls
    high = None
    if len(rolls) == 1 and _LOW_HEADING.fullmatch(header.short(rolls[0])):
        high = next((c for c in header.cells if _HIGH_HEADING.fullmatch(header.short(c))), None)
    others = [column for column in used_columns(body) if column not in rolls and column != high]
    if len(rolls) == 2 and rolls[1] == rolls[0] + 1 and header.short(rolls[0]) == header.short(rolls[1]):
        yield Block(above, header, body, rolls[1], None, others, tens=rolls[0])
        return
    own = [[c for c in others if start < c < stop] for start, stop in zip(rolls, [*rolls[1:], 10**6], strict=False)]
    side_by_side = len(rolls) > 1 and all(own)
    for roll, results in zip(rolls, own, strict=True):
        if others or len(header.cells) > len(rolls):
            shared = len(rolls) > 1 and not side_by_side
            yield Block(above, header, body, roll, high, results if side_by_side else others, shared)
