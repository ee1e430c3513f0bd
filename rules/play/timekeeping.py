"""The passing of time, and the lights and supplies that run down with it."""

from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter

from rules.basics import clock, limits
from rules.basics.characters import Caller
from rules.basics.clock import BURNS_FOR, Light, LightKind
from rules.basics.refusal import Refusal, Why, require_within
from rules.basics.supplies import Supply
from rules.events.public import LightLit, LightOut, LightRestored, SuppliesCounted, TimeSet
from rules.game import Game
from rules.play.who_acts import require_a_part

LIGHT_MINUTES = range(1, 30 * clock.DAY + 1)


def advance(game: Game, minutes: int) -> Game:
    party, now = game.party, game.party.clock + minutes
    out = sorted((light for light in party.lights if light.ends <= now), key=attrgetter("ends"))
    burning = tuple(light for light in party.lights if light.ends > now)
    game = game.with_party(clock=now, lights=burning, burnt_out=(*party.burnt_out, *out))
    game = game.tell(*(LightOut(light.kind, light.ends) for light in out))
    return _feed(game, clock.dawns(party.clock, now))


def _feed(game: Game, days: int) -> Game:
    return _use(game, {each.name: days * each.daily for each in game.party.supplies}) if days else game


def _use(game: Game, amounts: Mapping[str, int]) -> Game:
    before = game.party.supplies
    after = tuple(replace(each, used=max(0, each.used + amounts.get(each.name, 0))) for each in before)
    changed = tuple(new for old, new in zip(before, after, strict=True) if new.left != old.left)
    game = game if after == before else game.with_party(supplies=after)
    return game.tell(SuppliesCounted(changed, typed=False)) if changed else game


def count_supplies(game: Game, caller: Caller, supplies: tuple[Supply, ...]) -> Game:
    require_a_part(game, caller)
    return game.with_party(supplies=supplies).tell(SuppliesCounted(supplies, typed=True))


def set_time(game: Game, *, to: str | None, add: str | None) -> Game:
    before = game.party.clock
    after = before if to is None else clock.parse_moment(to, before)
    if add is not None:
        settings = game.party.settings
        turn = settings.turn_minutes if settings.scale == "overland" else clock.pip_minutes(settings.scale)
        after += clock.parse_shift(add, turn)
    require_within(clock.day_of(after), range(1, limits.CLOCK_DAYS + 1), "day")
    if after == before:
        raise Refusal(Why.NOTHING_TO_CHANGE)
    game = game.tell(TimeSet(before, after))
    return advance(game, after - before) if after > before else _turn_back(game, after)


def _turn_back(game: Game, now: int) -> Game:
    """A light gets back the time that is taken off the clock, up to its whole length, even if it had burnt out."""
    party = game.party
    relit = [light for light in party.burnt_out if 0 < light.ends - now <= light.lasts]
    lights = [
        replace(light, ends=min(light.ends, now + max(light.lasts, light.ends - party.clock)))
        for light in (*party.lights, *relit)
    ]
    burnt_out = tuple(light for light in party.burnt_out if light.ends <= now)
    game = game.with_party(clock=now, lights=tuple(lights), burnt_out=burnt_out)
    game = game.tell(*(LightRestored(light.kind, light.ends - now) for light in lights))
    return _feed(game, clock.dawns(party.clock, now))


def light(game: Game, kind: LightKind, minutes: int | None = None) -> Game:
    """A new light replaces the one of its kind. With no `minutes`, one that was put out is lit again."""
    put_by = dict(game.party.put_by)
    lit_again = minutes is None and kind in put_by
    fuel = next((each for each in game.party.supplies if each.fuels(kind) and each.left), None)
    minutes = put_by.pop(kind, BURNS_FOR[kind]) if minutes is None else minutes
    require_within(minutes, LIGHT_MINUTES, "light_minutes")
    others = tuple(each for each in game.party.lights if each.kind != kind)
    burnt_out = tuple(each for each in game.party.burnt_out if each.kind != kind)
    lit = Light(kind, game.party.clock + minutes, minutes)
    game = game.with_party(
        lights=(*others, lit), burnt_out=burnt_out, put_by=tuple(put_by.items()), has_used_light=True
    )
    game = game.tell(LightLit(kind, minutes))
    return _use(game, {fuel.name: 1}) if fuel and not lit_again else game


def put_out(game: Game) -> Game:
    if not game.party.lights:
        raise Refusal(Why.NO_LIGHT)
    party = game.party
    put_by = dict(party.put_by) | {each.kind: each.ends - party.clock for each in party.lights}
    game = game.with_party(lights=(), put_by=tuple(put_by.items()))
    return game.tell(*(LightOut(each.kind, None) for each in party.lights))
