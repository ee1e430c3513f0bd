"""Exact odds for the next hand, from the cards that everyone has seen, alone and with advice."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

from rules.basics import advice
from rules.basics.cards import DECK, DIE_FACES, JOKER, SUITED, WATCH_LENGTH, Card
from rules.basics.characters import Caller, Character
from rules.basics.refusal import Refusal, Why
from rules.country.bearings import draws_outward
from rules.game import Game
from rules.play.who_acts import charisma, choose_leader, own_modifier
from rules.state.watch import Deck, Leader, Pool, hand_size
from rules.views import AdviceOdds, Forecast, HandOdds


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


def forecast(game: Game, caller: Caller, orienteer: str | None = None, advisers: str | None = None) -> Forecast:
    """Anyone may ask about any `orienteer`. With no `advisers`, each other character is weighed, then all who help."""
    party, settings = game.party, game.party.settings
    named = None if orienteer is None else party.find_character(orienteer)
    chosen = None if advisers is None else party.find_characters(advisers)
    if watch := party.watch:
        if chosen or (named and named.id != watch.leader.character):
            raise Refusal(Why.ODDS_OF_THIS_WATCH, leader=party.leader_name(caller))
        odds = None if watch.hand else hand_odds(watch.source, watch.hand_size, watch.room)
        size = watch.source.size_dealt(watch.hand_size)
        return Forecast(party.who(watch.leader), settings.randomiser, party.scale, size, watch.room, odds)

    leader = Leader(named.id) if named else choose_leader(party, caller, None, busy=chosen or ())
    if named and chosen and named in chosen:
        raise Refusal(Why.OWN_ADVISER)
    own = own_modifier(party, leader)
    fresh = Deck(DECK) if settings.randomiser == "cards" else Pool()

    def advised_by(advisers: list[Character]) -> AdviceOdds:
        size = fresh.size_dealt(hand_size(advice.advised_modifier(own, advisers, settings.system, passed=True)))
        save = advice.charisma_save(charisma(party, leader), len(advisers), settings.system)
        return AdviceOdds(
            tuple(each.name for each in advisers), save.chance, size, hand_odds(fresh, size, WATCH_LENGTH)
        )

    others = [each for each in party.characters if each.id != leader.character]
    helpful = [each for each in others if each.int_bonus(settings.system) > 0]
    groups = [[each] for each in others]
    if len(helpful) > 1:
        groups.append(helpful)
    return Forecast(
        party.who(leader),
        settings.randomiser,
        "overland" if draws_outward(game) else party.scale,
        fresh.size_dealt(hand_size(own)),
        WATCH_LENGTH,
        hand_odds(fresh, hand_size(own), WATCH_LENGTH),
        tuple(map(advised_by, [chosen] if chosen else groups)),
        hand_odds(fresh, hand_size(0), WATCH_LENGTH),
    )
