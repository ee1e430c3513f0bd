"""Undo, export, import and deletion in words."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui.board import Board
from bot.ui.gm.log import gm_log_entry
from bot.ui.players.card import card
from bot.ui.players.report import summary
from bot.ui.reply import Button, File, Message, Reply
from bot.ui.text import commas, counted, escaped, lines, shortened
from rules.basics.characters import Members
from rules.basics.clock import day_of
from rules.events.secret import Entry
from rules.views import MapLabel

GATHERING, PACKING, STORING = "Gathering the party", "Packing the file", "Storing the party"

_AGAIN = "The game has changed since I asked, so I am asking again."

DELETED_ELSEWHERE = Reply((Message("Deleted."),), source="spent")
CANCELLED = Reply((Message("Cancelled."),), source="spent")
NO_LONGER_NEXT = Reply(
    (Message("The game has changed since I asked, so I undid nothing. `/gm undo` takes back the last change."),),
    source="spent",
)


def undone(entry: Entry, members: Members) -> str:
    return shortened(lines("Undone:", gm_log_entry(entry, members)), 1200)


def exported(name: str, data: bytes, left_out: int) -> Reply:
    text = "The whole party, secrets included. `/gm import` loads it in any channel."
    if left_out:
        text += f" The oldest {counted(left_out, 'log entry is', 'log entries are')} left out, to fit Discord's limit."
    return Reply((Message(text, files=(File(name, data),)),))


def ask_to_replace(board: Board, home: int | None, token: str, here: int, in_file: int, *, again: bool) -> Reply:
    """`here` and `in_file` are the lengths of the two logs."""
    question = (
        f"Replace {_whose(home)} with that file ({counted(in_file, 'log entry', 'log entries')})? "
        "The GMs stay as they are, and `/gm undo` brings this party back."
    )
    yes = Button("Replace the party", board.action("import", token, here), "danger")
    return _ask(board, question, yes, token, again=again)


def imported(board: Board, maps: Sequence[MapLabel], home: int | None) -> Reply:
    return _replaced(board, maps, home, "Imported.", "**The GM has loaded a saved game.**")


def ask_to_undo_import(board: Board, log_length: int) -> Reply:
    question = (
        "The next thing to undo is **the import**. That brings back the party that it replaced, and drops this one "
        "and its log for good. `/gm export` keeps a copy."
    )
    yes = Button("Undo the import", board.action("unimport", log_length), "danger")
    return _ask(board, question, yes, "", again=False)


def import_undone(board: Board, maps: Sequence[MapLabel], home: int | None) -> Reply:
    opening = "**The GM takes back the import.** The earlier game goes on."
    return _replaced(board, maps, home, "Undone: the import.", opening)


def ask_to_delete(board: Board, home: int | None, log_length: int, *, again: bool) -> Reply:
    question = (
        f"Delete {_whose(home)} for good, with its characters, prep and log? This cannot be undone. "
        "`/gm export` keeps a copy."
    )
    yes = Button("Delete the party", board.action("delete", log_length), "danger")
    return _ask(board, question, yes, "", again=again)


def deleted(home: int | None) -> Reply:
    told = Message("The GM has deleted the party.", public=True, also_in=home)
    return Reply((Message("Deleted."), told), source="spent")


def party_label(board: Board, channel: int, channel_name: str | None) -> str:
    """For a list of suggestions. Discord tells a bot of neither a deleted channel nor an archived thread."""
    where = f"#{channel_name}" if channel_name else "Channel deleted or out of sight"
    return f"{shortened(f'{where}: {_known_by(board)}', 75)} ({channel})"


def ask_to_delete_elsewhere(board: Board, channel: int, log_length: int, *, again: bool) -> Reply:
    question = (
        f"Delete **the party of <#{channel}>** ({escaped(shortened(_known_by(board), 200))}) for good, with its "
        f"characters, prep and log? This cannot be undone, and its players are not told. "
        f"`/gm export party: {channel}` keeps a copy."
    )
    yes = Button("Delete the party", board.action("deletefar", channel, log_length), "danger")
    no = Button("Cancel", board.action("dismiss"))
    return Reply((Message(lines(_AGAIN * again, question), (yes, no)),), source="spent")


def _known_by(board: Board) -> str:
    return commas(f"day {day_of(board.view.clock)}", *(each.name for each in board.view.characters))


def _whose(home: int | None) -> str:
    return f"**the party of <#{home}>**, which this thread shares," if home else "this channel's party"


def _ask(board: Board, question: str, yes: Button, token: str, *, again: bool) -> Reply:
    no = Button("Cancel", board.action("cancel", token))
    return Reply((Message(lines(_AGAIN * again, question), (yes, no)),), source="spent")


def _replaced(board: Board, maps: Sequence[MapLabel], home: int | None, note: str, opening: str) -> Reply:
    told = card(board, lines(opening, summary(board, maps)))
    return Reply((Message(note), replace(told, also_in=home)), source="spent")
