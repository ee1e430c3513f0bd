"""Pictures of maps: boxes and lines, or hexes, on parchment."""

from bot.pictures.country_scene import CountryScene
from bot.pictures.gm_scene import GmCountryScene, GmScene
from bot.pictures.scene import Drawable, Scene


def draw(scene: Drawable) -> bytes:
    """The scene as a PNG, always the same bytes. Run it in the worker: it is slow and not thread-safe."""
    # Imported late: the bot's own process only names this function, and stays small.
    from bot.pictures.country_page import country_page
    from bot.pictures.page import page
    from bot.pictures.png import png

    match scene:
        case GmScene():
            return png(page(scene))
        case Scene():
            return png(page(GmScene(scene)))
        case GmCountryScene():
            return png(country_page(scene))
        case CountryScene():
            return png(country_page(GmCountryScene(scene)))
    raise TypeError(type(scene))
