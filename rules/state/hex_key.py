"""The hex key, and the route of hexes that the party is crossing."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from string import ascii_uppercase

from rules.basics import limits
from rules.basics.hex_grid import name_of
from rules.basics.names import one_line
from rules.basics.refusal import Refusal, Why
from rules.state.key_text import without_headings

HEX_MILES = 6

_PAIR = re.compile(r"(-?\d{1,3})[.,:/](-?\d{1,3})", re.ASCII)
_DIGITS = re.compile(r"\d{1,6}", re.ASCII)
_LETTERED = re.compile(r"([A-Z]{1,2})-?(\d{1,4})", re.ASCII)
_COLUMNS = [first + second for first in ("", *ascii_uppercase) for second in ascii_uppercase]
_PHRASE_END = re.compile(
    r"(?<!\b[SMF]t)(?<!\b[DM]r)(?<!\bMrs)\.(?!\d)|[,;:!?(\[{|…\n\r\u2028\u2029—―。，：；！？（]|--|\s[-‐‑‒–−]|[-‐‑‒–−]\s",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class KeyEntry:
    hex: str
    text: str
    found: bool = False
    terrain_only: bool = False  # Describes the hex, but is nothing to discover. Players know its first phrase.
    known: bool = False  # The party knows of this place from the start.
    safe: bool = False
    name: str = ""  # What players call the place, once they know of it.
    site: str = ""  # The name of the site that is entered here.

    @property
    def prose(self) -> str:
        """The text, to be read rather than edited."""
        return without_headings(self.text, self.name)


@dataclass(frozen=True)
class Terrain:
    """Crossed at `numerator / denominator` of full speed. With a numerator of 0 it is impassable."""

    name: str
    numerator: int
    denominator: int = 1


@dataclass(frozen=True)
class HexRoute:
    hexes: tuple[str, ...]
    miles: float = 0
    suspended: bool = False

    def leaps(self) -> list[tuple[str, str]]:
        """The steps between hexes that are neighbours in no layout."""
        return [(a, b) for a, b in pairwise(self.hexes) if max(map(abs, _offset(a, b))) > 1]

    def ahead(self, miles: float) -> tuple[str, ...]:
        """The hexes that the next `miles` pass through."""
        return self.hexes[int(self.miles // HEX_MILES) : math.ceil((self.miles + miles) / HEX_MILES)]


def first_phrase(text: str) -> str:
    return _PHRASE_END.split(text.strip(), maxsplit=1)[0].strip()


def terrain_in(text: str) -> str:
    """All that players learn from a terrain entry. The rest of its text is the GM's."""
    return _terrain_in(text.lstrip()[: limits.NAME_LENGTH])


@lru_cache(maxsize=1024)
def _terrain_in(opening: str) -> str:
    """Planning a path asks for the same few thousands of times."""
    return one_line(first_phrase(opening))


def hex_at(column: int, row: int) -> str:
    return name_of((column, row))


def parse_hex(typed: str) -> str:
    """One spelling for each hex: `304`, `03.04` and `0304` are all `0304`, and `b07` is `B7`."""
    text = typed.strip().upper().removeprefix("#")
    if pair := _PAIR.fullmatch(text):
        return hex_at(int(pair[1]), int(pair[2]))
    if _DIGITS.fullmatch(text):
        return hex_at(*divmod(int(text), 100 if len(text) <= 4 else 1000))
    if lettered := _LETTERED.fullmatch(text):
        return f"{lettered[1]}{int(lettered[2])}"
    raise Refusal(Why.BAD_HEX, typed=typed)


def between(start: str, end: str) -> list[str]:
    """The hexes that lie between two of one column or one row. Any other pair has no one straight way."""
    (column, row), (across, down) = _coordinates(start), _offset(start, end)
    if (across and down) or start[0].isalpha() != end[0].isalpha():
        return []
    steps = abs(across + down)
    places = [(column + across // steps * n, row + down // steps * n) for n in range(1, steps)]
    return [f"{_COLUMNS[c]}{r}" if start[0].isalpha() else hex_at(c, r) for c, r in places]


def _offset(start: str, end: str) -> tuple[int, int]:
    (column, row), (to_column, to_row) = _coordinates(start), _coordinates(end)
    return to_column - column, to_row - row


def _coordinates(name: str) -> tuple[int, int]:
    if lettered := _LETTERED.fullmatch(name):
        return _COLUMNS.index(lettered[1]), int(lettered[2])
    column, row = name.split(".") if "." in name else (name[:2], name[2:])
    return int(column), int(row)
