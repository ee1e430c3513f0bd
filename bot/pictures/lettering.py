"""Words set in lines, as large as their room allows."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Sequence

from bot.pictures.fonts import EM
from bot.pictures.shaping import drawable, shape
from bot.pictures.svg import Drawing, tag

_ASCENT, _DESCENT = 950, 250  # In font units.
LEADING = (_ASCENT + _DESCENT) / EM
OVERHANG = 1.2  # One long word may be this much too wide, which looks better than breaking it.
_CJK = "\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_BREAKS = re.compile(f"(?<=[ /_–—-])(?! )|(?<=[{_CJK}])(?![ 、。，ー」』）])")


def line(text: str, size: float) -> Drawing:
    return _set([drawable(text)], size)


def shortened(text: str, size: float, width: float) -> str:
    """As much of the text as fits on one line."""
    room, words = width * EM / size, drawable(text)
    if shape(words).width <= room:
        return words

    def cut(length: int) -> str:
        return words[:length].rstrip() + "…"

    return cut(bisect(range(1, len(words)), room, key=lambda length: shape(cut(length)).width))


def paragraph(text: str, sizes: Sequence[float], width: float, most_lines: int) -> Drawing:
    """At the first size that needs no more lines and breaks no word; failing that, at the last."""
    words = [word for word in _BREAKS.split(drawable(text)) if word]
    for size in sizes:
        room = width * EM / size
        pieces = [piece for word in words for piece in _pieces(word, room)]
        lines = _wrap(pieces, room)
        if len(lines) <= most_lines and pieces == words:
            break
    while len(lines) > 1 and room > width * EM / size / 2:  # Even the lines out.
        room *= 0.9
        if len(narrower := _wrap(pieces, room)) > len(lines):
            break
        lines = narrower
    return _set(lines, size)


def passage(text: str, size: float, width: float) -> Drawing:
    """Ranged left, in as many lines as it needs."""
    room = width * EM / size
    pieces = [piece for word in _BREAKS.split(drawable(text)) for piece in _pieces(word, room / OVERHANG)]
    return _set(_wrap(pieces, room), size, indent=0)


def _pieces(word: str, room: float) -> list[str]:
    """The word if it fits, else its letters, each with its own marks."""
    if shape(word.strip()).width <= room * OVERHANG:
        return [word]
    letters: list[str] = []
    for character in word:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _wrap(pieces: list[str], room: float) -> list[str]:
    lines, used = [""], 0
    for piece in pieces:
        if used and piece.strip() and used + shape(piece.strip()).width > room:
            lines.append("")
            used = 0
        lines[-1] += piece
        used += shape(piece).width
    return [each.strip() for each in lines]


def _set(lines: list[str], size: float, indent: float = 0.5) -> Drawing:
    """`indent` is how much of a short line's spare room goes before it."""
    scale = size / EM
    shaped = [shape(each) for each in lines]
    width = max(each.width for each in shaped) * scale
    rows, y = [], 0.0
    for each in shaped:
        heights = [_ASCENT, -_DESCENT, *each.heights]  # A pile of accents makes its line taller.
        x, y = (width - each.width * scale) * indent, y + max(heights) * scale
        rows.append(tag("g", each.svg, transform=f"matrix({scale} 0 0 {-scale} {x:.1f} {y:.1f})"))
        y -= min(heights) * scale
    return Drawing("".join(rows), width, y)
