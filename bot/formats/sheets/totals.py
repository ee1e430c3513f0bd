"""The rows and columns in which a sheet adds up the others."""

import re
from collections.abc import Sequence
from math import isclose

from rules.names import fold

_WORD = re.compile(r"(?:grand |sub-?)?(?:totals?|sum)(?: ?[(%].*)?:?")


def is_named_total(label: str) -> bool:
    return bool(_WORD.fullmatch(fold(label[:40]).strip("*_ ")))


def adds_up(total: float, others: Sequence[float]) -> bool:
    """Give or take what a sheet rounds away."""
    return len(others) > 1 and isclose(total, sum(others), rel_tol=0.011)
