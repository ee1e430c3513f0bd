"""Where the party is in the country, and what it knows of it."""

from dataclasses import dataclass
from functools import cached_property

from rules.basics.hex_grid import Cell, cell_of
from rules.basics.names import counting_order
from rules.state.hex_key import Terrain, terrain_in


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


@dataclass(frozen=True)
class Places:
    places: tuple[Place, ...] = ()

    @cached_property
    def charted(self) -> tuple[tuple[Cell, list[str | int], Place], ...]:
        """Each with its cell, and what its name is sorted by."""
        return tuple((cell_of(each.hex) or (0, 0), counting_order(each.name), each) for each in self.places)


@dataclass(frozen=True)
class Terrains:
    terrains: tuple[Terrain, ...] = ()
