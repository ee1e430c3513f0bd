"""What a GM's picture shows."""

from dataclasses import dataclass

from bot.pictures.country_scene import CountryScene
from bot.pictures.scene import Drawable, Scene


@dataclass(frozen=True)
class GmScene(Drawable):
    """A scene with its secrets. The scene's graph may have the secret links already, or lack them."""

    scene: Scene
    secret_links: tuple[tuple[str, str], ...] = ()
    truly: str | None = None  # Where the party really is.
    areas: tuple[tuple[str, tuple[str, ...]], ...] = ()  # Each area's name, and the boxes that are its rooms.
    visited: frozenset[str] = frozenset()
    locked: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class GmCountryScene(Drawable):
    scene: CountryScene
    truly: str | None = None
    asked: str | None = None  # The hex that the GM is looking at.
    impassable: tuple[str, ...] = ()
    unnamed: tuple[tuple[str, str], ...] = ()  # A hex, and the opening of an entry there that has no name.
