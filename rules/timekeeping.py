"""The passing of time, and the lights that burn down with it."""

from dataclasses import replace

from rules import clock, limits
from rules.events.public import LightLit, LightOut, TimeSet
from rules.game import Game
from rules.lights import BURNS_FOR, Light, LightKind
from rules.refusal import Refusal, Why, require_within

LIGHT_MINUTES = range(1, 30 * clock.DAY + 1)


def advance(game: Game, minutes: int) -> Game:
    now = game.party.clock + minutes
    lights = game.party.lights
    return game.with_party(clock=now, lights=tuple(light for light in lights if light.ends > now)).tell(
        *(LightOut(light.kind, light.ends) for light in lights if light.ends <= now)
    )


def set_time(game: Game, *, to: str | None, add: str | None) -> Game:
    before = game.party.clock
    after = before if to is None else clock.parse_moment(to, before)
    if add is not None:
        after += clock.parse_duration(add)
    require_within(clock.day_of(after), range(1, limits.CLOCK_DAYS + 1), "day")
    if after == before:
        raise Refusal(Why.NOTHING_TO_CHANGE)
    if after < before:  # A correction: it does not refuel the lights.
        lights = tuple(replace(light, ends=light.ends - (before - after)) for light in game.party.lights)
        game = game.with_party(lights=lights)
    return advance(game.tell(TimeSet(before, after)), after - before)


def light(game: Game, kind: LightKind, minutes: int | None = None) -> Game:
    """A new light replaces the one of its kind."""
    minutes = BURNS_FOR[kind] if minutes is None else minutes
    require_within(minutes, LIGHT_MINUTES, "light_minutes")
    others = tuple(each for each in game.party.lights if each.kind != kind)
    lit = Light(kind, game.party.clock + minutes)
    return game.with_party(lights=(*others, lit)).tell(LightLit(kind, minutes))


def put_out(game: Game) -> Game:
    if not game.party.lights:
        raise Refusal(Why.NO_LIGHT)
    return game.with_party(lights=()).tell(*(LightOut(each.kind, None) for each in game.party.lights))
