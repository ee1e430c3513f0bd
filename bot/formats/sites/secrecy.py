"""Which rooms and links of a site are secret, whatever its format. When in doubt, a secret is kept."""

import re
from collections.abc import Collection, Iterable, Mapping

from bot.formats.sites.link_labels import BRACKET, says_secret
from bot.ui.readers import sites as words
from rules.maps.sketch import Sketch, ends
from rules.names import fold

_WORD = r"(?:secret|hidden|concealed)"
_MARK = rf"{_WORD}(?: (?:room|area|chamber))?"
_ONLY_A_MARK = re.compile(rf"\W*+{_MARK}\W*+", re.IGNORECASE)
_BESIDE_A_NAME = re.compile(rf"^({_WORD}) ?(?:[:!]|[-–—] )|(?:[,:;]| [-–—#]) ?({_MARK})[.!]?$", re.IGNORECASE)
_SECRET_PLACE = re.compile(
    rf"\b{_WORD}[ _-]?(?:\w++ )?(?:room|area|chamber|vault|passage(?:way)?|corridor|tunnel|door|stair(?:case|way)?|exit"
    r"|alcove|closet|compartment|cache|stash|treasur[ey]|cell(?:ar)?|crypt|tomb|shrine|lab|library|study)s?\b",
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
