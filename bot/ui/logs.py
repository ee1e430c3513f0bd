"""Pages and files of either log. The players' entries are read from storage without their notes."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from bot.ui.board import Board
from bot.ui.gm.log import gm_log_entry
from bot.ui.players.log import log_entry
from bot.ui.reply import Button, File, Message
from bot.ui.text import counted, lines, shortened, units
from rules.basics.characters import Members
from rules.basics.clock import day_of
from rules.events.secret import Entry

GATHERING, WRITING = "Gathering the log", "Writing the log"

PAGE_ENTRIES = 10
_PAGE_LENGTH = 1800


def page(board: Board, entries: Sequence[Entry], newest: int, *, public: bool, older: bool) -> Message:
    """Newest first. `entries` run in the direction of paging, with one to spare if there are more."""
    shown: dict[int, str] = {}
    for entry in entries[:PAGE_ENTRIES]:
        text = _entry(entry, board.members, public=public)
        if shown and sum(units(each) + 2 for each in (*shown.values(), text)) > _PAGE_LENGTH:
            break
        if units(text) > _PAGE_LENGTH:
            text = lines(shortened(text, 1700), "-# The file has the rest.")
        shown[entry.number] = text
    if not shown:
        return Message("Nothing has happened yet.")

    def turn(label: str, direction: str, start: int) -> Button:
        return Button(
            label, board.action("log", direction, start) if public else board.action("gmlog", direction, start)
        )

    buttons = []
    if max(shown) < newest:
        buttons.append(turn("Newer", "newer", max(shown) + 1))
    if not older or len(entries) > len(shown):
        buttons.append(turn("Older", "older", min(shown) - 1))
    return Message("\n\n".join(shown[number] for number in sorted(shown, reverse=True)), tuple(buttons))


class Passage(NamedTuple):
    played_on: date
    day: int
    markdown: bytes


def passage(entry: Entry, members: Members, *, public: bool) -> Passage:
    played_on = datetime.fromtimestamp(entry.told.at, UTC).date()
    markdown = _strict_markdown(_entry(entry, members, public=public))
    return Passage(played_on, day_of(entry.told.clock), markdown.encode())


def document(passages: Sequence[Passage], *, public: bool) -> bytes:
    """A report in the order of play, under a heading for each real date and each day of the game."""
    blocks = [b"# Expedition log" if public else b"# Expedition log, with the GM's secrets"]
    for played_on, sitting in groupby(passages, attrgetter("played_on")):
        blocks.append(f"## Played on {played_on}".encode())
        for day, of_the_day in groupby(sitting, attrgetter("day")):
            blocks += [f"### Day {day}".encode(), *(each.markdown for each in of_the_day)]
    return b"\n\n".join(blocks) + b"\n"


def attached(file: File, count: int, left_out: int, *, public: bool) -> Message:
    entries = counted(count, "entry", "entries")
    text = f"The log: {entries}." if public else f"The GM’s log: {entries}."
    if left_out:
        text += f" The oldest {left_out:,} are left out."
    return Message(text, public=public, files=(file,))


def _entry(entry: Entry, members: Members, *, public: bool) -> str:
    return log_entry(entry.told, members) if public else gm_log_entry(entry, members)


def _strict_markdown(text: str) -> str:
    """Outside Discord, Markdown also reads entities, underlines and indents, and runs lines together."""
    text = re.sub(r"&(?=#?\w+;)", r"\\&", text)
    text = re.sub(r"(?m)^(> |)([ \t]+)(?=\S)", _unbreakable_indent, text)
    text = re.sub(r"(?m)^(> |)(?==)", r"\1\\", text)
    return re.sub(r"(?<=[^\n])\n(?=[^\n])", "  \n", text)


def _unbreakable_indent(match: re.Match[str]) -> str:
    return match[1] + "\N{NO-BREAK SPACE}" * len(match[2].expandtabs(4))
