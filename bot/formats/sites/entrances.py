"""Where a party starts in a drawing, going by the names of its rooms."""

import re

from bot.formats.sites.secrecy import sounds_secret

_WAY_IN = r"(?:entrance|entry(?:way)?|start|way in)"
_THE_ENTRANCE = re.compile(rf"[\W\d_]*+(?:the )?(?:main |front )?{_WAY_IN}(?: here)?[\W\d_]*+", re.IGNORECASE)
_ENTRANCE = re.compile(rf"\b{_WAY_IN}\b", re.IGNORECASE)
_LESSER = re.compile(r"\b(?:back|rear|side|second|other|servants?|to)\b", re.IGNORECASE)
_EXIT = re.compile(r"\b(?:exit|way out)\b", re.IGNORECASE)


def is_entrance(name: str) -> bool:
    return bool(_ENTRANCE.search(name))


def rank(name: str, *, first: bool) -> int:
    """The lowest is the likeliest start. `first` is for the room that the GM put before all others."""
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
