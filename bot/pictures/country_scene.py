"""What a picture of the country shows."""

from dataclasses import dataclass

from bot.pictures.scene import Drawable
from rules.basics.hex_grid import Layout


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
