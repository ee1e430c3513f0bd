"""Tables as people type them: numbered lines, or a plain list."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from bot.formats.choices import MOST_CHOICES, Choice
from bot.formats.reading import Reading, Unreadable
from bot.formats.remarks import about, about_lines, cited, located
from bot.formats.tables import die
from bot.formats.tables.rows import Entry, Rows, require_table_size, write_span
from bot.formats.tables.spans import Span, span_of
from bot.formats.tables.table_syntax import BARE_ROLL, STATED_DIE, entry_of, match_row, rejoined
from bot.formats.text.lines import BULLET, DASHES, Lines, checked_text
from bot.formats.text.markup import HEADING, read_typed, write_typed
from rules.tables import Table

_TITLE = re.compile(
    r"(?:roll |1?d)\S*+(?: roll| table)?|.{0,60}(?::|\(\d*d[\d%]+\))|results?|encounters?|monsters?|names?",
    re.IGNORECASE,
)
_RULE = re.compile(r"[-=*_—]{3,}+|```\w*+")


@dataclass
class _Section:
    above: Lines = field(default_factory=list)
    body: Lines = field(default_factory=list)

    def label(self) -> str:
        titles = [line for _, line in self.above if HEADING.match(line)] or [line for _, line in self.above]
        return f"{titles[-1].lstrip('# ')[:80] if titles else 'List'} (line {self.body[0][0]})"

    def rows(self) -> Rows:
        rows = Rows("table text")
        for _, line in self.above[-5:]:
            rows.hint(line)
        for number, line in self.above:
            if stated := STATED_DIE.fullmatch(line):
                rows.stated_die, place = stated[1], located("Line", number, line)
        if rows.stated_die:
            try:
                die.totals(rows.stated_die)
            except Unreadable as error:
                raise Unreadable(f"{place}: {error}") from None
        titles = [
            cited(line) for _, line in self.above if not STATED_DIE.fullmatch(line) and line.lower() != rows.hinted_die
        ]
        rows.guesses += about("Skipped as titles", titles)
        return rows


def numbered(lines: Lines) -> list[Choice[Table]]:
    """A new table begins where the numbers start again after some other line."""
    sections: list[_Section] = []
    between: Lines = []
    first = 0
    for number, line in rejoined(lines):
        if not (row := match_row(line)):
            between += [] if _RULE.fullmatch(line) else [(number, line)]
            continue
        span = span_of(row)
        if not sections or (between and span.low <= first and not span.zeros):
            sections.append(_Section(between))
            first = span.low
        else:
            sections[-1].body += between
        sections[-1].body.append((number, line))
        between = []
    if sections:
        sections[-1].body += between
    real = [section for section in sections[: 10 * MOST_CHOICES] if _has_rolls(section)]
    return [Choice(section.label(), partial(_read_numbered, section)) for section in real]


def _has_rolls(section: _Section) -> bool:
    """In a list of `3 rats` and `2 ghouls`, the numbers count the monsters."""
    rows = [row for _, line in section.body[:2000] if (row := match_row(line))]
    marked = sum(bool(row["mark"] or row["high"]) for row in rows)
    stated = any(STATED_DIE.fullmatch(line) for _, line in section.above)
    if stated and marked:
        return True
    if len(rows) < 2:
        return len(section.above) + len(section.body) == 1 and bool(marked)
    spans = [span_of(row) for row in rows]
    lows = {span.low for span in spans}
    follow_on = sum(span.high + 1 in lows for span in spans)
    most = 2 * len(rows) > len(section.above[-3:]) + len(section.body[:2000])
    if 2 * marked >= len(rows) or 2 * follow_on > len(rows):
        return most or follow_on > 0
    rising = all(a.low < b.low for a, b in pairwise(spans))
    return most and rising and (stated or spans[0].low <= 1 or len(rows) > 5)


def _read_numbered(section: _Section) -> Reading[Table]:
    rows = section.rows()
    found = [(number, line, match_row(line)) for number, line in section.body]
    require_table_size(sum(bool(row) for *_, row in found))
    dashed = any(row and row["mark"] and row["mark"][0] in DASHES for *_, row in found)
    joined, skipped, previous = [], [], 0
    for number, line, row in found:
        if row:
            rows.entries.append(entry_of(number, row, dashed=dashed))
        elif number == previous + 1 and not HEADING.match(line) and not BARE_ROLL.fullmatch(line):
            last = rows.entries[-1]
            rows.entries[-1] = replace(last, text=checked_text(f"{last.text} {read_typed(line)}", last.where))
            joined.append(number)
        else:
            skipped.append(number)
            continue
        previous = number
    if len(rows.entries) > 1 and all(entry.span == Span(1, 1) for entry in rows.entries) and not rows.stated_die:
        rows.entries = [replace(entry, span=None) for entry in rows.entries]  # Markdown numbers these itself.
    rows.guesses += about_lines("Added to the row above, having no roll", joined, section.body)
    rows.warnings += about_lines("Skipped, lacking a roll or a result", skipped, section.body)
    return rows.finish()


def unnumbered(lines: Lines) -> list[Choice[Table]]:
    """Each heading starts a list. If some of its lines have bullets, the others are not items."""
    sections = [_Section()]
    for number, line in lines:
        opening = not sections[-1].body and (_TITLE.fullmatch(line) or STATED_DIE.fullmatch(line))
        if HEADING.match(line) or opening or (line.endswith(":") and _TITLE.fullmatch(line)):
            sections += [_Section()] if sections[-1].body else []
            sections[-1].above.append((number, line))
        elif not _RULE.fullmatch(line):
            sections[-1].body.append((number, line))
    return [Choice(section.label(), partial(_read_list, section)) for section in sections if section.body]


def _read_list(section: _Section) -> Reading[Table]:
    items = [(number, line) for number, line in section.body if BULLET.match(line)]
    if len(items) < 2:
        items = section.body
        # One line apart from a solid block of them is its title.
        if len(items) > 3 and items[1][0] - items[0][0] > 1 and items[-1][0] - items[1][0] == len(items) - 2:
            items = items[1:]
    require_table_size(len(items))
    rows = _Section(sorted({*section.above, *section.body} - {*items})).rows()
    rows.entries = [
        Entry(located("Line", number, line), None, read_typed(BULLET.sub("", line))) for number, line in items
    ]
    return rows.finish()


def write(table: Table) -> str:
    rows = (f"{write_span(row.low, row.high)}: {write_typed(row.text)}\n" for row in table.rows)
    return f"die: {table.die}\n{''.join(rows)}"
