"""What a tap on an old button is told."""

from bot.ui.board import Board
from bot.ui.players.report import present
from bot.ui.reply import Action, Button, Message

NO_PARTY = Message(
    "That was for a party that is no longer here. There is no party in this channel. `/reach draw` starts playing at "
    "once, and `/party start` makes you the GM.",
    (Button("Draw a card", Action("", 0, "begin", ("draw",)), "primary"),),
)


def earlier_game(board: Board) -> Message:
    return present(board, "That was for an earlier game, so nothing changed. Here is the present one.")


def moved_on(board: Board) -> Message:
    return present(board, "The game has moved on since that message, so nothing changed. As of now:")


def unknown(board: Board) -> Message:
    return (
        present(board, "That button is no longer in use, so nothing changed. As of now:") if board.nonce else NO_PARTY
    )
