"""Where things stand, as the table may see it."""

from dataclasses import dataclass

from bot.ui.reply import Action
from rules.basics.characters import Member, Members
from rules.views import PartyView


@dataclass(frozen=True)
class Board:
    """`nonce` is new for each party and import; `prompt` counts public moves, and undo never rewinds it."""

    view: PartyView
    members: Members
    nonce: str
    prompt: int

    def action(self, name: str, *arguments: object) -> Action:
        return Action(self.nonce, self.prompt, name, arguments)

    @property
    def gms(self) -> list[Member]:
        return [member for _, member in sorted(self.members.items()) if member.is_gm]
