"""What a GM adds to a site: on its preview, on the saved site, or in the room where the party stands."""

import asyncio
from dataclasses import replace
from typing import Literal

from bot import formats
from bot.flows import editing
from bot.flows.buttons import Lifetime, button
from bot.flows.moves import play
from bot.flows.site_editor import SiteEditor, saved
from bot.formats.reading import Unreadable
from bot.formats.sites import amending
from bot.formats.sites.text import reader as site_text
from bot.formats.sites.text import ways_box
from bot.session.seats import Access
from bot.session.session import Session, reads, writes
from bot.session.transaction import Transaction
from bot.ui import editing as editing_words
from bot.ui import refusals
from bot.ui.denial import still_there
from bot.ui.gm import site_preview
from bot.ui.gm import sites as site_words
from bot.ui.gm import ways_box as words
from bot.ui.reply import Action, Reply
from bot.ui.text import escaped, lines
from rules.basics.names import fold
from rules.basics.refusal import Refusal, Why
from rules.dungeon.explore.opening import with_new_ways_shown
from rules.dungeon.site import edits
from rules.events.public import Shared
from rules.state.atlas import Site
from rules.state.site_plan import SitePlan

# On a preview. `base` is the version of the site that it would replace, and `kept` a draft of refused text.


def _upload(tx: Transaction, token: str) -> tuple[SiteEditor, bytes]:
    editor, body = editing.drafted(tx, token)
    return still_there(editor if isinstance(editor, SiteEditor) else None), body


@button("amend", who=Access.GM, lasts=Lifetime.MESSAGE)
async def amend(
    session: Session, base: str, token: str, choice: int, what: Literal["opened", "quotes", "names"]
) -> Reply:
    editor, body = await session.peek(_upload, token)
    asked = replace(editor.amendments, **{what: not getattr(editor.amendments, what)})  # type: ignore[arg-type]
    return await editing.preview_again(session, replace(editor, amendments=asked), body, choice, base)


@button("ways", who=Access.GM, lasts=Lifetime.MESSAGE)
async def open_ways(session: Session, base: str, token: str, choice: int, kept: str) -> Reply:
    editor, body = await session.peek(_upload, token)
    text = (
        "" if kept else await asyncio.to_thread(_prefilled, (await editing.read(session, editor, body, choice)).value)
    )

    def open_box(tx: Transaction) -> Reply:
        submit, again = (
            tx.board.action("wayed", base, token, choice),
            tx.board.action("ways", base, token, choice, kept),
        )
        return _box(editor.name, tx.draft(kept).body.decode() if kept else text, submit, again)

    return await session.peek(open_box)


@button("wayed", who=Access.GM, lasts=Lifetime.MESSAGE)
async def take_ways(session: Session, base: str, token: str, choice: int, *, value: str) -> Reply:
    editor, body = await session.peek(_upload, token)
    asked = replace(editor.amendments, ways=value or " ", ways_for=choice, opened=False)
    try:
        return await editing.preview_again(session, replace(editor, amendments=asked), body, choice, base)
    except Unreadable as error:
        cause = escaped(str(error))

    def keep(tx: Transaction) -> Reply:
        tx.keep_draft(editor.form.target, body)  # Or enough mistakes would push the file out.
        again = tx.board.action("ways", base, token, choice, tx.keep_draft("ways", value.encode()))
        return editing_words.refused(cause, again)

    return await session.write(keep)


@button("zones", who=Access.GM, lasts=Lifetime.MESSAGE)
async def rename_the_areas(session: Session, base: str, token: str, choice: int) -> Reply:
    """In the site's own text, where players read an area's name as it is typed."""
    editor, body = await session.peek(_upload, token)
    plan = (await editing.read(session, editor, body, choice)).value

    def as_text() -> str:
        grouped = formats.grouped(plan) or plan
        kept = (kind for kind in grouped.numbered if kind == "rooms" or plan.areas)
        return site_text.write(grouped.but(numbered=kept))

    def open_box(tx: Transaction, text: str) -> Reply:
        reply = editing.open_editor(tx, SiteEditor(editor.name), text, base)
        box = reply.text_box
        again = tx.board.action("zones", base, token, choice)
        return replace(reply, text_box=box and replace(box, opener=replace(box.opener, action=again)))

    return await session.peek(open_box, await asyncio.to_thread(as_text))


# On a saved site. With a `room`, the box has that room's ways alone.


def _written(tx: Transaction, site_id: int, room: str) -> tuple[Site, SitePlan]:
    site = still_there(next((each for each in tx.game.atlas.sites if each.id == site_id), None))
    plan = tx.game.plan_as_written(site.id)
    return site, still_there(plan if not room or room in plan.graph else None)


def _version(plan: SitePlan, room: str) -> str:
    return editing.fingerprint("\n".join(ways_box.write(plan, room)))


@button("joins", who=Access.GM, lasts=Lifetime.PARTY)
async def open_saved_ways(session: Session, site_id: int, kept: str, room: str) -> Reply:
    site, plan = await session.peek(_written, site_id, room)
    text = "" if kept else await asyncio.to_thread(_prefilled, plan, room)

    def open_box(tx: Transaction) -> Reply:
        submit = tx.board.action("joined", site_id, _version(plan, room), room)
        again = tx.board.action("joins", site_id, kept, room)
        return _box(room or site.name, tx.draft(kept).body.decode() if kept else text, submit, again)

    return await session.peek(open_box)


@button("joined", who=Access.GM, lasts=Lifetime.PARTY)
async def save_ways(session: Session, site_id: int, version: str, room: str, *, value: str) -> Reply:
    try:
        return await session.write(_save_ways, site_id, version, room, value)
    except Unreadable as error:
        cause = escaped(str(error))
    except Refusal as refusal:
        cause = refusals.explain(refusal)

    def keep(tx: Transaction) -> Reply:
        return editing_words.refused(
            cause, tx.board.action("joins", site_id, tx.keep_draft("ways", value.encode()), room)
        )

    return await session.write(keep)


def _save_ways(tx: Transaction, site_id: int, version: str, room: str, text: str) -> Reply:
    site, old = _written(tx, site_id, room)
    if _version(old, room) != version:
        raise Unreadable(words.OVERTAKEN)
    plan = ways_box.read(old, text, room)
    if not (room or old.graph.lines or tx.game.progress(site.id).numbers):
        plan = amending.without_a_lone_area(plan)
    game = with_new_ways_shown(tx.game, edits.save_site(tx.game, site.name, plan), site.id)
    overview = site_words.overview(site.name, plan)
    remark = site_words.ways_of(game, site.id, room) if room else lines(overview.text, site_preview.warnings(plan))
    gone = [(line.a, line.b) for line in old.graph.lines if not plan.graph.line(line.a, line.b)]
    note, *told = saved(tx, game, site.name, lines(remark, words.removed(gone))).messages
    if not room:
        grouping = [editing_words.group_the_rooms(tx.board, site.name)] if formats.grouped(plan) else []
        note = replace(note, controls=(*note.controls, *grouping), picture=overview.picture)
    return Reply((note, *told))


def _prefilled(plan: SitePlan, room: str = "") -> str:
    return words.with_comments(ways_box.write(plan, room), ways_box.hints(plan, room))


def _box(title: str, text: str, submit: Action, opener: Action) -> Reply:
    box = words.box(title, text, submit, opener)
    return Reply(text_box=box) if box else Reply((words.TOO_MANY,))


# Reading a room out


@button("voice", who=Access.GM, lasts=Lifetime.PARTY)
@reads
def edit_before_reading_out(tx: Transaction, site_id: int, room: str) -> Reply:
    text, board = amending.to_read_out(_written(tx, site_id, room)[1], room), tx.board
    return Reply(text_box=words.read_out_box(room, text, board.action("voiced"), board.action("voice", site_id, room)))


@button("voiced", who=Access.GM, lasts=Lifetime.PARTY)
@writes
def read_out(tx: Transaction, *, value: str) -> Reply:
    if not fold(value):
        raise Refusal(Why.NOTE_EMPTY)
    return play(tx, tx.game.tell(Shared(value.strip())))
