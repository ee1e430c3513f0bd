"""Play with no GM, with the bot as referee."""

from dataclasses import replace

from bot.flows import logs, lore
from bot.flows.buttons import Lifetime, button
from bot.flows.moves import play
from bot.formats.sites.text.writer import write
from bot.session import seats
from bot.session.seats import Access
from bot.session.session import Session, reads, writes
from bot.session.transaction import Transaction
from bot.ui import delivery
from bot.ui.gm import inventions
from bot.ui.players import adventure as words
from bot.ui.players.card import card
from bot.ui.players.report import report
from bot.ui.reply import Answer, Message, Reply, private
from bot.ui.text import sentences
from rules.adventure import beginning, deeds, referee
from rules.invent.inventions import SEEDS, Invention

_A_GAME = 10  # Entries of the log. With fewer, there is nothing to lose.


async def begin(session: Session, seed: int | None, *, sure: bool = False) -> Reply:
    """In a thread, this starts the thread's own party."""
    session.leave_parent()
    await session.peek(_admit, seed, sure=sure)
    chosen = session.resources.rng.randrange(SEEDS) if seed is None else seed
    async with session.turn(delivery.INVENTING) as job:
        invented = await job.run(lore.for_an_adventure, chosen)
    return await session.write(_begin, invented, seed, sure=sure)


@button("adventure", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
async def begin_anyway(session: Session, seed: str) -> Reply:
    return replace(await begin(session, int(seed) if seed else None, sure=True), source="spent")


def _admit(tx: Transaction, seed: int | None, *, sure: bool) -> None:
    seats.require_room_for_an_adventure(tx)
    board = tx.board
    if board.adventure and not board.adventure.ended:
        raise Answer(private(words.UNDER_WAY, *words.ending(board, asked_for=True)))
    if not (sure or tx.is_refereed) and tx.stored.log_length() > _A_GAME:
        raise Answer(words.ask_to_begin(board, seed))


def _begin(tx: Transaction, invented: Invention, seed: int | None, *, sure: bool) -> Reply:
    """A reply can be traced to its command's options, so one with a seed is private, and the card stands alone."""
    _admit(tx, seed, sure=sure)
    entry = tx.stored.commit(beginning.begin(tx.game, tx.caller, invented, seeded=seed is not None))
    tx.require_room()
    told = report(tx.board, entry.told) if entry else ()
    return Reply(told if seed is None else (words.SEED_KEPT, *told))


@button("deed", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def do(tx: Transaction, choice: int) -> Reply:
    return play(tx, deeds.do(tx.game, tx.caller, tx.rng, choice))


@button("force", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def force(tx: Transaction) -> Reply:
    return play(tx, referee.force(tx.game, tx.caller, tx.rng))


@button("leave", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def leave_it(tx: Transaction) -> Reply:
    return play(tx, referee.leave_it(tx.game, tx.caller))


@button("usurp", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
@writes
def take_the_seat(tx: Transaction) -> Reply:
    yours = words.seat_is_yours(tx.board)
    seated = seats.start(tx, with_options=False, sure=True)
    news = sentences(seated.text if seated else None, words.SEAT_TAKEN)
    return Reply((yours, replace(card(tx.board, news), also_in=tx.home)), source="spent")


@button("finish", who=Access.ANYONE, lasts=Lifetime.PARTY)
@reads
def ask_to_end(tx: Transaction) -> Reply:
    beginning.end(tx.game, tx.caller)
    return words.ask_to_end(tx.board)


@button("finished", who=Access.ANYONE, lasts=Lifetime.PROMPT)
async def end(session: Session) -> Reply:
    """The card comes last, so that its buttons stay in sight. If the truth is not delivered, one of them has it."""

    def end_it(tx: Transaction) -> list[Message]:
        return [replace(each, also_in=tx.home) for each in play(tx, beginning.end(tx.game, tx.caller)).messages]

    ended = await session.write(end_it)
    session.guard = None  # That move has passed the prompt.
    return Reply((*(replace(each, public=True) for each in await _truth(session)), *ended))


@button("truth", who=Access.ANYONE, lasts=Lifetime.PARTY)
async def show_the_truth(session: Session) -> Reply:
    return Reply(await _truth(session))


async def _truth(session: Session) -> tuple[Message, ...]:
    def guard(tx: Transaction) -> None:
        beginning.require_ended(tx.game, tx.caller)

    session.guard = guard
    shown = await session.peek(lambda tx: inventions.the_truth(tx.game, write))
    log, _, _ = await logs.as_a_file(session, public=False)
    return replace(shown[0], files=(log,)), *shown[1:]
