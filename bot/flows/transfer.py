"""The party as a whole: undo, export, import and deletion."""

from dataclasses import replace

from bot.flows.buttons import Lifetime, button
from bot.flows.editing import PREP_BYTES
from bot.flows.moves import pending
from bot.formats import archive
from bot.session import seats
from bot.session.attachment import Attachment
from bot.session.bulk import discards, spooling, stage
from bot.session.seats import Access
from bot.session.session import Session, reads, writes
from bot.session.visit import Visit
from bot.ui import delivery
from bot.ui.denial import Denial, Denied
from bot.ui.gm import transfer as words
from bot.ui.players.report import report
from bot.ui.reply import Message, Reply
from rules.events.secret import Undone
from rules.party import Party
from rules.view import Waiting
from rules.viewing import map_labels


@writes
def undo(visit: Visit) -> Reply:
    result = visit.stored.undo()
    if result is None:
        return _ask_to_undo_import(visit)
    undone, undoing = result
    board = visit.board
    text = words.undone(undone, board.members)
    note = pending(visit, text) if isinstance(board.view.prompt, Waiting) else Message(text)
    if undoing.told.events:
        return Reply((note, replace(report(board, undoing.told, taken_back=undone.told), also_in=visit.home)))
    return Reply((note,))


def _ask_to_undo_import(visit: Visit) -> Reply:
    if not visit.stored.imports.can_take_back():
        raise Denied(Denial.NOTHING_TO_UNDO)
    return words.ask_to_undo_import(visit.board, visit.stored.log_length())


@button("unimport", who=Access.GM, lasts=Lifetime.MESSAGE)
@discards
def undo_import(visit: Visit, log_length_when_asked: int) -> Reply:
    if log_length_when_asked != visit.stored.log_length():
        return words.NO_LONGER_NEXT
    with seats.kept(visit):
        if not visit.stored.undo_import():
            raise Denied(Denial.NOTHING_TO_UNDO)
    visit.stored.record((), (Undone(None),))
    return words.import_undone(visit.board, map_labels(visit.game), visit.home)


async def export(session: Session) -> Reply:
    await session.read(lambda _: None)  # The wrong caller is refused without waiting for a turn.
    async with session.turn(words.GATHERING, long=True) as job:
        with spooling() as spool:
            head = await session.read_at_length(
                lambda visit: visit.stored.exports.spool_party(spool, archive.UNPACKED_BYTES, job.progress)
            )
            job.begin(words.PACKING)
            packed = await job.run(archive.pack, spool, head, session.file_limit)
            if packed is None:
                raise Denied(Denial.EXPORT_TOO_LARGE)
            name, left_out = packed
            return words.exported(name, await spool.take_file(), left_out)


async def receive_import(session: Session, file: Attachment) -> Reply:
    """The file becomes a party that is not yet live."""
    await session.check_seat()
    async with session.turn(delivery.READING, long=True) as job:
        with spooling() as spool:
            await spool.put_file(await file.read(archive.UNPACKED_BYTES))
            head, rows = await job.run(archive.unpack, spool, PREP_BYTES)
            job.begin(words.STORING)
            token = await stage(session, spool, head, lambda done: job.progress(done, rows))
    return await _offer_import(session, token)


@discards
def _offer_import(visit: Visit, token: str) -> Reply:
    only_its_gm_is_seated = visit.stored.log_length() == 1 and visit.game.party == Party() and not visit.game.paths()
    return _take_up(visit, token) if only_its_gm_is_seated else _ask_to_replace(visit, token, again=False)


@button("import", who=Access.GM, lasts=Lifetime.MESSAGE)
@discards
def confirm_import(visit: Visit, token: str, log_length_when_asked: int) -> Reply:
    if log_length_when_asked != visit.stored.log_length():
        return _ask_to_replace(visit, token, again=True)
    return _take_up(visit, token)


def _ask_to_replace(visit: Visit, token: str, *, again: bool) -> Reply:
    here, in_file = visit.stored.log_length(), visit.stored.imports.log_length(token)
    return words.ask_to_replace(visit.board, visit.home, token, here, in_file, again=again)


def _take_up(visit: Visit, token: str) -> Reply:
    with seats.kept(visit):
        visit.stored.take_up_import(token)
    return words.imported(visit.board, map_labels(visit.game), visit.home)


@reads
def ask_to_delete(visit: Visit) -> Reply:
    return words.ask_to_delete(visit.board, visit.home, visit.stored.log_length(), again=False)


@button("delete", who=Access.GM, lasts=Lifetime.MESSAGE)
async def delete(session: Session, log_length_when_asked: int) -> Reply:
    reply = await _delete(session, log_length_when_asked)
    await session.scrub()
    return reply


@discards
def _delete(visit: Visit, log_length_when_asked: int) -> Reply:
    if log_length_when_asked != visit.stored.log_length():
        return words.ask_to_delete(visit.board, visit.home, visit.stored.log_length(), again=True)
    visit.stored.delete()
    return words.deleted(visit.home)


@button("cancel", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
@discards
def cancel(visit: Visit, token: str) -> Reply:
    """`token` names the caller's own draft or a staged import, if the question was about one."""
    if not visit.stored.drafts.discard(token) and (
        not seats.allows(visit, Access.GM) or (token and not visit.stored.imports.cancel(token))
    ):
        raise Denied(Denial.DRAFT_GONE)
    return words.CANCELLED
