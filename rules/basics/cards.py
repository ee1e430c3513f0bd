"""The 29 cards, and the eight dice that can stand in for them."""

from enum import StrEnum
from typing import Literal, NamedTuple

Randomiser = Literal["cards", "d8"]
Encounter = Literal["threat", "discovery"]
Effect = Literal["quiet"] | Encounter

WATCH_LENGTH = 8  # What the cards of one watch may add up to.


class Suit(StrEnum):
    HEARTS = "H"
    CLUBS = "C"
    SPADES = "S"
    DIAMONDS = "D"
    WILD = "J"


class Card(NamedTuple):
    """A card, or a rolled die: its colour is a suit."""

    value: int
    suit: Suit

    @property
    def effect(self) -> Effect:
        return _EFFECTS.get(self.suit, "quiet")


_EFFECTS: dict[Suit, Effect] = {Suit.SPADES: "threat", Suit.DIAMONDS: "discovery"}
JOKER = Card(0, Suit.WILD)
SUITED = tuple(Card(value, suit) for suit in Suit if suit != Suit.WILD for value in range(2, 9))
DECK = (*SUITED, JOKER)
POOL = (Suit.SPADES,) * 2 + (Suit.DIAMONDS,) * 2 + (Suit.HEARTS,) * 4
DIE_FACES = range(1, 9)
