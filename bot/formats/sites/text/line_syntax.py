"""One line of site text: a chain of areas, a note, a marked note or a rename."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

from bot.formats.reading import Unreadable
from bot.formats.sites import secrecy
from bot.formats.sites.secrecy import BRACKET, says_secret
from bot.formats.sites.text import markdown, marks, remarks
from bot.formats.sites.text import remarks as words
from bot.formats.sites.text.marks import LAST_BRACKET, ends_like_a_lock, fault_in, without_brackets
from bot.formats.text.lines import DASHES, QUOTED, QUOTES, quote, quote_if_needed, unquote
from bot.formats.text.markup import without_markup
from bot.ui.citing import located
from rules.basics import limits
from rules.basics.names import clean_name
from rules.basics.refusal import Refusal, Why

# "Room #3" is a name, not a comment.
_COMMENT = r"(?<!\S)#(?!\d)"
_LINK = rf"<[{DASHES}]++>?|[{DASHES}]*+>|[{DASHES}]{{2,}}+|[‒–—―−→↔←]|(?<=\s)[-‐‑]|[-‐‑](?!\S)"
_SIGN = re.compile(rf"(?P<link>=>|{_LINK})|(?P<secret>\?)|(?P<note>:)|(?P<rename>=)|(?P<end>{_COMMENT}|$)")
_TIGHT_SIGN = re.compile(rf"{_SIGN.pattern}|(?P<hyphen>[-‐‑])")
_QUOTED_NAME = re.compile(rf"\s*+!?\s*+(?:{QUOTED.pattern}|{markdown.WRAPPED})")
_QUOTED_NOTE = re.compile(rf"({QUOTED.pattern})\s*+(#.*)?")
_LISTED = re.compile(rf"((?:{_QUOTED_NAME.pattern})?(?:(?!{_COMMENT})[^,])*+)(,?)")
LIST = re.compile(r",(?!\d{3})")


@dataclass(frozen=True)
class Mention:
    """An area, and the link that leads to it from the one before."""

    name: str
    way_out: bool
    minutes: int | None
    secret: bool
    secret_label: str  # From a bracket such as "(secret door)".
    quoted: bool
    way: marks.WayMark | None = None
    hidden: bool = False  # The place itself is marked as secret.


@dataclass(frozen=True)
class Statement:
    kind: Literal["chain", "note", "rename"] | marks.NoteMark
    mentions: tuple[Mention, ...]  # For "rooms", the area and then its rooms.
    line: str
    note: str = ""  # Or what follows "(called)" or "(aloud)".
    comment: str = ""

    @property
    def areas(self) -> tuple[Mention, ...]:
        """The mentions, except a rename's new name."""
        return self.mentions[:1] if self.kind == "rename" else self.mentions


Statements = dict[int, Statement]  # By line number.


@contextmanager
def blaming(number: int, line: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Unreadable(located(words.at_line(number, line), str(error))) from None


def read_line(line: str, *, hyphens_link: bool = False) -> Statement:
    line = markdown.unwrapped(line)
    mentions: list[Mention] = []
    signs: list[str | None] = []
    start = 0
    while not signs or signs[-1] not in ("end", "note"):
        text, way, sign = _up_to_sign(line, start, _TIGHT_SIGN if hyphens_link else _SIGN)
        mentions.append(_mention(text, way, secret=signs[-1:] == ["secret"]))
        signs.append(sign.lastgroup)
        start = sign.end()
    unlinked = mentions if "rename" in signs else mentions[:1]
    for mention in unlinked:
        if mention.way:
            raise Unreadable(remarks.WAY_WITHOUT_LINK)
        if mention.minutes:
            raise Unreadable(words.TIME_WITHOUT_LINK)
        if mention.secret_label and ("rename" in signs or not secrecy.is_mark(mention.secret_label)):
            raise Unreadable(words.HIDDEN_WITHOUT_LINK)
    mentions[0] = _as_place(mentions[0])
    comment = line[sign.start() :]
    if signs == ["note"]:
        return _noted(mentions[0], line, line[start:].strip())
    if signs == ["rename", "end"]:
        return Statement("rename", tuple(mentions), line, comment=comment)
    if "note" in signs or "rename" in signs:
        raise Unreadable(words.NEEDS_OWN_LINE)
    return Statement("chain", tuple(mentions), line, comment=comment)


def _as_place(mention: Mention) -> Mention:
    """Where no link leads to it, a bracket such as "(secret)" is about the place."""
    return replace(mention, hidden=True, secret_label="") if mention.secret_label else mention


def _up_to_sign(line: str, start: int, signs: re.Pattern[str]) -> tuple[str, marks.WayMark | None, re.Match[str]]:
    """The text up to the next sign but for its way, then the way and the sign."""
    quoted = _QUOTED_NAME.match(line, start)
    unquoted = quoted.end() if quoted else start
    sign = _next_sign(line, unquoted, signs)
    if start and sign["note"] and secrecy.is_mark(line[start : sign.start()]):  # hall - Secret: vault
        sign = _next_sign(line, sign.end(), signs)
    opening = marks.WAY_OPENING.search(line, unquoted, sign.end())
    end = opening.start() if opening else sign.end()
    if marks.NEARLY_A_WAY.search(line, unquoted, end):
        raise Unreadable(remarks.NEARLY_A_WAY)
    if marks.NOTE_MARK_IN_NAME.search(line, unquoted, end):
        raise Unreadable(remarks.NEARLY_A_MARK)
    if not opening:
        return line[start : sign.start()].strip(), None, sign
    way, after = marks.read_way(line, opening.start())
    sign = _next_sign(line, after, signs)
    brackets = line[after : sign.start()].strip()
    if without_brackets(brackets)[0] or marks.WAY_OPENING.search(brackets):
        raise Unreadable(remarks.WAY_NOT_LAST)
    return f"{line[start:end]}{brackets}".strip(), way, sign


def _next_sign(line: str, start: int, signs: re.Pattern[str]) -> re.Match[str]:
    """The first that is not in a bracket about a secret."""
    sign = signs.search(line, start)
    bracket = BRACKET.search(line, start, start + 300)
    if sign and bracket and bracket.start() < sign.start() < bracket.end() and says_secret(bracket[1]):
        sign = signs.search(line, bracket.end())
    assert sign  # noqa: S101 - the end of the line always matches.
    return sign


def _mention(text: str, way: marks.WayMark | None, *, secret: bool) -> Mention:
    way_out = text.startswith("!")
    text = text.removeprefix("!").lstrip()
    text, minutes, label = without_brackets(text if QUOTED.match(text) else _plain(text))
    hidden = secrecy.is_mark(label) and " " in label
    if way:
        minutes, label = minutes or way.minutes, label or ("secret way" if way.secret else "")
    return Mention(_name(text), way_out, minutes, secret or bool(label), label, unquote(text) != text, way, hidden)


def _plain(name: str) -> str:
    return without_markup(name).replace("\n", " ") if len(name) <= 10 * limits.NAME_LENGTH else name


def _name(text: str) -> str:
    if text and text[0] in QUOTES and not QUOTED.match(text):
        raise Unreadable(words.unclosed_quote(text[1:]))
    try:
        return clean_name(unquote(text))
    except Refusal as refusal:
        if refusal.why is Why.NAME_EMPTY:
            raise Unreadable(words.NAME_MISSING) from None
        raise Unreadable(words.not_a_name(text, limits.NAME_LENGTH)) from None


def _noted(place: Mention, line: str, text: str) -> Statement:
    mark = marks.NOTE_MARK.match(text)
    if not mark:
        if marks.NEARLY_A_NOTE_MARK.match(text):
            raise Unreadable(remarks.NEARLY_A_MARK)
        note, comment = _note(text)
        place = replace(place, hidden=place.hidden or (secrecy.is_mark(note) and text[0] not in QUOTES))
        return Statement("note", (place,), line, note, comment)
    text = text[mark.end() :]
    note, comment = _note(text)
    if mark["rooms"] and (listed := _listed(text))[0]:
        return Statement("rooms", (place, *listed[0]), line, comment=listed[1])
    if mark["called"] and note:
        if text[0] not in QUOTES and marks.NOTE_MARK_IN_NAME.search(note):
            raise Unreadable(remarks.NEARLY_A_MARK)
        name = _name(quote(note) if _QUOTED_NOTE.fullmatch(text) else _plain(note))
        return Statement("called", (place,), line, name, comment)
    if mark["aloud"] and note:
        return Statement("aloud", (place,), line, note, comment)
    raise Unreadable(remarks.mark_empty(str(mark.lastgroup)))


def _listed(text: str) -> tuple[list[Mention], str]:
    """The rooms, and the comment after them."""
    rooms = []
    for item in _LISTED.finditer(text):
        if name := item[1].strip():
            rooms.append(_as_place(_mention(name, None, secret=False)))
            if rooms[-1].minutes:
                raise Unreadable(words.TIME_WITHOUT_LINK)
        if not item[2]:
            break
    return rooms, text[item.end() :]


def _note(text: str) -> tuple[str, str]:
    """The note, and the comment after it."""
    if quoted := _QUOTED_NOTE.fullmatch(text):
        return unquote(quoted[1]), quoted[2] or ""
    note = re.split(_COMMENT, text, maxsplit=1)[0]
    return note.rstrip(), text[len(note) :]


def is_faulty_mark(note: str) -> bool:
    """Such as `(secrte)` or `(secret`, with nothing else in the note."""
    alone = re.fullmatch(r"[(\[{]?\w++(?: \w++)?[)\]}]?", note) and not note[0].isalnum()
    return bool(alone and fault_in(note))


def write_name(name: str, *, alone: bool = False) -> str:
    """On a line with no link, even a hyphen inside a word would be read as one."""
    sign = (_TIGHT_SIGN if alone else _SIGN).search(name)
    if not sign or sign[0]:  # The end of the line is the one sign that is blank.
        return quote(name)
    if (
        name[0] in f"{QUOTES}{DASHES}!#*_+•`~<{{[%\ufeff"
        or name[-1] == "<"
        or LIST.search(name)
        or marks.WHOLE_SITE.match(name)
    ):
        return quote(name)
    if marks.NEARLY_A_WAY.search(f"{name}:") or marks.NOTE_MARK_IN_NAME.search(f"{name}:"):
        return quote(name)
    if _plain(name) != name or secrecy.sounds_secret(name) or ends_like_a_lock(name) or fault_in(name):
        return quote(name)
    bracket = LAST_BRACKET.search(name)
    if bracket and re.search(r"\d", bracket[1]):
        return quote(name)
    return name


def write_listed(name: str) -> str:
    """After "(rooms)" or "(called)"."""
    return quote(name) if "," in name else write_name(name)


def write_note(note: str) -> str:
    mistakable = (
        re.search(_COMMENT, note)
        or marks.NEARLY_A_NOTE_MARK.match(note)
        or secrecy.is_mark(note)
        or is_faulty_mark(note)
    )
    return quote(note) if mistakable else quote_if_needed(note)
