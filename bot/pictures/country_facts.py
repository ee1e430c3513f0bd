"""A scene of the country, with its hexes as cells. What is on no grid is left out."""

from collections.abc import Iterable
from itertools import groupby, pairwise

from bot.pictures.country_scene import CountryScene
from bot.pictures.terrain import looks
from rules.hexgrid import Cell, cell_of, distance
from rules.names import fold

_NEAR = 3  # The page is not stretched further than this to hold the party, or its hexes would be specks.


class CountryFacts:
    def __init__(self, scene: CountryScene, truly: str | None) -> None:
        self.layout = scene.layout
        self.unsure = scene.unsure
        self.here = cell_of(scene.here or "")
        self.truly = cell_of(truly or "")
        self.terrain = {cell: words for name, words in scene.terrain if (cell := cell_of(name))}
        self.places: dict[Cell, list[str]] = {}
        for name, words in scene.places:
            if cell := cell_of(name):
                self.places.setdefault(cell, []).append(words)
        known = {*self.terrain, *self.places} or {cell for cell in [self.here or self.truly] if cell}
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
