"""What is made for a reply once its transaction has ended: pictures, and the screens of GMs who are watching."""

import logging
from collections.abc import Callable
from dataclasses import replace

from bot.flows import moves
from bot.session.seats import Access
from bot.session.session import Resources, Session
from bot.storage.failures import Unavailable
from bot.storage.stored_party import Origin
from bot.ui import delivery
from bot.ui.denial import Denied
from bot.ui.gm.screen import following
from bot.ui.reply import File, Message, Picture
from bot.ui.text import lines

log = logging.getLogger(__name__)


async def with_picture(session: Session, message: Message) -> Message:
    """The table's card does not wait for its own."""
    if message.picture is None or (message.panel and message.public):
        return message
    if files := await drawn(session, message.picture, lambda: True):
        return replace(message, files=(*message.files, *files))
    return replace(message, text=lines(message.text, delivery.NO_PICTURE))


async def drawn(session: Session, picture: Picture, wanted: Callable[[], bool]) -> tuple[File, ...]:
    """No file, if it cannot be drawn, or is no longer `wanted` when its turn comes."""
    try:
        png = await session.resources.jobs.picture(session.origin, session.tell, picture.scene, wanted)
    except Exception as error:  # noqa: BLE001  The words still say everything.
        log.warning("A picture could not be drawn: %s", type(error).__name__)
        return ()
    return (File("map.png", png, picture.alt),) if 0 < len(png) <= session.file_limit else ()


async def screen(resources: Resources, gm: Origin) -> Message | None:
    try:
        return following(await Session(resources, gm, Access.GM, file_limit=0).peek(moves.screen))
    except (Denied, Unavailable):
        return None
