"""Tables as people type them: numbered lines, or a plain list."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from bot.formats.choices import MOST_CHOICES, Choice
from bot.formats.reading import Reading, Unreadable
from bot.formats.remarks import titled_choice
from bot.formats.tables import die
from bot.formats.tables import remarks as words
from bot.formats.tables.builder import RawRow, TableBuilder, require_table_size, write_span
from bot.formats.tables.line_syntax import BARE_ROLL, STATED_DIE, rejoined, row_of
from bot.formats.tables.links import BLOCK_ID, Links, table_name
from bot.formats.tables.row_starts import row_starts
from bot.formats.tables.spans import Span, span_of
from bot.formats.text.document import Document
from bot.formats.text.lines import BULLET, DASHES, Lines, checked_text, has_content
from bot.formats.text.markup import HEADING, write_typed
from bot.ui.citing import at_line, located
from rules.state.tables import Table

_TITLE = re.compile(
    r"(?:roll |1?d)\S*+(?: roll| table)?|.{0,60}(?::|\(\d*d[\d%]+\))|results?|encounters?|monsters?|names?",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"#++(?!\d)")
_RULE = re.compile(r"[-=*_—]{3,}+|```\w*+")


@dataclass
class _Section:
    above: Lines = field(default_factory=list)
    body: Lines = field(default_factory=list)
    start: int = 0  # The lines above this one are parted from the body by another table.

    def own(self) -> Lines:
        return [(number, line) for number, line in self.above if number >= self.start]

    def title(self) -> str:
        titles = [line for _, line in self.own() or self.above if not STATED_DIE.fullmatch(line)]
        return ([line for line in titles if HEADING.match(line)] or titles or [""])[-1]

    def label(self) -> str:
        return titled_choice(self.title().lstrip("# ")[:80] or words.UNTITLED_LIST, self.body[0][0])

    def builder(self) -> TableBuilder:
        builder = TableBuilder(words.TEXT_FORMAT)
        for _, line in self.own()[-5:]:
            builder.titled &= not HEADING.match(line)  # An earlier heading's die must fit exactly.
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
        if titles == [self.title()]:
            builder.guesses.append(words.title_read(titles[0].lstrip("# ")))
        else:
            builder.guesses += words.titles_skipped(titles)
        return builder


class _Text:
    """The lines that tables are sought in."""

    def __init__(self, document: Document, links: Links) -> None:
        self.links = links
        self.shapes = {line.number: line for line in document}
        self._numbers = list(self.shapes)
        # The document lacks the lines of its grids, and each leaves a wider gap than people do.
        self._after_grids = [0, *(below for above, below in pairwise(self._numbers) if below - above > 3)]
        quoted = {line.number for line in document if line.text.startswith(">")}
        # A lone "> 12" is a roll, but a block of such lines is a quotation.
        quoted = {number for number in quoted if number - 1 in quoted or number + 1 in quoted}
        lines = [(line.number, line.text.lstrip("> ") if line.number in quoted else line.text) for line in document]
        self.lines = [(number, line) for number, line in lines if line and not _RULE.fullmatch(line)]

    def choice(self, section: _Section, read: Callable[[_Section], Reading[Table]]) -> Choice[Table]:
        """A roll that stood alone on its line is numbered as the line below."""
        start = bisect_left(self._numbers, (section.above or section.body)[0][0])
        start -= start > 0 and bool(BARE_ROLL.fullmatch(self.shapes[self._numbers[start - 1]].text))
        lines = self._numbers[start : bisect_right(self._numbers, section.body[-1][0])]
        section.start = self._after_grids[bisect_right(self._after_grids, section.body[0][0]) - 1]
        return Choice(section.label(), partial(read, section), name=table_name(section.title()), lines=lines)

    def add_to_row(self, row: RawRow, line: str, joint: str) -> RawRow:
        return replace(row, text=checked_text(f"{row.text}{joint}{self.links.read_typed(line)}", row.where))


def numbered(document: Document, links: Links) -> list[Choice[Table]]:
    """A new table begins where the numbers start again after some other line."""
    text = _Text(document, links)
    lines = rejoined(text.lines)
    rows, nested = row_starts(lines, text.shapes)
    sections: list[_Section] = []
    between: Lines = []
    first = 0
    for number, line in lines:
        if number not in rows:
            between.append((number, line))
            continue
        span = span_of(rows[number])
        # The last row's sub-list is no part of the next table's title.
        own = max((index for index, (number, _) in enumerate(between, 1) if number in nested), default=0)
        if not sections or (between[own:] and span.low <= first and not span.zeros):
            if sections:
                sections[-1].body += between[:own]
            sections.append(_Section(between[own:]))
            first = span.low
        else:
            sections[-1].body += between
        sections[-1].body.append((number, line))
        between = []
    if sections:
        sections[-1].body += between
    read = partial(_read_numbered, text, rows, nested)
    real = (section for section in sections[: 10 * MOST_CHOICES] if _has_rolls(section, rows, nested))
    return [text.choice(section, read) for section in real]


def _has_rolls(section: _Section, starts: Mapping[int, re.Match[str]], nested: set[int]) -> bool:
    """In a list of `3 rats` and `2 ghouls`, the numbers count the monsters."""
    body = [number for number, _ in section.body[:2000] if number not in nested]
    rows = [starts[number] for number in body if number in starts]
    marked = sum(bool(row["mark"] or row["high"]) for row in rows)
    stated = any(STATED_DIE.fullmatch(line) for _, line in section.above)
    if stated and marked:
        return True
    if len(rows) < 2:
        return len(section.above) + len(section.body) == 1 and bool(marked)
    spans = [span_of(row) for row in rows]
    lows = {span.low for span in spans}
    follow_on = sum(span.high + 1 in lows for span in spans)
    most = 2 * len(rows) > len(section.above[-3:]) + len(body)
    if 2 * marked >= len(rows) or 2 * follow_on > len(rows):
        return most or follow_on > 0
    rising = all(a.low < b.low for a, b in pairwise(spans))
    return most and rising and (stated or spans[0].low <= 1 or len(rows) > 5)


def _read_numbered(
    text: _Text, rows: Mapping[int, re.Match[str]], nested: set[int], section: _Section
) -> Reading[Table]:
    builder = section.builder()
    own = [rows[number] for number, _ in section.body if number in rows]
    require_table_size(len(own))
    dashed = any(row["mark"] and row["mark"][0] in DASHES for row in own)
    joined, skipped, previous = [], [], 0
    for number, line in section.body:
        if not has_content(line):
            continue
        shape = text.shapes[number]
        goes_on = number == previous + 1 or (shape.indented and shape.depth > 0)
        if number in rows:
            builder.rows.append(row_of(number, rows[number], text.links, dashed=dashed))
        elif number in nested or (goes_on and not _COMMENT.match(line) and not BARE_ROLL.fullmatch(line)):
            builder.rows[-1] = text.add_to_row(builder.rows[-1], line, "\n" if number in nested else " ")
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


def unnumbered(document: Document, links: Links) -> list[Choice[Table]]:
    """Each heading starts a list. If some of its lines have bullets, the others are not items."""
    text = _Text(document, links)
    sections = [_Section()]
    for number, line in text.lines:
        opening = not sections[-1].body and (_TITLE.fullmatch(line) or STATED_DIE.fullmatch(line))
        has_sublist = text.shapes[number].item and number + 1 in text.shapes and text.shapes[number + 1].depth > 1
        if HEADING.match(line) or (not has_sublist and (opening or (line.endswith(":") and _TITLE.fullmatch(line)))):
            if sections[-1].body:
                sections.append(_Section())
            sections[-1].above.append((number, line))
        elif not BLOCK_ID.fullmatch(line):
            sections[-1].body.append((number, line))
    listed = [section for section in sections if section.body][: 10 * MOST_CHOICES]
    return [text.choice(section, partial(_read_list, text)) for section in listed]


def _read_list(text: _Text, section: _Section) -> Reading[Table]:
    items, inside = _items(text, section.body)
    require_table_size(len(items))
    builder = _Section(sorted({*section.above, *section.body} - {*items, *inside})).builder()
    for number, line in sorted([*items, *inside]):
        if (number, line) in inside:
            builder.rows[-1] = text.add_to_row(builder.rows[-1], line, "\n" if text.shapes[number].item else " ")
        else:
            builder.rows.append(RawRow(at_line(number, line), None, text.links.read_typed(BULLET.sub("", line))))
    builder.guesses += words.lines_added_above(sorted(inside))
    return builder.finish()


def _items(text: _Text, body: Lines) -> tuple[Lines, set[tuple[int, str]]]:
    """The lines that begin items, and those that go on with them."""
    bullets = [(number, line) for number, line in body if BULLET.match(line)]
    if len(bullets) < 2:
        # One line apart from a solid block of them is its title.
        titled = len(body) > 3 and body[1][0] - body[0][0] > 1 and body[-1][0] - body[1][0] == len(body) - 2
        return body[titled:], set()
    outer = [line for line in bullets if text.shapes[line[0]].depth <= 1]
    items = outer if len(outer) > 1 else bullets
    later = {line for line in body if line > items[0] and text.shapes[line[0]].depth} - set(items)
    return items, {(number, line) for number, line in later if text.shapes[number].indented or line[0].islower()}


def write(table: Table) -> str:
    rows = (f"{write_span(row.low, row.high)}: {write_typed(row.text)}\n" for row in table.rows)
    return f"die: {table.die}\n{''.join(rows)}"
