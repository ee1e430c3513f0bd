"""Resting and making camp, and the wandering monsters that may break in on either."""

from random import Random

from rules.basics import clock
from rules.basics.characters import Caller
from rules.basics.refusal import require_within
from rules.country.land import seems_safe
from rules.events.public import Interrupted, Rested
from rules.events.secret import WanderingRolled
from rules.game import Game
from rules.play.encounters import roll_encounter
from rules.play.ending import end_early
from rules.play.timekeeping import advance
from rules.play.who_acts import require_a_part, require_leading, require_no_hand

FULL_REST_HOURS = 8
REST_HOURS = range(1, 30 * 24 + 1)


def rest(game: Game, caller: Caller, rng: Random, hours: int = FULL_REST_HOURS) -> Game:
    require_within(hours, REST_HOURS, "rest_hours")
    require_free_to_rest(game, caller)
    game = end_early(game, warn=hours < FULL_REST_HOURS)
    watched = bool(game.party.position.known or game.party.position.left_by or game.party.country)
    return _sleep(game, hours * clock.HOUR, rng, watched=watched)


def camp(game: Game, caller: Caller, rng: Random) -> Game:
    """Until the next dawn."""
    require_free_to_rest(game, caller)
    game = end_early(game, warn=False)
    return _sleep(game, clock.until_dawn(game.party.clock), rng, watched=True)


def camp_begins(game: Game) -> int:
    return end_early(game, warn=False).party.clock


def require_free_to_rest(game: Game, caller: Caller) -> None:
    game.party.require_not_waiting()
    require_no_hand(game, caller)
    require_a_part(game, caller)
    if game.party.watch:
        require_leading(game.party, caller, game.party.watch.leader)


def _sleep(game: Game, minutes: int, rng: Random, *, watched: bool) -> Game:
    # By where the party believes it is, or a broken night in town would tell it that it had been moved.
    chance, safe = game.party.settings.wander_chance, seems_safe(game)
    dice: list[int] = []
    for begins in range(0, minutes, clock.WATCH) if watched and chance and not safe else ():
        dice.append(rng.randint(1, 6))
        if dice[-1] <= chance:
            minutes = begins + rng.randint(1, min(clock.WATCH, minutes - begins))
            break
    refreshed = minutes >= FULL_REST_HOURS * clock.HOUR
    if refreshed:
        game = game.with_party(watches_since_rest=0)
    game = advance(game.tell(Rested(minutes, refreshed, watched)), minutes)
    if dice and dice[-1] <= chance:
        game = roll_encounter(game, "wandering", rng).tell(Interrupted())
    return game.note(WanderingRolled(tuple(dice))) if dice else game
