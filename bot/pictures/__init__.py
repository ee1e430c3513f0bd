"""Pictures of maps: boxes and lines on parchment."""

from bot.pictures.scene import GmScene, Scene


def draw(scene: Scene | GmScene) -> bytes:
    """The scene as a PNG, always the same bytes. Run it in the worker: it is slow and not thread-safe."""
    # Imported late: the bot's own process only names this function, and stays small.
    from bot.pictures.page import page
    from bot.pictures.png import png

    return png(page(scene if isinstance(scene, GmScene) else GmScene(scene)))
