"""The marks of site text: the brackets after a name, and `(rooms)`, `(called)` or `(aloud)` before a note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from bot.formats.reading import Unreadable
from bot.formats.sites.passages import minutes_of, says_locked
from bot.formats.sites.secrecy import BRACKET, FLAGS, SECRET, misspelt_flag, says_secret
from bot.formats.sites.text import remarks as words
from bot.formats.sites.text.remarks import unclosed_quote
from bot.formats.text.lines import QUOTED, QUOTES, quote, unquote
from rules.basics import limits
from rules.basics.names import clean_name
from rules.basics.refusal import Refusal
from rules.state.site_plan import Way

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

_ONLY_SECRET = re.compile(rf"(?:{SECRET.pattern})(?: (?:door|link|passage|way|room))?", re.IGNORECASE)
_UNCLOSED = re.compile(r"[(\[{][^)\]}]*+$")
_ASIDE = re.compile(r"[(\[{,].*|\w++(?=[)\]}])")
LAST_BRACKET = re.compile(rf"{BRACKET.pattern}$")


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


def fault_in(name: str) -> str | None:
    """A slip that would leave a secret room in plain sight, were it taken for part of the name."""
    if flag := misspelt_flag(" ".join(_ASIDE.findall(name[:200]))):
        return words.misspelt(flag)
    return words.BRACKET_UNCLOSED if _UNCLOSED.search(name[:200]) else None


def require_no_slip(name: str) -> None:
    if fault := fault_in(name):
        raise Unreadable(fault)


def ends_like_a_lock(name: str) -> bool:
    bracket = LAST_BRACKET.search(name)
    return bool(bracket and says_locked(bracket[1]))


def _read_label(label: str) -> tuple[int | None, str]:
    """The link's time, and whatever else the label says."""
    if len(label) > 200:
        return None, label
    for part in (label, *re.split(r"[,;()]", label), _ONLY_SECRET.sub("", label)):
        if minutes := minutes_of(part.strip()):
            return minutes, label.replace(part.strip(), "", 1).replace("()", "").strip(",; ")
    return None, label


def without_brackets(text: str) -> tuple[str, int | None, str]:
    """A name, then the time and the words about a secret that were in brackets after it."""
    minutes, secret = None, ""
    for _ in ("time", "secret"):
        if bracket := LAST_BRACKET.search(text):
            time, rest = _read_label(bracket[1].strip())
            if not says_secret(rest) and (rest or minutes or not time):
                break
            text, minutes, secret = text[: bracket.start()].rstrip(), minutes or time, f"{rest} {secret}".strip()
    return text, minutes, secret


def worth_a_note(secret: str) -> bool:
    return bool(secret) and not _ONLY_SECRET.fullmatch(secret)
