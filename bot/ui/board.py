"""Where things stand, as the table may see it."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.storage.members import Member
from rules.view import PartyView

Members = Mapping[int, Member]


@dataclass(frozen=True)
class Board:
    """`nonce` is new for each party and import; `prompt` counts public moves, and undo never rewinds it."""

    view: PartyView
    members: Members
    nonce: str
    prompt: int

    @property
    def gms(self) -> list[Member]:
        return [member for _, member in sorted(self.members.items()) if member.is_gm]
