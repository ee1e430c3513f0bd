"""Tables from CSV, a workbook or Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.formats.choices import MOST_CHOICES, Choice
from bot.formats.keys.terrain import has_terrain
from bot.formats.reading import Reading
from bot.formats.sheets.grid import NO_HEADER, Grid, GridRow, column_label, joined, used_columns
from bot.formats.tables import die
from bot.formats.tables.blocks import Block, blocks
from bot.formats.tables.builder import RawRow, TableBuilder, require_table_size
from bot.formats.tables.links import Links, table_name
from bot.formats.tables.spans import Span, in_cell
from bot.formats.text.lines import checked_text
from bot.ui.readers import sheets as sheet_words
from bot.ui.readers import tables as words
from rules import limits
from rules.tables import Table

_DEFAULT_TITLE = re.compile(r"Sheet ?\d+")
_RESULT_HEADING = re.compile(r"(?:result|encounter|monster|creature|name|description|event|item|text|weight)s?")


def numbered(grid: Grid, links: Links) -> Iterator[Choice[Table]]:
    tables: list[list[Block]] = []
    for block in blocks(grid):
        if tables and _continues(tables[-1], block):
            tables[-1].append(block)
        elif len(tables) <= MOST_CHOICES:
            tables.append([block])
        else:
            break
    for table in tables:
        first = table[0]
        names = [column_label(first.header, column) for column in first.results]
        title = grid.title
        caption = [row.heading(min(row.cells)) for row in first.above[-1:] if len(row.cells) == 1]
        heading = first.header.heading(first.roll) if first.shares_results else "".join(caption) or title
        if len(tables) > 1:
            title = " ".join([title, *caption, f"({column_label(first.header, first.roll)})"]).strip()
        saved = _saved_as(heading, [first.header.heading(column) for column in first.results])
        for label, only in _views(title, names):
            read = partial(_read_numbered, grid, table, only, links)
            yield Choice(label, read, variant=only is not None, name=saved.get(only))


def _saved_as(title: str, headings: Sequence[str]) -> dict[int | None, str]:
    """The name of the whole table, or of each column if they are mostly terrain."""
    terrains = sum(map(has_terrain, headings))
    if terrains > 1 and 2 * terrains >= len(headings):
        return {index: table_name(heading) for index, heading in enumerate(headings)}
    if not title or _DEFAULT_TITLE.fullmatch(title):
        title = headings[0] if len(headings) == 1 else ""
    return {None: table_name(title)}


def _text(row: GridRow, headings: Mapping[int, str], links: Links) -> str:
    cells = {column: links.braced(cell) for column, cell in row.cells.items() if column in headings}
    return joined(GridRow(row.number, cells), headings)


def _views(title: str, names: Sequence[str]) -> Iterator[tuple[str, int | None]]:
    """All the columns together, and then each by itself."""
    yield sheet_words.under_title(title, sheet_words.columns_together(names)), None
    if len(names) > 1:
        for index, name in enumerate(names):
            yield sheet_words.under_title(title, sheet_words.only_column(name)), index


def _continues(table: list[Block], block: Block) -> bool:
    """To save space, a long table is often printed in halves under the same headings."""

    def headings(part: Block) -> list[str]:
        return [part.header.short(column) for column in (part.roll, *part.results)]

    def lows(part: Block) -> set[int]:
        return {span.low for row in part.body[: limits.TABLE_ROWS] if (span := part.span(row))}

    alike = not block.shares_results and headings(block) == headings(table[0])
    return alike and lows(block).isdisjoint(lows(table[0]) | lows(table[-1]))


def _read_numbered(grid: Grid, table: list[Block], only: int | None, links: Links) -> Reading[Table]:
    first = table[0]
    builder = TableBuilder(grid.format, warnings=[*grid.warnings])
    if first.tens is None:
        builder.heading_die = die.named_in(first.header.short(first.roll))
    for title in (grid.title, *(cell for row in first.above[-3:] for cell in row.cells.values())):
        builder.hint(title)
    added, skipped = [], []
    for block in table:
        columns = block.results if only is None else block.results[only : only + 1]
        headings = {column: block.header.heading(column) for column in columns}
        for row in block.body:
            roll = row.cells.get(block.roll, "")
            if span := block.span(row):
                builder.rows.append(RawRow(row.where(), span, _text(row, headings, links)))
                require_table_size(len(builder.rows))
            elif block.shares_results and not roll.strip("-–—"):
                continue
            elif not roll and builder.rows and (text := _text(row, headings, links)):
                last = builder.rows[-1]
                builder.rows[-1] = replace(last, text=checked_text(f"{last.text}\n{text}".strip(), last.where))
                added.append(row.excerpt())
            elif roll or _text(row, headings, links):
                skipped.append(row.excerpt())
    if not builder.heading_die:
        builder.guesses.append(words.rolls_taken_from(column_label(first.header, first.roll)))
    builder.guesses += words.rows_skipped_above([row.excerpt() for row in first.above])
    builder.guesses += words.rows_added_above(added)
    builder.warnings += words.rows_skipped(skipped)
    return builder.finish()


def has_headings(grid: Grid) -> bool:
    """Whether a grid without rolls is more than a list whose items have commas in them."""
    return grid.format != sheet_words.CSV_FORMAT or _header_at(grid) is not None


def _header_at(grid: Grid) -> int | None:
    for index, row in enumerate(grid.rows[:10]):
        if any(_RESULT_HEADING.fullmatch(row.short(column)) for column in row.cells):
            return index
    return None


def unnumbered(grid: Grid, links: Links) -> Iterator[Choice[Table]]:
    start = _header_at(grid)
    if start is None and (grid.format == sheet_words.MARKDOWN_FORMAT or len(used_columns(grid.rows)) > 1):
        start = next((index for index, row in enumerate(grid.rows) if len(row.cells) > 1), 0)
    header, body = (NO_HEADER, grid.rows) if start is None else (grid.rows[start], grid.rows[start + 1 :])
    weight = next((column for column in header.cells if header.short(column) == "weight"), None)
    if not all(weight is not None and re.fullmatch(r"[1-9]\d{0,3}", row.short(weight)) for row in body):
        weight = None
    columns = [column for column in used_columns(body) if column != weight]
    saved = _saved_as(grid.title, [header.heading(column) for column in columns])
    for label, only in _views(grid.title, [column_label(header, column) for column in columns]):
        chosen = columns if only is None else [columns[only]]
        read = partial(_read_list, grid, header, body, chosen, weight, links)
        yield Choice(label, read, variant=only is not None, name=saved.get(only))


def _read_list(
    grid: Grid, header: GridRow, body: Sequence[GridRow], columns: list[int], weight: int | None, links: Links
) -> Reading[Table]:
    builder = TableBuilder(grid.format, warnings=[*grid.warnings])
    headings = {column: header.heading(column) for column in columns}
    high = 0
    for row in body:
        if text := _text(row, headings, links):
            share = in_cell(row.short(weight)) if weight is not None else None
            low, high = high + 1, high + (share.high if share else 1)
            builder.rows.append(RawRow(row.where(), Span(low, high) if share else None, text))
            require_table_size(len(builder.rows))
    if header.cells:
        builder.guesses.append(words.read_as_headings(*header.excerpt()))
    if weight is not None:
        builder.guesses.append(words.WEIGHTED)
    return builder.finish()
