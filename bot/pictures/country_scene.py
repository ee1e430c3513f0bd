"""What a picture of the country shows."""

from dataclasses import dataclass
from itertools import product

from bot.pictures.scene import Drawable
from rules.basics.hex_grid import Cell, Layout, cell_of, centre, on_the_grid

_INSET_REACH = 2.6, 1.8  # East and south of the party's hex, in hexes.


@dataclass(frozen=True)
class CountryScene(Drawable):
    """The players' picture. It has no field for a secret. Hexes are named as `hexgrid` names them."""

    title: str
    layout: Layout
    terrain: tuple[tuple[str, str], ...]  # Each hex to draw, with its terrain, which may be empty.
    places: tuple[tuple[str, str], ...] = ()  # A hex and a name. The hex's terrain may be unknown.
    trail: tuple[str, ...] = ()  # Oldest first. Two in a row need not be neighbours.
    heading: tuple[str, ...] = ()  # The hexes ahead, which may be unknown or run off the page.
    here: str | None = None
    unsure: bool = False  # The party may have left `here`.
    inset: bool = False  # For the card: only the hexes.


def inset_cells(here: str, layout: Layout) -> list[Cell]:
    column, row = middle = cell_of(here) or (0, 0)
    near = filter(on_the_grid, product(range(column - 3, column + 4), range(row - 2, row + 3)))
    (x, y), (wide, high) = centre(middle, layout), _INSET_REACH
    return [cell for cell in near if abs((at := centre(cell, layout))[0] - x) <= wide and abs(at[1] - y) <= high]
