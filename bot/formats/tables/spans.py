"""The rolls that lead to one row of a table: `3`, `1-2`, `12+`, `96-00`, `2 à 5`, `1, 4, 8`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from bot.formats.sheets.dates import date_as_pair
from bot.formats.text.lines import DASHES

# These also begin a result, as in `1 a 10 foot pole`, so they mark a range only where the rolls plainly end.
DOUBTFUL_TO = r"a|al|au|at[eé]|do"
_ENDS = rf"[*_]*+(?:$|[:：)\t,]|\.\s| [{DASHES}] )"
_TO = (
    rf"[{DASHES}~〜～－ー÷]|\.\.\.?|…|to|through|thru|bis|à|hasta|tot|till?|до|から|至|到"
    rf"|(?:{DOUBTFUL_TO})(?= ?[-+]?\d++{_ENDS})"
)
_OR = r"or|and|oder|und|ou|et|o|y|e|of|en|eller|och|lub|i|или|и"
_UP = (
    rf"[+＋]|以上|or (?:more|higher|above|greater|over)\b|and (?:up|above|over)\b"
    rf"|(?:or better|and more|and higher)(?={_ENDS})"
    rf"|(?:{_OR}) (?:mehr|h[oö]her|plus|m[aá]s|mais|pi[uù]|mee?r|wi[eę]cej|больше|более|выше)\b"
)
_DOWN = (
    rf"以下|or (?:less|lower|below|fewer|under)\b|and (?:below|under)\b|(?:or worse|and less|and lower)(?={_ENDS})"
    rf"|(?:{_OR}) (?:weniger|niedriger|moins|menos?|minder|mindre|mniej|меньше|менее|ниже)\b"
)
# `+1 sword` is no roll.
_SIGN = rf"[-−]|[+–](?=\d++(?:$|[:：)]| ?(?:{_TO}) ?[-−+]?\d| ?(?:{_UP}|{_DOWN})))"
SPAN = (
    rf"(?P<bound>[<>]=?|[≤≥≦≧])? ?(?P<low>(?:{_SIGN})?\d{{1,7}}+)"
    rf"(?:[ \u3000]?(?:{_TO})[ \u3000]?(?P<high>[-−+]?\d{{1,7}}+)(?![dwtkкд]\d)| ?(?P<up>{_UP})| ?(?P<down>{_DOWN}))?"
)
_FURTHER = rf"\d{{1,3}}+(?: ?(?:{_TO}) ?\d{{1,3}}+|[+＋])?"
_COMMA = r"[,，、] ?"
# A comma with three digits straight after it is part of a number.
LISTED = rf"(?:(?!,\d{{3}}){_COMMA}{_FURTHER}){{1,20}}+"
"""A pattern for the rolls that follow the first, parted by commas."""
JOINED = rf"(?:(?!,(?!100)\d{{3}})(?: ?{_COMMA}(?:(?:{_OR}) )?| ?(?:[;/&]|or) ?| (?:{_OR}) ){_FURTHER}){{1,20}}+"
"""The same, parted by any mark or word."""

_PART = re.compile(SPAN, re.IGNORECASE)
_CELL = re.compile(
    rf"[=\"'(]*+(?:(?P<until>up to|bis|jusqu'a|hasta|ate|до|[~〜]) ?|(?P<since>from|ab|von|de|da|van|od|от) )?{SPAN}"
    rf"(?:(?P<minus>-)|(?P<plus>[~〜])|[.,]0++|[.:)\"%]|(?P<more>{JOINED})[.:)]?)?"
)


@dataclass(frozen=True)
class Span:
    low: int
    high: int
    open_below: bool = False
    open_above: bool = False
    zeros: int = 0  # How many it ends on, if it ends on nothing but zeros: `00` may be 0 or 100.
    was_date: bool = False
    more: tuple["Span", ...] = ()  # The rest of a list of rolls.
    slashed: bool = False  # `1/3` may be two rolls, or the date that a spreadsheet made of 1-3.

    @property
    def parts(self) -> tuple["Span", ...]:
        return (replace(self, more=()), *self.more) if self.more else (self,)

    @property
    def top(self) -> int:
        """Its highest roll, taking the zeros that end a range for the die's highest face."""
        return 10 ** max(self.zeros, len(str(self.low))) if self.zeros and self.low > 0 else self.high


def span_of(match: re.Match[str]) -> Span:
    """From a match of `SPAN`, and of any further rolls in a group named `more`."""
    parts = [_one(match)]
    if more := match.re.groupindex.get("more") and match["more"]:
        for part in map(_one, _PART.finditer(f"{more}:")):
            if part.low == parts[-1].high + 1:
                parts[-1] = replace(part, low=parts[-1].low, open_below=parts[-1].open_below)
            else:
                parts.append(part)
    return replace(parts[0], more=tuple(parts[1:])) if len(parts) > 1 else parts[0]


def _one(match: re.Match[str]) -> Span:
    return _span(*match.group("bound", "low", "high", "up", "down"), doubled="--" in match[0][:9])


@lru_cache(maxsize=4096)
def _span(bound: str | None, first: str, last: str | None, up: str | None, down: str | None, *, doubled: bool) -> Span:
    low = _number(first)
    high = _number(last) if last else low
    if doubled and 0 <= low < -high:
        high = -high  # The second hyphen of `1--3` is no minus sign.
    if not bound:
        return Span(low, high, bool(down), bool(up), 0 if high else len((last or first).lstrip("-−+–")))
    step = {"<": -1, ">": 1}.get(bound, 0)
    return Span(low + step, high + step, bool(down) or bound[0] in "<≤≦", bool(up) or bound[0] in ">≥≧")


def _number(text: str) -> int:
    return -int(text[1:]) if text[0] in "−–" else int(text)


def rises(span: Span) -> bool:
    """Whether a list of numbers can be one of rolls."""
    return all(a.high < b.low or (b.zeros and not b.low) for a, b in pairwise(span.parts))


def fit_together(spans: Iterable[Span]) -> bool:
    """Whether they leave no gap and do not overlap."""
    parts = sorted((part for span in spans for part in span.parts), key=lambda part: part.low)
    return all(a.top + 1 == b.low for a, b in pairwise(parts))


@lru_cache(maxsize=4096)
def in_cell(cell: str) -> Span | None:
    """`cell` is short and folded."""
    match = _CELL.fullmatch(cell)
    span = span_of(match) if match else None
    # A range goes upwards, so it does not matter whether the day or the month came first.
    if (not span or span.more) and (pair := date_as_pair(cell)):
        return Span(min(pair), max(pair), was_date=True)
    if not match or not span or (span.more and not rises(span)):
        return None
    if not (span.more or any(match.group("minus", "plus", "until", "since"))):
        return span
    alone = not match["high"]
    return replace(
        span,
        open_below=span.open_below or bool(match["minus"] or (alone and match["until"])),
        open_above=span.open_above or bool(match["plus"] or (alone and match["since"])),
        slashed=bool(span.more) and cell.replace("/", "", 1).isdigit(),
    )
