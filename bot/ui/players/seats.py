"""Starting a party, and changes of GM, in words."""

from typing import get_args

from bot.ui.board import Board
from bot.ui.players.card import card
from bot.ui.players.events import story
from bot.ui.reply import Button, Message
from bot.ui.text import escaped, lines, sentences
from rules.basics.settings import Pace
from rules.events.public import Told

ALREADY_YOURS = "You are a GM of this party."
CHANGED = "Done."
NOW_EMPTY = "The seat is now empty. Only someone with Manage Server can fill it, with `/gm seat`."
FORGOTTEN = (
    "You are forgotten: no party holds your Discord id or name now. Your characters stay, with no player, and "
    "you hold no GM seat. Playing again stores you afresh."
)
_FIRST_STEPS = "Add characters with `/pc add`, or go straight to `/reach draw`. `/help topic: gm` has the rest."
_SAMPLE_STEPS = "Tap **Explore** to go room by room, or make straight for the way out: `/map travel crypts exit`."


def seat_changed(board: Board, told: Told, by: str | None) -> str:
    return sentences(story(told.events, board.members), f"(Changed by {escaped(by)}.)" if by else "")


def started(board: Board, parent: int | None, seated: Message | None, told: Told | None, *, sample: bool) -> Message:
    """`parent` is the channel whose party this thread shared until now."""
    text = []
    if parent:
        text.append(
            f"This thread now has a party of its own. The game that it shared goes on in <#{parent}>, and "
            "`/gm delete` here goes back to sharing it."
        )
    if seated:
        text.append(seated.text)
    if told:
        text.append(story(told.events, board.members))
    return card(board, lines(*text, _SAMPLE_STEPS if sample else _FIRST_STEPS))


def paces(board: Board) -> Message:
    text = lines(
        "How will you play? `/gm settings` can change it later.",
        "- **Automatic**: results are announced at once, and nothing waits for you.",
        "- **Narrated**, for a live table: each stage and encounter waits for you to tell it.",
        "- **Encounters**, for play by post: quiet travel runs on, and you are pinged for the rest.",
    )
    return Message(text, tuple(Button(pace.capitalize(), board.action("pace", pace)) for pace in get_args(Pace)))
