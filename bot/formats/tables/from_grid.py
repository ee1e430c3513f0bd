"""Tables from CSV, a workbook or Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

from bot.formats.choices import MOST_CHOICES, Choice
from bot.formats.hex_keys.terrain import has_terrain
from bot.formats.reading import Reading
from bot.formats.sheets import remarks as sheet_words
from bot.formats.sheets.grid import NO_HEADER, Grid, GridRow, column_label, joined, used_columns
from bot.formats.tables import chance_columns, chances, die, own_dice
from bot.formats.tables import remarks as words
from bot.formats.tables.blocks import Block, blocks, is_blank
from bot.formats.tables.builder import RawRow, TableBuilder, require_table_size
from bot.formats.tables.line_syntax import match_row, row_of
from bot.formats.tables.links import Links, table_name
from bot.formats.tables.spans import fit_together, span_of
from bot.formats.tables.terrain_totals import without_totals
from bot.formats.text.lines import checked_text
from rules.basics import limits
from rules.state.tables import Table

_DEFAULT_TITLE = re.compile(r"Sheet ?\d+")
_REPEATED = 100  # The first of a grid's tables names every row that is in none, and the others name this many.
_RESULT_HEADING = re.compile(r"(?:result|encounter|monster|creature|name|description|event|item|text)s?")


def numbered(grid: Grid, links: Links) -> Iterator[Choice[Table]]:
    grid = without_totals(grid)
    tables: list[list[Block]] = []
    for block in (part for whole in blocks(grid) for part in _by_die(whole)):
        if tables and _continues(tables[-1], block):
            tables[-1].append(block)
        elif len(tables) <= MOST_CHOICES:
            tables.append([block])
        else:
            break
    strays = _strays(grid, tables)
    for table in tables:
        first = table[0]
        names = [column_label(first.header, column) for column in first.results]
        title = grid.title
        caption = [row.heading(min(row.cells)) for row in first.above[-1:] if len(row.cells) == 1]
        heading = first.header.heading(first.roll) if first.shares_results else "".join(caption) or title
        if first.own_die is not None:
            heading = first.header.heading(first.own_die)
        elif len(tables) > 1:
            title = " ".join([title, *caption, f"({column_label(first.header, first.roll)})"]).strip()
        saved = _saved_as(heading, [first.header.heading(column) for column in first.results])
        for label, only in _views(title, names):
            unplaced = strays if table is tables[0] else strays[:_REPEATED]
            owns_title = table is tables[0] or (first.shares_results and first.header is tables[0][0].header)
            read = partial(_read_numbered, grid, table, only, links, unplaced, owns_title=owns_title)
            yield Choice(label, read, variant=only is not None, name=saved.get(only))


def _by_die(block: Block) -> list[Block]:
    parts = [] if block.shares_results else own_dice.parts(block.header, block.body, block.results, block.span)
    return [replace(block, body=part.body, results=part.results, own_die=part.head) for part in parts] or [block]


def _strays(grid: Grid, tables: list[list[Block]]) -> list[GridRow]:
    """Rows with no roll in any column, and those under a heading that turned out to have no rolls."""
    parts = {id(block.body): block for table in tables for block in table}.values()
    placed = {row.number for block in parts for row in (*block.above, block.header, *block.body)}
    return [row for row in grid.rows if row.number not in placed] if 0 < len(tables) <= MOST_CHOICES else []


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


def _read_numbered(
    grid: Grid, table: list[Block], only: int | None, links: Links, strays: list[GridRow], *, owns_title: bool
) -> Reading[Table]:
    first = table[0]
    builder = TableBuilder(grid.format, warnings=[*grid.warnings])
    if first.own_die is not None:
        builder.heading_die = die.named_in(first.header.heading(first.own_die))
    elif first.tens is None:
        builder.heading_die = die.named_in(first.header.short(first.roll))
    builder.hint(grid.title, own=owns_title)
    for column, title in (cell for row in first.above[-3:] for cell in row.cells.items()):
        builder.hint(title, own=owns_title or first.shares_results or column >= first.roll)
    added, skipped, empty = [], [], {}
    for block in table:
        columns = block.results if only is None else block.results[only : only + 1]
        headings = {column: block.header.heading(column) for column in columns}
        for row in block.body:
            roll = row.cells.get(block.roll, "")
            if span := block.span(row):
                builder.rows.append(RawRow(row.where(), span, _text(row, headings, links)))
                require_table_size(len(builder.rows))
                if only is None and not builder.rows[-1].text:
                    empty[len(builder.rows) - 1] = row
            elif block.shares_results and is_blank(row, block.roll):
                continue
            elif not roll and builder.rows and (text := _text(row, headings, links)):
                last = builder.rows[-1]
                builder.rows[-1] = replace(last, text=checked_text(f"{last.text}\n{text}".strip(), last.where))
                added.append(row.excerpt())
            elif roll or not row.cells.keys().isdisjoint({*headings, block.high, block.tens}):
                skipped.append(row.excerpt())
    if not builder.heading_die:
        builder.guesses.append(words.rolls_taken_from(column_label(first.header, first.roll)))
    builder.guesses += words.rows_skipped_above([row.excerpt() for row in first.above])
    builder.guesses += words.rows_added_above(added)
    builder.warnings += words.rows_skipped(skipped)
    builder.warnings += words.rows_without_result(
        [row.excerpt() for i, row in empty.items() if not builder.rows[i].text]
    )
    builder.warnings += words.rows_in_no_table([row.excerpt() for row in strays])
    dropped = dict.fromkeys(column_label(block.header, column) for block in table for column in block.dropped)
    builder.warnings += words.columns_skipped(dropped)
    return builder.finish()


def has_headings(grid: Grid) -> bool:
    """Whether a grid without rolls is more than a list whose items have commas in them."""
    return grid.format != sheet_words.CSV_FORMAT or _header_at(grid) is not None


def _header_at(grid: Grid) -> int | None:
    wide = next((index for index, row in enumerate(grid.rows[:10]) if len(row.cells) > 1), None)
    if wide is not None and own_dice.parts(grid.rows[wide], grid.rows[wide + 1 :], list(grid.rows[wide].cells)):
        return wide
    for index, row in enumerate(grid.rows[:10]):
        headings = [row.short(column) for column in row.cells]
        if any(map(_RESULT_HEADING.fullmatch, headings)) or (
            len(headings) > 1 and any(map(chances.HEADING.fullmatch, headings))
        ):
            return index
    return None


def unnumbered(grid: Grid, links: Links) -> Iterator[Choice[Table]]:
    grid = without_totals(grid)
    start = _header_at(grid)
    if start is None and (grid.format == sheet_words.MARKDOWN_FORMAT or len(used_columns(grid.rows)) > 1):
        start = next((index for index, row in enumerate(grid.rows) if len(row.cells) > 1), 0)
    if start is not None and chance_columns.among(NO_HEADER, grid.rows[start:]):
        start = start - 1 if start else None  # That row has a percentage too, so it is no heading.
    header, body = (NO_HEADER, grid.rows) if start is None else (grid.rows[start], grid.rows[start + 1 :])
    if parts := own_dice.parts(header, body, used_columns(body)):
        for part in parts:
            listed = _List(grid.rows[: start or 0], header, part.body, part.results, True, None, (), part.head)
            name = grid.title if part.head is None else header.heading(part.head)
            yield from _lists(grid, listed, links, grid.title, name)
        return
    weights = chance_columns.among(header, body)
    columns = [column for column in used_columns(body) if column not in weights]
    if weights:
        likely = [any(chance_columns.chance(row, c) for c in weights if c in row.cells) for row in body]
        never = [row for row, has_chance in zip(body, likely, strict=True) if not has_chance]
        body = list(compress(body, likely))
    else:
        never = []
    for weight in [*weights] if weights else (None,):
        title, name = grid.title, grid.title
        if weight is not None and len(weights) > 1:
            title, name = f"{title} ({column_label(header, weight)})".strip(), header.heading(weight)
        listed = _List(grid.rows[: start or 0], header, body, columns, True, weight, never)
        yield from _lists(grid, listed, links, title, name)
        never = never[:_REPEATED]


@dataclass(frozen=True)
class _List:
    """Rows with no rolls."""

    above: Sequence[GridRow]
    header: GridRow
    body: Sequence[GridRow]
    results: Sequence[int]
    whole: bool  # No column of results is left to another choice.
    weight: int | None
    never: Sequence[GridRow]  # Rows with no chance in any column.
    own_die: int | None = None  # The column whose heading names the die.


def _lists(grid: Grid, listed: _List, links: Links, title: str, name: str) -> Iterator[Choice[Table]]:
    saved = _saved_as(name, [listed.header.heading(column) for column in listed.results])
    for label, only in _views(title, [column_label(listed.header, column) for column in listed.results]):
        view = listed if only is None else replace(listed, results=[listed.results[only]], whole=False)
        yield Choice(label, partial(_read_list, grid, view, links), variant=only is not None, name=saved.get(only))


def _with_own_rolls(rows: list[RawRow], links: Links) -> list[RawRow]:
    """Each cell of a column may begin with its rolls, as in `1-2 bargee`."""
    starts = [start for row in rows if (start := match_row(row.text))]
    if not rows or len(starts) < len(rows) or not fit_together(map(span_of, starts)):
        return rows
    typed = (row_of(0, start, links, dashed=False) for start in starts)
    return [replace(own, where=row.where) for own, row in zip(typed, rows, strict=True)]


def _read_list(grid: Grid, listed: _List, links: Links) -> Reading[Table]:
    builder = TableBuilder(grid.format, warnings=[*grid.warnings])
    headings = {column: listed.header.heading(column) for column in listed.results}
    weights, empty = [], []
    for row in listed.body:
        chance = None if listed.weight is None else chance_columns.chance(row, listed.weight)
        if listed.weight is not None and not chance:
            continue
        if text := _text(row, headings, links):
            builder.rows.append(RawRow(row.where(), None, text))
            weights += [chance] if chance else []
            require_table_size(len(builder.rows))
        elif listed.whole:
            empty.append(row.excerpt())
    if listed.own_die is not None:
        builder.heading_die = die.named_in(listed.header.heading(listed.own_die))
        builder.rows = _with_own_rolls(builder.rows, links)
    if listed.header.cells:
        builder.guesses.append(words.read_as_headings(*listed.header.excerpt()))
    if listed.weight is not None:
        builder.weigh(weights)
        builder.guesses.append(words.chances_taken_from(column_label(listed.header, listed.weight)))
    builder.guesses += words.rows_skipped_above([row.excerpt() for row in listed.above])
    builder.warnings += (
        *words.rows_without_chance([row.excerpt() for row in listed.never]),
        *words.rows_without_result(empty),
    )
    return builder.finish()
