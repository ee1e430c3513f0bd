"""The orienteer's choices about a whole watch: advice, and ending early."""

from dataclasses import replace
from random import Random
from typing import Literal

from rules.basics import advice
from rules.basics.characters import Caller
from rules.basics.refusal import Refusal, Why
from rules.country.bearings import come_out, draws_outward
from rules.events.public import Consulted, WatchOpened
from rules.game import Game
from rules.play.ending import abandon_journey, end_early
from rules.play.who_acts import charisma, choose_leader, own_modifier, require_a_part, require_leading, require_no_hand
from rules.reach.areas import notice_being_astray
from rules.state.position import Position
from rules.state.watch import Deck, Leader, Pool, Watch, hand_size


def leave_the_site(game: Game) -> Game:
    """As a watch begins at a way out. A party that was moved elsewhere in the site finds that it is not there."""
    known, true = game.party.position.known, game.party.position.true
    if known is None or not draws_outward(game):
        return game
    if true and known.room in game.plan(known.site).graph and not game.party.position.knows_the_truth:
        return notice_being_astray(game)
    return come_out(game, known.site, Position())


def open_watch(game: Game, leader: Leader, modifier: int, rng: Random) -> Game:
    party = game.party
    randomiser = party.settings.randomiser
    source = Deck.shuffled(rng) if randomiser == "cards" else Pool()
    watch = Watch(leader, hand_size(modifier), source)
    opened = WatchOpened(
        party.who(leader), modifier, watch.hand_size, randomiser, party.watches_since_rest, party.at_risk()
    )
    return (
        abandon_journey(game)
        .with_party(watch=watch, last_leader=leader, position=replace(party.position, left_by=None))
        .tell(opened)
    )


def consult(
    game: Game,
    caller: Caller,
    rng: Random,
    names: str,
    orienteer: str | None = None,
    typed_save: Literal["pass", "fail"] | None = None,
) -> Game:
    party, system = game.party, game.party.settings.system
    party.require_not_waiting()
    if party.watch:
        raise Refusal(Why.HAND_DEALT if party.watch.hand else Why.ADVICE_COMES_FIRST, leader=party.leader_name(caller))
    if typed_save and not caller.has_final_say:
        raise Refusal(Why.GM_SETS_THAT, what="save")
    require_a_part(game, caller)
    advisers = party.find_characters(names)
    leader = choose_leader(party, caller, orienteer, busy=advisers)
    if party.character(leader.character) in advisers:
        raise Refusal(Why.OWN_ADVISER)

    game = leave_the_site(game)
    save = advice.charisma_save(charisma(party, leader), len(advisers), system)
    d20 = None if typed_save else rng.randint(1, 20)
    passed = typed_save == "pass" if d20 is None else save.passes(d20)
    modifier = advice.advised_modifier(own_modifier(party, leader), advisers, system, passed=passed)
    game = abandon_journey(game).tell(
        Consulted(party.who(leader), tuple(each.name for each in advisers), save, d20, passed)
    )
    return open_watch(game, leader, modifier, rng)


def end_watch(game: Game, caller: Caller) -> Game:
    game.party.require_not_waiting()
    if game.party.watch is None:
        raise Refusal(Why.NO_WATCH)
    require_leading(game.party, caller, game.party.watch.leader)
    require_no_hand(game, caller)
    return end_early(game)
