"""The GM's weather table, which is rolled at each dawn in the open, and told."""

from random import Random

from rules.basics import clock, dice, limits
from rules.basics.names import fold
from rules.country.land import known_terrain
from rules.events.public import Weather
from rules.game import Game
from rules.play.encounters import rolled_on, terrains_of
from rules.state.tables import Scope, without_secrets


def weather_table(game: Game) -> Scope | None:
    """Of those by terrain, that of the hex where the party believes it is, since players read the result."""
    terrain = fold(known_terrain(game, game.party.country.hex)) if game.party.country else ""
    scopes = (each for each in game.scopes.values() if each.kind == "weather")
    fitting = (each for each in scopes if not each.terrain or terrain in terrains_of(each))
    return max(fitting, key=lambda each: bool(each.terrain), default=None)


def tell_the_weather(game: Game, since: int, rng: Random) -> Game:
    """After a move."""
    party = game.party
    dawns = clock.dawns(since, party.clock)
    if dawns <= 0 or party.position.known or (scope := weather_table(game)) is None:
        return game
    for ago in reversed(range(min(dawns, limits.WEATHER_DAYS))):
        if text := dice.without_notation(without_secrets(rolled_on(game, scope, rng).text or "")):
            game = game.tell(Weather(clock.day_of(party.clock - clock.START) - ago, text[: limits.WEATHER_LENGTH]))
    return game
