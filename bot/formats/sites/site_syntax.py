"""One line of site text: a chain of areas, a note or a rename."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from bot.formats.reading import Unreadable
from bot.formats.remarks import cited, located
from bot.formats.sites.link_labels import BRACKET, LAST_BRACKET, says_secret, without_brackets
from bot.formats.text.lines import BULLET, DASHES, QUOTED, QUOTES, quote, quote_if_needed, unquote
from rules import limits
from rules.names import clean_name
from rules.refusal import Refusal, Why

# "Room #3" is a name, not a comment.
_COMMENT = r"(?<!\S)#(?!\d)"
_LINK = rf"<[{DASHES}]++>?|[{DASHES}]*+>|[{DASHES}]{{2,}}+|[‒–—―−→↔←]|(?<=\s)[-‐‑]|[-‐‑](?!\S)"
_SIGN = re.compile(rf"(?P<link>=>|{_LINK})|(?P<secret>\?)|(?P<note>:)|(?P<rename>=)|(?P<end>{_COMMENT}|$)")
_TIGHT_SIGN = re.compile(rf"{_SIGN.pattern}|(?P<hyphen>[-‐‑])")
_QUOTED_NAME = re.compile(rf"\s*+!?\s*+(?:{QUOTED.pattern})")
_QUOTED_NOTE = re.compile(rf"({QUOTED.pattern})\s*+(?:#.*)?")
LIST = re.compile(r",(?!\d{3})")


@dataclass(frozen=True)
class Mention:
    """An area, and the link that leads to it from the one before."""

    name: str
    way_out: bool
    minutes: int | None
    secret: bool
    secret_words: str  # From a bracket such as "(secret door)".
    quoted: bool


@dataclass(frozen=True)
class Statement:
    kind: Literal["chain", "note", "rename"]
    mentions: tuple[Mention, ...]
    line: str
    note: str = ""

    @property
    def areas(self) -> tuple[Mention, ...]:
        """The mentions, except a rename's new name."""
        return self.mentions[:1] if self.kind == "rename" else self.mentions


Statements = dict[int, Statement]  # By line number.


def on_line(number: int, line: str) -> str:
    return located("Line", number, line, 60)


@contextmanager
def blaming(number: int, line: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Unreadable(f"{on_line(number, line)}: {error}") from None


def read_line(line: str, *, hyphens_link: bool = False) -> Statement:
    line = BULLET.sub("", line)
    mentions: list[Mention] = []
    signs: list[str | None] = []
    start = 0
    while not signs or signs[-1] not in ("end", "note"):
        sign = _next_sign(line, start, _TIGHT_SIGN if hyphens_link else _SIGN)
        mentions.append(_mention(line[start : sign.start()].strip(), secret=signs[-1:] == ["secret"]))
        signs.append(sign.lastgroup)
        start = sign.end()
    for unlinked in mentions if "rename" in signs else mentions[:1]:
        if unlinked.minutes or unlinked.secret_words:
            what, example = ("a time", "45m") if unlinked.minutes else ("a secret", "secret")
            raise Unreadable(f"{what} belongs after the area that a link leads to, as in: crypts - library ({example})")
    if signs == ["note"]:
        return Statement("note", tuple(mentions), line, _note(line[start:].strip()))
    if signs == ["rename", "end"]:
        return Statement("rename", tuple(mentions), line)
    if "note" in signs or "rename" in signs:
        raise Unreadable('a note or a rename needs a line of its own. If ":" or "=" is part of a name, quote the name.')
    return Statement("chain", tuple(mentions), line)


def _next_sign(line: str, start: int, signs: re.Pattern[str]) -> re.Match[str]:
    """The first that is neither in quotes nor in a bracket about a secret."""
    quoted = _QUOTED_NAME.match(line, start)
    start = quoted.end() if quoted else start
    sign = signs.search(line, start)
    bracket = BRACKET.search(line, start, start + 300)
    if sign and bracket and bracket.start() < sign.start() < bracket.end() and says_secret(bracket[1]):
        sign = signs.search(line, bracket.end())
    assert sign  # noqa: S101 - the end of the line always matches.
    return sign


def _mention(text: str, *, secret: bool) -> Mention:
    way_out = text.startswith("!")
    text, minutes, words = without_brackets(text.removeprefix("!").lstrip())
    if text and text[0] in QUOTES and not QUOTED.match(text):
        raise Unreadable(f"the quote in {cited(text[1:])} is never closed. Add the closing quote.")
    try:
        return Mention(clean_name(unquote(text)), way_out, minutes, secret or bool(words), words, unquote(text) != text)
    except Refusal as refusal:
        if refusal.why is Why.NAME_EMPTY:
            raise Unreadable(
                "an area's name is missing beside a sign. If the sign is part of a name, quote the name."
            ) from None
        raise Unreadable(
            f"{cited(text)} is not a name of at most {limits.NAME_LENGTH} characters on one line. "
            "Shorten it, and put the rest in a note, as in: ossuary: bones to the ceiling"
        ) from None


def _note(text: str) -> str:
    if quoted := _QUOTED_NOTE.fullmatch(text):
        return unquote(quoted[1])
    return re.split(_COMMENT, text, maxsplit=1)[0].rstrip()


def write_name(name: str, *, alone: bool = False) -> str:
    """On a line with no link, even a hyphen inside a word would be read as one."""
    sign = (_TIGHT_SIGN if alone else _SIGN).search(name)
    plain = sign and not sign[0] and name[0] not in f"{QUOTES}{DASHES}!#*+•`~{{[%\ufeff" and name[-1] != "<"
    labelled = (bracket := LAST_BRACKET.search(name)) and (says_secret(name) or re.search(r"\d", bracket[1]))
    return name if plain and not labelled and not LIST.search(name) else quote(name)


def write_note(note: str) -> str:
    return quote(note) if re.search(_COMMENT, note) else quote_if_needed(note)
