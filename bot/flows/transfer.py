"""The party as a whole: undo, export, import and deletion."""

from bot.flows.buttons import Lifetime, button
from bot.flows.editing import PREP_BYTES
from bot.flows.moves import screen
from bot.formats.export import UNPACKED_BYTES, pack, unpack
from bot.session import seats
from bot.session.attachment import Attachment
from bot.session.bulk import clear_away, discards, spooling, stage
from bot.session.seats import Access
from bot.session.session import Session, reads
from bot.session.transaction import Transaction
from bot.ui import delivery
from bot.ui.denial import Denial, Denied
from bot.ui.gm import transfer as words
from bot.ui.players.report import report
from bot.ui.reply import Message, Reply
from rules.events.secret import Undone
from rules.showing.party import map_labels
from rules.state.party import Party
from rules.views import Waiting


async def undo(session: Session) -> Reply:
    reply, left_a_shelf = await session.write(lambda tx: (_undo(tx), tx.stored.left_a_shelf))
    if left_a_shelf:
        await clear_away(session)
    return reply


def _undo(tx: Transaction) -> Reply:
    result = tx.stored.undo()
    if result is None:
        return _ask_to_undo_import(tx)
    undone, undoing = result
    board = tx.board
    text = words.undone(undone, board.members)
    note = screen(tx, text) if isinstance(board.view.prompt, Waiting) else Message(text)
    if undoing.told.events:
        return Reply((note, *report(board, undoing.told, taken_back=undone.told, also_in=tx.home)))
    return Reply((note,))


def _ask_to_undo_import(tx: Transaction) -> Reply:
    if not tx.stored.imports.can_take_back():
        raise Denied(Denial.NOTHING_TO_UNDO)
    return words.ask_to_undo_import(tx.board, tx.stored.log_length())


@button("unimport", who=Access.GM, lasts=Lifetime.MESSAGE)
@discards
def undo_import(tx: Transaction, log_length_when_asked: int) -> Reply:
    if log_length_when_asked != tx.stored.log_length():
        return words.NO_LONGER_NEXT
    with seats.kept(tx):
        if not tx.stored.undo_import():
            raise Denied(Denial.NOTHING_TO_UNDO)
    tx.stored.record((), (Undone(None),))
    return words.import_undone(tx.board, map_labels(tx.game), tx.home)


async def export(session: Session) -> Reply:
    await session.read(lambda _: None)  # The wrong caller is refused without waiting for a turn.
    async with session.turn(words.GATHERING, long=True) as job:
        with spooling() as spool:
            head = await session.read_at_length(
                lambda tx: tx.stored.exports.spool_party(spool, UNPACKED_BYTES, job.progress)
            )
            job.begin(words.PACKING)
            packed = await job.run(pack, spool, head, session.file_limit)
            if packed is None:
                raise Denied(Denial.EXPORT_TOO_LARGE)
            name, left_out = packed
            return words.exported(name, await spool.take_file(), left_out)


async def receive_import(session: Session, file: Attachment) -> Reply:
    """The file becomes a party that is not yet live."""
    await session.check_seat()
    async with session.turn(delivery.READING, long=True) as job:
        with spooling() as spool:
            await spool.put_file(await file.read(UNPACKED_BYTES))
            head, rows = await job.run(unpack, spool, PREP_BYTES)
            job.begin(words.STORING)
            token = await stage(session, spool, head, lambda done: job.progress(done, rows))
    return await _offer_import(session, token)


@discards
def _offer_import(tx: Transaction, token: str) -> Reply:
    only_its_gm_is_seated = tx.stored.log_length() == 1 and tx.game.party == Party() and not tx.game.paths()
    return _take_up(tx, token) if only_its_gm_is_seated else _ask_to_replace(tx, token, again=False)


@button("import", who=Access.GM, lasts=Lifetime.MESSAGE)
@discards
def confirm_import(tx: Transaction, token: str, log_length_when_asked: int) -> Reply:
    if log_length_when_asked != tx.stored.log_length():
        return _ask_to_replace(tx, token, again=True)
    return _take_up(tx, token)


def _ask_to_replace(tx: Transaction, token: str, *, again: bool) -> Reply:
    here, in_file = tx.stored.log_length(), tx.stored.imports.log_length(token)
    return words.ask_to_replace(tx.board, tx.home, token, here, in_file, again=again)


def _take_up(tx: Transaction, token: str) -> Reply:
    with seats.kept(tx):
        tx.stored.take_up_import(token)
    return words.imported(tx.board, map_labels(tx.game), tx.home)


@reads
def ask_to_delete(tx: Transaction) -> Reply:
    return words.ask_to_delete(tx.board, tx.home, tx.stored.log_length(), again=False)


@button("delete", who=Access.GM, lasts=Lifetime.MESSAGE)
async def delete(session: Session, log_length_when_asked: int) -> Reply:
    reply = await _delete(session, log_length_when_asked)
    await session.scrub()
    return reply


@discards
def _delete(tx: Transaction, log_length_when_asked: int) -> Reply:
    if log_length_when_asked != tx.stored.log_length():
        return words.ask_to_delete(tx.board, tx.home, tx.stored.log_length(), again=True)
    tx.stored.delete()
    return words.deleted(tx.home)


@button("cancel", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
@discards
def cancel(tx: Transaction, token: str) -> Reply:
    """`token` names the caller's own draft or a staged import, if the question was about one."""
    if not tx.stored.drafts.discard(token) and (
        not seats.allows(tx, Access.GM) or (token and not tx.stored.imports.cancel(token))
    ):
        raise Denied(Denial.DRAFT_GONE)
    return words.CANCELLED
