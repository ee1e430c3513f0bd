"""Tables as people type them: numbered lines, or a plain list."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from bot.formats.choices import MOST_CHOICES, Choice
from bot.formats.reading import Reading, Unreadable
from bot.formats.tables import die
from bot.formats.tables.builder import RawRow, TableBuilder, require_table_size, write_span
from bot.formats.tables.line_syntax import BARE_ROLL, STATED_DIE, match_row, rejoined, row_of
from bot.formats.tables.links import BLOCK_ID, Links, table_name
from bot.formats.tables.spans import Span, span_of
from bot.formats.text.lines import BULLET, DASHES, Lines, checked_text
from bot.formats.text.markup import HEADING, write_typed
from bot.ui.readers import tables as words
from bot.ui.readers.citing import at_line, located
from bot.ui.readers.files import titled_choice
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
        title = titles[-1].lstrip("# ")[:80] if titles else words.UNTITLED_LIST
        return titled_choice(title, self.body[0][0])

    def name(self) -> str:
        titles = [line for _, line in self.above if not STATED_DIE.fullmatch(line)]
        titles = [line for line in titles if HEADING.match(line)] or titles
        return table_name(titles[-1]) if titles else ""

    def builder(self) -> TableBuilder:
        builder = TableBuilder(words.TEXT_FORMAT)
        for _, line in self.above[-5:]:
            builder.hint(line)
        for number, line in self.above:
            if stated := STATED_DIE.fullmatch(line):
                builder.stated_die, place = stated[1], at_line(number, line)
        if builder.stated_die:
            try:
                die.totals(builder.stated_die)
            except Unreadable as error:
                raise Unreadable(located(place, str(error))) from None
        titles = [
            line for _, line in self.above if not STATED_DIE.fullmatch(line) and line.lower() != builder.hinted_die
        ]
        builder.guesses += words.titles_skipped(titles)
        return builder


def numbered(lines: Lines, links: Links) -> list[Choice[Table]]:
    """A new table begins where the numbers start again after some other line."""
    sections: list[_Section] = []
    between: Lines = []
    first = 0
    for number, line in rejoined(lines):
        if not (row := match_row(line)):
            if not _RULE.fullmatch(line):
                between.append((number, line))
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
    return [Choice(section.label(), partial(_read_numbered, section, links), name=section.name()) for section in real]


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


def _read_numbered(section: _Section, links: Links) -> Reading[Table]:
    builder = section.builder()
    found = [(number, line, match_row(line)) for number, line in section.body]
    require_table_size(sum(bool(row) for *_, row in found))
    dashed = any(row and row["mark"] and row["mark"][0] in DASHES for *_, row in found)
    joined, skipped, previous = [], [], 0
    for number, line, row in found:
        if BLOCK_ID.fullmatch(line):
            continue
        if row:
            builder.rows.append(row_of(number, row, links, dashed=dashed))
        elif number == previous + 1 and not HEADING.match(line) and not BARE_ROLL.fullmatch(line):
            last = builder.rows[-1]
            builder.rows[-1] = replace(last, text=checked_text(f"{last.text} {links.read_typed(line)}", last.where))
            joined.append((number, line))
        else:
            skipped.append((number, line))
            continue
        previous = number
    if len(builder.rows) > 1 and all(raw.span == Span(1, 1) for raw in builder.rows) and not builder.stated_die:
        builder.rows = [replace(raw, span=None) for raw in builder.rows]  # Markdown numbers these itself.
    builder.guesses += words.lines_added_above(joined)
    builder.warnings += words.lines_skipped(skipped)
    return builder.finish()


def unnumbered(lines: Lines, links: Links) -> list[Choice[Table]]:
    """Each heading starts a list. If some of its lines have bullets, the others are not items."""
    sections = [_Section()]
    for number, line in lines:
        opening = not sections[-1].body and (_TITLE.fullmatch(line) or STATED_DIE.fullmatch(line))
        if HEADING.match(line) or opening or (line.endswith(":") and _TITLE.fullmatch(line)):
            if sections[-1].body:
                sections.append(_Section())
            sections[-1].above.append((number, line))
        elif not _RULE.fullmatch(line) and not BLOCK_ID.fullmatch(line):
            sections[-1].body.append((number, line))
    return [
        Choice(section.label(), partial(_read_list, section, links), name=section.name())
        for section in sections
        if section.body
    ]


def _read_list(section: _Section, links: Links) -> Reading[Table]:
    items = [(number, line) for number, line in section.body if BULLET.match(line)]
    if len(items) < 2:
        items = section.body
        # One line apart from a solid block of them is its title.
        if len(items) > 3 and items[1][0] - items[0][0] > 1 and items[-1][0] - items[1][0] == len(items) - 2:
            items = items[1:]
    require_table_size(len(items))
    builder = _Section(sorted({*section.above, *section.body} - {*items})).builder()
    builder.rows = [
        RawRow(at_line(number, line), None, links.read_typed(BULLET.sub("", line))) for number, line in items
    ]
    return builder.finish()


def write(table: Table) -> str:
    rows = (f"{write_span(row.low, row.high)}: {write_typed(row.text)}\n" for row in table.rows)
    return f"die: {table.die}\n{''.join(rows)}"
