"""The Charisma save for taking advice."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.basics.characters import Character, System, modifier

D20 = range(1, 21)
STEP = 2


@dataclass(frozen=True)
class Save:
    """A d20 passes at or under `target`, or at or over it."""

    target: int
    under: bool

    def passes(self, d20: int) -> bool:
        return d20 <= self.target if self.under else d20 >= self.target

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(map(self.passes, D20)), len(D20))


def charisma_save(charisma: int, advisers: int, system: System) -> Save:
    if system == "bx":
        return Save(charisma - STEP * advisers, under=True)
    return Save(10 + STEP * advisers - modifier(charisma, system), under=False)


def advised_modifier(own: int, advisers: Sequence[Character], system: System, *, passed: bool) -> int:
    return own + sum(max(0, adviser.int_bonus(system)) for adviser in advisers) if passed else 0
