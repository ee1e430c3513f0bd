"""Where the tables lie in a grid: one above another, side by side, or sharing their results."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from bot.formats.choices import MOST_CHOICES
from bot.formats.hex_keys.terrain import has_terrain
from bot.formats.sheets.grid import NO_HEADER, Grid, GridRow, used_columns
from bot.formats.tables import chances
from bot.formats.tables.spans import Span, in_cell
from rules.basics import dice

_ROLL = r"roll(?:s|ed)?|range|die|dice|wurf(?:el)?|wurfle|jet|tirada|dado|rzut|бросок|кубик|出目"
_ROLL_HEADING = re.compile(
    rf"(?:(?:die|dice) )?(?:{_ROLL}|#|n[or]\.?)(?::? (?:result|range|{dice.NOTATION}))?"
    rf"|{dice.NOTATION}(?: (?:roll|result|range))?|[^()]*\({dice.NOTATION}\)|w\d+"
)
_TIME = re.compile(r"\b(?:day|night|dawn|dusk)(?:time)?\b|\b(?:spring|summer|autumn|winter|tag|nacht|jour|nuit)\b")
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
    dropped: Sequence[int] = ()  # Columns that belong to no block.
    own_die: int | None = None  # The column of results whose heading names the die, in place of the rolls' heading.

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
    headed = False
    for start, stop in zip(starts, [*starts[1:], len(grid.rows)], strict=False):
        header, body = grid.rows[start], grid.rows[start + 1 : stop]
        rolls = [c for c in header.cells if _names_rolls(header, c) and _holds_rolls(body, c)]
        headed = headed or bool(rolls)
        if any(dice.named_in(header.short(c)) for c in header.cells if c not in rolls):
            # Beside `Who (d6)`, `Age (d4)` may head results that are numbers.
            rolls = [c for c in rolls if not _is_numeric_result(header, body, c)]
        above = grid.rows[:start] if start == starts[0] else _titles(grid.rows[max(0, start - 3) : start])
        settings = [c for row in body[:1] for c in row.cells if names_a_setting(row.short(c))]
        if len(settings) > 1 and not _has_roll(body[0]) and all(_holds_rolls(body[1:], c) for c in settings):
            # The die is written once, above the names of the terrains or times that it is rolled for.
            above, header = [*above, header], GridRow(body[0].number, {**header.cells, **body[0].cells})
            body, rolls, headed = body[1:], settings, True
        yield from _blocks(above, header, body, rolls)
    if not headed:
        yield from _unheaded(grid.rows)


def is_blank(row: GridRow, column: int) -> bool:
    """Empty, or with only a dash or the like."""
    cell = row.cells.get(column, "")
    return not cell.strip("-–—−－*$\\. ") or cell.lower() in ("n/a", "x")


def names_a_setting(heading: str) -> bool:
    """A terrain or a time, for which a table may have a column of rolls or chances. `heading` is folded."""
    return has_terrain(heading) or bool(_TIME.search(heading))


def _titles(rows: Sequence[GridRow]) -> list[GridRow]:
    """Those below the last row of the table above."""
    return list(takewhile(lambda row: not _has_roll(row), reversed(rows)))[::-1]


def _is_numeric_result(header: GridRow, body: Sequence[GridRow], column: int) -> bool:
    first, spans = min(header.cells), list(_rolls_in(body, column).values())
    if column == first or not header.short(column).endswith(")") or any(span.low != span.high for span in spans):
        return False
    first_die = "" if _holds_rolls(body, first) else dice.named_in(header.short(first))
    return not _follow_on(spans) or first_die not in ("", dice.named_in(header.short(column)))


def _names_rolls(row: GridRow, column: int) -> bool:
    heading = row.short(column).rstrip(":")
    return bool(_ROLL_HEADING.fullmatch(heading) or _LOW_HEADING.fullmatch(heading))


def _holds_rolls(rows: Sequence[GridRow], column: int) -> bool:
    cells = [row.short(column) for row in rows[:_SAMPLE] if not is_blank(row, column)]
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
        named = [c for c in named if not (index and _is_amount(rows[index - 1], row, c, under_rolls=bool(columns)))]
        if named and (min(row.cells) in named or not any(in_cell(row.short(c)) for c in row.cells)):
            starts.append(index)
            columns = named
    return starts


def _is_amount(above: GridRow, row: GridRow, column: int, *, under_rolls: bool) -> bool:
    """Dice part of the way down a later column say how many, as in `goblins, 2d6`."""
    within = not under_rolls and column != min(row.cells) and {column, min(row.cells)} <= above.cells.keys()
    return (within and dice.is_notation(row.short(column))) or bool(_QUANTITY.fullmatch(above.short(column)))


def _rolls_in(rows: Sequence[GridRow], column: int) -> dict[int, Span]:
    """By the index of the row."""
    cells = ((index, row.short(column)) for index, row in enumerate(rows[:_SAMPLE]) if len(row.cells) > 1)
    return {index: span for index, cell in cells if (span := in_cell(cell))}


def _follow_on(spans: Iterable[Span]) -> bool:
    parts = [part for span in spans for part in span.parts]
    lows = {part.low for part in parts}
    return 2 * sum(part.high + 1 in lows for part in parts) >= len(parts) and 2 * len(lows) > len(parts)


def _extent(spans: Iterable[Span]) -> tuple[int, int]:
    ends = [end for span in spans for part in span.parts for end in (part.low, part.top) if end] or [0]
    return min(ends), max(ends)


def _beside(header: GridRow, body: Sequence[GridRow], first: int) -> list[int]:
    """Further columns of rolls, such as one for each terrain. A column of levels or amounts is not one."""
    extent = _extent(_rolls_in(body, first).values())
    found = []
    for column in header.cells.keys() - {first}:
        heading, spans = header.short(column), list(_rolls_in(body, column).values())
        if not spans or _QUANTITY.fullmatch(heading) or not _holds_rolls(body, column):
            continue
        uneven = any(span.low != span.high for span in spans) or len(spans) < len(body[:_SAMPLE])
        same_die = _extent(spans) == extent
        signs = uneven + same_die + (names_a_setting(heading) or bool(dice.named_in(heading)))
        if signs > 1 and (_follow_on(spans) or (same_die and len(spans) == 1)):
            found.append(column)
    return found


def _unheaded(rows: Sequence[GridRow]) -> Iterator[Block]:
    """With no heading to go by, rolls are numbers that follow on from one another."""
    for column in used_columns(rows[:_SAMPLE]):
        rolls = _rolls_in(rows, column)
        spans = list(rolls.values())
        ranges = sum(span.low != span.high for span in spans)
        mostly_ranges = column == 0 and 2 * ranges >= len(spans) and 2 * len({span.low for span in spans}) > len(spans)
        if len(spans) < 2 or not (mostly_ranges or _follow_on(spans)) or not _holds_rolls(rows[min(rolls) :], column):
            continue
        start = min(rolls)
        # Above its first roll, a column may have rows that are rolled only in other columns.
        while start > 1 and is_blank(rows[start - 1], column) and _has_roll(rows[start - 1]):
            start -= 1
        if start > 0 and len(rows[start - 1].cells) > 1:
            above, header = rows[: start - 1], rows[start - 1]
        else:
            above, header = rows[:start], NO_HEADER
        if not _is_measure(header.short(column), [rows[index].short(column) for index in rolls], first=column == 0):
            alike = [c for c in header.cells if c > column and header.short(c) == header.short(column)]
            columns = sorted({column, *alike, *_beside(header, rows[start:], column)})
            yield from _blocks(above, header, rows[start:], columns)
            return


def _has_roll(row: GridRow) -> bool:
    return len(row.cells) > 1 and any(in_cell(row.short(column)) for column in islice(row.cells, _SAMPLE))


def _is_measure(heading: str, cells: Sequence[str], *, first: bool) -> bool:
    """Amounts, bonuses, fractions and chances may follow on from one another too."""
    if all(cell.startswith("+") for cell in cells) or (not first and _QUANTITY.fullmatch(heading)):
        return True
    if not all(map(chances.in_cell, cells)):
        return False
    counted = (
        first
        and (len(cells) > 3 or heading == "%")
        and list(cells) == [str(number) for number in range(1, len(cells) + 1)]
    )
    fractions = not first and any(re.fullmatch(r"\d+(?:[,/][1-9]\d*|%)", cell) for cell in cells)
    return fractions or (bool(chances.HEADING.fullmatch(heading)) and not counted)


def _blocks(above: Sequence[GridRow], header: GridRow, body: Sequence[GridRow], rolls: list[int]) -> Iterator[Block]:
    # Beside a true column of rolls, "#" counts the monsters or the rows.
    rolls = [c for c in rolls if not re.fullmatch(r"#|n[or]\.?|min\w*|from", header.short(c))] or rolls
    high = None
    if len(rolls) == 1 and _LOW_HEADING.fullmatch(header.short(rolls[0])):
        high = next((c for c in header.cells if _HIGH_HEADING.fullmatch(header.short(c))), None)
    if not rolls:
        return
    others = [column for column in used_columns(body) if column not in rolls and column != high]
    if len(rolls) == 2 and rolls[1] == rolls[0] + 1 and header.short(rolls[0]) == header.short(rolls[1]):
        yield Block(above, header, body, rolls[1], None, others, tens=rolls[0])
        return
    own = [[c for c in others if start < c < stop] for start, stop in zip(rolls, [*rolls[1:], 10**6], strict=False)]
    side_by_side = len(rolls) > 1 and all(own)
    shared = len(rolls) > 1 and not side_by_side
    if shared:  # A row with no roll in any column is in none of the tables.
        body = [row for row in body if not all(is_blank(row, column) for column in row.cells.keys() & rolls)]
    dropped = [column for column in others if column < rolls[0]] if side_by_side else []
    for roll, results in zip(rolls, own, strict=True):
        if others or len(header.cells) > len(rolls):
            titles = _over(above, {roll, *results}) if side_by_side else above
            yield Block(titles, header, body, roll, high, results if side_by_side else others, shared, dropped=dropped)


def _over(above: Sequence[GridRow], columns: set[int]) -> list[GridRow]:
    """Where a row has a title for each of the tables that lie side by side, only this one's."""
    if not above or len(above[-1].cells) < 2:
        return list(above)
    *earlier, last = above
    own = {column: cell for column, cell in last.cells.items() if column in columns}
    return [*earlier, GridRow(last.number, own)] if own else list(above)
