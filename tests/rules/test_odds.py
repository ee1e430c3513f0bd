"""The published check values, and the same odds from icepool, which shares no code with the rules."""

from fractions import Fraction
from itertools import combinations

import icepool
import pytest

from rules.basics.advice import charisma_save
from rules.basics.cards import DECK, JOKER
from rules.dungeon.maps.score import sells_a_lie, stage_odds
from rules.reach.odds import hand_odds
from rules.state.watch import Deck, Pool
from tests.dice import Loaded, card
from tests.rules.games import stacked

TWO_D6 = 2 @ icepool.d6


def test_check_values_for_cards():
    assert hand_odds(Deck(DECK), 2, 8).all_threats == Fraction(3, 58)
    deck = Deck.shuffled(stacked("3♦ 7♠")).deal(2, Loaded()).select(card("3♦"))
    odds = hand_odds(deck, 2, 5)
    assert (odds.nothing_fits, odds.discovery_fits) == (Fraction(55, 351), Fraction(98, 351))


@pytest.mark.parametrize("size", [1, 2, 5, 14, 15, 28])
@pytest.mark.parametrize("first", ["2♦", "3♠", "6♥"])
def test_card_odds_match_icepool(size, first):
    deck = Deck.shuffled(stacked(first)).deal(size, Loaded()).select(card(first))
    room = 8 - card(first).value
    unseen = deck.stock if len(deck.stock) >= size else [each for each in DECK if each != card(first)]

    def chance_of_none(wanted):
        marks = icepool.Deck([int(wanted(each) or (each == JOKER and room >= 2)) for each in unseen])
        return marks.deal(size).sum().probability(0)

    odds = hand_odds(deck, size, room)
    assert odds.nothing_fits == chance_of_none(lambda c: 2 <= c.value <= room)
    assert odds.discovery_fits == 1 - chance_of_none(lambda c: c.suit == "D" and c.value <= room)
    assert odds.quiet_fits == 1 - chance_of_none(lambda c: c.suit in "HC" and c.value <= room)
    assert odds.all_threats == chance_of_none(lambda c: c.suit != "S")


@pytest.mark.parametrize("size", [1, 3, 7, 9])
def test_dice_odds_match_icepool(size):
    odds = hand_odds(Pool(selected=(card("3♠"),)), size, 5)
    hands = list(combinations("SDDHHHH", min(size, 7)))
    fitting = icepool.d8.map(lambda face: int(face <= 5))
    discovery = sum(1 - (hand.count("D") @ fitting).probability(0) for hand in hands) / len(hands)
    assert odds.discovery_fits == discovery
    assert odds.nothing_fits == (min(size, 7) @ fitting).probability(0)


def test_odds_ignore_the_order_of_the_deck():
    assert hand_odds(Deck.shuffled(Loaded(1)), 3, 4) == hand_odds(Deck.shuffled(Loaded(2)), 3, 4)


def test_check_values_for_map_rolls():
    odds = [stage_odds(score, "2d6") for score in range(1, 12)]
    assert [each.arrive * 36 for each in odds] == [1, 2, 4, 7, 11, 16, 22, 27, 31, 34, 36]
    assert [each.lost * 36 for each in odds] == [26, 25, 23, 20, 16, 11, 5, 0, 0, 0, 0]
    assert [each.stuck * 36 for each in odds] == [9, 9, 9, 9, 9, 9, 9, 9, 5, 2, 0]


@pytest.mark.parametrize("score", range(31))
def test_map_odds_match_icepool(score):
    def outcome(total, check):
        return "arrive" if check <= score or total == 12 else "stuck" if total >= 9 else "lost"

    dice = {"2d6": TWO_D6.map(lambda total: outcome(total, total)), "d20": icepool.map(outcome, TWO_D6, icepool.d20)}
    for check, die in dice.items():
        assert vars(stage_odds(score, check)) == {name: die.probability(name) for name in ("arrive", "lost", "stuck")}


@pytest.mark.parametrize(("seller", "in_36"), [("upstanding", 2), ("lawful", 6), ("neutral", 12), ("chaotic", 18)])
def test_check_values_for_lies(seller, in_36):
    assert TWO_D6.map(lambda total: sells_a_lie(seller, total)).probability(True) * 36 == in_36


def test_save_odds_match_icepool():
    assert charisma_save(13, 2, "bx").chance == (icepool.d20 <= 9).probability(True)
    assert charisma_save(15, 3, "5e").chance == (icepool.d20 + 2 >= 16).probability(True)
