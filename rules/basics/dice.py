"""Dice notation: `2d6+1`, `d20`, `d%`, `3d6x10`, `4d6kh3`, `d66`, `4dF`, `2W6`, alone or among words."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from rules.basics import limits
from rules.basics.refusal import Refusal, Why

# Each character stays one character, so a match has the same place in the text as it was written.
_FORMS = {ord(wide): chr(ord(wide) - 0xFEE0) for wide in map(chr, range(0xFF01, 0xFF5F))} | str.maketrans(
    "×хХ−–‐‑‒КД\u3000\u00a0\u2009\u202f", "xxx-----кд    "
)
_UNUSUAL = re.compile(f"[{''.join(map(chr, _FORMS))}]")

# A die is W in German, к or д in Russian, T in Swedish and k in Polish. Such letters are names too, as in room K7.
_USUAL_SIDES = r"(?:100|[123]0|12|66|[3468]|%)(?!\d)"
_KEEP = r"(?:k[hl]?\d+)?"
_SURE_DIE = rf"(?:\d*d(?:\d+|%)|\d+(?:[wкд](?:\d+|%)|df|[tk]{_USUAL_SIDES})|[кд]{_USUAL_SIDES}|(?-i:dF)){_KEEP}"
_LETTER_DIE = rf"[wtk]{_USUAL_SIDES}"
_DIE = rf"(?:{_SURE_DIE}|{_LETTER_DIE}|df)"
_TIMES = r" ?[x*] ?\d+(?:,\d{3})*"
_START = r"(?=[\ddwtkкд])(?<![\w.])(?!(?<=[а-яёА-ЯЁ])[кд])"

NOTATION = rf"{_DIE}(?:{_TIMES}|(?: ?\+ ?|-)(?:{_DIE}|\d+)| ?- ?(?:{_DIE}|\d+)(?= ?(?:$|[):])))*"
"""A pattern for dice where dice are expected, as in a heading. It is for `re.IGNORECASE`."""
_NAMED = re.compile(rf"{_START}{NOTATION}(?!\w)", re.IGNORECASE | re.ASCII)

# `W6 Füchse` counts something, and so does `mit W6 Wachen`, but `a door to W6 is locked` does not.
_COUNTING_LETTER = (
    rf"(?<!room )(?<!raum )(?<!hex )(?<!area )(?:{_LETTER_DIE}(?= ?\+ ?{_DIE}|\+\d|x\d)"
    rf"|(?:(?<![\w,] )|(?=(?-i:[wtk]))){_LETTER_DIE}(?=(?:-\d)? (?!is |and |or )(?u:[^\W\d])| [-+] ?\d)"
    rf"|(?=w){_LETTER_DIE}(?=(?:-\d)? (?-i:[A-ZÄÖÜ])))"
)
# After a space, a number may begin a phrase of its own: `1d6 - 3 of them wounded`, `2d4 +1 arrows`.
_OWN_PHRASE = r"[%/:]|[-.,]\d| (?:of|in|are|is|have|has|will|with|to|hd|(?:\w+ )?each)\b"
_ENCHANTED = r" (?:magic\w* )?(?:arrow|bolt|bullet|dart|javelin|dagger|\w*sword|spear|\w*axe|shield|weapon|ammunition)"
_MODIFIER = (
    rf"{_TIMES}| ?\+ ?{_DIE}|(?:[+-]| \+ |\+ )\d+"
    rf"| \+\d+(?!{_OWN_PHRASE}|{_ENCHANTED})|(?: - ?|- )\d(?!{_OWN_PHRASE})|(?<=00|d%) - ?\d\d(?!{_OWN_PHRASE})"
)
IN_TEXT = re.compile(rf"{_START}(?:{_SURE_DIE}|{_COUNTING_LETTER})(?:{_MODIFIER})*(?!\w)", re.IGNORECASE | re.ASCII)
"""Dice inside a sentence, such as `2d4+1 goblins`. `in_text` also finds them in full-width forms."""

_FOREIGN_LETTER = re.compile(rf"(?<![^+-])(\d*)(?:[wкд]|[tk](?={_USUAL_SIDES}))", re.ASCII)
_TERM = re.compile(r"([+-])(?:(\d*)d(\d+|%|F)(?:k([hl]?)(\d+))?|(\d+))(?:x(\d+))?", re.ASCII)
_LIKE_A_HEX = re.compile(r"([DWTK]\d{1,4})(?: ?- ?\d+)?", re.ASCII)
_BRACKETED = re.compile(r"(?<=\d) \(([^()]{2,200})\)")
_LONGEST = 100
_LARGEST_NUMBER = 1_000_000


@dataclass(frozen=True)
class Term:
    """`count` dice (none for a plain number), of which the highest or lowest `keep` count, times `factor`."""

    count: int
    sides: int
    keep: int
    lowest: bool
    factor: int
    least: int = 1  # The lowest face. A Fudge die has three sides, from -1.

    @property
    def most(self) -> int:
        return self.least + self.sides - 1

    def throw(self, rng: Random) -> tuple[int, ...]:
        if self.sides == 66:
            return tuple(10 * rng.randint(1, 6) + rng.randint(1, 6) for _ in range(self.count))
        return tuple(rng.randint(self.least, self.most) for _ in range(self.count))

    def value(self, faces: tuple[int, ...]) -> int:
        return self.factor * (sum(sorted(faces, reverse=not self.lowest)[: self.keep]) if self.count else 1)


@dataclass(frozen=True)
class Roll:
    notation: str
    faces: tuple[int, ...]
    total: int


def _narrowed(text: str) -> str:
    return text.translate(_FORMS) if _UNUSUAL.search(text) else text


def plain(typed: str) -> str:
    """`2W6 × 10` becomes `2d6x10`."""
    return _FOREIGN_LETTER.sub(r"\1d", "".join(_narrowed(typed).lower().split())).replace("df", "dF")


def parse(typed: str) -> tuple[Term, ...]:
    if len(typed) > _LONGEST or re.search(r"\d\s+[\ddwtкд]|^\d+\s+k", _narrowed(typed), re.IGNORECASE):
        raise Refusal(Why.BAD_DICE, typed=typed)
    text = "+" + plain(typed).replace("*", "x").removeprefix("+")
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
    faces = {"%": 100, "F": 3}.get(sides) or int(sides)
    return Term(dice, faces, int(keep or dice), end == "l", factor, -1 if sides == "F" else 1)


def roll(notation: str, rng: Random) -> Roll:
    thrown = [(term, term.throw(rng)) for term in parse(notation)]
    return Roll(
        "".join(notation.split()),
        tuple(face for _, faces in thrown for face in faces),
        sum(term.value(faces) for term, faces in thrown),
    )


def named_in(heading: str) -> str:
    """The first dice in a heading or a title, in plain notation. They may be too large to roll."""
    if is_notation(heading):
        return plain(heading)
    text = _narrowed(heading)
    named = [match[0] for match in _NAMED.finditer(text)]
    # In `Room K4 (d6)`, the die is the one that can be nothing else.
    return plain(min(named, key=lambda found: not IN_TEXT.match(found), default=""))


def in_text(text: str) -> Iterator[re.Match[str]]:
    """As many of the dice in a sentence as are rolled. Each match has the place that the dice have in `text`."""
    return islice(IN_TEXT.finditer(_narrowed(text)), limits.DICE)


def without_notation(rolled: str) -> str:
    """`5 (2d4) goblins` becomes `5 goblins`."""

    def kept(match: re.Match[str]) -> str:
        inside = _narrowed(match[1])
        return "" if _NAMED.fullmatch(inside) or IN_TEXT.fullmatch(inside) else match[0]

    return _BRACKETED.sub(kept, rolled)


def roll_in_text(text: str, rng: Random, is_hex: Callable[[str], bool] | None = None) -> str:
    """`2d4 goblins` becomes `5 (2d4) goblins`. What cannot be rolled stays as written, and so does a hex called D4."""
    pieces, done = [], 0
    for match in in_text(text):
        notation = match[0].replace(",", "")
        if is_notation(notation) and not (is_hex and (name := _LIKE_A_HEX.fullmatch(notation)) and is_hex(name[1])):
            pieces += [text[done : match.start()], f"{roll(notation, rng).total} ({text[match.start() : match.end()]})"]
            done = match.end()
    return "".join(pieces) + text[done:]
