"""A journey under way: stage after stage, until the goal, an encounter or a wrong turn."""

from dataclasses import replace
from itertools import dropwhile
from random import Random

from rules.basics import limits
from rules.basics.characters import Caller
from rules.basics.names import fold
from rules.basics.refusal import Refusal, Why
from rules.dungeon.maps.score import roll_map
from rules.dungeon.site.walking import walk_to_the_way_out
from rules.dungeon.travel.routes import stage_score, stages_ahead
from rules.dungeon.travel.stage import Stage, walk
from rules.events.public import Arrived, GoalDropped, Interrupted, JourneyEnded, NotArrived, StageWaits
from rules.events.secret import Holdable, SecretEvent, TrulyPlaced
from rules.game import Game
from rules.inside.arrival import come_to, tell_where
from rules.inside.bearings import find_bearings
from rules.inside.memory import graph_of, map_of
from rules.inside.rooms import ways_out_of
from rules.play.encounters import spend
from rules.play.ending import abandon_journey
from rules.play.waiting import halts
from rules.play.who_acts import require_a_part
from rules.state.map_roll import Cell, MapRoll
from rules.state.position import Held, Journey, Spot

_NUMBERING = 9  # Numbering a large site's ways after a stage costs as much as drawing on this many maps.


def press_on(game: Game, caller: Caller, rng: Random) -> Game:
    _require_reading(game, caller)
    return go_on(_review(game, caller, rng), caller, rng)


def stop(game: Game, caller: Caller) -> Game:
    _require_reading(game, caller)
    return abandon_journey(game)


def look_about(game: Game, caller: Caller, rng: Random) -> Game:
    """A stage's time spent on finding out where the party is. That ends any journey."""
    party = game.party
    if party.journey:
        _require_reading(game, caller)
    party.require_not_waiting()
    require_a_part(game, caller)
    known = party.position.known
    if party.watch or known is None or (not party.position.unsure and known.room in game.plan(known.site).graph):
        raise Refusal(Why.NOT_EXPLORING)
    minutes = party.settings.stage_minutes
    return spend(find_bearings(abandon_journey(game), minutes), minutes, rng)


def go_on(game: Game, caller: Caller, rng: Random) -> Game:
    settings, ahead = game.party.settings, 0
    for _ in range(stages_at_once(game)):
        if (journey := game.party.journey) is None:
            break
        roll = roll_map(stage_score(game, journey), settings.map_check, rng)
        if settings.pace == "narrated" and caller.party_has_gm:
            game = game.with_party(journey=replace(journey, held=Held(roll, rng.getrandbits(48))))
            return game.note(*held_notes(game)).tell(StageWaits())
        ahead, on_course = ahead or stages_ahead(game, journey), game.party.position.knows_the_truth
        game, smooth = _play(game, journey, Stage.rolled(roll, None, rng), ahead, caller, rng)
        if not smooth:
            break
        ahead = max(1, ahead - 1) if on_course else 0  # What is left of a route need not be worked out again.
    return game


def stages_at_once(game: Game) -> int:
    """After so many the party is asked to press on. It rests on public facts, so the pause tells nothing."""
    known = game.party.position.known
    growing = sum(held_map.grows for held_map in game.atlas.maps_of(known.site)) if known else 0
    return limits.JOURNEY_STAGES // (max(1, growing) + _NUMBERING)


def go_on_past_the_lock(game: Game, caller: Caller, rng: Random, roll: MapRoll, chosen: Cell | None) -> Game:
    if (journey := game.party.journey) is None:
        return game
    game, smooth = _play(game, journey, Stage.rolled(roll, chosen, rng), stages_ahead(game, journey), caller, rng)
    return go_on(game, caller, rng) if smooth else game


def _play(game: Game, journey: Journey, stage: Stage, ahead: int, caller: Caller, rng: Random) -> tuple[Game, bool]:
    after = walk(game, journey, stage, ahead, locks_hold=caller.locks_hold)
    return _review(after, caller, rng), _went_smoothly(game, after, caller)


def held_notes(game: Game) -> tuple[SecretEvent, ...]:
    """What the waiting stage will come to if the GM lets it stand."""
    if not game.party.held:
        return ()
    events = _release(game, None, locks_hold=True).noted[len(game.noted) :]
    return tuple(replace(each, held=True) for each in events if isinstance(each, Holdable))


def announce(game: Game, caller: Caller, rng: Random, chosen: Cell | None = None, *, locate: bool = False) -> Game:
    """Release the waiting stage: as rolled or as `chosen`, and with `locate`, saying where the party is."""
    if not caller.has_final_say:
        raise Refusal(Why.WAITING_FOR_GM)
    before, game = game, _release(game, chosen, locks_hold=caller.locks_hold)
    smooth = _went_smoothly(before, game, caller)
    if locate and game.party.position.unsure:
        spot = game.party.position.true
        site, area = (game.atlas.site(spot.site).name, spot.area) if spot else (None, None)
        # They are about to learn where they are, so they must not first be told that it is not the place they sought.
        told = (
            replace(each, maybe_there=each.toward == area) if isinstance(each, NotArrived) else each
            for each in game.told
        )
        game = come_to(replace(game, told=tuple(told)), spot)
        spot = game.party.position.true
        game = tell_where(game.note(TrulyPlaced(site, spot.in_full if spot else None, "", announced=True)))
    game = _review(game, caller, rng)
    return go_on(game, caller, rng) if smooth else game


def _release(game: Game, chosen: Cell | None, *, locks_hold: bool) -> Game:
    journey = game.party.journey
    if journey is None or journey.held is None:
        raise Refusal(Why.NOTHING_WAITS)
    held, journey = journey.held, replace(journey, held=None)
    stage = Stage.fixed(held.roll, chosen, held.seed)
    return walk(game.with_party(journey=journey), journey, stage, stages_ahead(game, journey), locks_hold=locks_hold)


def _went_smoothly(before: Game, after: Game, caller: Caller) -> bool:
    kinds = {type(event) for event in after.told[len(before.told) :]}
    return Arrived in kinds and Interrupted not in kinds and not halts(after, caller)


def _review(game: Game, caller: Caller, rng: Random) -> Game:
    """Drop the goals that the map shows no way to, tick off those reached, and end a journey with none left."""
    journey, position = game.party.journey, game.party.position
    if journey is None:
        return game
    graph, here = graph_of(game, journey.map), position.known_in(map_of(game, journey).site)
    in_reach, dropped = graph.in_reach(here or ""), []
    goals = tuple(dropwhile(position.sure_of, journey.goals)) if here else journey.goals
    if not in_reach.issuperset(map(fold, goals)):
        dropped = list(dict.fromkeys(goal for goal in goals if fold(goal) not in in_reach))
        goals = tuple(dropwhile(position.sure_of, (goal for goal in goals if fold(goal) in in_reach)))
    if goals:
        return game.with_party(journey=replace(journey, goals=goals)).tell(*map(GoalDropped, dropped))
    ended = JourneyEnded("no route", dropped[0]) if dropped else JourneyEnded("arrived", journey.goals[-1])
    if dropped or position.known is None or not journey.to_way_out:
        return game.with_party(journey=None).tell(ended)
    return _on_to_the_way_out(game, position.known, caller, rng, ended)


def _on_to_the_way_out(game: Game, here: Spot, caller: Caller, rng: Random, ended: JourneyEnded) -> Game:
    """From the room where the last line enters its area. If something has stopped the party there, it may press on."""
    marked = ways_out_of(game.plan(here.site), here.area)
    if here.room not in marked and (Interrupted() in game.told or halts(game, caller)):
        return game
    game = game.with_party(journey=None)
    if marked and here.room not in marked and game.party.position.knows_the_truth:
        game = walk_to_the_way_out(game, here, rng, locks_hold=caller.locks_hold)
    return game if game.party.proposal else game.tell(ended)


def _require_reading(game: Game, caller: Caller) -> None:
    game.party.require_not_waiting()
    journey = game.party.journey
    if journey is None:
        raise Refusal(Why.NO_JOURNEY)
    if (reader := game.party.character(journey.reader)) and game.party.stand_in != caller.member:
        caller.acting_for(reader)
