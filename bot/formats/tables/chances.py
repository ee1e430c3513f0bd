"""Chances in place of rolls: `3`, `60%`, `0.6`, `2 in 6`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from math import lcm

from bot.formats.tables.spans import Span
from rules.basics import limits

HEADING = re.compile(
    r"(?:% ?|percent(?:age)? |relative )?"
    r"(?:weight(?:ing)?|chance|prob(?:\.|abilit[ye]|abilidade?|abilita)?|odds|likelihood|freq(?:\.|uency)?|percent(?:age)?"
    r"|pct|%|wahrscheinlichkeit|gewichtung|haufigkeit|szansa|kans|chans|шанс|вероятность|確率)s?"
    r"(?:[ _]?\(?(?:in )?(?:%|pct|percent)\)?| \(?(?:in|out of) \d+\)?)?"
)
"""Matches the folded heading of a column of chances."""
_CHANCE = re.compile(
    r"~?(?=[.,]?\d)(?P<whole>\d{0,5})(?:[.,](?P<places>\d{1,18}))?"
    r"(?: ?(?P<percent>%)|[- ]?(?:in|out of|of|/|⁄|von|auf|sur|de|en|su|из)[- ]?(?P<of>[1-9]\d{0,3})(?: chance)?)?"
)
_ROUNDING = 0.0151


@dataclass(frozen=True)
class Chance:
    """Unreduced, so that `2 in 6` is rolled with a d6."""

    count: int
    out_of: int
    share: bool  # It is a part of the whole, and not only a weight beside others.


@lru_cache(maxsize=4096)
def in_cell(cell: str) -> Chance | None:
    """`cell` is short and folded."""
    if not (match := _CHANCE.fullmatch(cell)):
        return None
    places = (match["places"] or "")[:6].rstrip("0")
    whole = 100 if match["percent"] else int(match["of"] or 1)
    return Chance(int(match["whole"] + places or 0), whole * 10 ** len(places), bool(match["percent"] or match["of"]))


def total(chances: Sequence[Chance]) -> float:
    return sum(chance.count / chance.out_of for chance in chances)


def make_a_whole(chances: Sequence[Chance]) -> bool:
    """Whether they add up to 1 or to 100, give or take their rounding."""
    added = total(chances)
    return abs(added - 1) <= _ROUNDING or (abs(added / 100 - 1) <= _ROUNDING and not any(c.share for c in chances))


def spans(chances: Sequence[Chance]) -> list[Span]:
    """One after another from 1. Where that would need too large a die, they are rounded."""
    added = total(chances)
    scale = lcm(*{chance.out_of for chance in chances})
    if scale <= limits.DIE_SIDES / added:
        counts = [chance.count * scale // chance.out_of for chance in chances]
    else:
        sides = limits.DIE_SIDES - limits.TABLE_ROWS  # With room for those that are rounded up to 1.
        counts = [max(1, int(sides * chance.count / chance.out_of / added)) for chance in chances]
    return [Span(below + 1, high) for below, high in pairwise([0, *accumulate(counts)])]
