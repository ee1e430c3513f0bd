"""The ways to begin, as buttons that belong to no party."""

from typing import Literal

from bot.ui.reply import Action, Button, Message

Beginning = Literal["adventure", "draw", "sample", "gm"]

ADVENTURE = Button("Start an adventure", Action("", 0, "begin", ("adventure",)), "success")
ALL = (
    ADVENTURE,
    Button("Draw a card", Action("", 0, "begin", ("draw",)), "primary"),
    Button("Play the sample", Action("", 0, "begin", ("sample",))),
    Button("Run my own game", Action("", 0, "begin", ("gm",))),
)
NO_PARTY = Message(
    "There is no party in this channel. `/party adventure` and `/reach draw` start playing at once, and `/party start` "
    "makes you the GM.",
    ALL,
    advises=True,
)
