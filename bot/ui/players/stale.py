"""What a tap on an old button is told."""

from dataclasses import replace

from bot.ui.players.beginnings import NO_PARTY

PARTY_GONE = replace(NO_PARTY, text=f"That was for a party that is no longer here. {NO_PARTY.text}")
EARLIER_GAME = "That was for an earlier game, so nothing changed. Here is the present one."
MOVED_ON = "The game had moved on before that tap, so nothing changed."
UNKNOWN = "That button is no longer in use, so nothing changed."
