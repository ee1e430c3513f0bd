"""Where the party is in the country, and what it knows of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from rules.basics.hex_grid import SIZE, Cell, cell_of
from rules.basics.names import counting_order, fold
from rules.state.hex_key import HEX_MILES, Terrain, terrain_in


@dataclass(frozen=True)
class Goal:
    """A hex, perhaps with its place's name. With no hex, `name` is a compass direction to keep to."""

    hex: str | None
    name: str = ""


@dataclass(frozen=True)
class Country:
    """While the party is lost, `hex` and `path` stay as they last were, and the rest is secret."""

    hex: str
    true_hex: str
    goals: tuple[Goal, ...] = ()
    path: tuple[str, ...] = ()
    miles: float = 0.0  # Toward the next hex.
    strayed: int = 0  # The steps of the path that it has walked while lost.
    trail: tuple[str, ...] = ()
    miles_aside: float = 0.0  # Made toward a hex that it has since turned from.

    @property
    def miles_out(self) -> float:
        """From the middle of its hex, where any place is. A party that has turned back has that hex for its path."""
        return HEX_MILES - self.miles if self.path[:1] == (self.hex,) else max(self.miles, self.miles_aside)

    def heading(self, goals: tuple[Goal, ...], path: tuple[str, ...]) -> "Country":
        """Miles count only toward the hex that they were made for, but the party stays as far out as it was."""
        if path[:1] == self.path[:1]:
            return replace(self, goals=goals, path=path)
        miles = HEX_MILES - self.miles_out if path == (self.hex,) else 0.0
        return replace(self, goals=goals, path=path, miles=miles, miles_aside=self.miles_out)


@dataclass(frozen=True)
class Extent:
    """The columns and rows of the GM's map. Its edge is no secret. By default it is the whole grid."""

    west: int = 0
    north: int = 0
    east: int = SIZE - 1
    south: int = SIZE - 1

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "Extent":
        columns, rows = zip(*cells, strict=True)
        return cls(min(columns), min(rows), max(columns), max(rows))

    def __contains__(self, cell: Cell) -> bool:
        return self.west <= cell[0] <= self.east and self.north <= cell[1] <= self.south

    @property
    def hexes(self) -> int:
        return (self.east - self.west + 1) * (self.south - self.north + 1)

    def reaching(self, *cells: Cell) -> "Extent":
        return Extent.around(((self.west, self.north), (self.east, self.south), *cells))


@dataclass(frozen=True)
class Land:
    """One column of what the party has seen: each hex with its terrain, and those that it has crossed."""

    terrain: tuple[tuple[str, str], ...] = ()
    crossed: tuple[str, ...] = ()

    @cached_property
    def seen(self) -> dict[str, str]:
        """The terrain, by hex. What is stored may be the whole of a key's entry."""
        return {name: terrain_in(text) for name, text in self.terrain}

    @cached_property
    def rows(self) -> tuple[tuple[int, str], ...]:
        """The terrain, by the number of its row."""
        return tuple((cell[1], terrain) for name, terrain in self.seen.items() if (cell := cell_of(name)))


@dataclass(frozen=True)
class Place:
    hex: str
    name: str
    safe: bool = False
    site: str = ""
    keyed: bool = False  # It was learnt from an entry of the key, whose marks it follows.


Charted = tuple[Cell, list[str | int], Place]  # With its cell, and what its name is sorted by.


@dataclass(frozen=True)
class Places:
    places: tuple[Place, ...] = ()

    @cached_property
    def charted(self) -> tuple[Charted, ...]:
        return tuple((cell_of(each.hex) or (0, 0), counting_order(each.name), each) for each in self.places)

    @cached_property
    def names(self) -> set[tuple[str, str]]:
        return {(each.hex, fold(each.name)) for each in self.places}


@dataclass(frozen=True)
class Terrains:
    terrains: tuple[Terrain, ...] = ()
