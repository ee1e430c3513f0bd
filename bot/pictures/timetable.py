"""A list of the times and locks that found no clear place on their lines, to go under the chart."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.pictures import lettering
from bot.pictures.svg import Drawing, moved

_SIZE = 22
_GUTTER = 40
_INDENT = 20
_HEADING = "With no room on their lines"


class Time(NamedTuple):
    start: str
    end: str
    words: str


def timetable(times: Sequence[Time], width: float) -> Drawing:
    """In as many columns as fit the width. It is wider than that only if a single entry is."""
    entries = [_entry(start, list(group)) for start, group in groupby(sorted(times), key=lambda time: time.start)]
    pitch = max(entry.width for entry in entries) + _GUTTER
    columns = max(1, int((width + _GUTTER) // pitch))
    depth = math.ceil(len(entries) / columns)
    stacks = [_stack(entries[top : top + depth]) for top in range(0, len(entries), depth)]
    body = Drawing(
        "".join(moved(number * pitch, 0, stack.svg) for number, stack in enumerate(stacks)),
        len(stacks) * pitch - _GUTTER,
        max(stack.height for stack in stacks),
    )
    return _stack([lettering.line(_HEADING, _SIZE + 3), body])


def _entry(start: str, times: list[Time]) -> Drawing:
    rows = [lettering.line(f"{time.words} to {time.end}", _SIZE) for time in times]
    indented = [Drawing(moved(_INDENT, 0, row.svg), _INDENT + row.width, row.height) for row in rows]
    return _stack([lettering.line(f"{start}:", _SIZE), *indented])


def _stack(drawings: Sequence[Drawing]) -> Drawing:
    parts, top = [], 0.0
    for drawing in drawings:
        parts.append(moved(0, top, drawing.svg))
        top += drawing.height
    return Drawing("".join(parts), max(drawing.width for drawing in drawings), top)
