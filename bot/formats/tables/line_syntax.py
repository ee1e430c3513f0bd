"""One typed line of a table: its rolls, then its result."""

import re

from bot.formats.tables.builder import RawRow
from bot.formats.tables.links import Links
from bot.formats.tables.spans import JOINED, LISTED, SPAN, Span, fit_together, in_cell, rises, span_of
from bot.formats.text.lines import BULLET, DASHES, Lines
from bot.formats.text.markup import MATHS, without_markup
from bot.ui.citing import at_line
from rules.basics.names import fold

# `2 or 3 rats` begins with no list of rolls, but `2 or 3: rats` does.
_MORE = rf"(?P<more>{JOINED}(?=[*_`]*+(?:[:：)\]\t]|\.\s| [{DASHES}] ))|{LISTED}(?=[*_`]*+\s))?"
_CHANCE = r"\d{1,3}[- ](?:in|out of)[- ]\d{1,3}(?:[,;:]| chance)"
_ROW = re.compile(
    rf"(?!{_CHANCE})[*_`]*+[(\[]?{SPAN}{_MORE}[*_`]*+"
    rf"(?:\s*+(?P<mark>[:：)）\]=]|[.．](?!\d)|(?<=\s)[{DASHES}]++(?=\s)|[{DASHES}](?!\d))"
    r"(?:[*_]{1,2}(?=\s))?\s*+|\s++(?![,;|]))(?P<text>.+)",
    re.IGNORECASE,
)
_DASHED = re.compile(rf"(\d{{1,7}}) [{DASHES}] (.+)")
STATED_DIE = re.compile(r"(?:die|dice) ?[:=] ?(.+)", re.IGNORECASE)
BARE_ROLL = re.compile(rf"{SPAN}[.:)]?")
_FIRST_CELL = re.compile(r"([^,;]{1,20}+)[,;]")
_SAMPLE = 200


def match_row(line: str) -> re.Match[str] | None:
    line = BULLET.sub("", line)
    if maths := MATHS.match(line):
        line = without_markup(maths[0]) + line[maths.end() :]
    row = _ROW.fullmatch(line)
    return None if row and row["more"] and not rises(span_of(row)) else row


def rejoined(lines: Lines) -> Lines:
    """Copied from a PDF or a web page, each roll may be on a line above its result."""
    joined: Lines = []
    for number, line in lines:
        if joined and BARE_ROLL.fullmatch(joined[-1][1]) and not (match_row(line) or BARE_ROLL.fullmatch(line)):
            joined[-1] = number, f"{joined[-1][1].rstrip('.:)')}: {line}"
        else:
            joined.append((number, line))
    return joined


def _plain_rows(lines: Lines) -> list[re.Match[str] | None]:
    """`1,3: tower` may be a hex and `1,3 rats` two cells, unless all the rolls fit together."""
    rows = [match_row(line) for _, line in lines[:_SAMPLE]]
    found = [row for row in rows if row]
    pairs = all(row["more"] and not row["mark"] and row["more"][1:].isdigit() for row in found)
    if not pairs and fit_together(map(span_of, found)):
        return rows
    return [None if row and row["more"] and (not row["mark"] or span_of(row).more) else row for row in rows]


def starts_at_one(lines: Lines) -> bool:
    """`1,2: goblins` could be a hex, but no key begins like a table."""
    return any(row and row["low"] == "1" for row in _plain_rows(lines)[:2])


def states_die(lines: Lines) -> bool:
    return any(STATED_DIE.fullmatch(line) for _, line in lines[:5])


def is_typed(lines: Lines) -> bool:
    """Whether the lines are plainly typed rows, whatever commas or bars their results may hold."""
    rows = _plain_rows(lines)
    return states_die(lines) or 2 * sum(bool(row and not _is_cells(row)) for row in rows) > len(rows)


def _is_cells(row: re.Match[str]) -> bool:
    """`2-Jan,goblins` only begins like a typed row."""
    first = None if row["more"] else _FIRST_CELL.match(row[0])
    return "\t" in row[0] or bool(first and in_cell(fold(first[1])))


def row_of(number: int, row: re.Match[str], links: Links, *, dashed: bool) -> RawRow:
    """Where dashes part the rolls from the results, `1 - 3 rats` is three rats on a 1."""
    span, text = span_of(row), row["text"]
    backwards = span.high <= span.low and not span.zeros
    if (dashed or backwards) and not row["mark"] and (parts := _DASHED.fullmatch(row[0])):
        span, text = Span(int(parts[1]), int(parts[1])), parts[2]
    return RawRow(at_line(number, row[0]), span, links.read_typed(text))
