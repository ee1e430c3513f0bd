"""One line of text as outlines. What is measured is what is drawn, so a label always fits its box."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]

from bot.pictures.fonts import font_for, has
from bot.pictures.svg import tag
from rules.basics import limits

# Colour fonts have no outlines, and plain ones have too few emoji to be consistent.
_EMOJI = re.compile("[\U0001f000-\U0001faff\u20e3\ufe0e\ufe0f\U000e0020-\U000e007f]|\\W\ufe0f(?!\u20e3)|(?<!\\w)\u200d")
_SYMBOLS = {"So", "Sm", "Sc", "Sk", "Cn"}  # An emoji newer than Python's tables is unassigned, "Cn".
_NAME_PREFIX = re.compile("^(REGIONAL INDICATOR SYMBOL LETTER|EMOJI MODIFIER FITZPATRICK|LARGE) ")
_DIRECTIONS = {"R": "R", "AL": "R", "L": "L", "EN": "L", "AN": "L"}


class Glyph(NamedTuple):
    font: hb.Font
    number: int
    x: int
    y: int


class Shaped(NamedTuple):
    """In font units, from the left end of the baseline, with y upwards."""

    glyphs: tuple[Glyph, ...]
    width: int

    @property
    def heights(self) -> list[int]:
        """Of the top and the bottom of each glyph's ink."""
        inks = ((y, font.get_glyph_extents(number)) for font, number, _, y in self.glyphs)
        return [y + ink.y_bearing + drop for y, ink in inks if ink for drop in (0, ink.height)]

    @property
    def svg(self) -> str:
        return "".join(
            tag("path", d=outline, transform=f"translate({x} {y})")
            for font, number, x, y in self.glyphs
            if (outline := _outline(font, number))
        )


def drawable(text: str) -> str:
    """The text without emoji or the symbols that no font has, or their names if there is nothing else.

    A letter, digit or stop that no font has becomes a question mark.
    """
    kept = " ".join("".join(map(_stand_in, _EMOJI.sub("", " ".join(text.split())))).split())
    return kept or symbol_names(text).capitalize()[: limits.NAME_LENGTH]


def symbol_names(characters: Iterable[str]) -> str:
    """Unicode's names for those that are emoji or other symbols, in lower case."""
    symbols = (each for each in characters if unicodedata.category(each) in _SYMBOLS)
    names = (_NAME_PREFIX.sub("", unicodedata.name(each, "?")) for each in symbols)
    return " ".join(names).lower()


def _stand_in(character: str) -> str:
    kind = unicodedata.category(character)
    if font_for(character) and kind not in {"Cc", "Co"}:
        return character
    plain = unicodedata.normalize("NFKC", character)
    if plain != character and all(map(font_for, plain)):
        return plain
    return "?" if kind[0] in "LNP" else ""


@lru_cache(maxsize=2048)
def shape(text: str) -> Shaped:
    """Takes `drawable` text."""
    glyphs, pen = [], 0
    for font, run, backwards in _runs(text):
        buffer = hb.Buffer()
        buffer.add_str(run)
        buffer.direction = "rtl" if backwards else "ltr"
        buffer.language = "und"  # Or the process's locale would choose the letterforms.
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(font, info.codepoint, pen + position.x_offset, position.y_offset))
            pen += position.x_advance
    return Shaped(tuple(glyphs), pen)


def _runs(text: str) -> Iterator[tuple[hb.Font, str, bool]]:
    """Stretches of one font, script and direction, from left to right."""
    sides = "".join(_DIRECTIONS.get(unicodedata.bidirectional(each), " ") for each in text)
    main, other = "RL" if sides.lstrip().startswith("R") else "LR"
    sides = re.sub(f"(?<={other}) +(?={other})", lambda gap: other * len(gap[0]), sides).replace(" ", main)
    spans = list(re.finditer("L+|R+", sides))
    for span in reversed(spans) if main == "R" else spans:
        backwards = span[0].startswith("R")
        runs = [
            (font, "".join(character for _, character in run), backwards)
            for (font, _), run in groupby(_styled(text[span.start() : span.end()]), key=lambda pair: pair[0])
        ]
        yield from reversed(runs) if backwards else runs


def _styled(text: str) -> Iterator[tuple[tuple[hb.Font, str], str]]:
    """Each character's font and script. Marks and punctuation stay with the letter before, if they can."""
    font, script = None, ""
    for character in text:
        if character.isalpha() or not (font and has(font, character)):
            font, script = font_for(character), unicodedata.name(character, "").partition(" ")[0]
        yield (font, script), character


@lru_cache(maxsize=4096)
def _outline(font: hb.Font, number: int) -> str:
    steps: list[str] = []

    def step(command: str) -> object:
        return lambda *values: steps.append(command + " ".join(str(round(value)) for value in values[:-1]))

    pen = hb.DrawFuncs()
    pen.set_move_to_func(step("M"))
    pen.set_line_to_func(step("L"))
    pen.set_quadratic_to_func(step("Q"))
    pen.set_cubic_to_func(step("C"))
    pen.set_close_path_func(step("Z"))
    font.draw_glyph(number, pen, None)
    return "".join(steps)
