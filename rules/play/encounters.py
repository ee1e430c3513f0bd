"""When wandering monsters come in a site, and what a threat, a discovery or a monster turns out to be."""

from dataclasses import replace
from random import Random

from rules.basics import clock, dice, limits
from rules.basics.names import fold
from rules.basics.refusal import Refusal, Why
from rules.country.land import true_terrain
from rules.events.public import EncounterResolved, Interrupted, Shared
from rules.events.secret import EncounterRolled, WanderingRolled
from rules.game import Game
from rules.play.timekeeping import advance
from rules.state.hex_key import terrain_in
from rules.state.tables import Scope, TableKind, filled_in, roll_on

SHARED_REMEMBERED = 500


def table_in_use(game: Game, kind: TableKind) -> Scope | None:
    """Of those that apply, one for areas beats one for the site, then one for terrain, then one for day or night."""
    party, spot = game.party, game.party.position.true
    terrain = fold(true_terrain(game, party.country.true_hex)) if party.country else ""
    when = "night" if clock.is_night(party.clock) else "day"
    candidates = [scope for scope in game.scopes.values() if scope.kind == kind]
    candidates += (Scope(kind, site) for site in {None, spot.site if spot else None} if game.table(kind, site))

    def area() -> str:
        return fold(game.plan_in_gm_names(spot.site).area_of(spot.room)) if spot else ""

    def applies(scope: Scope) -> bool:
        if scope.site and (spot is None or spot.site != scope.site):
            return False
        if scope.areas and area() not in map(fold, scope.areas):
            return False
        if scope.terrain and ((spot and not scope.site) or terrain not in terrains_of(scope)):
            return False
        return scope.when in {None, when}

    def precedence(scope: Scope) -> tuple[bool, ...]:
        return bool(scope.areas), bool(scope.site), bool(scope.terrain), bool(scope.when)

    return max(filter(applies, reversed(candidates)), key=precedence, default=None)


def terrains_of(scope: Scope) -> set[str]:
    return {fold(terrain_in(each) or each) for each in scope.terrain}


def table_names(game: Game) -> tuple[str, ...]:
    return tuple(scope.name for scope in game.scopes.values() if scope.name)


def roll_encounter(game: Game, kind: TableKind, rng: Random, hexes: tuple[str, ...] = (), reason: str = "") -> Game:
    entries = (entry for name in hexes for entry in game.keyed(name)) if kind == "discovery" else ()
    entry = next((entry for entry in entries if not (entry.found or entry.terrain_only or entry.known)), None)
    if entry:
        lettered = entry.hex[0].isalpha()
        text = dice.roll_in_text(entry.text[: limits.TEXT_LENGTH], rng, lambda name: lettered or bool(game.keyed(name)))
        return game.with_found(entry).note(EncounterRolled(kind, keyed=replace(entry, text=text)))
    scope = table_in_use(game, kind)
    return roll_table(game, scope, rng, reason) if scope else game.note(EncounterRolled(kind, reason=reason))


def roll_table(game: Game, scope: Scope, rng: Random, reason: str) -> Game:
    return game.note(replace(rolled_on(game, scope, rng), reason=reason))


def rolled_on(game: Game, scope: Scope, rng: Random) -> EncounterRolled:
    def is_hex(name: str) -> bool:
        return bool(game.keyed(name))

    def result_of(name: str) -> str | None:
        inner = game.table_for(Scope("other", name=name))
        return (roll_on(inner, rng, is_hex).text or name) if inner else None

    table, cut_short = game.table_for(scope), False
    rolled = roll_on(table, rng, is_hex) if table else None
    if rolled and rolled.text:
        text, cut_short = filled_in(rolled.text, result_of)
        rolled = replace(rolled, text=text)
    site = game.atlas.site(scope.site).name if scope.site else ""
    met = EncounterRolled(scope.kind, rolled=rolled, scope=scope, site=site, cut_short=cut_short)
    if scope.kind == "discovery" and game.party.country and not game.party.position.true:
        return replace(met, hex=game.party.country.true_hex)
    return met


def resolve(game: Game) -> Game:
    if not game.party.unresolved:
        raise Refusal(Why.NOTHING_WAITS)
    return game.with_party(unresolved=None).tell(EncounterResolved(game.party.unresolved))


def share(game: Game, note: str, text: str) -> Game:
    """Read out `text`, once for each `note`."""
    if note in game.shared:
        raise Refusal(Why.ALREADY_SHARED)
    return game.with_shared((*game.shared, note)[-SHARED_REMEMBERED:]).tell(Shared(text))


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
