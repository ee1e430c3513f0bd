"""The buttons on a GM's note."""

from bot.storage.journal import Entry
from bot.ui import ids
from bot.ui.board import Board
from bot.ui.gm.notes import cell_label
from bot.ui.ids import Action
from bot.ui.reply import Button, Control, Menu
from rules.events.secret import EncounterRolled
from rules.maps.map_roll import CELLS
from rules.view import Waiting


def narration(board: Board) -> tuple[Control, ...]:
    match board.view.prompt:
        case Waiting(None):
            results = tuple((cell_label(cell), str(number)) for number, cell in enumerate(CELLS))
            return (
                Button("Announce", ids.make(board, Action.ANNOUNCE), "primary"),
                Button("Tell them where they are", ids.make(board, Action.LOCATE)),
                Menu("Announce another result", ids.make(board, Action.CHANGE), results),
            )
        case Waiting():
            return (Button("Mark resolved", ids.make(board, Action.ANNOUNCE), "primary"),)
    return ()


def sharing(board: Board, entry: Entry) -> tuple[Button, ...]:
    return tuple(
        Button("Share with the players", ids.make(board, Action.SHARE, entry.number, index), "success")
        for index, event in enumerate(entry.noted)
        if isinstance(event, EncounterRolled) and event.text and not event.held and not entry.told.undone
    )[:1]
