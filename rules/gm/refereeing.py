"""The GM's own moves: settings, secret rolls, and letting the party go on."""

import re
from random import Random
from typing import get_args

from rules.basics import dice, limits
from rules.basics.characters import Caller
from rules.basics.names import fold
from rules.basics.refusal import Refusal, Why, require_within
from rules.basics.settings import DECLARED, Settings
from rules.country.bearings import look_again
from rules.dungeon.maps.score import roll_map
from rules.dungeon.travel import journey
from rules.events.public import SettingChanged
from rules.events.secret import DiceRolled, MapRolledAlone, SetInSecret
from rules.game import Game
from rules.play import encounters
from rules.play.weather import weather_table
from rules.reach import reaches
from rules.state.map_roll import TOTALS, Score
from rules.state.tables import Scope, TableKind


def configure(game: Game, caller: Caller, rng: Random, new: Settings) -> Game:
    before, old = game, game.party.settings
    game = game.with_party(settings=new)
    for name, setting in DECLARED.items():
        if getattr(new, name) == getattr(old, name):
            continue
        if setting.fixed_in_a_watch and game.party.watch:
            raise Refusal(Why.BETWEEN_WATCHES)
        if setting.announced:
            game = game.tell(SettingChanged(name, new.as_typed(name)))
        else:
            game = game.note(SetInSecret(name, new.as_typed(name)))
    if new.hex_layout != old.hex_layout:
        game = look_again(before, game)
    waiting = game.party.held or game.party.unresolved
    return let_go(game, caller, rng) if waiting and new.pace == "automatic" else game


def let_go(game: Game, caller: Caller, rng: Random) -> Game:
    """Release whatever waits for the GM, as it stands. With no GM seated, anyone may."""
    if not caller.has_final_say:
        raise Refusal(Why.WAITING_FOR_GM)
    if caller.refereed:
        game.party.require_not_waiting()
    if game.party.proposal and not game.party.unresolved:
        return reaches.allow(game, caller, rng)
    return encounters.resolve(game) if game.party.unresolved else journey.announce(game, caller, rng)


def roll(game: Game, rng: Random, typed: str, reason: str = "") -> Game:
    """Dice, or a table by its kind."""
    for kind in get_args(TableKind):
        if fold(typed) == kind:
            if encounters.table_in_use(game, kind) is None:
                raise Refusal(Why.NO_SUCH_PREP, what=kind)
            return encounters.roll_encounter(game, kind, rng, reason=reason)
    named = Scope("other", name=typed)
    if fold(typed) == "weather" and not game.table_for(named):
        named = weather_table(game) or named
    # A table may be called T4, though that is also a die.
    if game.table_for(named) and not (dice.is_notation(typed) and "d" in fold(typed)):
        return encounters.roll_table(game, named, rng, reason)
    try:
        return game.note(DiceRolled(roll_dice(typed, rng), reason))
    except Refusal as refusal:
        if refusal.why is Why.BAD_DICE and (names := encounters.table_names(game)) and not any(map(str.isdigit, typed)):
            raise Refusal(Why.UNKNOWN, what="table", typed=typed, candidates=names) from None
        raise


def roll_dice(typed: str, rng: Random) -> dice.Roll:
    if not dice.is_notation(typed):
        _refuse_words_after_dice(typed)
    return dice.roll(typed, rng)


def _refuse_words_after_dice(typed: str) -> None:
    words = typed[:200].split()
    for count in range(len(words) - 1, 0, -1):
        roll, rest = " ".join(words[:count]).rstrip(",:;"), " ".join(words[count:])
        if re.search(r"[^\W\d]{2}", rest) and (fold(roll) in get_args(TableKind) or dice.is_notation(roll)):
            raise Refusal(Why.WORDS_AFTER_DICE, dice=roll, words=rest)


def roll_map_alone(game: Game, rng: Random, score: Score, total: int | None = None) -> Game:
    for ability in (score.intelligence, score.wisdom, score.maker_intelligence or 1):
        require_within(ability, limits.SCORES, "score")
    if total is not None:
        require_within(total, TOTALS, "total")
    rolled = roll_map(score, game.party.settings.map_check, rng, total)
    return game.note(MapRolledAlone(rolled, typed=total is not None))
