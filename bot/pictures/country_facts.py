"""A scene of the country, with its hexes as cells. What is on no grid is left out."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from bot.pictures import lettering
from bot.pictures.gm_scene import GmCountryScene
from bot.pictures.shaping import drawable
from bot.pictures.svg import centred, tag
from bot.pictures.symbols import INK
from rules.basics.hex_grid import Cell, cell_of, distance
from rules.basics.names import fold

_NEAR = 3  # The page is not stretched further than this to hold the party, or its hexes would be specks.


class CountryFacts:
    def __init__(self, whole: GmCountryScene) -> None:
        scene = whole.scene
        self.layout = scene.layout
        self.unsure, self.inset = scene.unsure, scene.inset
        self.here = cell_of(scene.here or "")
        self.truly = cell_of(whole.truly or "")
        self.asked = cell_of(whole.asked or "")
        self.impassable = set(_cells(whole.impassable))
        self.terrain = {cell: words for name, words in scene.terrain if (cell := cell_of(name))}
        self.places, self.unnamed = _by_cell(scene.places), _by_cell(whole.unnamed)
        known = {*self.terrain, *self.places, *self.unnamed} or {cell for cell in [self.here or self.truly] if cell}
        party = {
            cell for cell in (self.here, self.truly) if cell and any(self._apart(cell, to) <= _NEAR for to in known)
        }
        self.cells = sorted(known | party)

        by_name = looks(words for words in self.terrain.values() if words.strip())
        self.looks = {cell: by_name[fold(words)] for cell, words in sorted(self.terrain.items()) if words.strip()}
        steps = {(min(pair), max(pair)) for pair in pairwise(_cells(scene.trail)) if self._apart(*pair) == 1}
        self.trail = sorted(steps)
        self.heading = [cell for cell, _ in groupby(_cells([scene.here or "", *scene.heading]))]

    def _apart(self, a: Cell, b: Cell) -> int:
        return distance(a, b, self.layout)


def _cells(names: Iterable[str]) -> list[Cell]:
    return [cell for name in names if (cell := cell_of(name))]


def _by_cell(pairs: Iterable[tuple[str, str]]) -> dict[Cell, list[str]]:
    found: dict[Cell, list[str]] = {}
    for name, words in pairs:
        if cell := cell_of(name):
            found.setdefault(cell, []).append(words)
    return found


class Look(NamedTuple):
    colour: str
    symbol: str  # About 26 wide and 20 high, centred on the origin.


def _drawn(colour: str, path: str, fill: str = "none") -> Look:
    pen = tag("path", d=path, fill=fill, stroke=INK, stroke_width=2.4, stroke_linecap="round", stroke_linejoin="round")
    return Look(colour, pen)


_KINDS = {
    "forest tree jungle wood rainforest pine fir grove taiga": _drawn("#93b877", "M0-10 7 5H-7ZM0 5V10", INK),
    "hill downs foothill highland upland": _drawn("#d6b072", "M-13 6Q-5-13 4 6M2-1Q8-9 13 4"),
    "mountain peak crag volcano alpine": _drawn("#b3a69c", "M-13 8-4-9 2 1 6-4 13 8Z"),
    "swamp marsh bog fen wetland mire": _drawn("#9cb5a0", "M-12 4H12M-6 9H6M0 4V-9M-6 4V-4M6 4V-4"),
    "water sea lake ocean river": _drawn("#9cc5e0", "M-12-4q4-6 8 0t8 0t8 0M-12 5q4-6 8 0t8 0t8 0"),
    "desert sand dune": _drawn("#f3d677", "M0 10V-10M-7-5V-1Q-7 3 0 3M7-7V-4Q7 0 0 0"),
    "plain grass field meadow steppe prairie savanna savannah farm": _drawn("#d0dc94", "M0 6V-4M-4 6-9-1M4 6 9-1"),
    "snow ice icy glacier tundra arctic": _drawn("#f1f5f6", "M0-10V10M-9-5 9 5M9-5-9 5"),
}
_KEYWORDS = {word: look for words, look in _KINDS.items() for word in words.split()}
_KEYWORD = re.compile(f"(?<![a-z])({'|'.join(_KEYWORDS)})(?:s|es|ed|g?y|ous|lands?)?(?![a-z])")
_OTHER_COLOURS = ("#dcaea4", "#c6b3d6", "#e8b98a", "#a9d3cb", "#e3bfd0", "#c4c08a", "#b4bbdb", "#cfc8ba")


def looks(terrains: Iterable[str]) -> dict[str, Look]:
    """By folded name. Terrains that would have the same letter are numbered."""
    found = {}
    letters: Counter[str] = Counter()
    for name in sorted(set(map(fold, terrains))):
        if keywords := _KEYWORD.findall(name):
            found[name] = _KEYWORDS[keywords[-1]]  # The noun comes last: "wooded hills" are hills.
        else:
            letter = drawable(name)[:1].upper() or "?"
            letters[letter] += 1
            code = letter if letters[letter] == 1 else f"{letter}{letters[letter]}"
            words = lettering.line(code, 23 / len(code) ** 0.5)
            colour = _OTHER_COLOURS[zlib.crc32(name.encode()) % len(_OTHER_COLOURS)]
            found[name] = Look(colour, centred(words, fill=INK))
    return found
