"""The two logs, a page at a time or as a Markdown file."""

import asyncio
from collections.abc import Iterable, Iterator
from typing import Literal

from bot.flows.buttons import Lifetime, button
from bot.formats.archive import zipped
from bot.session.seats import Access
from bot.session.session import Session, reads
from bot.session.visit import Visit
from bot.ui import logs as words
from bot.ui.reply import File, Message, Reply
from rules.events.secret import Entry
from rules.members import Members

Direction = Literal["older", "newer"]

_FILE_ENTRIES = 200_000


async def show(session: Session, *, public: bool, as_file: bool) -> Reply:
    if not as_file:
        return Reply((await session.read(_page, "older", None, public=public),))
    newest, entries, members = await session.read(_history, public=public)
    file, count = await asyncio.to_thread(_file, entries, members, session.file_limit, public=public)
    return Reply((words.attached(file, count, newest - count, public=public),))


@button("log", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
@reads
def turn_page(visit: Visit, direction: Direction, start: int) -> Reply:
    return Reply(source=_page(visit, direction, start, public=True))


@button("gmlog", who=Access.GM, lasts=Lifetime.MESSAGE)
@reads
def turn_gms_page(visit: Visit, direction: Direction, start: int) -> Reply:
    return Reply(source=_page(visit, direction, start, public=False))


def _page(visit: Visit, direction: Direction, start: int | None, *, public: bool) -> Message:
    visit.require_party()
    newest, older = visit.stored.log_length(public=public), direction == "older"
    entries = visit.stored.journal.page(start or newest, words.PAGE_ENTRIES + 1, public=public, older=older)
    return words.page(visit.board, entries, newest, public=public, older=older)


def _history(visit: Visit, *, public: bool) -> tuple[int, Iterator[Entry], Members]:
    visit.require_party()
    newest = visit.stored.log_length(public=public)
    return newest, visit.stored.journal.history(newest, _FILE_ENTRIES, public=public), visit.stored.members


def _file(entries: Iterable[Entry], members: Members, limit: int, *, public: bool) -> tuple[File, int]:
    """As many of the newest entries as fit in `limit` bytes, zipped if need be."""
    passages = [words.passage(entry, members, public=public) for entry in entries]
    stem = "party-log" if public else "gm-log"
    while True:
        file = File(f"{stem}.md", words.document(passages, public=public))
        if len(file.data) > limit:
            file = File(f"{stem}.zip", zipped(file.name, file.data))
        if len(file.data) <= limit or not passages:
            return file, len(passages)
        passages = passages[len(passages) // 4 + 1 :]
