"""`/help`, and the ways to begin that it offers."""

from bot.flows import adventure, reach, seats
from bot.flows.buttons import Lifetime, button
from bot.session.seats import Access
from bot.session.session import Session
from bot.ui.help import TOPICS, help_page
from bot.ui.players.beginnings import Beginning
from bot.ui.reply import Reply


async def show(_: Session, topic: str) -> Reply:
    return Reply((help_page(topic),))


@button("help", who=Access.ANYONE, lasts=Lifetime.ALWAYS)
async def show_the_chosen(session: Session, *, value: str) -> Reply:
    return await show(session, value if value in TOPICS else TOPICS[0])


@button("begin", who=Access.ANYONE, lasts=Lifetime.ALWAYS)
async def begin(session: Session, how: Beginning) -> Reply:
    """Each does what its command does."""
    match how:
        case "adventure":
            return await adventure.begin(session, None)
        case "draw":
            return await reach.draw(session, None, None)
        case "sample":
            return await seats.start(session, None, sample=True)
        case "gm":
            started = await seats.start(session, None, sample=False)
            return Reply((*started.messages, help_page("gm")))
