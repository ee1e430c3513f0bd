"""What a tap on an old button is told."""

from bot.ui.reply import Action, Button, Message

NO_PARTY = Message(
    "That was for a party that is no longer here. There is no party in this channel. `/reach draw` starts playing at "
    "once, and `/party start` makes you the GM.",
    (Button("Draw a card", Action("", 0, "begin", ("draw",)), "primary"),),
)
EARLIER_GAME = "That was for an earlier game, so nothing changed. Here is the present one."
MOVED_ON = "The game had moved on before that tap, so nothing changed."
UNKNOWN = "That button is no longer in use, so nothing changed."
