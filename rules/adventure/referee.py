"""What a GM would do after a move: open a lock for its key, tell what is met, and see that a map is kept."""

from dataclasses import replace
from random import Random

from rules.basics import dice
from rules.basics.characters import Caller
from rules.basics.map_graph import ends
from rules.basics.refusal import Refusal, Why
from rules.dungeon.maps.own_maps import start_a_map_here
from rules.events import public as e
from rules.events.secret import EncounterRolled
from rules.game import Game
from rules.gm import places
from rules.inside.heading import with_heading
from rules.play.encounters import spend
from rules.play.ending import abandon_journey, close_watch
from rules.reach import reaches
from rules.state.hex_key import KeyEntry

FORCES_ON = 2  # In 6.


def referee(game: Game, caller: Caller, rng: Random) -> Game:
    if not (caller.refereed and game.told):
        return game
    while key := _key_to_hand(game):
        adventure = game.party.adventure
        adventure = adventure and replace(adventure, carried=tuple(each for each in adventure.carried if each != key))
        game = reaches.allow(game.with_party(adventure=adventure).tell(e.KeyTurned(key)), caller, rng)
    if game.party.position.known and any(isinstance(event, e.GoalReached | e.HeadingLost) for event in game.told):
        game = close_watch(game, "sheltered", warn=False)  # Or there would be nothing to do but draw again.
    return _see_to_the_maps(_tell_what_is_met(game))


def _key_to_hand(game: Game) -> str | None:
    proposal, here, adventure = game.party.proposal, game.party.position.known, game.party.adventure
    if not (proposal and proposal.lock and here and adventure):
        return None
    door = game.atlas.site(here.site).name, ends(*proposal.lock)
    keys = (lock.key for lock in game.script.locks if (lock.site, ends(*lock.link)) == door)
    return next((key for key in keys if key in adventure.carried), None)


def force(game: Game, caller: Caller, rng: Random) -> Game:
    _require_a_lock(game, caller)
    die, turn = rng.randint(1, 6), game.party.settings.turn_minutes
    game = spend(game.tell(e.Forced(turn, die, die <= FORCES_ON)), turn, rng)
    return reaches.allow(game, caller, rng) if die <= FORCES_ON else game


def leave_it(game: Game, caller: Caller) -> Game:
    _require_a_lock(game, caller)
    return abandon_journey(with_heading(game.with_party(proposal=None), None).tell(e.Halted("left", 0)))


def _require_a_lock(game: Game, caller: Caller) -> None:
    if not (caller.refereed and game.party.proposal and game.party.proposal.lock):
        raise Refusal(Why.NO_ADVENTURE)


def _tell_what_is_met(game: Game) -> Game:
    """Before any word of arriving, or of the watch's end. A find goes on the map, as if a GM had shared it."""
    last = (n for n, event in enumerate(game.told) if isinstance(event, e.WatchEnded) or _hex_reached(event))
    at = next(last, len(game.told))
    game, later = replace(game, told=game.told[:at]), game.told[at:]
    for met in game.noted:
        if isinstance(met, EncounterRolled) and met.text:
            game = game.tell(e.Met(dice.without_notation(met.text)))
            game = _put_on_the_map(game, met.keyed) if met.keyed else game
    for event in later:
        game = game.tell(event)
        for entry in game.keyed(hex_name) if (hex_name := _hex_reached(event)) else ():
            if (entry.known or entry.found) and e.Met(entry.prose) not in game.told:
                game = game.tell(e.Met(entry.prose.removeprefix(f"{entry.name}. ")))
    return game


def _put_on_the_map(game: Game, entry: KeyEntry) -> Game:
    """What the lost find has no hex that they know, so it is left to be found again."""
    if places.goes_on_the_map(game, entry):
        return places.learn(game, entry, entry.name)
    return game.with_key(replace(each, found=each.found and each.name != entry.name) for each in game.key())


def _hex_reached(event: e.PublicEvent) -> str:
    return event.hex if isinstance(event, e.GoalReached) else ""


def _see_to_the_maps(game: Game) -> Game:
    """The party makes its own in each site. It goes by one that it bought until it has lost its way there."""
    here = game.party.position.known
    if here is None:
        return game
    held = game.atlas.maps_of(here.site)
    own = next((each for each in held if each.grows), None)
    if own and game.party.position.unsure:
        return game.with_party(last_map=own.id)
    if not any(isinstance(event, e.Placed) for event in game.told) or own:
        return game
    game = start_a_map_here(game)
    return game.with_party(last_map=held[0].id, new_map=None) if held else game
