"""The words by which a GM says that a room or a way is secret. Nothing is open merely for lack of them."""

import re
from collections.abc import Collection, Iterable, Mapping

from rapidfuzz.distance import OSA

from bot.formats.sites import remarks as words
from rules.basics.map_graph import MapGraph, ends
from rules.basics.names import fold

_UNSEEN = (
    r"(?:secret|hidden|concealed|[gd]m[- ]only|geheim(?:tür|gang|raum|kammer|treppe)|"
    r"(?:geheim|verborgen|versteckt)(?:e[mnrs]?)?|secrètes?|(?:cach|dérob)ée?s?|"
    r"(?:secret|segret|ocult|escondid|nascost)[ao]s?|(?:ukryt|sekretn|tajn)[aey]|"
    r"(?:(?:по)?тайн|секретн|скрыт)(?:ая|ый|ой|ое))"
)
SECRET = re.compile(rf"(?<!not )(?<!\bno )\b{_UNSEEN}\b|隠し|秘密|暗[门門]", re.IGNORECASE)
BRACKET = re.compile(r"[(\[]([^()\[\]]{1,200}+)[)\]]")
FLAGS = ("locked", "secret", "hidden", "concealed")

_MARK = rf"{_UNSEEN}(?: (?:room|area|chamber))?"
_ONLY_A_MARK = re.compile(rf"(?:tags\W)?\W*+{_MARK}\W*+(?:(?:yes|true)\W*+)?", re.IGNORECASE)
_BESIDE_A_NAME = re.compile(rf"^({_UNSEEN}) ?(?:[:!]|[-–—] )|(?:[,:;]| [-–—#]) ?({_MARK})[.!]?$", re.IGNORECASE)
_OF_ITS_ROOM = re.compile(rf"\bthis (?:room|chamber|area) is (?:\w++ )?{_UNSEEN}\b", re.IGNORECASE)
_JOINT = re.compile(r"[_\d]|(?<=[a-z])(?=[A-Z])")
_LONGEST = 300


def says_secret(text: str) -> bool:
    return bool(SECRET.search(text))


def sounds_secret(name: str) -> bool:
    """Also inside an identifier, such as `secretRoom` or `hidden_2`."""
    return says_secret(_JOINT.sub(" ", name[:_LONGEST]))


def is_mark(text: str) -> bool:
    """Whether a line says only that its room is secret."""
    return bool(_ONLY_A_MARK.fullmatch(text))


def marks_its_room(line: str) -> bool:
    return is_mark(line) or bool(_OF_ITS_ROOM.search(line))


def misspelt_flag(text: str) -> str | None:
    """The flag that one of its words misses by a slip of the finger. A midden is no such slip."""
    for word in re.findall(r"\w{4,10}", text[:_LONGEST].lower()):
        for flag in () if word in FLAGS or says_secret(word) else FLAGS:
            near = OSA.distance(word, flag) == 1 and (word[0] == flag[0] or word == flag[1:])
            if near or sorted(word) == sorted(flag):
                return flag
    return None


def without_mark(name: str) -> tuple[str, str]:
    """A name, and the mark taken off it, as in `Vault (secret)`, `[hidden] Vault` or `Secret: vault`."""
    if len(name) <= _LONGEST and says_secret(name):
        for mark in (*BRACKET.finditer(name), *_BESIDE_A_NAME.finditer(name)):
            rest = f"{name[: mark.start()].strip()} {name[mark.end() :].strip()}".strip()
            if rest and says_secret(mark[0]):
                return rest, next(filter(None, mark.groups()))
    return name, ""


def secret_links(
    graph: MapGraph, said: Iterable[tuple[str, str]], hidden: Mapping[str, Collection[str]]
) -> tuple[list[tuple[str, str]], tuple[str, ...]]:
    """Those that any mention `said` to be secret, and every way in or out of a `hidden` room or area.

    `hidden` gives the rooms of each such place. The remark names the places that made a difference.
    """
    secret = {ends(a, b) for a, b in said}
    in_sight = [line.ends for line in graph.lines if line.ends not in secret]
    places = []
    for place, rooms in hidden.items():
        inside = set(map(fold, rooms))
        if crossing := [pair for pair in in_sight if len(pair & inside) == 1]:
            secret.update(crossing)
            places.append(place)
    return [(line.a, line.b) for line in graph.lines if line.ends in secret], words.secret_places(places)
