"""The two logs, a page at a time or as a Markdown file."""

import asyncio
import re
from datetime import UTC, datetime
from itertools import groupby, islice

from bot.flows.moves import require_party
from bot.formats.archive import zipped
from bot.session.call import Call
from bot.session.visit import Visit
from bot.storage.journal import EntryRow
from bot.ui import ids
from bot.ui.board import Members
from bot.ui.gm.log import gm_log_entry
from bot.ui.ids import Action
from bot.ui.players.log import log_entry
from bot.ui.reply import Button, File, Message, Reply
from bot.ui.text import counted, shortened
from rules.clock import day_of

_PAGE_ENTRIES = 10
_PAGE_LENGTH = 1800
_FILE_ENTRIES = 200_000


def page(visit: Visit, start: int | None = None, *, public: bool, older: bool = True) -> Message:
    """Newest first, from entry `start` toward the older or the newer ones."""
    require_party(visit)
    newest = _newest(visit, public=public)
    rows = visit.journal.page(start or newest, _PAGE_ENTRIES + 1, public=public, older=older)
    shown: dict[int, str] = {}
    for row in rows[:_PAGE_ENTRIES]:
        text = _entry(row, visit.members, public=public)
        if shown and sum(len(each) + 2 for each in (*shown.values(), text)) > _PAGE_LENGTH:
            break
        shown[row.number] = text if len(text) <= _PAGE_LENGTH else f"{shortened(text, 1700)}\n-# The file has the rest."
    if not shown:
        return Message("Nothing has happened yet.")
    action, buttons = Action.LOG if public else Action.GM_LOG, []
    if max(shown) < newest:
        buttons.append(Button("Newer", ids.make(visit.board, action, "newer", max(shown) + 1)))
    if not older or len(rows) > len(shown):
        buttons.append(Button("Older", ids.make(visit.board, action, "older", min(shown) - 1)))
    return Message("\n\n".join(shown[number] for number in sorted(shown, reverse=True)), tuple(buttons))


async def show(call: Call, *, public: bool, as_file: bool) -> Reply:
    if not as_file:
        return Reply((await call.read(lambda visit: page(visit, public=public)),))

    def load(visit: Visit) -> tuple[list[EntryRow], Members]:
        require_party(visit)
        rows = visit.journal.newest_first(_newest(visit, public=public), public=public)
        return list(islice(rows, _FILE_ENTRIES)), visit.members

    rows, members = await call.read(load)
    file, count = await asyncio.to_thread(_file, rows, members, call.file_limit, public=public)
    text = f"The {'' if public else 'GM’s '}log: {counted(count, 'entry', 'entries')}."
    if left_out := (rows[0].number if rows else 0) - count:
        text += f" The oldest {left_out:,} are left out."
    return Reply((Message(text, public=public, files=(file,)),))


def _newest(visit: Visit, *, public: bool) -> int:
    return visit.row.entries_told if public else visit.row.entries


def _entry(row: EntryRow, members: Members, *, public: bool) -> str:
    entry = row.decoded()
    return log_entry(entry.told, members) if public else gm_log_entry(entry, members)


def _file(rows: list[EntryRow], members: Members, limit: int, *, public: bool) -> tuple[File, int]:
    """A report in the order of play, under a heading for each real date and each day of the game."""
    entries = [(row, _strict_markdown(_entry(row, members, public=public))) for row in reversed(rows)]
    while True:
        blocks = ["# Expedition log" if public else "# Expedition log, with the GM's secrets"]
        for date, sitting in groupby(entries, lambda pair: datetime.fromtimestamp(pair[0].at, UTC).date()):
            blocks.append(f"## Played on {date}")
            for day, pairs in groupby(sitting, lambda pair: day_of(pair[0].clock)):
                blocks += [f"### Day {day}", *(text for _, text in pairs)]
        stem = "party-log" if public else "gm-log"
        file = File(f"{stem}.md", b"\n\n".join([block.encode() for block in blocks]) + b"\n")
        if len(file.data) > limit:
            file = File(f"{stem}.zip", zipped(file.name, file.data))
        if len(file.data) <= limit or not entries:
            return file, len(entries)
        entries = entries[len(entries) // 4 + 1 :]


def _strict_markdown(text: str) -> str:
    """Outside Discord, lines run together, and a quote swallows the line after it."""
    return re.sub(r"(?m)^(>.*\n)(?!>)", r"\1\n", text.replace("\n", "  \n"))
