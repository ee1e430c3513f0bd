"""The GM's random tables."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Literal

from rules import dice

TableKind = Literal["threat", "discovery", "wandering"]


@dataclass(frozen=True)
class Row:
    low: int
    high: int
    text: str


@dataclass(frozen=True)
class Table:
    die: str
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class TableRoll:
    roll: dice.Roll
    text: str | None  # None where the table has a gap.


def roll_on(table: Table, rng: Random, is_hex: Callable[[str], bool] | None = None) -> TableRoll:
    """Where rows overlap, each of them is as likely as the others."""
    roll = dice.roll(table.die, rng)
    rows = [row for row in table.rows if row.low <= roll.total <= row.high]
    return TableRoll(roll, dice.roll_in_text(rng.choice(rows).text, rng, is_hex) if rows else None)
