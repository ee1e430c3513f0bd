"""Drawing a hand and travelling the reach that is selected from it."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from rules.basics.cards import JOKER, SUITED, WATCH_LENGTH, Card, Encounter
from rules.basics.characters import Caller
from rules.basics.clock import pip_minutes
from rules.basics.refusal import Refusal, Why
from rules.basics.settings import Settings
from rules.country.bearings import (
    draws_outward,
    drift,
    goes_overland,
    know_hex,
    notice_being_lost,
    read_the_key,
)
from rules.country.crossing import Crossing, cross
from rules.dungeon.explore import steps
from rules.dungeon.explore.opening import moves_the_party
from rules.dungeon.site.walking import propose
from rules.events.public import Dealt, OrienteerSwapped, ReachTravelled, Unlocked
from rules.events.secret import EncounterRolled, HexesCrossed, PlacesReached, SecretEvent
from rules.game import Game
from rules.play.encounters import roll_encounter
from rules.play.ending import close_watch
from rules.play.timekeeping import advance
from rules.play.who_acts import choose_leader, own_modifier, require_a_part, require_leading
from rules.reach import areas
from rules.reach.odds import nothing_fits
from rules.reach.watches import leave_the_site, open_watch
from rules.state.hex_key import HEX_MILES
from rules.state.position import Proposal, Step
from rules.state.watch import Watch


def draw(
    game: Game,
    caller: Caller,
    rng: Random,
    orienteer: str | None = None,
    modifier: int | None = None,
    *,
    certain: bool = False,
) -> Game:
    """Deal the next hand. With one already dealt, nothing changes. `certain` accepts getting lost."""
    game.party.require_not_waiting()
    before = game
    if game.party.watch is None:
        game = leave_the_site(game)
        require_a_part(game, caller)
        leader = choose_leader(game.party, caller, orienteer, modifier)
        game = open_watch(game, leader, own_modifier(game.party, leader), rng)
    elif orienteer is not None:
        game = swap_orienteer(game, caller, orienteer)
    watch = _open_watch(game)
    if watch.hand:
        return game
    require_leading(game.party, caller, watch.leader)
    if not watch.allows(modifier):
        raise Refusal(Why.HAND_SIZE_FIXED, size=watch.hand_size)
    if watch.spent and not certain and nothing_fits(watch.source, watch.hand_size, watch.room) == 1:
        if game is not before:  # Keep the swap; the new orienteer is asked in her turn.
            return game
        raise Refusal(Why.CERTAINLY_LOST)
    if game.party.position.known and not moves_the_party(game, caller):
        return propose(game, Proposal(Step("draw", by=caller.member), ""))
    return _deal(game, caller, rng)


def allow(game: Game, caller: Caller, rng: Random) -> Game:
    """Whatever was proposed. If that was a draw, its hand is dealt."""
    proposal, game = game.party.proposal, steps.allow(game, caller, rng)
    if proposal is None or proposal.step.kind != "draw":
        return game
    if proposal.lock:
        return game if game.told else game.tell(Unlocked(proposal.label))  # The GM has edited the lock away.
    return _deal(game, caller, rng)


def _deal(game: Game, caller: Caller, rng: Random) -> Game:
    watch = _open_watch(game)
    watch = replace(watch, source=watch.source.deal(watch.hand_size, rng))
    game = game.with_party(watch=watch).tell(Dealt(game.party.who(watch.leader), watch.hand))
    if len(watch.hand) == 1 and watch.hand != (JOKER,):
        return _travel(game, caller, rng, watch.hand[0], joker=False)
    return game


def swap_orienteer(game: Game, caller: Caller, name: str) -> Game:
    watch = _open_watch(game)
    if game.party.find_character(name).id == watch.leader.character:
        return game
    if not caller.is_gm:
        raise Refusal(Why.GM_SWAPS_ORIENTEER, leader=game.party.leader_name(caller))
    leader = choose_leader(game.party, caller, name)
    game = game.with_party(watch=replace(watch, leader=leader), last_leader=leader)
    return game.tell(OrienteerSwapped(game.party.who(leader)))


def select(game: Game, caller: Caller, rng: Random, card: Card, *, joker: bool = False) -> Game:
    """Play `card` from the hand, or play the joker as `card`."""
    watch = _open_watch(game)
    require_leading(game.party, caller, watch.leader)
    held = JOKER if joker else card
    if held not in watch.hand or (held == JOKER and card not in SUITED):
        raise Refusal(Why.NOT_IN_HAND)
    return _travel(game, caller, rng, card, joker=joker)


def _travel(game: Game, caller: Caller, rng: Random, card: Card, *, joker: bool) -> Game:
    watch, party = _open_watch(game), game.party
    spent = watch.spent + card.value
    lost = spent > WATCH_LENGTH
    reach = ReachTravelled(card, joker, party.scale, spent, 0.0, 0)
    game = game.with_party(watch=replace(watch, source=watch.source.select(JOKER if joker else card), spent=spent))
    if known := party.position.known:
        game = _through_a_site(game.with_progress(known.site, opened=True), caller, reach, rng, lost=lost)
    else:
        game = _in_the_open(game, reach, rng, lost=lost)
    if card.effect != "quiet" and party.settings.pace == "narrated" and caller.party_has_gm:
        game = game.with_party(unresolved=card.effect)
    if spent >= WATCH_LENGTH:
        return close_watch(game, "lost" if lost else "full")
    return close_watch(game, "sheltered") if draws_outward(game) and areas.has_arrived(game) else game


def _through_a_site(game: Game, caller: Caller, reach: ReachTravelled, rng: Random, *, lost: bool) -> Game:
    game, length = areas.notice_being_astray(game), reach.card.value * pip_minutes(reach.scale)
    earlier, game, walk = game.told, replace(game, told=()), areas.Walk(length, caller.locks_hold)
    game = areas.stray(game, rng) if lost else areas.cross(game, walk)
    minutes = length - walk.minutes_left if walk.stopped else length
    reach = replace(reach, minutes=minutes if walk.stopped else None, areas=tuple(walk.areas))
    game = advance(replace(game, told=(*earlier, reach, *game.told)), minutes)
    if reach.card.effect == "discovery" and not lost:
        game = areas.discover(game, walk, length, rng)
    elif reach.card.effect != "quiet":
        game = roll_encounter(game, reach.card.effect, rng)
    return areas.note_the_way(game, walk)


def _in_the_open(game: Game, reach: ReachTravelled, rng: Random, *, lost: bool) -> Game:
    if goes_overland(game):
        game, hexes = _across_the_country(game, reach, rng, lost=lost)
    else:
        game, hexes = _by_the_odometer(game, reach, lost=lost)
    if reach.card.effect != "quiet":
        game = _meet(game, reach.card.effect, hexes, rng, just_lost=lost)
    if game.party.country and len(hexes) > 1 and not any(map(_is_from_the_key, game.noted)):
        game = read_the_key(game, game.party.country.true_hex)
    return game


def _is_from_the_key(event: SecretEvent) -> bool:
    return isinstance(event, PlacesReached) or (isinstance(event, EncounterRolled) and event.keyed is not None)


def _by_the_odometer(game: Game, reach: ReachTravelled, *, lost: bool) -> tuple[Game, tuple[str, ...]]:
    """Also returns the hexes in which to look for a discovery, as the next does."""
    miles, hexes = (0.0, 0) if lost else _distance(reach.card, game.party.settings)
    reach = replace(reach, miles=miles, hexes=hexes)
    game, crossed = _follow_hex_route(_count(game, reach).tell(reach), miles + hexes * HEX_MILES, lost=lost)
    return advance(game, reach.card.value * pip_minutes(reach.scale)), crossed


def _across_the_country(game: Game, reach: ReachTravelled, rng: Random, *, lost: bool) -> tuple[Game, tuple[str, ...]]:
    game, hours = notice_being_lost(game), reach.card.value
    earlier, game = game.told, replace(game, told=())
    if lost and game.party.country:
        game, crossing = drift(game, game.party.country, rng), Crossing(Fraction())
    else:
        game, crossing = cross(game, hours)
    minutes, named = crossing.minutes_taken(hours), [name for name, _ in crossing.through if name]
    reach = replace(
        reach,
        miles=round(float(crossing.miles), 2),
        hexes=len(named) if game.party.settings.progress == "hexes" else 0,
        minutes=minutes if crossing.stopped else None,
        through=tuple(crossing.through),
    )
    game = replace(_count(game, reach), told=(*earlier, reach, *game.told))  # The card comes before where it led.
    here = (game.party.country.true_hex,) if game.party.country else ()
    return advance(game, minutes), (*here, *reversed(crossing.entered))


def _count(game: Game, reach: ReachTravelled) -> Game:
    party, watch = game.party, _open_watch(game)
    watch = replace(watch, miles=round(watch.miles + reach.miles, 2), hexes=watch.hexes + reach.hexes)
    return game.with_party(watch=watch, miles=round(party.miles + reach.miles, 2), hexes=party.hexes + reach.hexes)


def _meet(game: Game, kind: Encounter, hexes: tuple[str, ...], rng: Random, *, just_lost: bool) -> Game:
    """A keyed discovery shows a party that was already lost where it is."""
    game, country = roll_encounter(game, kind, rng, hexes), game.party.country
    keyed = isinstance(met := game.noted[-1], EncounterRolled) and met.keyed
    if keyed and country and game.party.lost and goes_overland(game) and not just_lost:
        return know_hex(game, country.true_hex, found=True)
    return game


def _distance(card: Card, settings: Settings) -> tuple[float, int]:
    """The miles, or else the hexes, that a reach covers."""
    if settings.scale != "overland":
        return 0.0, 0
    if settings.progress == "hexes":
        return 0.0, 1
    return round(card.value * settings.speed, 2), 0


def _follow_hex_route(game: Game, miles: float, *, lost: bool) -> tuple[Game, tuple[str, ...]]:
    route = game.party.hex_route
    if route is None or route.suspended or game.party.settings.scale != "overland":
        return game, ()
    if lost:
        return game.with_party(hex_route=replace(route, suspended=True)).note(HexesCrossed((), "suspended")), ()
    crossed = route.ahead(miles)
    route = replace(route, miles=round(route.miles + miles, 2))
    finished = route.miles >= len(route.hexes) * HEX_MILES
    game = game.with_party(hex_route=None if finished else route)
    game = game.note(HexesCrossed(crossed, "finished" if finished else "goes on"))
    return game.recall(None, *crossed), crossed


def _open_watch(game: Game) -> Watch:
    if game.party.watch is None:
        raise Refusal(Why.NO_WATCH)
    return game.party.watch
