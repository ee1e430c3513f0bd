"""Telling bare terrain, which is no discovery, from a keyed place."""

import re
from collections.abc import Iterable

from bot.ui.readers import keys as words
from rules.hexes import KeyEntry

_FEATURE = re.compile(
    r"\b(?:abbey|altar|barrow|battle(?:field)?|bridge|cairn|camp|capital|castle|cathedral|cave(?:rn)?|cemetery|chaos"
    r"|church|citadel|cit(?:y|ies)|crypt|dungeon|farm|ford|fort(?:ress)?|gate|grave(?:yard)?|hamlet|house|hut|inn"
    r"|keep|lair|law|lighthouse|manor|mill|mine|monastery|monolith|monument|oasis|obelisk|outpost|palace|port|portal"
    r"|pyramid|ruin(?:ed)?|settlement|shrine|skull|statue|stronghold|temple|thorpe?|tomb|tower|town|village"
    r"|watchtower|well|(?:ship)?wreck|ziggurat)s?\b"
)
_HEADING = re.compile(r"(?:\w+[ _])?(?:terrain|biome|climate|elevation|landscape|vegetation)(?:[ _]\w+)?")
_BARE = re.compile(
    r"(?:\W|\b(?:unnamed|unexplored|unknown|empty|none|nothing|blank|n/a|tbd|todo"
    r"|badland|bog|coast|desert|farmland|fen|forest|grass(?:land)?|hill|jungle|lake|marsh|moor|mountain|ocean|plain"
    r"|sea|steppe|swamp|tundra|wasteland|water|wetland|wood(?:land)?)s?\b)++"
)


def has_feature(types: str) -> bool:
    return bool(_FEATURE.search(types.lower()))


def is_bare(heading: str, cell: str) -> bool:
    """Whether a cell is only terrain or a placeholder. Both are folded, and blank if they are long."""
    return bool(_BARE.fullmatch(cell) or (cell and _HEADING.fullmatch(heading) and not has_feature(cell)))


def guesses(entries: Iterable[KeyEntry]) -> list[str]:
    count = sum(entry.terrain_only for entry in entries)
    return [words.marked_as_terrain(count)] if count else []
