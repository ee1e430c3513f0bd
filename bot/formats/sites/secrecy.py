"""Which rooms and links of a site are secret, whatever its format. When in doubt, a secret is kept."""

import re
from collections.abc import Collection, Iterable, Mapping

from bot.formats.sites.link_labels import BRACKET, UNSEEN, hides, says_secret
from bot.ui.readers import sites as words
from rules.maps.sketch import Sketch, ends
from rules.names import fold

_MARK = rf"{UNSEEN}(?: (?:room|area|chamber))?"
_ONLY_A_MARK = re.compile(rf"\W*+{_MARK}\W*+", re.IGNORECASE)
_BESIDE_A_NAME = re.compile(rf"^({UNSEEN}) ?(?:[:!]|[-–—] )|(?:[,:;]| [-–—#]) ?({_MARK})[.!]?$", re.IGNORECASE)
_SECRET_PLACE = re.compile(
    rf"\b{UNSEEN}[ _-]?(?:\w++ )?(?:room|area|chamber|vault|passage(?:way)?|corridor|tunnel|door|exit"
    r"|stair(?:case|way)?|alcove|closet|compartment|cache|stash|treasur[ey]|cell(?:ar)?|crypt|tomb|shrine|lab"
    r"|library|study)s?\b",
    re.IGNORECASE,
)
_OF_ITS_ROOM = re.compile(
    rf"\bthis (?:(?:is an? )?{UNSEEN} (?:room|chamber|area|vault)|(?:room|chamber|area|vault) is "
    rf"(?:\w++ )?{UNSEEN})\b|(?<!\S)#{UNSEEN}(?![\w-])"
    rf"|^(?!\[!)\W*+(?:an? )?{UNSEEN}(?: room| chamber)?[*_]*+(?:[.)\]]|$|[:?][*_: ]*+(?:yes|true)\W*+$)",
    re.IGNORECASE,
)
_JOINT = re.compile(r"[_\d]|(?<=[a-z])(?=[A-Z])")
_LONGEST = 300


def without_mark(name: str) -> tuple[str, str]:
    """A name, and the mark taken off it, as in `Vault (secret)`, `[hidden] Vault` or `Secret: vault`."""
    if len(name) <= _LONGEST and says_secret(name):
        for mark in (*BRACKET.finditer(name), *_BESIDE_A_NAME.finditer(name)):
            rest = f"{name[: mark.start()].strip()} {name[mark.end() :].strip()}".strip()
            if rest and says_secret(mark[0]):
                return rest, next(filter(None, mark.groups()))
    return name, ""


def is_mark(text: str) -> bool:
    """Whether a line says only that its room is secret."""
    return bool(_ONLY_A_MARK.fullmatch(text))


def tells_of_secret_room(line: str) -> bool:
    """Whether a line of a room's text says that the room itself is secret."""
    return bool(_OF_ITS_ROOM.search(line))


def is_secret_way(label: str) -> bool:
    return says_secret(label) or sounds_secret(label) or hides(label[:_LONGEST])


def sounds_secret(name: str) -> bool:
    """Also inside an identifier, such as `secretRoom` or `hidden_2`."""
    return says_secret(_JOINT.sub(" ", name[:_LONGEST]))


def is_secret_place(name: str) -> bool:
    """`Secret room` surely is one, while `Hidden Valley` may only be called so."""
    return sounds_secret(name) and (bool(_SECRET_PLACE.search(name)) or is_mark(name))


def secret_links(
    sketch: Sketch, said: Iterable[tuple[str, str]], hidden: Mapping[str, Collection[str]]
) -> tuple[list[tuple[str, str]], tuple[str, ...]]:
    """Those that any mention `said` to be secret, and every way in or out of a `hidden` room or area.

    `hidden` gives the rooms of each such place. The remark names the places that made a difference.
    """
    secret = {ends(a, b) for a, b in said}
    in_sight = [line.ends for line in sketch.lines if line.ends not in secret]
    places = []
    for place, rooms in hidden.items():
        inside = set(map(fold, rooms))
        if crossing := [pair for pair in in_sight if len(pair & inside) == 1]:
            secret.update(crossing)
            places.append(place)
    return [(line.a, line.b) for line in sketch.lines if line.ends in secret], words.secret_places(places)
