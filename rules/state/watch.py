"""A watch in progress, and what its hands are dealt from. The deck's order is secret."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from rules.basics.cards import DECK, DIE_FACES, JOKER, POOL, WATCH_LENGTH, Card, Suit


@dataclass(frozen=True)
class Deck:
    stock: tuple[Card, ...]
    hand: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    selected: tuple[Card, ...] = ()
    kind: Literal["cards"] = "cards"

    @classmethod
    def shuffled(cls, rng: Random) -> "Deck":
        return cls(_shuffle(DECK, rng))

    def drawable(self, size: int) -> tuple[Card, ...]:
        """The cards that the next hand can come from, in an order that tells nothing."""
        return tuple(sorted(self.stock if size <= len(self.stock) else self.stock + self.discards))

    def size_dealt(self, size: int) -> int:
        return min(size, len(DECK) - len(self.selected))

    def deal(self, size: int, rng: Random) -> "Deck":
        stock, discards = self.stock, self.discards
        if size > len(stock):
            stock, discards = _shuffle(stock + discards, rng), ()
        return replace(self, stock=stock[size:], hand=_in_order(stock[:size]), discards=discards)

    def select(self, card: Card) -> "Deck":
        rest = tuple(held for held in self.hand if held != card)
        return replace(self, hand=(), discards=self.discards + rest, selected=(*self.selected, card))


@dataclass(frozen=True)
class Pool:
    hand: tuple[Card, ...] = ()
    selected: tuple[Card, ...] = ()
    kind: Literal["d8"] = "d8"

    def remaining(self) -> tuple[Suit, ...]:
        return tuple((Counter(POOL) - Counter(die.suit for die in self.selected)).elements())

    def size_dealt(self, size: int) -> int:
        return min(size, len(POOL) - len(self.selected))

    def deal(self, size: int, rng: Random) -> "Pool":
        dice = self.remaining()
        drawn = rng.sample(dice, min(size, len(dice)))
        return replace(self, hand=_in_order(Card(rng.randint(1, len(DIE_FACES)), suit) for suit in drawn))

    def select(self, card: Card) -> "Pool":
        return Pool(selected=(*self.selected, card))


def _shuffle(cards: tuple[Card, ...], rng: Random) -> tuple[Card, ...]:
    pile = list(cards)
    rng.shuffle(pile)
    return tuple(pile)


def _in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=lambda card: (card == JOKER, card)))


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
