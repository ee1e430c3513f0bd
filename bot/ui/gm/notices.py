"""The private messages that follow a move, with the GM's buttons."""

from bot.ui import secret_sections
from bot.ui.board import Board
from bot.ui.editing import PAGE_LENGTH
from bot.ui.gm import rooms
from bot.ui.gm.notes import cell_label, describe_notes
from bot.ui.players.prompts import question, resolved, rulings
from bot.ui.players.report import present
from bot.ui.reply import Button, Control, Menu, Message, TextBox
from bot.ui.text import cut, lines
from rules.events.public import Move
from rules.events.secret import EncounterRolled, Entry, RoomSeen, SearchRolled, SecretEvent, StageRolled, TrulyPlaced
from rules.showing.true_room import TrueRoom
from rules.state.map_roll import CELLS
from rules.views import Proposing, Waiting

_SETTLED = "The stage that waited here has been settled: see the notes on the next message, or `/gm log`."


def note(board: Board, entry: Entry, room: TrueRoom | None) -> Message:
    narration = _narration(board) if entry.told.events else ()
    onward = rooms.controls(board, room) if any(isinstance(event, Move) for event in entry.told.events) else ()
    return Message(
        describe_notes(entry.noted), (*_sharing(board, entry), *rooms.finds(board, entry), *narration, *onward)
    )


def done(board: Board, entry: Entry | None, remark: str, room: TrueRoom | None) -> Message:
    noted = note(board, entry, room) if entry else Message("")
    return Message(lines(noted.text, remark) or "Done.", noted.controls)


def room_note(board: Board, entry: Entry | None, seen: RoomSeen | None, room: TrueRoom | None) -> Message:
    """For the message that shows the party's room as it stands. Not every such message has notes of its own."""
    noted = entry.noted if entry else ()
    if seen and not any(isinstance(event, RoomSeen | StageRolled | SearchRolled | TrulyPlaced) for event in noted):
        noted = (seen, *noted)
    extras = (*_sharing(board, entry), *rooms.finds(board, entry)) if entry else ()
    return Message(
        describe_notes(noted) or "They are not in this site at all.", (*extras, *rooms.controls(board, room))
    )


def proposal_note(board: Board, entry: Entry | None, beyond: RoomSeen | None) -> Message:
    text = lines(describe_notes(entry.noted if entry else ()), rooms.beyond(beyond), question(board))
    return Message(text, (*_sharing(board, entry), *rulings(board)))


def changes_the_stage(opening: str) -> str:
    return lines(opening, "**That changes the waiting stage.** Its dice stand:")


def past_note(board: Board, entry: Entry | None) -> Message:
    if entry is None:
        return present(board, "That has been settled.")
    text = describe_notes(event for event in entry.noted if not _is_held(event))
    text = text or (_SETTLED if entry.noted else "There are no notes on that.")
    return Message(
        lines("**This was undone.**" if entry.told.undone else "", text),
        (*_sharing(board, entry), *rooms.finds(board, entry)),
    )


def pending(
    board: Board, opening: str, entry: Entry | None, held: tuple[SecretEvent, ...], room: TrueRoom | None
) -> Message:
    earlier = entry.noted if entry and not entry.told.undone else ()
    settled = [each for each in earlier if not _is_held(each)]
    text = lines(opening, describe_notes((*settled, *held)), question(board))
    return Message(text, (*_sharing(board, entry), *_narration(board), *rooms.controls(board, None if held else room)))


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
        case Proposing():
            return rulings(board)
        case Waiting():
            return (resolved(board),)
    return ()


def _sharing(board: Board, entry: Entry | None) -> tuple[Button, ...]:
    if entry is None or entry.told.undone:
        return ()
    for index, event in enumerate(entry.noted):
        if isinstance(event, EncounterRolled) and event.text and not event.held:
            return (Button("Share with the players", board.action("tell", entry.number, index), "success"),)
    return ()


def share_box(board: Board, number: int, index: int, text: str, place_name: str | None) -> TextBox:
    """With a `place_name`, even an empty one, it asks what the place is to be called on the players' map."""
    opener = Button("Open the text box", board.action("tell", number, index), "primary")
    heading = None if place_name is None else ("Its name on their map (blank for none)", place_name)
    action = board.action("told", number, index)
    page = cut(secret_sections.left_out(text), PAGE_LENGTH)
    return TextBox("Share with the players", action, (page,), "What they see", opener, heading)


NOT_ON_THEIR_MAP = Message("They are lost, so it does not go on their map. `/gm reveal` can put it there later.")
