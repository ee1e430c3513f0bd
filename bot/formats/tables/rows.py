"""The rows of a table, from any format, become a table with a die."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, filterfalse, groupby

from bot.formats.reading import Reading, Unreadable
from bot.formats.remarks import about, cited
from bot.formats.tables import die
from bot.formats.tables.spans import Span
from bot.formats.text.lines import checked_text
from rules import dice, limits
from rules.refusal import Refusal, Why
from rules.tables import Row, Table

_DATE_SERIALS = range(30_000, 60_000)
_PLAINLY_SMALL = re.compile(r"\d{0,2}d\d{1,4}(?:k[hl]?\d\d?)?(?: ?[-+x×*] ?\d{1,6})?", re.IGNORECASE)
_TITLE_LENGTH = 40
_RESTATE = 'To change it, put a line such as "die: 2d6" above the rows.'


@dataclass(frozen=True)
class Entry:
    where: str  # Such as: Line 3 ("rats")
    span: Span | None  # None in a list without numbers.
    text: str


@dataclass
class Rows:
    """Of the three ways that a file may name its die, each is trusted less than the one before."""

    format: str
    entries: list[Entry] = field(default_factory=list)
    stated_die: str = ""  # Taken at its word.
    heading_die: str = ""  # Rows may lie beyond it, to be reached with a modifier.
    hinted_die: str = ""  # From a title or a formula: believed if the rows fit it exactly.
    titled: bool = False  # The hint is a title's, so it need only cover the rows.
    guesses: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def hint(self, line: str) -> None:
        """A long line is a sentence, whose die may be for something else."""
        if named := die.named_in(line):
            self.hinted_die, self.titled = named, len(line) <= _TITLE_LENGTH and not line.endswith(".")

    def finish(self) -> Reading[Table]:
        require_table_size(len(self.entries))
        if not any(entry.text for entry in self.entries):
            raise Unreadable("This table has no results. Write one on each line, as in: 1-2 goblins")
        spans = self._written_spans() or self._counted_spans()
        notation = self._die(spans)
        totals = die.totals(notation)
        rows = tuple(
            Row(
                min(span.low, totals[0]) if span.open_below else span.low,
                max(span.high, totals[-1]) if span.open_above else span.high,
                checked_text(entry.text, entry.where),
            )
            for entry, span in zip(self.entries, spans, strict=True)
            if entry.text
        )
        for entry in self.entries:
            _require_rollable(entry)
        warnings = (*self.warnings, *_faults(rows, notation, totals))
        return Reading(Table(notation, rows), self.format, tuple(self.guesses), warnings)

    def _written_spans(self) -> list[Span]:
        written = [(entry.where, entry.span) for entry in self.entries if entry.span]
        top = max((span.high for _, span in written), default=0)
        spans: list[Span] = []
        for where, typed in written:
            span = _with_zeros_read(typed, top, may_be_last=bool(spans) and not (self.stated_die and typed.zeros == 1))
            if span.low == span.high in _DATE_SERIALS and not self.stated_die:
                raise Unreadable(
                    f"{where}: the roll {span.low} looks like a range that a spreadsheet turned into a date. "
                    "Format the column as text, and type the range again."
                )
            if span.low > span.high:
                raise Unreadable(f"{where}: the range {span.low}-{span.high} runs backwards. Turn it round.")
            spans.append(span)
        dates = [f"{span.low}-{span.high}" for span in spans if span.was_date]
        self.guesses += about("Ranges that a spreadsheet had turned into dates were restored", dates)
        return spans

    def _counted_spans(self) -> list[Span]:
        count = len(self.entries)
        named = self.stated_die or self.heading_die or self.hinted_die
        if named and len(totals := die.totals(named)) == count:
            return [Span(total, total) for total in totals]
        if self.stated_die:
            raise Unreadable(f"{cited(named)} does not have {count} totals, one for each row. Number the rows.")
        self.heading_die, self.hinted_die = "", die.even(1, count)
        many = f"The {count} rows have no numbers, so they are equally likely."
        self.guesses.append(many if count > 1 else "There is only one row, so it is always the result.")
        return [Span(number, number) for number in range(1, count + 1)]

    def _die(self, spans: Sequence[Span]) -> str:
        if self.stated_die:
            return self.stated_die
        low, high = min(span.low for span in spans), max(span.high for span in spans)
        below, above = any(span.open_below for span in spans), any(span.open_above for span in spans)
        if self.heading_die:
            totals = die.totals(self.heading_die)
            if low == 0 and not below and (totals[0], totals[-1]) == (1, high + 1):
                self.guesses.append(f"The rolls count from 0, so the die is {die.even(0, high)}.")
                return die.even(0, high)
            return self.heading_die
        if self.hinted_die:
            first, *_, last = die.totals(self.hinted_die) * 2
            if (self.titled and first <= low and high <= last) or (
                (first == low or (below and first < low)) and (last == high or (above and last > high))
            ):
                return self.hinted_die
        notation = die.inferred(spans)
        unfit = f", which {self.hinted_die} does not fit" if self.hinted_die else ""
        doubt = f", going by rolls from {low} to {high}{unfit}. {_RESTATE}"
        self.guesses.append(
            f"The die is {notation}{'.' if notation == f'd{high}' and not unfit and not above else doubt}"
        )
        return notation


def _with_zeros_read(span: Span, top: int, *, may_be_last: bool) -> Span:
    """The zeros on a die's face are its highest number, unless the table starts from them."""
    if span.zeros and span.low > 0:
        return replace(span, high=10 ** max(span.zeros, len(str(span.low))))
    if span.zeros and span.low == 0 and may_be_last and (span.zeros > 1 or top in (9, 99)):
        face = 10 ** max(span.zeros, len(str(top)) if top == 99 else 0)  # A spreadsheet makes 00 into 0.
        return replace(span, low=face, high=face)
    return span


def require_table_size(rows: int) -> None:
    if rows > limits.TABLE_ROWS:
        raise Unreadable(f"This table has more than {limits.TABLE_ROWS:,} rows, the most allowed. Shorten it.")


def _require_rollable(entry: Entry) -> None:
    """Only as many dice as would be rolled in play are checked."""
    notations = dict.fromkeys(dice.IN_TEXT.findall(entry.text)[: limits.DICE])
    for notation in filterfalse(_PLAINLY_SMALL.fullmatch, notations):
        try:
            dice.parse(notation.replace(",", ""))
        except Refusal as refusal:
            if refusal.why is Why.DICE_TOO_LARGE or len(notation) > 100:
                raise Unreadable(
                    f"{entry.where}: {cited(notation)} is too large to roll. "
                    f"Use at most {limits.DICE} dice of {limits.DIE_SIDES:,} sides."
                ) from None


def _faults(rows: Sequence[Row], notation: str, totals: list[int]) -> tuple[str, ...]:
    changes = [0] * (len(totals) + 1)
    unreachable = []
    for row in rows:
        start, stop = bisect_left(totals, row.low), bisect_right(totals, row.high)
        changes[start] += 1
        changes[stop] -= 1
        if start == stop:
            unreachable.append(write_span(row.low, row.high))
    runs: dict[int, list[str]] = {0: [], 1: [], 2: []}
    for depth, run in groupby(zip(totals, accumulate(changes), strict=False), key=lambda pair: min(pair[1], 2)):
        rolls = [total for total, _ in run]
        runs[depth].append(write_span(rolls[0], rolls[-1]))
    return (
        *about("Gaps, with no result for a roll of", runs[0]),
        *about("Overlaps, with a row picked at random for a roll of", runs[2]),
        *about(f"Out of reach, as {notation} never rolls", unreachable),
    )


def write_span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}" if low < 0 else f"{low}-{high}"
