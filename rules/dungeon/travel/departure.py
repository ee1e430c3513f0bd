"""Setting out by a map. Every choice and refusal here rests on what the players know."""

from operator import attrgetter
from random import Random

from rules.basics import limits
from rules.basics.characters import Caller, Character
from rules.basics.map_graph import MapGraph
from rules.basics.names import fold
from rules.basics.refusal import Refusal, Why, require_at_most
from rules.dungeon.maps.own_maps import free_to_start_afresh
from rules.dungeon.site.walking import walk_to_the_way_out
from rules.dungeon.travel.entering import enter, entrance, way_in
from rules.dungeon.travel.journey import go_on
from rules.dungeon.travel.routes import goals_in, no_route, route_through, with_ways_out
from rules.events.public import SetOut
from rules.game import Game
from rules.inside.memory import graph_of, memory
from rules.inside.rooms import ways_out_of
from rules.play.ending import abandon_journey
from rules.state.atlas import Map
from rules.state.position import MEMORY, NOBODY, Journey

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
        held_map = choose_map(game, map_name, reader_name)
        return _travel_by(game, caller, rng, held_map, route, reader_name, remembered=map_name is None)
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
    game: Game, caller: Caller, rng: Random, held_map: Map, route: str, reader_name: str | None, *, remembered: bool
) -> Game:
    if held_map.id == MEMORY and reader_name is None:
        reader = likeliest_reader(game, caller, held_map)
    else:
        reader = _choose_reader(game, caller, held_map, reader_name, remembered=remembered)
    graph, named = graph_of(game, held_map.id), goals_in(game, caller, held_map, route)
    start = game.party.position.known_in(held_map.site)
    entering, start = start is None, start or way_in(game, caller, held_map, named)
    goals = with_ways_out(graph, start, named)
    if entering:
        game = enter(game, entrance(game, caller, held_map.site, start), stays=goals == (start,))
        if goals == (start,):
            return game
    if game.party.position.sure_of(goals[0]):
        goals = goals[1:]
    if not goals:
        return _within_the_area(game, caller, rng, graph)
    return set_out(game, caller, rng, held_map, reader, goals, to_way_out=graph.box(goals[-1]).way_out)


def _within_the_area(game: Game, caller: Caller, rng: Random, graph: MapGraph) -> Game:
    """The party is at its goal, but the way out may be a few rooms off."""
    here = game.party.position.known
    if here and graph.box(here.area).way_out and here.room not in ways_out_of(game.plan(here.site), here.area):
        return walk_to_the_way_out(abandon_journey(game), here, rng, locks_hold=caller.locks_hold)
    raise Refusal(Why.ALREADY_THERE, area=here.area if here else "")


def set_out(
    game: Game,
    caller: Caller,
    rng: Random,
    held_map: Map,
    reader: Character | None,
    goals: tuple[str, ...],
    *,
    to_way_out: bool = False,
) -> Game:
    position = game.party.position
    start = position.known_in(held_map.site) or ""
    stages = route_through(graph_of(game, held_map.id), start, goals)
    if stages is None:
        raise no_route(game, held_map, start, goals)
    require_at_most(len(stages) - 1, limits.JOURNEY_STAGES, "stages")
    journey = Journey(held_map.id, reader.id if reader else NOBODY, goals, to_way_out=to_way_out)
    game = game.with_party(journey=journey, last_map=held_map.id, last_reader=journey.reader, new_map=None)
    return go_on(game.tell(SetOut(reader.name if reader else "", held_map.name, stages, position.unsure)), caller, rng)


def likeliest_reader(game: Game, caller: Caller, held_map: Map) -> Character | None:
    """Never a refusal, as befits a tap: the usual one if the caller may act for them, else their best."""
    party = game.party
    free = [each for each in party.characters if caller.may_act_for(each)]
    for usual in (party.last_reader if held_map.id == party.last_map else None, held_map.holder):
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

    def likelihood(held_map: Map) -> tuple[bool, ...]:
        here = anywhere or party.position.known_in(held_map.site) is not None
        return here, reader is not None and held_map.holder == reader.id, held_map.id == party.last_map

    ranked = [(likelihood(held_map), held_map) for held_map in atlas.maps]
    best = max(rank for rank, _ in ranked)
    equals = (held_map for rank, held_map in ranked if rank == best)
    return max(equals, key=lambda held_map: (len(game.graph(held_map.id).lines), held_map.id))


def _choose_reader(game: Game, caller: Caller, held_map: Map, name: str | None, *, remembered: bool) -> Character:
    party = game.party
    if name is not None:
        return caller.acting_for(party.find_character(name))
    last = party.character(party.last_reader) if remembered and held_map.id == party.last_map else None
    usual = [each for each in (last, party.character(held_map.holder)) if each]
    own = [each for each in party.characters if each.player == caller.member]
    reader = next((each for each in (*usual, *own) if caller.may_act_for(each)), None)
    if reader is None and usual:
        raise caller.not_theirs(usual[0])
    if reader is None:
        raise Refusal(Why.NAME_A_CHARACTER if party.characters else Why.NO_CHARACTERS, option="reader")
    return reader
