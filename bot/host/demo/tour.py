"""A line of advice over the demo. The bot's own buttons lead the way, so it says only what they cannot."""

from dataclasses import dataclass

from bot.ui.board import Board
from rules.views import Proposing, Waiting


@dataclass(frozen=True)
class Step:
    person: str  # Whose view to take it in.
    advice: str
    command: str = ""


def next_step(board: Board | None, gm: str | None, *, has_prep: bool) -> Step:
    """There is no `board` where there is no party. `gm` is the view of whoever has the seat."""
    player = "gm" if gm == "player" else "player"
    if board is None:
        return Step("gm", "Choose a way to begin from the buttons of", "/help")
    if board.adventure:
        return Step(
            player, "The bot is the referee: play by the card’s buttons. If they are out of sight:", "/party status"
        )
    if gm is None:
        return Step(player, "Cards need no GM and no set-up. For a whole game with none:", "/party adventure")
    if isinstance(board.view.prompt, Waiting | Proposing):
        return Step(gm, "The game waits for its GM. Tap **GM notes** on the card, and settle it there.")
    if not has_prep:
        return Step(
            gm, "Attach a dungeon to `/prep site name: Tomb`, or have some made up:", "/prep invent kind: region"
        )
    if not (board.view.last_known or board.view.country or board.view.can_enter):
        return Step(
            gm, "The party is in no site. Tap **Enter** under one that you have saved, or list them:", "/prep show"
        )
    return Step(player, "Play by the card’s buttons. **GM notes** shows the GM what the other view never gets.")
