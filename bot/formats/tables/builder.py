"""The rows of a table, from any format, become a table with a die."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, filterfalse, groupby

from bot.formats.reading import Reading, Unreadable
from bot.formats.tables import chances, die
from bot.formats.tables import remarks as words
from bot.formats.tables.spans import DOUBTFUL_TO, Span, fit_together
from bot.formats.text.lines import checked_text
from rules.basics import dice, limits
from rules.basics.refusal import Refusal, Why
from rules.state.tables import Row, Table

_DATE_SERIALS = range(30_000, 60_000)
_PLAINLY_SMALL = re.compile(r"\d{0,2}d\d{1,4}(?:k[hl]?\d\d?)?(?: ?[-+x×*] ?\d{1,6})?", re.IGNORECASE)
_TITLE_LENGTH = 40
_REST_OF_RANGE = re.compile(rf"(?:{DOUBTFUL_TO}) (\d{{1,3}}) (.+)", re.DOTALL)
_SHARE = r"\d{1,3}(?:(?:[.,]\d{1,3})? ?%|[- ]in[- ]\d{1,3})"
_WITH_SHARE = re.compile(rf"({_SHARE})(?::| [-–—])? (?!chance|of )(.+)|(.+?)(?::| [-–—])? \(?({_SHARE})\)?")


@dataclass(frozen=True)
class RawRow:
    """A row as the file gives it, before the die is known."""

    where: str  # Such as: Line 3 ("rats")
    span: Span | None  # None in a list without numbers.
    text: str


@dataclass
class TableBuilder:
    """Of the three ways that a file may name its die, each is trusted less than the one before."""

    format: str
    rows: list[RawRow] = field(default_factory=list)
    stated_die: str = ""  # Taken at its word.
    heading_die: str = ""  # Rows may lie beyond it, to be reached with a modifier.
    hinted_die: str = ""  # From a title or a formula: believed if the rows fit it exactly.
    titled: bool = False  # The hint is a title's, so it need only cover the rows.
    guesses: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def hint(self, line: str, *, own: bool = True) -> None:
        """A long line is a sentence, whose die may be for something else. And `Room K8` may name no die at all.

        A line that is not the table's `own` stands over others as well.
        """
        if named := die.named_in(line):
            sure = any(dice.in_text(line[:200])) or not re.search(r"\w ", line[:200].rpartition("(")[2])
            short = len(line) <= _TITLE_LENGTH and not line.endswith(".")
            self.hinted_die, self.titled = named, own and sure and short

    def weigh(self, weights: Sequence[chances.Chance]) -> None:
        """Give the rows their rolls, from a chance for each."""
        if not weights:
            return
        self.rows = [replace(raw, span=span) for raw, span in zip(self.rows, chances.spans(weights), strict=True)]
        if any(weight.share for weight in weights) and not chances.make_a_whole(weights):
            self.warnings.append(words.chances_scaled(round(100 * chances.total(weights))))

    def finish(self) -> Reading[Table]:
        require_table_size(len(self.rows))
        if not any(raw.text for raw in self.rows):
            raise Unreadable(words.NO_RESULTS)
        self._read_shares()
        self._close_gaps()
        if listed := any(raw.span and raw.span.more for raw in self.rows):
            self._unfold_lists()
        spans = self._written_spans() or self._counted_spans()
        notation = self._die(spans)
        totals = die.totals(notation)
        rows = tuple(
            Row(
                min(span.low, totals[0]) if span.open_below else span.low,
                max(span.high, totals[-1]) if span.open_above else span.high,
                checked_text(raw.text, raw.where),
            )
            for raw, span in zip(self.rows, spans, strict=True)
            if raw.text
        )
        if listed:
            rows = tuple(sorted(rows, key=lambda row: row.low))
        for raw in self.rows:
            _require_rollable(raw)
        warnings = (*self.warnings, *_faults(rows, notation, totals))
        return Reading(Table(notation, rows), self.format, tuple(self.guesses), warnings)

    def _read_shares(self) -> None:
        """In a list with no rolls, `60% goats` and `miners (40%)` give their own chances."""
        weights, rows = [], []
        for raw in self.rows:
            match = None if raw.span else _WITH_SHARE.fullmatch(raw.text)
            if not (match and (weight := chances.in_cell(match[1] or match[4])) and weight.count):
                return
            weights.append(weight)
            rows.append(replace(raw, text=match[2] or match[3]))
        if len(rows) > 1 and chances.make_a_whole(weights):
            self.rows = rows
            self.weigh(weights)
            self.guesses.append(words.OWN_CHANCES)

    def _close_gaps(self) -> None:
        """Rolls that can be read in two ways are ranges if only then do the rows fit together."""
        wider = list(map(_as_range, self.rows))
        before, after = ([raw.span for raw in rows if raw.span] for rows in (self.rows, wider))
        if before != after and fit_together(after) and not fit_together(before):
            self.rows = wider

    def _unfold_lists(self) -> None:
        """A row of a table has one range, so a list of rolls becomes several rows."""
        self.rows = [replace(raw, span=part) for raw in self.rows for part in (raw.span.parts if raw.span else [None])]
        require_table_size(len(self.rows))

    def _written_spans(self) -> list[Span]:
        written = [(raw.where, raw.span) for raw in self.rows if raw.span]
        top = max((span.high for _, span in written), default=0)
        spans: list[Span] = []
        for where, typed in written:
            span = _with_zeros_read(typed, top, may_be_last=bool(spans) and not (self.stated_die and typed.zeros == 1))
            if span.low == span.high and span.low in _DATE_SERIALS and not self.stated_die:
                raise Unreadable(words.roll_like_a_date(where, span.low))
            if span.low > span.high:
                raise Unreadable(words.backwards_range(where, span.low, span.high))
            spans.append(span)
        dates = [f"{span.low}-{span.high}" for span in spans if span.was_date]
        self.guesses += words.dates_restored(dates)
        return spans

    def _counted_spans(self) -> list[Span]:
        count = len(self.rows)
        named = self.stated_die or self.heading_die or self.hinted_die
        if named and len(totals := die.totals(named)) == count:
            return [Span(total, total) for total in totals]
        if self.stated_die:
            raise Unreadable(words.die_does_not_match_rows(named, count))
        self.heading_die, self.hinted_die = "", die.even(1, count)
        self.guesses.append(words.equally_likely(count) if count > 1 else words.ONE_ROW)
        return [Span(number, number) for number in range(1, count + 1)]

    def _die(self, spans: Sequence[Span]) -> str:
        if self.stated_die:
            return self.stated_die
        low, high = min(span.low for span in spans), max(span.high for span in spans)
        below, above = any(span.open_below for span in spans), any(span.open_above for span in spans)
        if self.heading_die:
            totals = die.totals(self.heading_die)
            if low == 0 and not below and (totals[0], totals[-1]) == (1, high + 1):
                self.guesses.append(words.die_from_zero(die.even(0, high)))
                return die.even(0, high)
            return self.heading_die
        if self.hinted_die:
            totals = die.totals(self.hinted_die)
            first, last = totals[0], totals[-1]
            if (self.titled and first <= low and high <= last) or (
                (first == low or (below and first < low)) and (last == high or (above and last > high))
            ):
                return self.hinted_die
        notation = die.inferred(spans)
        if self.hinted_die:
            self.guesses.append(words.inferred_die_despite_hint(notation, low, high, self.hinted_die))
        elif notation == f"d{high}" and not above:
            self.guesses.append(words.obvious_die(notation))
        else:
            self.guesses.append(words.inferred_die(notation, low, high))
        return notation


def _as_range(raw: RawRow) -> RawRow:
    """`1/3` as a date, or `1 a 3 lobos` as Spanish."""
    span = raw.span
    if span and span.slashed:
        return replace(raw, span=Span(span.low, span.more[0].low, was_date=True))
    if span and span == Span(span.low, span.low) and (rest := _REST_OF_RANGE.fullmatch(raw.text)):
        high = int(rest[1]) or 100
        return replace(raw, span=Span(span.low, high), text=rest[2]) if high > span.low else raw
    return raw


def _with_zeros_read(span: Span, top: int, *, may_be_last: bool) -> Span:
    """The zeros on a die's face are its highest number, unless the table starts from them."""
    if span.zeros and span.low > 0:
        return replace(span, high=span.top)
    if span.zeros and span.low == 0 and may_be_last and (span.zeros > 1 or top in (9, 99)):
        face = 10 ** max(span.zeros, len(str(top)) if top == 99 else 0)  # A spreadsheet makes 00 into 0.
        return replace(span, low=face, high=face)
    return span


def require_table_size(rows: int) -> None:
    if rows > limits.TABLE_ROWS:
        raise Unreadable(words.too_many_rows(limits.TABLE_ROWS))


def _require_rollable(raw: RawRow) -> None:
    """Only as many dice as would be rolled in play are checked."""
    notations = dict.fromkeys(match[0] for match in dice.in_text(raw.text))
    for notation in filterfalse(_PLAINLY_SMALL.fullmatch, notations):
        try:
            dice.parse(notation.replace(",", ""))
        except Refusal as refusal:
            if refusal.why is Why.DICE_TOO_LARGE or len(notation) > 100:
                raise Unreadable(words.too_large_to_roll(raw.where, notation, limits.DICE, limits.DIE_SIDES)) from None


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
    return (*words.gaps(runs[0]), *words.overlaps(runs[2]), *words.never_rolled(notation, unreachable))


def write_span(low: int, high: int) -> str:
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}-{high}"
