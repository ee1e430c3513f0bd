"""Hex keys from CSV, a workbook or Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bot.formats.choices import Choice
from bot.formats.hex_keys import remarks as words
from bot.formats.hex_keys.builder import Key, KeyBuilder, hex_in
from bot.formats.hex_keys.columns import Columns
from bot.formats.reading import Reading
from bot.formats.sheets import remarks as sheet_words
from bot.formats.sheets.dates import date_as_pair
from bot.formats.sheets.grid import NO_HEADER, Grid, GridRow, column_label, is_named_total, used_columns

_HEX_HEADING = re.compile(
    r"hex(?:es|agon)?[ _-]?(?:#|n[or]\.?|num(?:ber)?|id|code|key|ref|coord\w*|location)?(?: ?\(.*\))?"
    r"|coord(?:inate)?s?|xxyy"
)
_AXES = (("x", "y"), ("col", "row"), ("column", "row"), ("q", "r"))
_BOOKKEEPING = re.compile(r"id|author|colou?r|icon|image|.*\b(?:url|link)\b.*")
_PLAINLY_HEX = re.compile(r"(?:hex ?)?#?(?:\d{3,4}|\d\d?\.\d\d|[a-z]{1,2}\d\d?)")
_SAMPLE = 60


@dataclass(frozen=True)
class _Layout:
    start: int
    header: GridRow
    place: tuple[int, ...]  # One column for the hex, or two for its coordinates.
    named: bool = True

    def cell(self, row: GridRow) -> str:
        parts = [row.short(column) for column in self.place]
        if len(parts) == 1:
            return parts[0]
        if not all(parts):
            return "?" if any(parts) else ""
        x, y = (part.removesuffix(".0") for part in parts)
        return f"{x}{y}" if x.isalpha() else f"{x},{y}"


def choices(grid: Grid) -> Iterator[Choice[Key]]:
    layout = next(_layouts(grid.rows), None)
    if not layout:
        return
    header = layout.header
    axes = [column for pair in _axes(header) for column in pair]
    filled = [column for column in used_columns(grid.rows[layout.start :]) if column not in layout.place]
    columns = [column for column in filled if column not in axes]
    main = [column for column in columns if not _BOOKKEEPING.fullmatch(header.short(column))] or columns
    views = [main, columns, *([column] for column in columns)]
    for index, view in enumerate(dict.fromkeys(map(tuple, views))):
        names = [column_label(header, column) for column in view]
        left_out = [column_label(header, column) for column in filled if column not in view]
        read = partial(_read, grid, layout, view, left_out)
        yield Choice(_label(grid.title, names, variant=index > 0), read, variant=index > 0)


def _label(title: str, names: list[str], *, variant: bool) -> str:
    if not names:
        return title[:50] or words.UNLABELLED_CHOICE
    if not variant:
        return sheet_words.under_title(title, sheet_words.columns_together(names))
    if len(names) > 1:
        return sheet_words.under_title(title, sheet_words.EVERY_COLUMN)
    return sheet_words.under_title(title, sheet_words.only_column(names[0]))


def _axes(header: GridRow) -> list[tuple[int, int]]:
    columns = {re.sub(r"^hex[ _-]?", "", header.short(column)): column for column in header.cells}
    return [(columns[x], columns[y]) for x, y in _AXES if x in columns and y in columns]


def _layouts(rows: Sequence[GridRow]) -> Iterator[_Layout]:
    """Best first: a column headed as hexes, a pair of coordinates, then any column that is plainly hexes."""
    headed = False
    for index, row in enumerate(rows[:_SAMPLE]):
        if len(row.cells) < 2:
            continue
        named = [(c,) for c in row.cells if _HEX_HEADING.fullmatch(row.short(c).rstrip(":"))]
        for place in (*named, *_axes(row)):
            layout, headed = _Layout(index + 1, row, place), True
            if any(hex_in(layout.cell(below)) for below in rows[index + 1 : index + 6]):
                yield layout
    if not headed:
        yield from _unheaded(rows)


def _unheaded(rows: Sequence[GridRow]) -> Iterator[_Layout]:
    sample = rows[:_SAMPLE]
    for column in used_columns(sample):
        found = [i for i, row in enumerate(sample) if len(row.cells) > 1 and _PLAINLY_HEX.fullmatch(row.short(column))]
        if not found or 5 * len(found) < 4 * (len(sample) - found[0]) or 2 * len(found) < len(sample) - 4:
            continue
        header = rows[found[0] - 1] if found[0] and len(rows[found[0] - 1].cells) > 1 else NO_HEADER
        outermost = column in (min(sample[found[0]].cells), max(sample[found[0]].cells))
        cells = [sample[index].short(column) for index in found]
        rolls = cells[0] in ("001", "100", "111") or all(re.fullmatch(r"d\d+", cell) for cell in cells)
        counted = any(row.short(min(row.cells))[:1].isdigit() and min(row.cells) != column for row in sample)
        summed = any(is_named_total(row.short(column)) for row in sample[: found[0]])
        if outermost and not (rolls or counted or summed):
            yield _Layout(found[0], header, (column,), named=False)


def _restored(cells: list[str]) -> list[str]:
    """Undo a spreadsheet's reading of hexes as numbers: `03.10` loses its last zero, and `304` gains `.0`."""
    if any(re.fullmatch(r"[1-9]\.0\d|\d\d\.0\d", cell) for cell in cells):
        cells = [f"{cell}0" if re.fullmatch(r"\d\d?\.\d", cell) else cell for cell in cells]
    return [cell.removesuffix(".0") if re.fullmatch(r"\d{3,4}\.0", cell) else cell for cell in cells]


def _read(grid: Grid, layout: _Layout, columns: Sequence[int], left_out: list[str]) -> Reading[Key]:
    key = KeyBuilder(grid.format, warnings=[*grid.warnings])
    body = grid.rows[layout.start :]
    unplaced = {column: cell for column, cell in layout.header.cells.items() if column not in layout.place}
    reader = Columns(GridRow(layout.header.number, unplaced), columns, body)
    cells = [layout.cell(row) for row in body]
    mended, added, skipped, blank = [], [], [], []
    place = None
    for row, cell, restored in zip(body, cells, _restored(cells), strict=True):
        has_hex = any(column in row.cells for column in layout.place)
        if has_hex:
            place = hex_in(restored)
        if place and reader.add(key, row, place):
            if not has_hex:
                added.append(row.excerpt())
            if restored != cell:
                mended.append((cell, place))
        elif place:
            blank.append(row.excerpt())
        else:
            skipped.append(words.UnreadRow(*row.excerpt(), was_date=bool(date_as_pair(cell))))
    if len(layout.place) > 1 or not layout.named:
        key.guesses.append(words.hexes_taken_from(column_label(layout.header, column) for column in layout.place))
    above = [row.excerpt() for row in grid.rows[: layout.start] if row is not layout.header]
    key.guesses += words.rows_skipped_above(above)
    key.guesses += words.columns_left_out(left_out)
    key.guesses += words.hexes_restored(mended)
    key.guesses += words.rows_given_hex_above(added)
    key.warnings += reader.warnings()
    key.warnings += words.unread_rows_skipped(skipped)
    key.warnings += words.blank_rows_skipped(blank)
    return key.finish()
