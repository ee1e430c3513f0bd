"""Dice notation: `2d6+1`, `d20`, `d%`, `3d6x10`, `4d6kh3`, `d66`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from rules import limits
from rules.refusal import Refusal, Why

_TERM = re.compile(r"([+-])(?:(\d*)d(\d+|%)(?:k([hl]?)(\d+))?|(\d+))(?:x(\d+))?", re.ASCII)
_SIGNS = str.maketrans("×*−–wкд", "xx--ddd")  # A die is W in German, and к or д in Russian.
_LIKE_A_HEX = re.compile(r"(D\d{1,4})(?:-\d+)?", re.ASCII)
_LONGEST = 100
_LARGEST_NUMBER = 1_000_000

IN_TEXT = re.compile(
    r"(?<![\w.])\d*d(?:\d+|%)(?:k[hl]?\d+)?"
    r"(?: ?[x×*] ?\d+(?:,\d{3})*|\+\d*d\d+|(?:[+-]| \+ )\d+(?!d\d))*(?!\w)",
    re.IGNORECASE | re.ASCII,
)
"""Dice inside a sentence, such as `2d4+1 goblins`."""


@dataclass(frozen=True)
class Term:
    """`count` dice (none for a plain number), of which the highest or lowest `keep` count, times `factor`."""

    count: int
    sides: int
    keep: int
    lowest: bool
    factor: int

    def throw(self, rng: Random) -> tuple[int, ...]:
        if self.sides == 66:
            return tuple(10 * rng.randint(1, 6) + rng.randint(1, 6) for _ in range(self.count))
        return tuple(rng.randint(1, self.sides) for _ in range(self.count))

    def value(self, faces: tuple[int, ...]) -> int:
        return self.factor * (sum(sorted(faces, reverse=not self.lowest)[: self.keep]) if self.count else 1)


@dataclass(frozen=True)
class Roll:
    notation: str
    faces: tuple[int, ...]
    total: int


def parse(typed: str) -> tuple[Term, ...]:
    if len(typed) > _LONGEST or re.search(r"\d\s+[\ddwкд]", typed, re.IGNORECASE):
        raise Refusal(Why.BAD_DICE, typed=typed)
    text = "+" + "".join(typed.lower().translate(_SIGNS).split()).removeprefix("+")
    matches = list(_TERM.finditer(text))
    if "".join(match[0] for match in matches) != text:
        raise Refusal(Why.BAD_DICE, typed=typed)
    terms = tuple(map(_term, matches))
    if not any(term.count for term in terms) or any(
        term.sides < 1 or not min(1, term.count) <= term.keep <= term.count for term in terms
    ):
        raise Refusal(Why.BAD_DICE, typed=typed)
    if sum(term.count for term in terms) > limits.DICE or any(
        term.sides > limits.DIE_SIDES or abs(term.factor) > _LARGEST_NUMBER for term in terms
    ):
        raise Refusal(Why.DICE_TOO_LARGE, typed=typed, dice=limits.DICE, sides=limits.DIE_SIDES)
    return terms


def is_notation(typed: str) -> bool:
    try:
        parse(typed)
    except Refusal:
        return False
    return True


def _term(match: re.Match[str]) -> Term:
    sign, count, sides, end, keep, number, times = match.groups()
    factor = int(f"{sign}{times or 1}")
    if number:
        return Term(0, 1, 0, False, factor * int(number))
    dice = int(count or 1)
    return Term(dice, 100 if sides == "%" else int(sides), int(keep or dice), end == "l", factor)


def roll(notation: str, rng: Random) -> Roll:
    thrown = [(term, term.throw(rng)) for term in parse(notation)]
    return Roll(
        "".join(notation.split()),
        tuple(face for _, faces in thrown for face in faces),
        sum(term.value(faces) for term, faces in thrown),
    )


def without_notation(rolled: str) -> str:
    """`5 (2d4) goblins` becomes `5 goblins`."""
    return re.sub(rf"(?<=\d) \((?:{IN_TEXT.pattern})\)", "", rolled, flags=IN_TEXT.flags)


def roll_in_text(text: str, rng: Random, is_hex: Callable[[str], bool] | None = None) -> str:
    """`2d4 goblins` becomes `5 (2d4) goblins`. What cannot be rolled stays as written, and so does a hex called D4."""

    def rolled(match: re.Match[str]) -> str:
        if is_hex and (name := _LIKE_A_HEX.fullmatch(match[0])) and is_hex(name[1]):
            return match[0]
        try:
            return f"{roll(match[0].replace(',', ''), rng).total} ({match[0]})"
        except Refusal:
            return match[0]

    return IN_TEXT.sub(rolled, text, count=limits.DICE)
