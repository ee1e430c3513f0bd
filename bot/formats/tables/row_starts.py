"""Which numbered lines begin a row. The others are a row's own sub-list, or its text wrapped before a number."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.formats.tables.line_syntax import match_row
from bot.formats.tables.spans import Span, span_of
from bot.formats.text.document import Line
from bot.formats.text.lines import Lines

_NEARBY = 12


class _Numbered(NamedTuple):
    number: int
    row: re.Match[str]
    span: Span
    depth: int
    above: str  # The line just above it, unless that is blank.
    adjoins: bool  # Nothing lies between it and the numbered line before.


def row_starts(lines: Lines, shapes: Mapping[int, Line]) -> tuple[dict[int, re.Match[str]], set[int]]:
    """The rows by their lines, and the numbered lines of sub-lists."""
    numbered: list[_Numbered] = []
    for (previous, above), (number, line) in zip([(0, ""), *lines], lines, strict=False):
        if row := match_row(line):
            adjoins = bool(numbered) and numbered[-1].number == previous
            touching = above if previous == number - 1 else ""
            numbered.append(_Numbered(number, row, span_of(row), shapes[number].depth, touching, adjoins))
    nested = _nested(numbered)
    outer = [each for each in numbered if each.number not in nested]
    rows = outer[:1]
    for index, each in enumerate(outer[1:], 1):
        bare = each.above and not each.row["mark"] and each.span == Span(each.span.low, each.span.low)
        if not (bare and _is_wrapped(each, rows[-1], rows[-_NEARBY:], outer[index + 1 : index + _NEARBY])):
            rows.append(each)
    return {each.number: each.row for each in rows}, nested


def _nested(numbered: Sequence[_Numbered]) -> set[int]:
    """Rolls are also indented to line up. A sub-list starts its count again, or its row's count goes on below it."""
    nested: set[int] = set()
    start = 0
    while start + 1 < len(numbered):
        parent, first = numbered[start : start + 2]
        deeper = (at for at in range(start + 1, len(numbered)) if numbered[at].depth <= parent.depth)
        end = next(deeper, len(numbered)) if parent.depth else start + 1
        resumes = end < len(numbered) and numbered[end].span.low == parent.span.high + 1
        if end > start + 1 and (resumes or (first.adjoins and 0 < first.span.low <= parent.span.high)):
            nested.update(each.number for each in numbered[start + 1 : end])
            start = end
        else:
            start += 1
    return nested


def _is_wrapped(line: _Numbered, last: _Numbered, before: Sequence[_Numbered], after: Sequence[_Numbered]) -> bool:
    """Its bare number must not fit the sequence, and it takes some other sign too."""
    low, due, following = line.span.low, last.span.high + 1, after[0].span.low if after else None
    if following == low + 1 or (low == due and following != low):
        return False
    unfinished = line.above[-1] not in ".!?" and line.above[:200].count(" ") > 2
    if unfinished and line.row["text"][0].islower() and last.row["text"][0].isupper():
        return True
    resumes = any(each.span.low == due for each in after[:3])
    if not ((resumes or unfinished) if last.row["mark"] else (resumes and unfinished and low != due)):
        return False
    others = [each.span for each in (*before, *after)]
    return any(span.low <= low <= span.high for span in others) or all(span.high != low - 1 for span in others)
