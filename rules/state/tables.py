"""The GM's random tables."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Literal

from rules.basics import dice, limits
from rules.basics.names import fold

TableKind = Literal["threat", "discovery", "wandering"]
ScopeKind = Literal["threat", "discovery", "wandering", "other", "weather"]
When = Literal["day", "night"]

SECRET_OPENS, SECRET_CLOSES = "[secret]", "[/secret]"
_SECRET_MARK = re.compile(r"(\[/?secret\])", re.IGNORECASE)
NAMED_TABLE = re.compile(r"\{([^{}\n]{1,60})\}")


@dataclass(frozen=True)
class Scope:
    """Where and when a table is rolled. One of the `other` kind has only a name."""

    kind: ScopeKind
    site: int | None = None
    areas: tuple[str, ...] = ()
    terrain: tuple[str, ...] = ()
    when: When | None = None
    name: str = ""

    @property
    def plain_kind(self) -> TableKind | None:
        """If it is a party's or a site's own table of encounters."""
        if self.kind == "other" or self.kind == "weather" or self.areas or self.terrain or self.when:
            return None
        return self.kind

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

    @classmethod
    def of(cls, results: Sequence[str]) -> "Table":
        """Each is as likely as the others."""
        return cls(f"d{len(results)}", tuple(Row(number, number, text) for number, text in enumerate(results, 1)))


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


def filled_in(text: str, result_of: Callable[[str], str | None]) -> tuple[str, bool]:
    """Each `{name}` that has a result gives way to it, and so on within that. Also says if a limit cut it short."""
    rolls_left, dice_left, cut_short = limits.NESTED_ROLLS, limits.DICE, False

    def nested(text: str, depth: int) -> str:
        nonlocal dice_left
        dice_left -= sum(1 for _ in dice.in_text(text)) if depth else 0

        def in_place(match: re.Match[str]) -> str:
            nonlocal rolls_left, cut_short
            if depth == limits.TABLE_DEPTH or not rolls_left or dice_left <= 0:
                cut_short = True
                return match[0]
            if (result := result_of(match[1])) is None:
                return match[0]
            rolls_left -= 1
            return nested(result, depth + 1)

        return NAMED_TABLE.sub(in_place, text, count=limits.NESTED_ROLLS + 1)

    return nested(text, 0)[: 2 * limits.TEXT_LENGTH], cut_short


def without_secrets(text: str) -> str:
    """Sections nest where one table rolls another, and one that was cut short runs to the end."""
    depth, kept = 0, []
    for piece in _SECRET_MARK.split(text):
        if _SECRET_MARK.fullmatch(piece):
            depth = depth + 1 if piece.lower() == SECRET_OPENS else max(depth - 1, 0)
        elif not depth:
            kept.append(piece.strip())
    return "\n".join(filter(None, kept))
