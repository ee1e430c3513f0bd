"""Telling terrain, which players see and which is no discovery, from a keyed place."""

import re

from bot.formats.hex_keys.builder import name_in
from rules.basics import limits
from rules.state.hex_key import first_phrase

_FEATURE = re.compile(
    r"\b(?:abbey|altar|barrow|battle(?:field)?|bridge|cairn|camp|capital|castle|cathedral|cave(?:rn)?|cemetery|chaos"
    r"|church|citadel|cit(?:y|ies)|crypt|dungeon|farm|ford|fort(?:ress)?|gate|grave(?:yard)?|hamlet|house|hut|inn"
    r"|keep|lair|law|lighthouse|manor|mill|mine|monastery|monolith|monument|oasis|obelisk|outpost|palace|port|portal"
    r"|pyramid|ruin(?:ed)?|settlement|shrine|skull|statue|stronghold|temple|thorpe?|tomb|tower|town|village"
    r"|watchtower|well|(?:ship)?wreck|ziggurat)s?\b"
)
_PLAIN = (
    r"badland|bog|coast|desert|farmland|fen|forest|grass(?:land)?|hill|jungle|lake|marsh|moor|mountain|ocean|plain"
    r"|sea|steppe|swamp|tundra|wasteland|water|wetland|wood(?:land)?"
)
# These are terrain where terrain is expected, but by themselves they may be something to discover.
_STRIKING = (
    r"arctic|barren|beach|brush(?:land)?|bush|canyon|cliff|coastal|dune|field|fir|glacier|heath|highland|ice|island"
    r"|meadow|prairie|river|savannah?|scrub|snow|taiga|tree|valley|volcano|waste"
)
_WORD = re.compile(rf"\b(?:{_PLAIN}|{_STRIKING})(?:e?s)?(?![^\W\d])", re.IGNORECASE)
_PLACEHOLDER = r"unnamed|unexplored|unknown|empty|none|nothing|blank|n/a|tbd|todo"
_NOTHING = re.compile(rf"(?:\W|\b(?:{_PLACEHOLDER})s?\b)++")
_BARE = re.compile(rf"(?:\W|\b(?:{_PLACEHOLDER}|{_PLAIN})s?\b)++")
_HEADING = re.compile(r"(?:\w+[ _])?(?:terrain|biome|climate|elevation|landscape|vegetation)(?:[ _](?:type|\d))?")


def has_feature(types: str) -> bool:
    return bool(_FEATURE.search(types.lower()))


def has_terrain(text: str) -> bool:
    return bool(_WORD.search(text))


def is_placeholder(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell))


def is_bare(heading: str, cell: str) -> bool:
    """Whether a cell is only terrain or a placeholder. Both are folded, and blank if they are long."""
    return bool(_BARE.fullmatch(cell) or (cell and _HEADING.fullmatch(heading) and not has_feature(cell)))


def in_text(text: str) -> str:
    """The first phrase, or only its word for terrain if it is long or tells of something else. It may be blank."""
    phrase = first_phrase(text.lstrip("( ")).rstrip(")")
    if len(phrase) > limits.TERRAIN_NAME or has_feature(phrase) or re.search(r" (?:with|hiding|where) ", phrase):
        return word[0] if (word := _WORD.search(phrase)) else ""
    return name_in(phrase) if re.search(r"\w", phrase) else ""


def in_types(types: list[str]) -> str:
    """Text Mapper draws a hex's types in order, so the first is its ground, though often only a colour."""
    return in_text(next(filter(has_terrain, types), types[0]).rstrip("0123456789")) if types else ""
