"""Loaded dice and stacked decks."""

import random
from collections import deque

from rules.basics.cards import Card, Suit

SUITS = {"♥": Suit.HEARTS, "♣": Suit.CLUBS, "♠": Suit.SPADES, "♦": Suit.DIAMONDS}


def card(name):
    return Card(0, Suit.WILD) if name == "Joker" else Card(int(name[0]), SUITS[name[1]])


class Loaded(random.Random):
    """A seeded generator whose next dice, and next shuffle's top cards, can be set."""

    def __init__(self, seed=1):
        super().__init__(seed)
        self.dice, self.top = deque(), []

    def roll(self, *faces):
        self.dice.extend(faces)

    def stack(self, names):
        self.top = [card(name) for name in names.split()]

    def randint(self, low, high):
        return self.dice.popleft() if self.dice else super().randint(low, high)

    def shuffle(self, pile):
        super().shuffle(pile)
        top, self.top = self.top, []
        pile.sort(key=lambda each: top.index(each) if each in top else len(top))
