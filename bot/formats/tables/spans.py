"""The rolls that lead to one row of a table: `3`, `1-2`, `12+`, `96-00`."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bot.formats.sheets.dates import date_as_pair
from bot.formats.text.lines import DASHES

_NUMBER = r"[-−]?\d{1,7}+"
_UP = r"\+|or (?:more|higher|above|greater|over)\b|and (?:up|above|over)\b"
_DOWN = r"or (?:less|lower|below|fewer|under)\b|and (?:below|under)\b"
SPAN = (
    rf"(?P<bound>[<>]=?|[≤≥])? ?(?P<low>{_NUMBER})"
    rf"(?: ?(?:[{DASHES}~]|to|\.\.\.?|…) ?(?P<high>{_NUMBER})(?!d\d)| ?(?P<up>{_UP})| (?P<down>{_DOWN}))?"
)
_CELL = re.compile(rf"[=\"'(]*+{SPAN}(?:(?P<minus>-)|[.,]0++|[.:)\"%])?", re.IGNORECASE)
_RUN = re.compile(r"\d{1,3}(?: ?(?:,|/|or|&) ?\d{1,3})+")


@dataclass(frozen=True)
class Span:
    low: int
    high: int
    open_below: bool = False
    open_above: bool = False
    zeros: int = 0  # How many it ends on, if it ends on nothing but zeros: `00` may be 0 or 100.
    was_date: bool = False


def span_of(match: re.Match[str]) -> Span:
    """From a match of `SPAN`."""
    last = match["high"] or match["low"]
    low, high = int(match["low"].replace("−", "-")), int(last.replace("−", "-"))
    bound = match["bound"] or ""
    step = {"<": -1, ">": 1}.get(bound, 0)
    return Span(
        low + step,
        high + step,
        open_below=bool(match["down"] or match.groupdict().get("minus")) or bound.startswith(("<", "≤")),
        open_above=bool(match["up"]) or bound.startswith((">", "≥")),
        zeros=0 if last.strip("0") or bound else len(last),
    )


@lru_cache(maxsize=4096)
def in_cell(cell: str) -> Span | None:
    """`cell` is short and in lower case."""
    if match := _CELL.fullmatch(cell):
        return span_of(match)
    if _RUN.fullmatch(cell):
        numbers = list(map(int, re.findall(r"\d+", cell)))
        if numbers == list(range(numbers[0], numbers[0] + len(numbers))):
            return Span(numbers[0], numbers[-1])
    pair = date_as_pair(cell)
    # A range goes upwards, so it does not matter whether the day or the month came first.
    return Span(min(pair), max(pair), was_date=True) if pair else None
