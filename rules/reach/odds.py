"""Exact odds for the next hand, from the cards that everyone has seen."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

from rules.reach.cards import DIE_FACES, JOKER, SUITED, Card
from rules.reach.deck import Deck, Pool
from rules.view import HandOdds


def hand_odds(source: Deck | Pool, size: int, room: int) -> HandOdds:
    return HandOdds(
        nothing_fits(source, size, room),
        1 - _none(source, size, lambda card: card.value <= room and card.effect == "quiet"),
        1 - _none(source, size, lambda card: card.value <= room and card.effect == "discovery"),
        _none(source, size, lambda card: card.effect != "threat"),
    )


def nothing_fits(source: Deck | Pool, size: int, room: int) -> Fraction:
    return _none(source, size, lambda card: card.value <= room)


def _none(source: Deck | Pool, size: int, wanted: Callable[[Card], bool]) -> Fraction:
    """The chance that the hand holds nothing that is wanted."""
    if isinstance(source, Deck):
        cards = source.drawable(size)
        size = min(size, len(cards))
        misses = sum(not (any(map(wanted, SUITED)) if card == JOKER else wanted(card)) for card in cards)
        return Fraction(comb(misses, size), comb(len(cards), size))
    dice = source.remaining()
    size = min(size, len(dice))
    ways = [1] + [0] * size  # ways[n]: in how many ways n of the dice so far can be drawn and all miss.
    for suit in dice:
        misses = sum(not wanted(Card(face, suit)) for face in DIE_FACES)
        ways = [1] + [ways[n] + ways[n - 1] * misses for n in range(1, size + 1)]
    return Fraction(ways[size], comb(len(dice), size) * len(DIE_FACES) ** size)
