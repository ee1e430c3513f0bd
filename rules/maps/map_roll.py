"""The map roll: its table of ten results, and their odds."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from typing import Literal

from rules.maps.score import Score
from rules.settings import MapCheck

Outcome = Literal["arrive", "new", "random", "previous", "stuck"]
ROW_TOPS = (2, 5, 8, 11, 12)
TOTALS = range(2, 13)


@dataclass(frozen=True)
class Cell:
    row: int
    success: bool

    @property
    def outcome(self) -> Outcome:
        failures: tuple[Outcome, ...] = ("new", "random", "previous", "stuck", "arrive")
        return "arrive" if self.success else failures[self.row]

    @property
    def time(self) -> float:
        """How many times the normal time the stage takes."""
        return ((3, 1.5, 1, 0.5, 0.5) if self.success else (1, 1, 1, 1, 5))[self.row]

    @property
    def skips_wandering(self) -> bool:
        return self.success and ROW_TOPS[self.row] == 12


CELLS = tuple(Cell(row, success) for success in (True, False) for row in range(len(ROW_TOPS)))


@dataclass(frozen=True)
class MapRoll:
    score: Score
    total: int
    d20: int | None = None
    dice: tuple[int, ...] = ()  # Unless the total was typed.

    @property
    def cell(self) -> Cell:
        return cell_for(self.score.value, self.total, self.d20)

    @property
    def check(self) -> MapCheck:
        return "2d6" if self.d20 is None else "d20"


def cell_for(score: int, total: int, d20: int | None) -> Cell:
    return Cell(bisect_left(ROW_TOPS, total), (total if d20 is None else d20) <= score)


def roll_map(score: Score, check: MapCheck, rng: Random, total: int | None = None) -> MapRoll:
    dice = () if total else (rng.randint(1, 6), rng.randint(1, 6))
    return MapRoll(score, total or sum(dice), rng.randint(1, 20) if check == "d20" else None, dice)


@dataclass(frozen=True)
class StageOdds:
    arrive: Fraction
    lost: Fraction
    stuck: Fraction


@cache
def stage_odds(score: int, check: MapCheck) -> StageOdds:
    d20s = range(1, 21) if check == "d20" else (None,)
    throws = Counter(cell_for(score, a + b, d20).outcome for a, b, d20 in product(range(1, 7), range(1, 7), d20s))
    arrive, stuck = Fraction(throws["arrive"], throws.total()), Fraction(throws["stuck"], throws.total())
    return StageOdds(arrive, 1 - arrive - stuck, stuck)
