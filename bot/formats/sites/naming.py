"""The parts of a room's name: its label, such as `4.` or `Room B2:`, and its first phrase."""

import re
from typing import NamedTuple

from bot.formats.sites.secrecy import sounds_secret

_NUMBER = r"(?:[A-Z]{1,3}+-?)?\d{1,4}+(?:[.-]\d\d?+(?!\d)){0,2}[a-zA-Z]?(?![\w'’])"
_LABEL = re.compile(
    rf"[^\w\s]{{0,3}}+ ?(?:(?P<word>[^\W\d_]{{2,12}}+\.?) (?![(\[]))??[#§(\[]?"
    rf"(?P<number>{_NUMBER}|[A-Z]{{1,2}}+(?![\w'’]))"
    r"(?![.:,]\d)(?P<stop>[.):\]]++\\?|\s*+[-–—|](?!\w)|(?=\s|$))(?:\s++[-–—])?\s*+"
)
_LAST_LABEL = re.compile(rf" (?:\(#?|[(–—-] ?[^\W\d_]++ )(?P<number>{_NUMBER})\)?$")
_ASIDES_FIRST = re.compile(r"(?:[(\[{][^()\[\]{}]*+[)\]}]\s*+)*+")
# A full stop after a word as short as "St" is taken for no end.
_PHRASE_END = re.compile(
    r"[(\[{<:;!?|=*†→：（，。]|,(?!\d)|(?<!\b[^\W\d])(?<!\b[^\W\d]{2})\.\s|[–—]| [-/~+>]|- |\s#(?!\d)|--|->|\n"
)

_WAY_IN = r"(?:entrance|entry(?:way)?|start|way in)"
_THE_ENTRANCE = re.compile(rf"[\W\d_]*+(?:the )?(?:main |front )?{_WAY_IN}(?: here)?[\W\d_]*+", re.IGNORECASE)
_ENTRANCE = re.compile(rf"\b{_WAY_IN}\b", re.IGNORECASE)
_LESSER = re.compile(r"\b(?:back|rear|side|second|other|servants?|to)\b", re.IGNORECASE)
_EXIT = re.compile(r"\b(?:exit|way out)\b", re.IGNORECASE)


class Label(NamedTuple):
    word: str  # Such as "room", in small letters.
    number: str  # With no hyphen, since that is a link in the ways box.
    stopped: bool  # A stop, bracket or dash follows it.
    rest: str

    @property
    def order(self) -> tuple[int, str, tuple[int, ...], str]:
        """Z comes before AA, and 2 before 2a."""
        letters = re.split(r"\d", self.number)[0]
        return len(letters), letters, tuple(map(int, re.findall(r"\d+", self.number))), self.number[-1].lower()


def label_of(text: str) -> Label | None:
    found = _LABEL.match(text[:200])
    if not found or (found["number"].isalpha() and not (found["stop"] or found["word"])):
        return None
    return Label((found["word"] or "").lower(), plain_number(found["number"]), bool(found["stop"]), text[found.end() :])


def label_after(title: str) -> Label | None:
    """As in `Crypt (4)` or `Crypt - Area 4`."""
    found = _LAST_LABEL.search(title[:200])
    return Label("", plain_number(found["number"]), True, title[: found.start()]) if found else None


def plain_number(number: str) -> str:
    return re.sub(r"(?<=[A-Z])-|^0+(?=\d)", "", number).replace("-", ".")


def first_phrase(text: str) -> str:
    """What comes before any aside. A bare number stays with the phrase that follows it."""
    label = label_of(text)
    rest = label.rest if label and label.stopped and not (label.word or label.number.isalpha()) else text
    phrase = _PHRASE_END.split(_ASIDES_FIRST.sub("", rest, count=1), maxsplit=1)[0]
    return (text[: len(text) - len(rest)] + phrase).strip().rstrip(".:-–— ")


def is_entrance(name: str) -> bool:
    return bool(_ENTRANCE.search(name))


def unlikeliness_as_start(name: str, *, first: bool) -> int:
    """`first` is for the room that the GM put before all others."""
    entrance, way_out = is_entrance(name), bool(_EXIT.search(name))
    lesser = (entrance or way_out) and (bool(_LESSER.search(name)) or sounds_secret(name))
    claims = (
        bool(_THE_ENTRANCE.fullmatch(name)),
        first and not lesser,
        entrance and not lesser,
        entrance,
        first,
        way_out and not lesser,
        way_out,
        True,
    )
    return claims.index(True)
