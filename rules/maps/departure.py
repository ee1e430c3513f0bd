"""Setting out by a map. Every choice and refusal here rests on what the players know."""

from random import Random

from rules import limits
from rules.characters import Caller, Character
from rules.events.public import Placed, SetOut
from rules.game import Game
from rules.maps.arrival import come_to, stray_to
from rules.maps.atlas import Map
from rules.maps.goals import EXIT, goals_in, no_route, with_ways_out
from rules.maps.journey import go_on
from rules.maps.position import Journey, Spot
from rules.maps.stage import route_through
from rules.names import fold
from rules.refusal import Refusal, Why, require_at_most


def travel(
    game: Game,
    caller: Caller,
    rng: Random,
    route: str,
    reader_name: str | None = None,
    map_name: str | None = None,
) -> Game:
    game.party.require_not_waiting()
    if watch := game.party.watch:
        raise Refusal(Why.HAND_DEALT if watch.hand else Why.WATCH_OPEN, leader=game.party.leader_name(caller))
    sheet = choose_map(game, map_name, reader_name)
    reader = _choose_reader(game, caller, sheet, reader_name, remembered=map_name is None)
    sketch = game.sketch(sheet.id)
    named = goals_in(game, caller, sheet, route)

    start = game.party.position.known_in(sheet.site)
    entering = start is None
    if start is None:
        start = _way_in(game, caller, sheet, named)
        game = _enter(game, Spot(sheet.site, start))
    goals = with_ways_out(sketch, start, named)
    if entering and goals == (start,):
        return game
    if game.party.position.sure_of(goals[0]):
        goals = goals[1:]
    if not goals:
        raise Refusal(Why.ALREADY_THERE, area=start)
    stages = route_through(sketch, start, goals)
    if stages is None:
        raise no_route(game, sheet, start, goals)
    require_at_most(len(stages) - 1, limits.JOURNEY_STAGES, "stages")

    journey = Journey(sheet.id, reader.id, goals)
    game = game.with_party(journey=journey, last_map=sheet.id, last_reader=reader.id, new_map=None)
    return go_on(game.tell(SetOut(reader.name, sheet.name, stages, game.party.position.unsure)), caller, rng)


def choose_map(game: Game, name: str | None, reader_name: str | None = None) -> Map:
    """The one named, else the likeliest: of this place, in the reader's hands, last used, and fullest."""
    atlas, party = game.atlas, game.party
    if name is not None or not atlas.maps:
        return atlas.find_map(name or "")
    reader = None if reader_name is None else party.find_character(reader_name)
    anywhere = free_to_start_afresh(game)

    def likelihood(sheet: Map) -> tuple[bool, ...]:
        here = anywhere or party.position.known_in(sheet.site) is not None
        return here, reader is not None and sheet.holder == reader.id, sheet.id == party.last_map

    best = max(map(likelihood, atlas.maps))
    equals = (sheet for sheet in atlas.maps if likelihood(sheet) == best)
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


def free_to_start_afresh(game: Game) -> bool:
    """In the open, or at a way out of a site that the players drew: no GM need move them."""
    position = game.party.position
    if position.known is None:
        return True
    site, area = game.atlas.site(position.known.site), position.known.area
    if not site.typed or position.unsure:
        return False
    sketches = (game.sketch(sheet.id) for sheet in game.atlas.maps_of(site.id))
    return all(sketch.box(area).way_out for sketch in sketches if area in sketch)


def _way_in(game: Game, caller: Caller, sheet: Map, named: tuple[str, ...]) -> str:
    """Where a party that is not yet in the map's site starts. For a player, the map alone decides."""
    typed, sketch = game.atlas.site(sheet.site).typed, game.sketch(sheet.id)
    if not free_to_start_afresh(game) or (not typed and game.party.position.known):
        raise Refusal(Why.MAP_OF_ELSEWHERE, map=sheet.name)
    if typed and len(named) == 1:
        raise Refusal(Why.NAME_THE_START)
    if typed and named[0] in sketch:
        return named[0]
    first_area = game.plan(sheet.site).first_room
    if caller.is_gm and not typed and first_area in sketch:
        return sketch.box(first_area).name
    ways_out = [box.name for box in sketch.boxes if box.way_out]
    if not ways_out:
        raise Refusal(Why.NO_WAY_IN, map=sheet.name)
    if named[0] in ways_out:
        return named[0]
    joined = sketch.distances(named[0])
    return min(ways_out, key=lambda area: (area not in joined, fold(area) != EXIT))


def _enter(game: Game, spot: Spot) -> Game:
    """The party believes that it is at `spot`. It is not, if it was moved in secret or there is no such area."""
    position, plan = game.party.position, game.plan(spot.site)
    game = come_to(game, spot).tell(Placed(spot.area))
    if position.true and not position.knows_the_truth:
        return stray_to(game, position.true)
    return game if spot.area in plan.sketch else stray_to(game, Spot(spot.site, plan.first_room))
