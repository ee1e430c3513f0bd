"""The tables in a Markdown document."""

import re
from itertools import groupby

from bot.formats.sheets.grid import Grid, GridRow, require_grid_size
from bot.formats.text.lines import Lines
from bot.formats.text.markup import HEADING, without_markup
from bot.ui.readers import sheets as words

_RULE = re.compile(r"[|:\s]*+[-–—][-–—|:\s]*+")
# A bar inside a wiki link belongs to the link.
_CELL = re.compile(r"((?:\\\||\[\[[^\[\]]{0,200}+\]\]|[^|])*+)\|")


def grids(lines: Lines) -> list[Grid]:
    """Each table, under the title of the heading or caption above it."""
    found: list[Grid] = []
    title, cells = "", 0
    for barred, group in groupby(lines, key=lambda line: "|" in line[1]):
        run = list(group)
        if not barred:
            titles = [line for _, line in run if HEADING.match(line) or line[:2] == line[-2:] == "**"]
            if titles:
                title = without_markup(titles[-1][:200].lstrip("# ")).rstrip(": ")
            continue
        cells += sum(line.count("|") for _, line in run)
        require_grid_size(cells, 0)
        # Some writers leave out the rule, but a bar or two in a CSV file makes no table.
        ruleless = 2 * len(run) > len(lines) > 1 or all(line.startswith("|") for _, line in run)
        found += [Grid(words.MARKDOWN_FORMAT, title, rows) for rows in _tables(run, ruleless) if rows]
    return found


def _tables(run: Lines, ruleless: bool) -> list[list[GridRow]]:
    """The line above a rule of dashes starts a table."""
    tables: list[list[GridRow]] = [[]] if ruleless else []
    for index, (number, line) in enumerate(run):
        if _is_rule(line):
            continue
        if index + 1 < len(run) and _is_rule(run[index + 1][1]):
            tables.append([])
        row = GridRow.of(number, _CELL.findall(line.lstrip("> ").removeprefix("|") + " |"))
        require_grid_size(0, max(row.cells, default=0))
        if tables and row.cells:
            tables[-1].append(row)
    return tables


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line.lstrip("> ")))
