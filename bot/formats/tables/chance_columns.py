"""Which columns of a grid without rolls give its rows their chances."""

from collections.abc import Sequence
from itertools import islice

from bot.formats.sheets.grid import GridRow, is_named_total, used_columns
from bot.formats.tables import chances
from bot.formats.tables.blocks import is_blank, names_a_setting
from rules.basics import limits

_SAMPLE = 20


def chance(row: GridRow, column: int) -> chances.Chance | None:
    """None for a row that never comes up, or that adds up the others."""
    found = chances.in_cell(row.short(column))
    return found if found and found.count and not is_named_total(row.short(next(iter(row.cells)))) else None


def among(header: GridRow, body: Sequence[GridRow]) -> list[int]:
    """Those that are headed so, else those that add up to 100%."""
    rows = body[: limits.TABLE_ROWS]
    columns = used_columns(rows)
    likely = [column for column in columns if any(chances.in_cell(row.short(column)) for row in rows[:_SAMPLE])]
    headings = {column: header.short(column).rstrip(":") for column in likely}
    headed = (c for c in likely if chances.HEADING.fullmatch(headings[c]) and _bears_out(headings[c], rows, c))
    weights = list(islice(headed, 1)) or [c for c in likely if _is_whole(headings[c], rows, c)]
    return weights if len(weights) < len(columns) else []


def _bears_out(heading: str, rows: Sequence[GridRow], column: int) -> bool:
    found = [each for row in rows if (each := chance(row, column))]
    if heading != "weight":
        return bool(found) and 2 * len(found) >= sum(not is_blank(row, column) for row in rows)
    # Unless they are all plain counts, these may be pounds.
    counts = all(chances.in_cell(row.short(column)) for row in rows) and all(each.out_of == 1 for each in found)
    return bool(found) and (counts or chances.make_a_whole(found))


def _is_whole(heading: str, rows: Sequence[GridRow], column: int) -> bool:
    setting, found, added = names_a_setting(heading), [], 0.0
    for row in rows:
        if each := chance(row, column):
            found.append(each)
            added += each.count / each.out_of
            if not (each.share or setting) or added > (1.1 if each.share else 110):
                return False
        elif not is_blank(row, column) and not chances.in_cell(row.short(column)):
            return False
    return len(found) > 1 and chances.make_a_whole(found)
