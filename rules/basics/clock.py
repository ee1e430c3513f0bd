"""Game time, in whole minutes since midnight before day 1, and the lights that burn down with it."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.basics import limits
from rules.basics.refusal import Refusal, Why

Scale = Literal["overland", "urban", "underground"]

HOUR = 60
DAY = 24 * HOUR
START = 6 * HOUR
WATCH = 8 * HOUR
LONGEST_CAMP = 16 * HOUR  # A longer one would skip most of a day, so it is not offered.

_AMOUNT = r"(\d{1,7}(?:[.,]\d{1,3})?)"
_DURATION = re.compile(
    rf"(?:{_AMOUNT}d(?:ays?)?)?(?:{_AMOUNT}h(?:ours?|rs?)?)?(?:{_AMOUNT}(m(?:in(?:ute)?s?)?)?)?", re.ASCII
)
_MINUS = "-−–—"
_TURNS = re.compile(r"(\d{1,7}) ?t(?:urns?)?", re.ASCII)
_MOMENT = re.compile(r"(?:d(?:ay)? ?(\d{1,7})(?:,? |,|$))?(?:(\d{1,2})[:.h](\d\d))?", re.ASCII)

LightKind = Literal["torch", "lantern"]
BURNS_FOR: dict[LightKind, int] = {"torch": 60, "lantern": 240}


def pip_minutes(scale: Scale) -> int:
    """What one point of a card's value takes: an hour, or a 15-minute turn."""
    return HOUR if scale == "overland" else 15


def day_of(clock: int) -> int:
    return clock // DAY + 1


def watch_of(clock: int) -> int:
    """Which of the day's three watches it is; the first begins at 06:00."""
    return (clock - START) % DAY // WATCH + 1


def is_night(clock: int) -> bool:
    return (clock - START) % DAY >= DAY // 2


def dawns(start: int, end: int) -> int:
    """Negative if the clock goes back."""
    return (end - START) // DAY - (start - START) // DAY


def until_dawn(clock: int) -> int:
    return DAY - (clock - START) % DAY


def parse_duration(typed: str) -> int:
    """Minutes in `20m`, `1h30`, `1.5 hours`, `2d` or a bare number of minutes, rounded up."""
    match = _DURATION.fullmatch(re.sub(r"(?<!\d) | (?!\d)", "", " ".join(typed[:80].lower().split())))
    if match:
        days, hours, minutes, unit = match.groups()
        amounts = zip((days, hours, minutes), (DAY, HOUR, 1), strict=True)
        total = math.ceil(sum(Fraction(text.replace(",", ".")) * size for text, size in amounts if text))
        unclear = days and minutes and not hours and not unit  # Is "1d6" six minutes, six hours, or dice?
        if total > 0 and not unclear:
            return total
    raise Refusal(Why.BAD_DURATION, typed=typed)


def parse_shift(typed: str, turn: int) -> int:
    """As `parse_duration`, but it may be negative, or in turns of so many minutes."""
    text = " ".join(typed[:80].lower().split())
    sign = -1 if text.startswith(tuple(_MINUS)) else 1
    amount = text[1:].strip() if text.startswith(("+", *_MINUS)) else text
    if turns := _TURNS.fullmatch(amount):
        return sign * int(turns[1]) * turn
    try:
        return sign * parse_duration(amount)
    except Refusal:
        raise Refusal(Why.BAD_DURATION, typed=typed) from None


def parse_moment(typed: str, now: int) -> int:
    """The clock at `day 12 14:00`. With no day it is today; with no time, 06:00."""
    match = _MOMENT.fullmatch(" ".join(typed[:80].lower().split()))
    if match and any(match.groups()):
        day = int(match[1]) if match[1] else day_of(now)
        hour, minute = (int(match[2]), int(match[3])) if match[2] else (START // HOUR, 0)
        if 1 <= day <= limits.CLOCK_DAYS and hour < 24 and minute < HOUR:
            return (day - 1) * DAY + hour * HOUR + minute
    raise Refusal(Why.BAD_TIME, typed=typed)


@dataclass(frozen=True)
class Light:
    kind: LightKind
    ends: int
    minutes: int | None = None  # As lit, if that was stored.

    @property
    def lasts(self) -> int:
        return BURNS_FOR[self.kind] if self.minutes is None else self.minutes
