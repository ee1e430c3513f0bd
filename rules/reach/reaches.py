"""Drawing a hand and travelling the reach that is selected from it."""

from dataclasses import replace
from random import Random

from rules import limits
from rules.characters import Caller
from rules.clock import pip_minutes
from rules.encounters import roll_encounter
from rules.events.public import Dealt, OrienteerSwapped, ReachTravelled
from rules.events.secret import HexesCrossed, Recalled
from rules.game import Game
from rules.halting import close_watch
from rules.hexes import HEX_MILES
from rules.reach.cards import JOKER, SUITED, WATCH_LENGTH, Card
from rules.reach.odds import nothing_fits
from rules.reach.orienteer import choose_leader, own_modifier, require_leading
from rules.reach.watch import Watch
from rules.reach.watches import open_watch
from rules.refusal import Refusal, Why
from rules.settings import Settings
from rules.timekeeping import advance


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

    watch = replace(watch, source=watch.source.deal(watch.hand_size, rng))
    game = game.with_party(watch=watch).tell(Dealt(game.party.who(watch.leader), watch.hand))
    if len(watch.hand) == 1 and watch.hand != (JOKER,):
        return select(game, caller, rng, watch.hand[0])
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
    watch, settings = _open_watch(game), game.party.settings
    require_leading(game.party, caller, watch.leader)
    held = JOKER if joker else card
    if held not in watch.hand or (held == JOKER and card not in SUITED):
        raise Refusal(Why.NOT_IN_HAND)

    spent = watch.spent + card.value
    lost = spent > WATCH_LENGTH
    miles, hexes = (0.0, 0) if lost else _distance(card, settings)
    watch = replace(watch, source=watch.source.select(held), spent=spent, miles=round(watch.miles + miles, 2))
    game = game.with_party(watch=watch, miles=round(game.party.miles + miles, 2), hexes=game.party.hexes + hexes)
    game = game.tell(ReachTravelled(card, joker, settings.scale, spent, miles, hexes))

    game, crossed = _follow_route(game, miles + hexes * HEX_MILES, lost=lost)
    if card.effect != "quiet":
        game = roll_encounter(game, card.effect, rng, crossed)
        if settings.pace == "narrated" and caller.party_has_gm:
            game = game.with_party(unresolved=card.effect)
    game = advance(game, card.value * pip_minutes(settings.scale))
    return close_watch(game, "lost" if lost else "full") if spent >= WATCH_LENGTH else game


def _distance(card: Card, settings: Settings) -> tuple[float, int]:
    """The miles, or else the hexes, that a reach covers."""
    if settings.scale != "overland":
        return 0.0, 0
    if settings.progress == "hexes":
        return 0.0, 1
    return round(card.value * settings.speed, 2), 0


def _follow_route(game: Game, miles: float, *, lost: bool) -> tuple[Game, tuple[str, ...]]:
    route = game.party.route
    if route is None or route.suspended or game.party.settings.scale != "overland":
        return game, ()
    if lost:
        return game.with_party(route=replace(route, suspended=True)).note(HexesCrossed((), "suspended")), ()
    crossed = route.ahead(miles)
    route = replace(route, miles=round(route.miles + miles, 2))
    finished = route.miles >= len(route.hexes) * HEX_MILES
    game = game.with_party(route=None if finished else route)
    game = game.note(HexesCrossed(crossed, "finished" if finished else "goes on"))
    notes = game.gm_notes(None).on(*crossed)
    return game.note(Recalled(notes[-limits.NOTES_RECALLED :])) if notes else game, crossed


def _open_watch(game: Game) -> Watch:
    if game.party.watch is None:
        raise Refusal(Why.NO_WATCH)
    return game.party.watch
