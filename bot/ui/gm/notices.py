"""The private messages that follow a move, with the GM's buttons."""

from bot.ui.board import Board
from bot.ui.gm.notes import cell_label, describe_notes
from bot.ui.players.prompts import question
from bot.ui.players.report import present
from bot.ui.reply import Button, Control, Menu, Message
from bot.ui.text import lines
from rules.events.secret import EncounterRolled, Entry, SecretEvent, StageRolled
from rules.maps.map_roll import CELLS
from rules.view import Waiting

_SETTLED = "The stage that waited here has been settled: see the notes on the next message, or `/gm log`."


def note(board: Board, entry: Entry) -> Message:
    narration = _narration(board) if entry.told.events else ()
    return Message(describe_notes(entry.noted), (*_sharing(board, entry), *narration))


def done(board: Board, entry: Entry | None, remark: str) -> Message:
    noted = note(board, entry) if entry else Message("")
    return Message(lines(noted.text, remark) or "Done.", noted.controls)


def changes_the_stage(opening: str) -> str:
    return lines(opening, "**That changes the waiting stage.** Its dice stand:")


def past_note(board: Board, entry: Entry | None) -> Message:
    if entry is None:
        return present(board, "That has been settled.")
    text = describe_notes(event for event in entry.noted if not _is_held(event)) or _SETTLED
    return Message(lines("**This was undone.**" if entry.told.undone else "", text), _sharing(board, entry))


def pending(board: Board, opening: str, entry: Entry | None, held: tuple[SecretEvent, ...]) -> Message:
    earlier = entry.noted if entry and not entry.told.undone else ()
    settled = [each for each in earlier if isinstance(each, StageRolled | EncounterRolled) and not each.held]
    text = lines(opening, describe_notes((*settled, *held)), question(board))
    return Message(text, (*_sharing(board, entry), *_narration(board)))


def _is_held(event: SecretEvent) -> bool:
    return isinstance(event, StageRolled | EncounterRolled) and event.held


def _narration(board: Board) -> tuple[Control, ...]:
    match board.view.prompt:
        case Waiting(None):
            results = tuple((cell_label(cell), str(number)) for number, cell in enumerate(CELLS))
            return (
                Button("Announce", board.action("announce"), "primary"),
                Button("Tell them where they are", board.action("locate")),
                Menu("Announce another result", board.action("change"), results),
            )
        case Waiting():
            return (Button("Mark resolved", board.action("announce"), "primary"),)
    return ()


def _sharing(board: Board, entry: Entry | None) -> tuple[Button, ...]:
    if entry is None or entry.told.undone:
        return ()
    for index, event in enumerate(entry.noted):
        if isinstance(event, EncounterRolled) and event.text and not event.held:
            return (Button("Share with the players", board.action("share", entry.number, index), "success"),)
    return ()
