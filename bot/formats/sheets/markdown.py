"""The tables in a Markdown document: between bars, in a drawn grid, or in HTML.

Cells are split here and not by the Markdown parser, which would drop a table that lacks its rule of dashes, and would
cut a wiki link in two.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby

from bot.formats.sheets import html_tables
from bot.formats.sheets import remarks as words
from bot.formats.sheets.grid import Grid, GridRow, require_grid_size
from bot.formats.text.lines import Lines
from bot.formats.text.markup import HEADING, without_markup
from rules.basics import dice

_RULE = re.compile(r"[|:\s]*+[-–—][-–—|:+\s]*+")
_BORDER = re.compile(r"[>\s]*+(?:\+[-=:]{2}[-=:+]*+|[┌┏╔╒├┡┣╠╞└┗╚╘╭╰][─-╿]++)")
_NUMBERED = re.compile(r"[-*+ ]*+\d{1,3}+[-–.:)]")
_DRAWN_BARS = str.maketrans("│┃║", "|||")
# A bar inside a wiki link belongs to the link.
_CELL = re.compile(r"((?:\\\||\[\[[^\[\]]{0,200}+\]\]|[^|])*+)\|")

_Table = tuple[range, list[GridRow]]  # The lines that it stands on, and its rows.


def grids(lines: Lines) -> list[Grid]:
    """Each table, under the title of the heading or caption above it."""
    tables = list(html_tables.tables(lines))
    in_html = {number for extent, _ in tables for number in extent}
    lines = [line for line in lines if line[0] not in in_html]
    tables += _barred(lines)
    titles = [(0, ""), *(line for line in lines if _is_title(line[1]))]
    found = []
    starts = sorted([*(extent.start for extent, _ in tables), *(n for n, line in lines if _NUMBERED.match(line))])
    for extent, rows in sorted(tables, key=lambda table: table[0].start):
        number, line = titles[bisect_left(titles, (extent.start, "")) - 1]
        title = without_markup(line[:200].lstrip("# ")).rstrip(": ")
        if starts[bisect_left(starts, number)] < extent.start:  # Any die in the title is that earlier table's.
            title = " ".join(dice.IN_TEXT.sub("", title).replace("()", "").split())
        found.append(Grid(words.MARKDOWN_FORMAT, title, rows, lines=extent, title_line=number))
    return found


def _is_title(line: str) -> bool:
    return "|" not in line and bool(HEADING.match(line) or line[:2] == line[-2:] == "**")


def _barred(lines: Lines) -> Iterator[_Table]:
    cells = 0
    lines = [(number, line.translate(_DRAWN_BARS) if line[0] in "│┃║" else line) for number, line in lines]
    for barred, group in groupby(lines, key=lambda line: "|" in line[1] or bool(_BORDER.fullmatch(line[1]))):
        if not barred:
            continue
        run = list(group)
        cells += sum(line.count("|") for _, line in run)
        require_grid_size(cells, 0)
        # Some writers leave out the rule, but a bar or two in a CSV file makes no table.
        ruleless = 2 * len(run) > len(lines) > 1 or all(line.startswith("|") for _, line in run)
        for rows in _drawn(run) if _BORDER.fullmatch(run[0][1]) else _ruled(run, ruleless):
            if rows:
                yield range(rows[0].number, rows[-1].number + 1), _unwrapped(rows) if _BORDER.match(run[0][1]) else rows


def _ruled(run: Lines, ruleless: bool) -> list[list[GridRow]]:
    """The line above a rule of dashes starts a table."""
    tables: list[list[GridRow]] = [[]] if ruleless else []
    for index, (number, line) in enumerate(run):
        if _is_rule(line):
            continue
        if index + 1 < len(run) and _is_rule(run[index + 1][1]):
            tables.append([])
        if tables and (row := _row(number, line)).cells:
            tables[-1].append(row)
    return tables


def _drawn(run: Lines) -> list[list[GridRow]]:
    """One border below another starts a table."""
    tables: list[list[GridRow]] = []
    bordered = True
    for number, line in run:
        after_border, bordered = bordered, bool(_BORDER.fullmatch(line))
        if bordered and after_border:
            tables.append([])
        elif not bordered and not _is_rule(line) and (row := _row(number, line)).cells:
            tables[-1].append(row)
    return tables


def _unwrapped(rows: list[GridRow]) -> list[GridRow]:
    """In a drawn grid, a line with a blank first cell goes on with the cells of the line just above."""
    merged: list[tuple[int, dict[int, list[str]]]] = []
    previous = -1
    for row in rows:
        if 0 in row.cells or row.number != previous + 1:
            merged.append((row.number, {}))
        for column, cell in row.cells.items():
            merged[-1][1].setdefault(column, []).append(cell)
        previous = row.number
    return [GridRow(number, {column: " ".join(cells[column]) for column in sorted(cells)}) for number, cells in merged]


def _row(number: int, line: str) -> GridRow:
    row = GridRow.of(number, _CELL.findall(line.lstrip("> ").removeprefix("|") + " |"))
    require_grid_size(0, max(row.cells, default=0))
    return row


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line.lstrip("> ")))
