"""Custody of the whole party: undo, export, import and deletion."""

import asyncio
from dataclasses import replace
from functools import partial

from bot.flows.moves import pending
from bot.formats import archive
from bot.formats.archive import Archive
from bot.session.call import Call, Upload
from bot.session.visit import User, Visit
from bot.storage import members, parties
from bot.storage.journal import EntryRow, Journal
from bot.storage.parties import PartyRow
from bot.storage.parts import StoredParts
from bot.ui import ids
from bot.ui.denial import Denial, Denied
from bot.ui.gm.log import gm_log_entry
from bot.ui.ids import Action
from bot.ui.players.report import present, report, summary
from bot.ui.reply import Answer, Button, File, Message, Reply, private
from bot.ui.text import counted, lines, shortened
from bot.worker import Worker
from rules.events.secret import Undone
from rules.party import Party
from rules.view import Waiting, map_labels

_ROWS_A_TRANSACTION = 500
_IMPORT_SECONDS = 600
_CHANGED = "The game has changed since I asked, so I am asking again."


def undo(visit: Visit) -> Reply:
    if result := visit.undo():
        undone, undoing = result
        text = shortened(lines("Undone:", gm_log_entry(undone, visit.members)), 1200)
        waiting = isinstance(visit.board.view.prompt, Waiting)
        note = pending(visit, text + "\n") if waiting else Message(text)
        told = (report(visit.board, undoing.told, taken_back=undone.told),) if undoing.told.events else ()
        return Reply((note, *told))
    earlier = parties.last_set_aside(visit.connection, visit.row.channel_id)
    if earlier is None:
        raise Denied(Denial.NOTHING_TO_UNDO)
    _switch_to(visit, earlier, keep_present=False)
    visit.note(Undone(None))
    return _announce(visit, "Undone: the import.", "**The GM takes back the import.** The earlier game goes on.")


async def export(call: Call) -> Reply:
    def load(visit: Visit) -> Archive:
        parts = {path: text for path in sorted(visit.parts) if (text := visit.parts.text(path))}
        log = list(visit.journal.newest_first(visit.row.entries, public=False))
        people = [member for _, member in sorted(visit.members.items())]
        return Archive(visit.row.state, parts, people, visit.row.members_ever, log)

    packed = await asyncio.to_thread(archive.pack, await call.read(load), call.file_limit)
    if packed is None:
        raise Denied(Denial.EXPORT_TOO_LARGE)
    name, data, left_out = packed
    text = "The whole party, secrets included. `/gm import` loads it in any channel."
    if left_out:
        text += f" The oldest {counted(left_out, 'log entry is', 'log entries are')} left out, to fit Discord's limit."
    return Reply((Message(text, files=(File(name, data),)),))


async def receive_import(call: Call, upload: Upload) -> Reply:
    """The file becomes a party that is not yet live. A long log goes in by instalments, to let others play."""
    await call.check_seat()
    async with call.one_import_at_a_time:
        # A worker of its own holds up nobody's pictures, and gives its memory back afterwards.
        worker = Worker(_IMPORT_SECONDS)
        try:
            loaded = await worker.run(archive.unpack, await upload.read(archive.UNPACKED_BYTES))
        finally:
            await worker.close()

    def stage(visit: Visit) -> str:
        connection, channel = visit.connection, visit.row.channel_id
        parties.remove(connection, channel, "staged")
        row = parties.create(connection, visit.row.guild_id, channel, "staged")
        row.state, row.members_ever = loaded.state, loaded.members_ever
        row.entries = loaded.log[0].number if loaded.log else 0
        row.entries_told = next((each.told_number for each in loaded.log if each.told_number), 0)
        parties.save(connection, row)
        StoredParts(connection, row.id).write(loaded.parts)
        for member in loaded.members:
            members.add(connection, row.id, member)
        return row.nonce

    def extend(rows: list[EntryRow], visit: Visit) -> None:
        Journal(visit.connection, _staged(visit, nonce).id).extend(rows)

    nonce = await call.write(stage)
    for start in range(0, len(loaded.log), _ROWS_A_TRANSACTION):
        await call.write(partial(extend, loaded.log[start : start + _ROWS_A_TRANSACTION]))
    return await call.write(lambda visit: confirm_import(visit, nonce, visit.row.entries if _is_blank(visit) else None))


def confirm_import(visit: Visit, nonce: str, entries_when_asked: int | None) -> Reply:
    staged = _staged(visit, nonce)
    if entries_when_asked != visit.row.entries:
        question = (
            f"Replace {_whose(visit)} with that file ({counted(staged.entries, 'log entry', 'log entries')})? "
            "The GMs stay as they are, and `/gm undo` brings this party back."
        )
        yes = Button("Replace the party", ids.make(visit.board, Action.IMPORT, nonce, visit.row.entries), "danger")
        return _ask(visit, question, yes, nonce, again=entries_when_asked is not None)
    _switch_to(visit, staged, keep_present=True)
    return _announce(visit, "Imported.", "**The GM has loaded a saved game.**")


def delete(visit: Visit, entries_when_asked: int | None = None) -> Reply:
    if entries_when_asked != visit.row.entries:
        question = (
            f"Delete {_whose(visit)} for good, with its characters, prep and log? This cannot be undone. "
            "`/gm export` keeps a copy."
        )
        yes = Button("Delete the party", ids.make(visit.board, Action.DELETE, visit.row.entries), "danger")
        return _ask(visit, question, yes, again=entries_when_asked is not None)
    parties.remove(visit.connection, visit.row.channel_id)
    told = Message("The GM has deleted the party.", public=True, also_in=visit.home)
    return Reply((Message("Deleted."), told), source="spent")


def cancel(visit: Visit, token: str) -> Reply:
    """`token` names a staged import or a draft, if the question was about one."""
    if not visit.drafts.discard(token):
        if not visit.caller.is_gm:
            raise Denied(Denial.DRAFT_GONE)
        staged = parties.find(visit.connection, visit.row.channel_id, standing="staged", lock=True)
        if staged and staged.nonce == token:
            parties.remove(visit.connection, visit.row.channel_id, "staged")
        elif token:
            raise Denied(Denial.DRAFT_GONE)
    return replace(private("Cancelled."), source="spent")


async def forget(call: Call) -> Reply:
    await call.service.database.write(lambda connection: members.forget(connection, call.origin.user.id))
    await call.service.database.scrub()
    return private(
        "You are forgotten: no party holds your Discord id or name now. Your characters stay, with no player, and "
        "you hold no GM seat. Playing again stores you afresh."
    )


def _whose(visit: Visit) -> str:
    return f"**the party of <#{visit.home}>**, which this thread shares," if visit.home else "this channel's party"


def _ask(visit: Visit, question: str, yes: Button, about: str = "", *, again: bool) -> Reply:
    no = Button("Cancel", ids.make(visit.board, Action.CANCEL, about))
    return replace(private(lines(_CHANGED * again, question), yes, no), source="spent")


def _staged(visit: Visit, nonce: str) -> PartyRow:
    row = parties.find(visit.connection, visit.row.channel_id, standing="staged", lock=True)
    if row is None or row.nonce != nonce:
        raise Answer(private("That import was cancelled, or a newer one took its place. Use `/gm import` again."))
    return row


def _is_blank(visit: Visit) -> bool:
    """Nothing has happened here but the seating of its GM."""
    return visit.row.entries == 1 and visit.game.party == Party() and not visit.parts


def _switch_to(visit: Visit, other: PartyRow, *, keep_present: bool) -> None:
    """Make `other` the channel's party. The seats stay as they are, and every old button lapses."""
    present_row, gms = visit.row, visit.board.gms
    if keep_present:
        parties.set_aside(visit.connection, present_row)
    else:
        parties.remove(visit.connection, present_row.channel_id, "live")
    parties.restand(visit.connection, other, "live")
    other.nonce, other.had_gm = parties.new_nonce(), True
    other.recent_interactions = present_row.recent_interactions
    visit.turn_to(other)
    for gm in visit.board.gms:
        visit.enrol(User(gm.user_id, gm.name), is_gm=False)
    for gm in gms:
        visit.enrol(User(gm.user_id, gm.name), is_gm=True)


def _announce(visit: Visit, note: str, opening: str) -> Reply:
    board = visit.board
    told = present(board, lines(opening, summary(board, map_labels(visit.game))), public=True)
    return Reply((Message(note), replace(told, also_in=visit.home)), source="spent")
