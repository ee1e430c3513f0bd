"""From a text box or an upload to saved prep. What was sent is kept as a draft until it is saved."""

import asyncio
import hashlib
from dataclasses import replace
from typing import Any

from bot.flows.editors import Editor, SiteEditor, editor_for, ways_in
from bot.formats.reading import UPLOAD_BYTES, Reading, Unreadable
from bot.session.call import Call, Upload
from bot.session.visit import Visit
from bot.storage.drafts import Draft
from bot.ui import ids, refusals
from bot.ui.denial import Denial, Denied
from bot.ui.ids import Action
from bot.ui.reply import Button, Control, File, Menu, Message, Reply, TextBox, private
from bot.ui.text import bold, lines, plain, shortened
from rules.refusal import Refusal

PREP_BYTES = 24 * 1024 * 1024
_PAGE = 4000
_MOST_PAGES = 5
_MENU_OPTIONS = 25
_OVERTAKEN = "**Someone changed this while you were working on it.** Saving will overwrite their edit."


def open_editor(visit: Visit, editor: Editor, text: str | None = None, base: str | None = None) -> Reply:
    """A text box with `text`, or with the thing as it stands. `base` is the version that the text came from."""
    board, current = visit.board, editor.current(visit)
    pages = _pages(current if text is None else text)
    opener = Button("Open the text box", ids.make(board, Action.EDIT, editor.target), "primary")
    if len(pages) <= (1 if editor.takes_files and text is None else _MOST_PAGES) and max(map(len, pages)) <= _PAGE:
        box_id = ids.make(board, Action.BOX, base or _fingerprint(current), editor.target)
        return Reply(text_box=TextBox(shortened(editor.title, 45), box_id, pages, editor.example, opener))
    advice = "Edit this file, and upload it with the same command's `file` option." if editor.takes_files else ""
    afresh = Button("Type it afresh", ids.make(board, Action.BLANK, editor.target))
    file = File(f"{editor.target.partition(':')[0]}.txt", current.encode())
    return Reply((Message(f"{bold(editor.title)} is too long for a text box. {advice}", (afresh,), files=(file,)),))


def reopen(visit: Visit, base: str, token: str) -> Reply:
    draft = _draft(visit, token)
    return open_editor(visit, editor_for(visit, draft.target), draft.body.decode(errors="replace"), base)


async def edit_or_upload(call: Call, editor: Editor, upload: Upload | None) -> Reply:
    if upload is None:
        return await call.read(lambda visit: open_editor(visit, editor))
    await call.check_seat()
    draft = Draft(editor.target, await upload.read(UPLOAD_BYTES))
    reading = await _read(call, editor, draft, None)
    return await call.write(lambda visit: _preview(visit, editor, draft, reading))


async def submit(call: Call, base: str, target: str, text: str) -> Reply:
    """Typed text is saved at once, unless there is something to ask. Text that is refused is kept."""
    editor, draft = await call.peek(lambda visit: editor_for(visit, target)), Draft(target, text.encode())
    try:
        reading = await _read(call, editor, draft, None)
        if len(reading.choices) > 1:
            return await call.write(lambda visit: _preview(visit, editor_for(visit, target), draft, reading, base))
        return await call.write(lambda visit: _save(visit, draft, reading, base))
    except (Unreadable, Refusal) as error:
        cause = refusals.explain(error) if isinstance(error, Refusal) else plain(str(error))

    def keep(visit: Visit) -> Reply:
        visit.keep_draft(draft)
        again = Button("Fix the text", ids.make(visit.board, Action.RETRY, base, draft.token), "primary")
        return private(f"{cause}\nNothing was saved, and your text is kept.", again)

    return await call.write(keep)


async def choose(call: Call, base: str, token: str, choice: int) -> Reply:
    editor, draft, reading = await _reread(call, token, choice)
    return replace(await call.write(lambda visit: _preview(visit, editor, draft, reading, base)), source="spent")


async def save(call: Call, base: str, token: str, choice: int, way_in: str) -> Reply:
    _, draft, reading = await _reread(call, token, choice)
    reply = await call.write(lambda visit: _save(visit, _draft(visit, draft.token), reading, base, way_in))
    return replace(reply, source="spent")


async def _reread(call: Call, token: str, choice: int) -> tuple[Editor, Draft, Reading[Any]]:
    def load(visit: Visit) -> tuple[Editor, Draft]:
        draft = _draft(visit, token)
        return editor_for(visit, draft.target), draft

    editor, draft = await call.peek(load)
    return editor, draft, await _read(call, editor, draft, choice)


async def _read(call: Call, editor: Editor, draft: Draft, choice: int | None) -> Reading[Any]:
    """What could have been typed is quick to read, and not worth starting the worker for."""
    if len(draft.body) <= _PAGE * 2 and b"\0" not in draft.body:
        return await asyncio.to_thread(editor.read, draft.body, choice)
    return await call.worker.run(editor.read, draft.body, choice)


def _save(visit: Visit, draft: Draft, reading: Reading[Any], base: str, way_in: str = "") -> Reply:
    editor = editor_for(visit, draft.target)
    if _fingerprint(editor.current(visit)) != base:
        return _preview(visit, editor, draft, reading, base)
    reply = editor.save(visit, reading, way_in)
    if editor.takes_files and visit.parts.size() > PREP_BYTES:
        raise Denied(Denial.PREP_TOO_LARGE)
    previewed = visit.drafts.discard(draft.token)
    remarks = _remarks(reading)
    if editor.takes_files:
        remarks = "" if previewed else lines(editor.preview(reading.value).text, remarks)
    first, *rest = reply.messages
    if first.public:
        return Reply((first, *rest, *[Message(remarks)] * bool(remarks)))
    return Reply((replace(first, text=lines(first.text, remarks)), *rest))


def _preview(visit: Visit, editor: Editor, draft: Draft, reading: Reading[Any], base: str | None = None) -> Reply:
    visit.keep_draft(draft)
    board, current = visit.board, editor.current(visit)
    version = _fingerprint(current)
    overtaken = base is not None and base != version

    def save_as(label: str, way_in: str = "") -> Button:
        address = ids.make(board, Action.SAVE, version, draft.token, reading.chosen, way_in)
        return Button(label, address, "secondary" if way_in else "danger" if overtaken else "primary")

    controls: list[Control] = [save_as("Overwrite" if overtaken else "Save")]
    if isinstance(editor, SiteEditor) and not overtaken:
        controls += (save_as(f"Save and {label}", way) for way, label in ways_in(visit).items())
    controls.append(Button("Cancel", ids.make(board, Action.CANCEL, draft.token)))
    options = [(label, str(number)) for number, label in enumerate(reading.choices)]
    for start in range(0, len(options) if len(options) > 1 else 0, _MENU_OPTIONS):
        shown = tuple(options[start : start + _MENU_OPTIONS])
        label = f"Read another part of the file ({start + 1}-{start + len(shown)})"
        controls.append(Menu(label, ids.make(board, Action.CHOOSE, version, draft.token, start), shown))

    message = editor.preview(reading.value)
    part = f", {bold(reading.choices[reading.chosen])} of {len(options)} choices" if len(options) > 1 else ""
    text = lines(
        _OVERTAKEN * overtaken,
        f"{bold(editor.title)}, read as {plain(reading.format)}{part}. Nothing is saved yet.",
        message.text,
        _remarks(reading),
        "Saving replaces the present one." if current and not overtaken else "",
    )
    return Reply((replace(message, text=text, controls=tuple(controls)),))


def _remarks(reading: Reading[Any]) -> str:
    return lines(
        *(f"- Guessed: {plain(guess)}" for guess in reading.guesses),
        *(f"- Warning: {plain(warning)}" for warning in reading.warnings),
    )


def _draft(visit: Visit, token: str) -> Draft:
    draft = visit.drafts.get(token)
    if draft is None:
        raise Denied(Denial.DRAFT_GONE)
    return draft


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _pages(text: str) -> tuple[str, ...]:
    pages = [""]
    for line in text.rstrip("\n").split("\n"):
        if pages[-1] and len(pages[-1]) + len(line) > _PAGE:
            pages.append("")
        pages[-1] += line + "\n"
    return tuple(page.removesuffix("\n") for page in pages)
