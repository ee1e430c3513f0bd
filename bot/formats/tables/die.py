"""Which die a table is rolled with, and what it can roll."""

from collections.abc import Sequence
from itertools import product

from bot.formats.reading import Unreadable
from bot.formats.tables import remarks as words
from bot.formats.tables.spans import Span
from rules.basics import dice, limits
from rules.basics.refusal import Refusal

_COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)
_MOST_SUMS = 200_000


def totals(die: str) -> list[int]:
    """In rising order."""
    try:
        terms = dice.parse(die)
    except Refusal:
        raise Unreadable(words.not_a_die(die, limits.DICE, limits.DIE_SIDES)) from None
    sums = {0}
    for term in terms:
        values: Sequence[int] = range(term.keep * term.least, term.keep * term.most + 1) if term.count else [1]
        repeats = 1
        if term.sides == 66:
            values, repeats = [10 * a + b for a, b in product(range(1, 7), repeat=2)], term.keep
        for _ in range(repeats):
            if len(sums) * len(values) > _MOST_SUMS // len(terms) // repeats:
                raise Unreadable(words.too_many_totals(die))
            sums = {so_far + term.factor * value for so_far in sums for value in values}
    return sorted(sums)


def named_in(text: str) -> str:
    """The die in a title or heading such as `Rumours (2d6)`, if there is one that can be rolled."""
    named = dice.named_in(text[:200])
    try:
        return named if named and totals(named) else ""
    except Unreadable:
        return ""


def even(low: int, high: int) -> str:
    """A die on which each number from `low` to `high` is as likely as any other."""
    sides = high - low + 1
    if sides > limits.DIE_SIDES:
        raise Unreadable(words.rolls_too_far_apart(low, high, limits.DIE_SIDES))
    # "d66" means two dice read as digits, so sixty-six equal chances need another spelling.
    die, shift = ("d2x33+d33", low - 34) if sides == 66 else (f"d{sides}", low - 1)
    return f"{die}{shift:+}" if shift else die


def inferred(spans: Sequence[Span]) -> str:
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    ends = [str(end) for span in spans for end in (span.low, span.high)]
    as_digits = all(len(end) == len(str(low)) and not {"0", "9"} & set(end) for end in ends)
    if low in (11, 111) and high > 20 and len(spans) > 1 and as_digits:
        sides = [max(digits) for digits in zip(*ends, strict=True)]
        die = "+".join(f"d{side}x{10 ** (len(sides) - place)}" for place, side in enumerate(sides, 1))
        return "d66" if sides == ["6", "6"] else die.removesuffix("x1")
    if 2 <= low <= 5 and high % low == 0 and high // low in (3, *_COMMON_SIDES):
        return f"{low}d{high // low}"
    if any(span.open_below for span in spans):
        low = min(low, 1)
    if low == 1 and any(span.open_above for span in spans):
        high = next((sides for sides in _COMMON_SIDES[:-1] if sides >= high), high)
    return even(low, high)
