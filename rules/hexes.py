"""The hex key, and the route of hexes that the party is crossing."""

import math
import re
from dataclasses import dataclass

from rules.refusal import Refusal, Why

HEX_MILES = 6

_PAIR = re.compile(r"(-?\d{1,3})[.,:/](-?\d{1,3})", re.ASCII)
_DIGITS = re.compile(r"\d{1,6}", re.ASCII)
_LETTERED = re.compile(r"([A-Z]{1,2})-?(\d{1,4})", re.ASCII)


@dataclass(frozen=True)
class KeyEntry:
    hex: str
    text: str
    found: bool = False
    terrain_only: bool = False  # Describes the hex, but is nothing to discover.


@dataclass(frozen=True)
class HexRoute:
    hexes: tuple[str, ...]
    miles: float = 0
    suspended: bool = False

    def ahead(self, miles: float) -> tuple[str, ...]:
        """The hexes that the next `miles` pass through."""
        return self.hexes[int(self.miles // HEX_MILES) : math.ceil((self.miles + miles) / HEX_MILES)]


def hex_at(column: int, row: int) -> str:
    if 0 <= column < 100 and 0 <= row < 100:
        return f"{column:02}{row:02}"
    return f"{column}.{row}"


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
