"""Where things stand, as the table may see it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.ui.reply import Action, Stamp
from rules.basics.characters import Member, Members
from rules.views import AdventureView, CountryMap, MapView, PartyView


@dataclass(frozen=True)
class Board:
    view: PartyView
    members: Members
    stamp: Stamp
    chart: Callable[[], MapView | CountryMap | None]  # The players' map, if the card has one.
    adventure: AdventureView | None = None

    def action(self, name: str, *arguments: object) -> Action:
        return Action(self.stamp.nonce, self.stamp.prompt, name, arguments)

    @property
    def gms(self) -> list[Member]:
        return [member for _, member in sorted(self.members.items()) if member.is_gm]
