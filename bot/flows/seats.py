"""Starting a party, changing its GMs, and leaving for good."""

from dataclasses import replace
from operator import attrgetter

from bot.flows.buttons import Lifetime, button
from bot.flows.sample import load_sample
from bot.session import seats
from bot.session.seats import Access
from bot.session.session import Session, writes
from bot.session.transaction import Transaction
from bot.ui.denial import Denial, Denied
from bot.ui.players import questions
from bot.ui.players import seats as words
from bot.ui.players.adventure import ask_for_the_sample
from bot.ui.players.card import card
from bot.ui.players.report import ping
from bot.ui.reply import Message, Reply, private
from rules.adventure import beginning
from rules.basics.characters import System, User
from rules.gm.refereeing import configure
from rules.views import Proposing, Waiting


async def start(session: Session, system: System | None, *, sample: bool) -> Reply:
    """In a thread, this starts the thread's own party."""
    return await session.write(_start, system, session.leave_parent(), sample=sample)


def _start(tx: Transaction, system: System | None, parent: int | None, *, sample: bool, sure: bool = False) -> Reply:
    was_sharing = parent and not tx.stored.log_length() and tx.stored.has_party_in(parent)
    if sample and tx.is_refereed and not sure:
        return ask_for_the_sample(tx.board)
    game = beginning.cleared(tx.game) if sample and tx.is_refereed else tx.game
    seated = seats.start(tx, with_options=sample or system is not None, sure=sure)
    if system:
        game = configure(game, tx.caller, tx.rng, replace(game.party.settings, system=system))
    if sample:
        game = load_sample(game, tx.caller, tx.rng)
    entry = tx.stored.commit(game)
    told = entry.told if entry else None
    started = words.started(tx.board, parent if was_sharing else None, seated, told, sample=sample)
    return Reply((started, words.paces(tx.board)) if seated else (started,))


@button("sample", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
@writes
def swap_the_adventure_for_the_sample(tx: Transaction) -> Reply:
    return replace(_start(tx, None, None, sample=True, sure=True), source="spent")


async def seat(session: Session, user: User, *, is_bot: bool, seated: bool) -> Reply:
    if is_bot:
        raise Denied(Denial.BOT_CANNOT_SIT)
    return await session.write(_seat, user, seated=seated)


def _seat(tx: Transaction, user: User, *, seated: bool) -> Reply:
    if seated and user.id == tx.origin.user.id and tx.me.is_gm:
        return private(words.ALREADY_YOURS)
    news = seats.change(tx, user, seated=seated).text
    board = tx.board
    called = ping(board, tx.origin.user.id) if isinstance(board.view.prompt, Waiting | Proposing) else ()
    announced = (replace(each, also_in=tx.home) for each in (card(board, news), *called))
    return Reply((Message(words.CHANGED if tx.caller.party_has_gm else words.NOW_EMPTY), *announced))


async def forget(session: Session) -> Reply:
    if channels := await session.sole_seats():
        return questions.forget_the_only_gm(await session.peek(attrgetter("board")), channels)
    await session.forget_user()
    return private(words.FORGOTTEN)


@button("forget", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
async def forget_anyway(session: Session) -> Reply:
    await session.forget_user()
    return Reply((Message(words.FORGOTTEN),), source="spent")
