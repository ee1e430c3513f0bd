"""From a text box or an upload to saved prep. What was sent is kept as a draft until it is saved."""

import asyncio
import hashlib
from dataclasses import replace
from typing import Any

from bot import formats
from bot.flows.buttons import Lifetime, button
from bot.flows.editors import Editor, KeyEditor, editor_for
from bot.flows.site_editor import SiteEditor
from bot.flows.table_editor import TableEditor
from bot.formats.reading import UPLOAD_BYTES, Reading, Unreadable
from bot.formats.sites.text.remarks import FORMAT as SITE_TEXT
from bot.session.attachment import Attachment
from bot.session.seats import Access
from bot.session.session import Session, reads
from bot.session.transaction import Transaction
from bot.ui import delivery, refusals
from bot.ui import editing as words
from bot.ui.denial import Denial, Denied
from bot.ui.editing import WayIn
from bot.ui.reply import Message, Reply
from bot.ui.text import escaped, lines
from rules.basics.refusal import Refusal
from rules.game import Game

PREP_BYTES = 24 * 1024 * 1024
_ROOM_TO_EDIT = 400


def open_editor(tx: Transaction, editor: Editor, text: str | None = None, base: str | None = None) -> Reply:
    """A text box with `text`, or with the thing as it stands. `base` is the version that the text came from."""
    current = editor.current(tx.game)
    pages = words.pages(current, _ROOM_TO_EDIT) if text is None else words.pages(text)
    if not words.fit(pages):
        return Reply((words.too_long(tx.board, editor.form, text or current),))
    return Reply(text_box=words.text_box(tx.board, editor.form, pages, base or _version(editor, tx.game)))


# Players use these for their own maps, so the seat is checked for each target, by `editor_for`.


@button("edit", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
@reads
def open_late(tx: Transaction, target: str) -> Reply:
    return open_editor(tx, editor_for(tx, target))


@button("blank", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
@reads
def open_blank(tx: Transaction, target: str) -> Reply:
    return open_editor(tx, editor_for(tx, target), "")


@button("retry", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
@reads
def reopen(tx: Transaction, base: str, token: str) -> Reply:
    editor, body = drafted(tx, token)
    return open_editor(tx, editor, body.decode(errors="replace"), base)


@button("box", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
async def submit(session: Session, base: str, target: str, *, value: str) -> Reply:
    """Typed text is saved at once, unless there is something to ask. Text that is refused is kept."""
    editor, body = await session.peek(editor_for, target), value.encode()
    try:
        reading = await read(session, editor, body, None)
        asks = len(reading.choices) > 1 or (isinstance(editor, SiteEditor) and reading.format != SITE_TEXT)
        return await session.write(_preview if asks else _save, target, body, reading, base)
    except Refusal as refusal:
        cause = refusals.explain(refusal)
    except Unreadable as error:
        cause = escaped(str(error))
    except Denied as denied:
        if denied.denial not in {Denial.PREP_TOO_LARGE, Denial.OVER_QUOTA}:
            raise
        cause = refusals.explain_denial(denied)

    def keep(tx: Transaction) -> Reply:
        return words.refused(cause, tx.board.action("retry", base, tx.keep_draft(target, body)))

    return await session.write(keep)


async def edit_or_upload(session: Session, editor: Editor, file: Attachment | None) -> Reply:
    if file is None:
        return await session.read(open_editor, editor)
    await session.check_seat()
    return await preview_file(session, editor, await file.read(UPLOAD_BYTES))


async def preview_file(session: Session, editor: Editor, body: bytes) -> Reply:
    reading = await read(session, editor, body, None)
    return await session.write(_preview, editor.form.target, body, reading, None)


@button("choose", who=Access.GM, lasts=Lifetime.MESSAGE)
async def choose(session: Session, base: str, token: str, _menu: int, *, value: int) -> Reply:
    editor, body = await session.peek(drafted, token)
    if isinstance(editor, SiteEditor):
        editor = replace(editor, amendments=replace(editor.amendments, opened=False))
    return await preview_again(session, editor, body, value, base)


async def preview_again(session: Session, editor: Editor, body: bytes, choice: int, base: str) -> Reply:
    reading = await read(session, editor, body, choice)
    return replace(await session.write(_preview, editor.form.target, body, reading, base), source="spent")


@button("save", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
async def save(session: Session, base: str, token: str, choice: int, way_in: WayIn) -> Reply:
    editor, body = await session.peek(drafted, token)
    if isinstance(editor, TableEditor) and way_in in {"all", "terrains"}:
        editor = replace(editor, whole_file=True)
    reading = await read(session, editor, body, choice)

    def save_once(tx: Transaction) -> Reply:
        drafted(tx, token)  # A second tap may have saved it meanwhile.
        return _save(tx, editor.form.target, body, reading, base, way_in)

    return replace(await session.write(save_once), source="spent")


async def read(session: Session, editor: Editor, body: bytes, choice: int | None) -> Reading[Any]:
    """What could have been typed is quick to read, and not worth starting the worker for."""
    if len(body) <= words.PAGE_LENGTH * 2 and b"\0" not in body:
        return await asyncio.to_thread(editor.read, body, choice)
    async with session.turn(delivery.READING) as job:
        return await job.run(editor.read, body, choice)


def _save(tx: Transaction, target: str, body: bytes, reading: Reading[Any], base: str, way_in: WayIn = "") -> Reply:
    editor = editor_for(tx, target)
    if _version(editor, tx.game) != base:
        return _preview(tx, target, body, reading, base)
    first, *rest = editor.save(tx, reading, way_in).messages
    previewed = tx.discard_draft(target, body)
    if editor.form.takes_files:
        require_room_for_prep(tx)
    remarks = words.remarks(reading.guesses, reading.warnings, reading.details)
    if editor.form.takes_files and way_in not in {"all", "terrains"}:  # Of those, the preview showed only one.
        summary = Message("") if previewed else editor.preview(reading.value)
        remarks = (
            summary if previewed else Message(lines(summary.text, remarks.text), files=summary.files + remarks.files)
        )
    if isinstance(editor, SiteEditor) and not previewed and formats.grouped(reading.value):
        first = replace(first, controls=(*first.controls, words.group_the_rooms(tx.board, editor.name)))
    if not first.public:
        first = replace(first, text=lines(first.text, remarks.text), files=first.files + remarks.files)
    elif remarks.text:
        rest.append(remarks)
    return Reply((first, *rest))


def require_room_for_prep(tx: Transaction) -> None:
    if tx.stored.prep_bytes() > PREP_BYTES:
        raise Denied(Denial.PREP_TOO_LARGE)
    tx.require_room()


def _preview(tx: Transaction, target: str, body: bytes, reading: Reading[Any], base: str | None) -> Reply:
    editor = editor_for(tx, target)
    version = _version(editor, tx.game)
    preview = words.Preview(
        form=editor.form,
        format=reading.format,
        choices=reading.choices,
        chosen=reading.chosen,
        replaces=version != fingerprint(""),
        overtaken=base not in {None, version},
        table_kind=editor.scope.kind if isinstance(editor, TableEditor) else None,
        is_nameless=isinstance(editor, TableEditor) and editor.is_nameless,
    )
    token = tx.keep_draft(target, body)
    if editor.form.takes_files:
        tx.require_room()
    if isinstance(editor, SiteEditor):
        return Reply((editor.full_preview(preview, reading).message(tx.board, version, token),))
    remarks = words.remarks(reading.guesses, reading.warnings, reading.details)
    return Reply((preview.message(tx.board, version, token, editor.preview(reading.value).text, remarks),))


def drafted(tx: Transaction, token: str) -> tuple[Editor, bytes]:
    draft = tx.draft(token)
    return editor_for(tx, draft.target), draft.body


def _version(editor: Editor, game: Game) -> str:
    """Writing out a large key would hold the writer for a tenth of a second."""
    if isinstance(editor, KeyEditor):
        return fingerprint("\0".join(str(value) for entry in game.key() for value in vars(entry).values()))
    return fingerprint(editor.current(game))


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
