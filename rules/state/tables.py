"""The GM's random tables."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Literal

from rules.basics import dice, limits
from rules.basics.names import fold

TableKind = Literal["threat", "discovery", "wandering"]
When = Literal["day", "night"]


@dataclass(frozen=True)
class Scope:
    """Where and when a table is rolled. One of the `other` kind has only a name."""

    kind: TableKind | Literal["other"]
    site: int | None = None
    areas: tuple[str, ...] = ()
    terrain: tuple[str, ...] = ()
    when: When | None = None
    name: str = ""

    @property
    def is_plain(self) -> bool:
        """A party's or a site's own table of its kind."""
        return self.kind != "other" and not (self.areas or self.terrain or self.when)

    def is_like(self, other: "Scope") -> bool:
        return self._key == other._key

    @cached_property
    def _key(self) -> object:
        return (
            self.kind,
            self.site,
            set(map(fold, self.areas)),
            set(map(fold, self.terrain)),
            self.when,
            fold(self.name),
        )


@dataclass(frozen=True)
class Scopes:
    """The index of the tables that are not plain, each with the number of its part."""

    tables: tuple[tuple[int, Scope], ...] = ()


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
    """Where rows overlap, each of them is as likely as the others. An imported row may be too long, and is cut."""
    roll = dice.roll(table.die, rng)
    rows = [row for row in table.rows if row.low <= roll.total <= row.high]
    if not rows:
        return TableRoll(roll, None)
    return TableRoll(roll, dice.roll_in_text(rng.choice(rows).text[: limits.TEXT_LENGTH], rng, is_hex))
