"""One line of site text: a chain of areas, a note or a rename."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.imports.lines import BULLET, DASHES, QUOTED, QUOTES, quote, quote_if_needed, unquote
from bot.imports.reading import Unreadable
from bot.imports.remarks import cited
from rules import clock, limits
from rules.names import clean_name
from rules.refusal import Refusal, Why

# "Room #3" is a name, not a comment.
_COMMENT = r"(?<!\S)#(?!\d)"
_LINK = rf"<[{DASHES}]++>?|[{DASHES}]*+>|[{DASHES}]{{2,}}+|[‒–—―−→↔←]|(?<=\s)[-‐‑]|[-‐‑](?!\S)"
_SIGN = re.compile(rf"(?P<link>=>|{_LINK})|(?P<secret>\?)|(?P<note>:)|(?P<rename>=)|(?P<end>{_COMMENT}|$)")
_TIGHT_SIGN = re.compile(rf"{_SIGN.pattern}|(?P<hyphen>[-‐‑])")
_QUOTED_NAME = re.compile(rf"\s*+!?\s*+(?:{QUOTED.pattern})")
_QUOTED_NOTE = re.compile(rf"({QUOTED.pattern})\s*+(?:#.*)?")
_BRACKETED = re.compile(r"\( ?(\d[^()]{0,30})\)$")


@dataclass(frozen=True)
class Mention:
    """An area, and the link that leads to it from the one before."""

    name: str
    way_out: bool
    minutes: int | None
    secret: bool


@dataclass(frozen=True)
class Statement:
    kind: Literal["chain", "note", "rename"]
    mentions: tuple[Mention, ...]
    note: str = ""


def read_line(line: str, *, hyphens_link: bool = False) -> Statement:
    line = BULLET.sub("", line)
    mentions: list[Mention] = []
    signs: list[str | None] = []
    start = 0
    while not signs or signs[-1] not in ("end", "note"):
        quoted = _QUOTED_NAME.match(line, start)
        sign = (_TIGHT_SIGN if hyphens_link else _SIGN).search(line, quoted.end() if quoted else start)
        assert sign  # noqa: S101 - the end of the line always matches.
        mentions.append(_mention(line[start : sign.start()].strip(), secret=signs[-1:] == ["secret"]))
        signs.append(sign.lastgroup)
        start = sign.end()
    if mentions[0].minutes or ("rename" in signs and mentions[-1].minutes):
        raise Unreadable("a time belongs after the area that a link leads to, as in: crypts - library (45m)")
    if signs == ["note"]:
        return Statement("note", tuple(mentions), _note(line[start:].strip()))
    if signs == ["rename", "end"]:
        return Statement("rename", tuple(mentions))
    if "note" in signs or "rename" in signs:
        raise Unreadable('a note or a rename needs a line of its own. If ":" or "=" is part of a name, quote the name.')
    return Statement("chain", tuple(mentions))


def _mention(text: str, *, secret: bool) -> Mention:
    way_out = text.startswith("!")
    text = text.removeprefix("!").lstrip()
    minutes = None
    if (bracketed := _BRACKETED.search(text)) and (minutes := link_minutes(bracketed[1])):
        text = text[: bracketed.start()].rstrip()
    if text and text[0] in QUOTES and not QUOTED.match(text):
        raise Unreadable(f"the quote in {cited(text[1:])} is never closed. Add the closing quote.")
    try:
        return Mention(clean_name(unquote(text)), way_out, minutes, secret)
    except Refusal as refusal:
        if refusal.why is Why.NAME_EMPTY:
            raise Unreadable(
                "an area's name is missing beside a sign. If the sign is part of a name, quote the name."
            ) from None
        raise Unreadable(
            f"{cited(text)} is not a name of at most {limits.NAME_LENGTH} characters on one line. "
            "Shorten it, and put the rest in a note, as in: ossuary: bones to the ceiling"
        ) from None


def link_minutes(text: str) -> int | None:
    """A time needs its unit, since "guard room (2)" is a name."""
    try:
        minutes = clock.parse_duration(text) if re.search("[dhm]", text, re.IGNORECASE) else None
    except Refusal:
        return None
    if minutes and minutes > limits.LINK_MINUTES:
        days = limits.LINK_MINUTES // clock.DAY
        raise Unreadable(f"a link takes at most {days} days, not {cited(text)}. Add an area along the way.")
    return minutes


def _note(text: str) -> str:
    if quoted := _QUOTED_NOTE.fullmatch(text):
        return unquote(quoted[1])
    return re.split(_COMMENT, text, maxsplit=1)[0].rstrip()


def write_name(name: str, *, alone: bool = False) -> str:
    """On a line with no link, even a hyphen inside a word would be read as one."""
    sign = (_TIGHT_SIGN if alone else _SIGN).search(name)
    plain = sign and not sign[0] and name[0] not in f"{QUOTES}{DASHES}!#*+•`~{{[%\ufeff" and name[-1] != "<"
    return name if plain and not _BRACKETED.search(name) else quote(name)


def write_note(note: str) -> str:
    return quote(note) if re.search(_COMMENT, note) else quote_if_needed(note)
