"""Setting out by a map. Every choice and refusal here rests on what the players know."""

from operator import attrgetter
from random import Random

from rules import limits
from rules.characters import Caller, Character
from rules.events.public import SetOut
from rules.game import Game
from rules.halting import abandon_journey
from rules.maps.atlas import Map
from rules.maps.entering import enter, entrance, free_to_start_afresh, way_in
from rules.maps.goals import goals_in, no_route, with_ways_out
from rules.maps.journey import go_on
from rules.maps.memory import memory, sketch_of
from rules.maps.position import MEMORY, NOBODY, Journey
from rules.maps.rooms import ways_out_of
from rules.maps.routes import route_through
from rules.maps.sketch import Sketch
from rules.maps.walking import walk_to_the_way_out
from rules.names import fold
from rules.refusal import Refusal, Why, require_at_most

_NOT_SHOWN = {Why.NO_MAP, Why.MAP_OF_ELSEWHERE, Why.UNKNOWN, Why.NOT_ON_MAP, Why.OFF_THE_MAP, Why.NO_ROUTE}
_SHOWN_ELSEWHERE = {Why.ON_ANOTHER_MAP, Why.ROUTE_ON_ANOTHER_MAP}


def travel(
    game: Game,
    caller: Caller,
    rng: Random,
    route: str,
    reader_name: str | None = None,
    map_name: str | None = None,
) -> Game:
    """By the map named, or the likeliest, or where none of them shows the way, from memory."""
    require_free(game, caller)
    try:
        sheet = choose_map(game, map_name, reader_name)
        return _travel_by(game, caller, rng, sheet, route, reader_name, remembered=map_name is None)
    except Refusal as refusal:
        if map_name is not None or refusal.why not in _NOT_SHOWN or not game.party.position.known:
            raise
        try:
            return _travel_by(game, caller, rng, memory(game), route, reader_name, remembered=True)
        except Refusal as from_memory:
            raise (refusal if from_memory.why in _NOT_SHOWN | _SHOWN_ELSEWHERE else from_memory) from None


def require_free(game: Game, caller: Caller) -> None:
    game.party.require_not_waiting()
    if watch := game.party.watch:
        raise Refusal(Why.HAND_DEALT if watch.hand else Why.WATCH_OPEN, leader=game.party.leader_name(caller))


def _travel_by(
    game: Game, caller: Caller, rng: Random, sheet: Map, route: str, reader_name: str | None, *, remembered: bool
) -> Game:
    if sheet.id == MEMORY and reader_name is None:
        reader = likeliest_reader(game, caller, sheet)
    else:
        reader = _choose_reader(game, caller, sheet, reader_name, remembered=remembered)
    sketch, named = sketch_of(game, sheet.id), goals_in(game, caller, sheet, route)
    start = game.party.position.known_in(sheet.site)
    entering = start is None
    if start is None:
        start = way_in(game, caller, sheet, named)
        game = enter(game, entrance(game, caller, sheet.site, start))
    goals = with_ways_out(sketch, start, named)
    if entering and goals == (start,):
        return game
    if game.party.position.sure_of(goals[0]):
        goals = goals[1:]
    if not goals:
        return _within_the_area(game, caller, rng, sketch)
    return set_out(game, caller, rng, sheet, reader, goals, to_way_out=sketch.box(goals[-1]).way_out)


def _within_the_area(game: Game, caller: Caller, rng: Random, sketch: Sketch) -> Game:
    """The party is at its goal, but the way out may be a few rooms off."""
    here = game.party.position.known
    if here and sketch.box(here.area).way_out and here.room not in ways_out_of(game.plan(here.site), here.area):
        return walk_to_the_way_out(abandon_journey(game), here, rng, locks_hold=caller.party_has_gm)
    raise Refusal(Why.ALREADY_THERE, area=here.area if here else "")


def set_out(
    game: Game,
    caller: Caller,
    rng: Random,
    sheet: Map,
    reader: Character | None,
    goals: tuple[str, ...],
    *,
    to_way_out: bool = False,
) -> Game:
    position = game.party.position
    start = position.known_in(sheet.site) or ""
    stages = route_through(sketch_of(game, sheet.id), start, goals)
    if stages is None:
        raise no_route(game, sheet, start, goals)
    require_at_most(len(stages) - 1, limits.JOURNEY_STAGES, "stages")
    journey = Journey(sheet.id, reader.id if reader else NOBODY, goals, to_way_out=to_way_out)
    game = game.with_party(journey=journey, last_map=sheet.id, last_reader=journey.reader, new_map=None)
    return go_on(game.tell(SetOut(reader.name if reader else "", sheet.name, stages, position.unsure)), caller, rng)


def likeliest_reader(game: Game, caller: Caller, sheet: Map) -> Character | None:
    """Never a refusal, as befits a tap: the usual one if the caller may act for them, else their best."""
    party = game.party
    free = [each for each in party.characters if caller.may_act_for(each)]
    for usual in (party.last_reader if sheet.id == party.last_map else None, sheet.holder):
        if party.character(usual) in free:
            return party.character(usual)
    own = [each for each in free if each.player == caller.member]
    return max(own or [each for each in free if not each.guide] or free, key=attrgetter("intelligence"), default=None)


def choose_map(game: Game, name: str | None, reader_name: str | None = None) -> Map:
    """The one named, else the likeliest: of this place, in the reader's hands, last used, and fullest."""
    atlas, party = game.atlas, game.party
    if name and fold(name) == "memory" and party.position.known and not atlas.map_called(name):
        return memory(game)
    if name is not None or not atlas.maps:
        return atlas.find_map(name or "")
    reader = None if reader_name is None else party.find_character(reader_name)
    anywhere = free_to_start_afresh(game)

    def likelihood(sheet: Map) -> tuple[bool, ...]:
        here = anywhere or party.position.known_in(sheet.site) is not None
        return here, reader is not None and sheet.holder == reader.id, sheet.id == party.last_map

    ranked = [(likelihood(sheet), sheet) for sheet in atlas.maps]
    best = max(rank for rank, _ in ranked)
    equals = (sheet for rank, sheet in ranked if rank == best)
    return max(equals, key=lambda sheet: (len(game.sketch(sheet.id).lines), sheet.id))


def _choose_reader(game: Game, caller: Caller, sheet: Map, name: str | None, *, remembered: bool) -> Character:
    party = game.party
    if name is not None:
        return caller.acting_for(party.find_character(name))
    last = party.character(party.last_reader) if remembered and sheet.id == party.last_map else None
    usual = [each for each in (last, party.character(sheet.holder)) if each]
    own = [each for each in party.characters if each.player == caller.member]
    reader = next((each for each in (*usual, *own) if caller.may_act_for(each)), None)
    if reader is None and usual:
        raise caller.not_theirs(usual[0])
    if reader is None:
        raise Refusal(Why.NAME_A_CHARACTER if party.characters else Why.NO_CHARACTERS, option="reader")
    return reader
