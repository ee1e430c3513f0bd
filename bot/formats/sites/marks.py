"""The marks of site text: `(way: …)` after a link, and `(rooms)`, `(called)` or `(aloud)` at the start of a note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from bot.formats.reading import Unreadable
from bot.formats.sites.passages import minutes_of, says_locked
from bot.formats.sites.secrecy import FLAGS, misspelt_flag, says_secret
from bot.formats.text.lines import QUOTED, QUOTES, quote, unquote
from bot.ui.readers import site_marks as words
from bot.ui.readers.site_text import unclosed_quote
from rules import limits
from rules.maps.plan import Way
from rules.names import clean_name
from rules.refusal import Refusal

NoteMark = Literal["rooms", "called", "aloud"]

NOTE_MARK = re.compile(r"\(\s*+(?:(?P<rooms>rooms)|(?P<called>called)|(?P<aloud>aloud))\s*+\)[\s:]*+", re.IGNORECASE)
WHOLE_SITE = re.compile(r"\((?:(?P<numbered>numbered)|about)\)\s*+", re.IGNORECASE)
WAY_OPENING = re.compile(r"\(\s*+way\s*+:", re.IGNORECASE)
# "(room 3)" and "(way out)" are ordinary words, so they are no near misses.
NEARLY_A_NOTE_MARK = re.compile(
    r"[(\[{]\s*+(?:(?:rooms?|call)\s*+[)\]}:]|rooms\b[^),]*+(?:,|$)|called\b|(?:read[- ]?)?aloud\b|ways?\s*+:)"
    r"|(?:rooms|called|aloud)\)",
    re.IGNORECASE,
)
NOTE_MARK_IN_NAME = re.compile(r"[(\[]\s*+(?:rooms|called|aloud)\s*+(?::|[)\]]\s*+[\w\"“„:])", re.IGNORECASE)
NEARLY_A_WAY = re.compile(
    r"[(\[{]\s*+ways?(?![\w'’-])(?!\s++(?:out|in|up|down|back|to|of|station)\b)|,\s*+way\s*+:", re.IGNORECASE
)

_WAY = re.compile(rf"{WAY_OPENING.pattern}((?:{QUOTED.pattern}|[^()])*+)\)", re.IGNORECASE)
_LONGEST_WAY = 10 * limits.WAY_LABEL
_WAY_ITEM = re.compile(rf"((?:\s*+(?:{QUOTED.pattern}))?[^,/]*+)([,/]?)")
_NOT_PLAIN = re.compile(rf"[,/(){QUOTES}]|^\d")


@dataclass(frozen=True)
class WayMark:
    ahead: str  # As seen from the left-hand room.
    back: str
    locked: bool
    secret: bool
    minutes: int | None


def read_way(line: str, start: int) -> tuple[WayMark, int]:
    """The mark that opens at `start`, and where it ends."""
    bracket = _WAY.match(line, start, start + _LONGEST_WAY)
    if not bracket:
        raise Unreadable(words.WAY_UNCLOSED)
    sides = list(_sides(bracket[1]))
    if len(sides) > 2:
        raise Unreadable(words.TOO_MANY_LABELS)
    unquoted = [item for side in sides for item in side if not QUOTED.fullmatch(item)]
    if flag := misspelt_flag(" ".join(unquoted)):
        raise Unreadable(words.misspelt(flag))
    mark = WayMark(
        _label(sides[0]),
        _label(sides[-1]),
        any(map(says_locked, unquoted)),
        any(map(says_secret, unquoted)),
        next(filter(None, map(minutes_of, unquoted)), None),
    )
    if not (mark.ahead or mark.back or mark.locked or mark.secret or mark.minutes):
        raise Unreadable(words.WAY_EMPTY)
    return mark, bracket.end()


def _sides(text: str) -> Iterator[list[str]]:
    """What lies between the slashes, each split at its commas."""
    side = []
    for item, separator in _WAY_ITEM.findall(text):
        side.append(item.strip())
        if separator != ",":
            yield side
            side = []
        if not separator:
            return


def _label(items: list[str]) -> str:
    for item in items:
        if item.startswith(tuple(QUOTES)) and not QUOTED.match(item):
            raise Unreadable(unclosed_quote(item[1:]))
    text = ", ".join(unquote(item) for item in items if item and item.lower() not in FLAGS and not minutes_of(item))
    try:
        label = clean_name(text) if text else ""
    except Refusal:
        raise Unreadable(words.not_a_label(text, limits.WAY_LABEL)) from None
    if len(label) > limits.WAY_LABEL:
        raise Unreadable(words.not_a_label(text, limits.WAY_LABEL))
    return label


def write_way(way: Way) -> str:
    """With its leading space, or nothing for a plain link."""
    labels = " / ".join(map(write_label, dict.fromkeys((way.from_a, way.from_b))))
    items = [labels] if way.from_a or way.from_b else []
    if way.locked:
        items.append("locked")
    return f" (way: {', '.join(items)})" if items else ""


def write_label(label: str) -> str:
    plain = label and not (_NOT_PLAIN.search(label) or says_secret(label) or says_locked(label))
    return label if plain and not misspelt_flag(label) else quote(label)
