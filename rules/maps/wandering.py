"""Time spent in a site, and the wandering monsters that it brings."""

from random import Random

from rules import limits
from rules.encounters import roll_encounter
from rules.events.public import Interrupted
from rules.events.secret import WanderingRolled
from rules.game import Game
from rules.timekeeping import advance


def roll_wandering(game: Game, minutes: int, rng: Random) -> tuple[Game, tuple[int, ...]]:
    settings = game.party.settings
    if not settings.wander_chance:
        return game, ()
    due, carried = divmod(game.party.minutes_since_wandering_roll + minutes, settings.wander_minutes)
    dice = tuple(rng.randint(1, 6) for _ in range(min(due, limits.DICE)))
    return game.with_party(minutes_since_wandering_roll=carried), dice


def meet_wanderers(game: Game, dice: tuple[int, ...], rng: Random) -> Game:
    if any(die <= game.party.settings.wander_chance for die in dice):
        return roll_encounter(game, "wandering", rng).tell(Interrupted())
    return game


def spend(game: Game, minutes: int, rng: Random) -> Game:
    game, dice = roll_wandering(game, minutes, rng)
    game = meet_wanderers(advance(game, minutes), dice, rng)
    return game.note(WanderingRolled(dice)) if dice else game
