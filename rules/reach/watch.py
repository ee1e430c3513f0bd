"""A watch in progress."""

from dataclasses import dataclass

from rules.reach.cards import WATCH_LENGTH, Card
from rules.reach.deck import Deck, Pool


@dataclass(frozen=True)
class Leader:
    """The orienteer: a character, or a member with no character. A typed modifier stands in for Int."""

    character: int | None = None
    guest: int | None = None
    modifier: int | None = None
    named_by: int | None = None  # The member who chose this character by name.


@dataclass(frozen=True)
class Watch:
    leader: Leader
    hand_size: int
    source: Deck | Pool
    spent: int = 0
    miles: float = 0.0
    hexes: int = 0  # Read only for a party that has a hex. For any other, each reach is one.

    @property
    def hand(self) -> tuple[Card, ...]:
        return self.source.hand

    def allows(self, modifier: int | None) -> bool:
        """Whether a modifier typed now says nothing new."""
        return modifier is None or modifier == self.leader.modifier or hand_size(modifier) == self.hand_size

    @property
    def room(self) -> int:
        """The highest value that does not get the party lost."""
        return WATCH_LENGTH - self.spent


def hand_size(modifier: int) -> int:
    return max(1, 1 + modifier)
