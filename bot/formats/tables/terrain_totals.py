"""In a grid with a column for each terrain, a total is neither a terrain nor a result."""

from collections.abc import Sequence
from dataclasses import replace

from bot.formats.hex_keys.terrain import has_terrain
from bot.formats.sheets import remarks as words
from bot.formats.sheets.grid import Grid, GridRow, adds_up, is_named_total
from bot.formats.tables import chances
from bot.formats.tables.spans import in_cell

_SAMPLE = 20


def without_totals(grid: Grid) -> Grid:
    """Of its first table, which ends at the next title."""
    start = next((index for index, row in enumerate(grid.rows[:10], 1) if len(_terrains(row)) > 1), 0)
    if not start:
        return grid
    header = grid.rows[start - 1]
    terrains = _terrains(header)
    stop = next((i for i in range(start, len(grid.rows)) if _is_title(grid.rows[i])), len(grid.rows))
    body = list(grid.rows[start:stop])
    rows = [row for row in body if is_named_total(_label(row))]
    if not rows and body and _sums_columns(body, terrains):
        rows = body[-1:]
    totals = set(map(id, rows))
    body = [row for row in body if id(row) not in totals]
    others = [column for column in list(header.cells)[1:] if column not in terrains]
    columns = {c for c in others if is_named_total(header.heading(c)) or _sums_rows(body, c, terrains)}
    if not (rows or columns):
        return grid
    kept = [GridRow(row.number, {c: row.cells[c] for c in row.cells if c not in columns}) for row in (header, *body)]
    skipped = words.totals_skipped([*map(header.heading, sorted(columns)), *(row.excerpt()[1] for row in rows)])
    left = [*grid.rows[: start - 1], *(row for row in kept if row.cells), *grid.rows[stop:]]
    return replace(grid, rows=left, warnings=grid.warnings + skipped)


def _terrains(row: GridRow) -> list[int]:
    return [column for column in row.cells if has_terrain(row.short(column))]


def _label(row: GridRow) -> str:
    return row.short(next(iter(row.cells)))


def _is_title(row: GridRow) -> bool:
    return row.cells.keys() == {0} and not in_cell(_label(row))


def _number(row: GridRow, column: int) -> float:
    found = chances.in_cell(row.short(column))
    return found.count / found.out_of if found else 0


def _sums_columns(body: Sequence[GridRow], terrains: Sequence[int]) -> bool:
    """Each chance in the last row is a whole, made of those above it."""
    wholes = {column: _number(body[-1], column) for column in terrains}
    return not in_cell(_label(body[-1])) and all(
        round(whole, 1) in (1, 100) and adds_up(whole, [_number(row, column) for row in body[:-1]])
        for column, whole in wholes.items()
    )


def _sums_rows(body: Sequence[GridRow], column: int, terrains: Sequence[int]) -> bool:
    """Each number in the column is the sum of those from the first terrain up to it."""
    parts, sample = range(terrains[0], column), body[:_SAMPLE]
    return sum(bool(_number(row, column)) for row in sample) > 1 and all(
        adds_up(_number(row, column), [_number(row, c) for c in parts]) for row in sample
    )
