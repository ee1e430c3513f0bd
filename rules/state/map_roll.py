"""The map roll: the score that it is made against, and its table of ten results."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal

from rules.basics.settings import MapCheck

Hindrance = Literal["damaged", "incomplete", "impaired", "lie", "off the map", "ruling", "memory", "dark"]
Seller = Literal["upstanding", "lawful", "neutral", "chaotic"]

Outcome = Literal["arrive", "new", "random", "previous", "stuck"]
ROW_TOPS = (2, 5, 8, 11, 12)
TOTALS = range(2, 13)


@dataclass(frozen=True)
class Score:
    intelligence: int
    wisdom: int
    maker_intelligence: int | None  # None on the reader's own map.
    hindrances: tuple[Hindrance, ...] = ()

    @property
    def value(self) -> int:
        if self.maker_intelligence is None:
            whole = self.intelligence
        else:
            whole = min(self.maker_intelligence, max(self.intelligence, self.wisdom))
        return whole // 2 if self.hindrances else whole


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
