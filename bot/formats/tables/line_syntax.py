"""One typed line of a table: its rolls, then its result."""

import re

from bot.formats.tables.builder import RawRow
from bot.formats.tables.links import Links
from bot.formats.tables.spans import SPAN, Span, in_cell, span_of
from bot.formats.text.lines import BULLET, DASHES, Lines
from bot.ui.readers.citing import at_line

_ROW = re.compile(
    rf"[*_]*+[(\[]?{SPAN}[*_]*+(?:\s*+(?P<mark>[:：)\]=]|\.(?!\d)|(?<=\s)[{DASHES}]++(?=\s)|[{DASHES}](?!\d))"
    r"(?:[*_]{1,2}(?=\s))?\s*+|\s++(?![,;|]))(?P<text>.+)",
    re.IGNORECASE,
)
_DASHED = re.compile(rf"(\d{{1,7}}) [{DASHES}] (.+)")
STATED_DIE = re.compile(r"(?:die|dice) ?[:=] ?(.+)", re.IGNORECASE)
BARE_ROLL = re.compile(rf"{SPAN}[.:)]?")
_LISTED_ROLLS = re.compile(r"\d\d?(?:, ?\d\d?){1,9}+(?=[:)]|\. )")


def match_row(line: str) -> re.Match[str] | None:
    line = BULLET.sub("", line)
    if (listed := _LISTED_ROLLS.match(line)) and (span := in_cell(listed[0])):
        line = f"{span.low}-{span.high}{line[listed.end() :]}"
    return _ROW.fullmatch(line)


def rejoined(lines: Lines) -> Lines:
    """Copied from a PDF or a web page, each roll may be on a line above its result."""
    joined: Lines = []
    for number, line in lines:
        if joined and BARE_ROLL.fullmatch(joined[-1][1]) and not (match_row(line) or BARE_ROLL.fullmatch(line)):
            joined[-1] = number, f"{joined[-1][1].rstrip('.:)')}: {line}"
        else:
            joined.append((number, line))
    return joined


def starts_at_one(lines: Lines) -> bool:
    """`1,2: goblins` could be a hex, but no key begins like a table."""
    return any((row := match_row(line)) and row["low"] == "1" for _, line in lines[:2])


def states_die(lines: Lines) -> bool:
    return any(STATED_DIE.fullmatch(line) for _, line in lines[:5])


def is_typed(lines: Lines) -> bool:
    """Whether the lines are plainly typed rows, whatever commas or bars their results may hold."""
    sample = lines[:200]
    return states_die(lines) or 2 * sum(bool(match_row(line)) and "\t" not in line for _, line in sample) > len(sample)


def row_of(number: int, row: re.Match[str], links: Links, *, dashed: bool) -> RawRow:
    """Where dashes part the rolls from the results, `1 - 3 rats` is three rats on a 1."""
    span, text = span_of(row), row["text"]
    backwards = span.high <= span.low and not span.zeros
    if (dashed or backwards) and not row["mark"] and (parts := _DASHED.fullmatch(row[0])):
        span, text = Span(int(parts[1]), int(parts[1])), parts[2]
    return RawRow(at_line(number, row[0]), span, links.read_typed(text))
