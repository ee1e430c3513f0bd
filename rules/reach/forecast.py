"""The odds that an orienteer faces, alone and with advice."""

from rules.characters import Caller, Character
from rules.party import Party
from rules.reach import advice
from rules.reach.cards import DECK, WATCH_LENGTH
from rules.reach.deck import Deck, Pool
from rules.reach.odds import hand_odds
from rules.reach.orienteer import charisma, choose_leader, own_modifier
from rules.reach.watch import Leader, hand_size
from rules.refusal import Refusal, Why
from rules.view import AdviceOdds, Forecast


def forecast(party: Party, caller: Caller, orienteer: str | None = None, advisers: str | None = None) -> Forecast:
    """Anyone may ask about any `orienteer`. With no `advisers`, each other character is weighed, then all who help."""
    settings = party.settings
    named = None if orienteer is None else party.find_character(orienteer)
    chosen = None if advisers is None else party.find_characters(advisers)
    if watch := party.watch:
        if chosen or (named and named.id != watch.leader.character):
            raise Refusal(Why.ODDS_OF_THIS_WATCH, leader=party.leader_name(caller))
        odds = None if watch.hand else hand_odds(watch.source, watch.hand_size, watch.room)
        size = watch.source.size_dealt(watch.hand_size)
        return Forecast(party.who(watch.leader), settings.randomiser, settings.scale, size, watch.room, odds)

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
        settings.scale,
        fresh.size_dealt(hand_size(own)),
        WATCH_LENGTH,
        hand_odds(fresh, hand_size(own), WATCH_LENGTH),
        tuple(map(advised_by, [chosen] if chosen else groups)),
        hand_odds(fresh, hand_size(0), WATCH_LENGTH),
    )
