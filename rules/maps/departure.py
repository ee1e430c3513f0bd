"""Setting out by a map. Every choice and refusal here rests on what the players know."""

from itertools import groupby
from random import Random

from rules import limits
from rules.characters import Caller, Character
from rules.events.public import Placed, SetOut
from rules.game import Game
from rules.maps.arrival import come_to, stray_to
from rules.maps.atlas import Map
from rules.maps.journey import go_on
from rules.maps.position import Journey, Spot
from rules.maps.stage import route_through
from rules.namelists import find_all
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
        raise Refusal(Why.HAND_DEALT if watch.hand else Why.WATCH_OPEN)
    sheet = choose_map(game, map_name, reader_name)
    reader = _choose_reader(game, caller, sheet, reader_name, remembered=map_name is None)
    sketch = game.sketch(sheet.id)
    try:
        goals = tuple(area for area, _ in groupby(find_all(route, sketch.names, "area")))
    except Refusal as refusal:
        if refusal.why is Why.UNKNOWN and caller.party_has_gm:
            raise Refusal(Why.NOT_ON_MAP, what="area", map=sheet.name, **refusal.facts) from None
        raise
    require_at_most(len(goals), limits.JOURNEY_STAGES, "stages")

    start = game.party.position.known_in(sheet.site)
    if start is None:
        start = _way_in(game, sheet, goals)
        secretly = None if game.party.position.knows_the_truth else game.party.position.true
        game = come_to(game, Spot(sheet.site, start)).tell(Placed(start))
        if secretly:
            game = stray_to(game, secretly)
        if goals == (start,):
            return game
    if game.party.position.sure_of(goals[0]):
        goals = goals[1:]
    if not goals:
        raise Refusal(Why.ALREADY_THERE, area=start)
    if start not in sketch:
        raise Refusal(Why.OFF_THE_MAP, area=start, map=sheet.name)
    stages = route_through(sketch, start, goals)
    if stages is None:
        goal = next(goal for goal in goals if not sketch.route(start, goal))
        raise Refusal(Why.NO_ROUTE, area=start, goal=goal, map=sheet.name)
    require_at_most(len(stages) - 1, limits.JOURNEY_STAGES, "stages")

    journey = Journey(sheet.id, reader.id, goals)
    game = game.with_party(journey=journey, last_map=sheet.id, last_reader=reader.id)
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
        raise Refusal(Why.NOT_YOURS, name=usual[0].name)
    if reader is None:
        raise Refusal(Why.NAME_A_CHARACTER if party.characters else Why.NO_CHARACTERS, option="reader")
    return reader


def free_to_start_afresh(game: Game) -> bool:
    """In the open, or at a way out of a site that the players drew: no GM need move them."""
    position = game.party.position
    if position.known is None:
        return True
    site, area = game.atlas.site(position.known.site), position.known.area
    if site.by_gm or position.unsure:
        return False
    sketches = (game.sketch(sheet.id) for sheet in game.atlas.maps_of(site.id))
    return all(sketch.box(area).way_out for sketch in sketches if area in sketch)


def _way_in(game: Game, sheet: Map, goals: tuple[str, ...]) -> str:
    by_gm = game.atlas.site(sheet.site).by_gm
    if not free_to_start_afresh(game) or (by_gm and game.party.position.known):
        raise Refusal(Why.MAP_OF_ELSEWHERE, map=sheet.name)
    plan, sketch = game.plan(sheet.site), game.sketch(sheet.id)
    if not by_gm and len(goals) == 1:
        raise Refusal(Why.NAME_THE_START)
    area = plan.first_area if by_gm else goals[0]
    if area not in sketch or area not in plan.sketch:
        raise Refusal(Why.NOT_IN_A_SITE)
    return sketch.box(area).name
