"""Choosing where to go."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from rules.basics import hex_grid, limits
from rules.basics.characters import Caller
from rules.basics.clock import HOUR
from rules.basics.names import Names, find, fold
from rules.basics.refusal import Refusal, Why, require_at_most
from rules.country.bearings import goal_name
from rules.country.land import cell, grid_hex, known_places, known_terrain, place_name, speed_in, with_its_edge
from rules.country.paths import COMPASS, bearing, plan_path
from rules.dungeon.travel.routes import EXIT
from rules.events.public import AreaSought, HeadingSet
from rules.game import Game
from rules.inside.heading import known_graphs, quickest, with_heading
from rules.play.ending import abandon_journey
from rules.play.who_acts import require_a_part, require_leading
from rules.state.country import Country, Goal
from rules.state.hex_key import HEX_MILES
from rules.state.position import Heading, Spot
from rules.views import NOWHERE, ONWARD

_BETWEEN_GOALS = re.compile(r"\s*(?:,(?!\d)|;|->|>|→|\bthen\b)\s*", re.IGNORECASE)
_DIRECTIONS = {name.replace("-", ""): name for name in COMPASS} | dict(
    zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), COMPASS, strict=True)
)
_BEARING = re.compile(r"(?:(\d{1,2}) (?:hex(?:es)? )?)?([a-z]+(?:[ -][a-z]+)?)(?: (\d{1,2}))?")
_LONGEST = 600


def head_for(game: Game, caller: Caller, typed: str) -> Game:
    party, country = game.party, game.party.country
    party.require_not_waiting()
    if party.watch and party.watch.hand:
        raise Refusal(Why.HAND_DEALT, leader=party.leader_name(caller))
    if party.watch:
        require_leading(party, caller, party.watch.leader)
    else:
        require_a_part(game, caller)
    if party.position.known:
        return _head_for_an_area(abandon_journey(game), party.position.known, typed[:_LONGEST])
    if country is None:
        raise Refusal(Why.NO_HEX)
    if fold(typed) in {NOWHERE, "-"}:
        return _drop_the_heading(game, country)
    game = game if game.part("extent") else with_its_edge(game)  # A key that was stored without one.
    goals = _goals(game, country, typed[:_LONGEST])
    turns_back = [goal.hex for goal in goals] == [country.hex]
    path = (country.hex,) if turns_back else plan_path(game, country.hex, goals)
    if path is None:
        raise Refusal(Why.NO_PATH, goal=goal_name(goals[-1]), limit=limits.ROUTE_HEXES)
    country = replace(country.heading(goals, path), strayed=0)
    miles = 0.0 if party.lost else country.miles
    game = game.with_party(country=replace(country, miles=miles))
    if goals[-1].hex is None:
        return game.tell(HeadingSet(tuple(map(goal_name, goals)), None, None))
    return game.tell(HeadingSet(tuple(map(goal_name, goals)), len(path), _minutes(game, path, miles)))


def _head_for_an_area(game: Game, here: Spot, typed: str) -> Game:
    position, graphs = game.party.position, known_graphs(game)
    names = Names({fold(name): name for graph in graphs for name in graph.names}.values())
    word = "" if fold(typed) in names else fold(typed)
    if word in {NOWHERE, "-"}:
        if position.heading is None:
            raise Refusal(Why.NO_HEADING)
        return with_heading(game, None).tell(HeadingSet((), None, None))
    if word == ONWARD:
        return with_heading(game, Heading()).tell(AreaSought("", 0, 0))
    ways_out = {name for graph in graphs for name in graph.ways_out}
    goals = ways_out if word == EXIT and ways_out else {find(typed, names.all, "area")}
    path = quickest(game, here.area, goals)
    if path is None:
        raise Refusal(Why.NO_WAY_KNOWN, goal=min(goals))
    goal = path[-1][0] if path else here.area
    heading = Heading(goal, path, to_way_out=fold(goal) in map(fold, ways_out))
    rooms = game.plan(here.site).graph
    short_of_it = heading.to_way_out and here.room in rooms and not rooms.box(here.room).way_out
    if not (path or position.unsure or short_of_it):
        raise Refusal(Why.ALREADY_THERE, area=goal)
    if position.heading and position.heading.path[:1] == path[:1] != () and not position.unsure:
        heading = replace(heading, made=position.heading.made)
    minutes = sum(own_time or game.party.settings.stage_minutes for _, own_time in path) - heading.made
    return with_heading(game, heading).tell(
        AreaSought(position.name_of_goal(goal, to_way_out=heading.to_way_out), len(path), max(0, minutes))
    )


def _drop_the_heading(game: Game, country: Country) -> Game:
    if not country.goals:
        raise Refusal(Why.NO_HEADING)
    dropped = replace(country.heading((), ()), strayed=0)
    return game.with_party(country=dropped).tell(HeadingSet((), None, None))


def _goals(game: Game, country: Country, typed: str) -> tuple[Goal, ...]:
    names = Names(place.name for place in known_places(game))
    pieces = [typed] if fold(typed) in names else [piece for piece in _BETWEEN_GOALS.split(typed.strip()) if piece]
    if len(pieces) == 1 and re.fullmatch(r"\d{3,4}(?: +\d{3,4})+", pieces[0]):
        pieces = pieces[0].split()
    require_at_most(len(pieces), limits.GOALS, "goals")
    goals, here = [], country.hex
    for number, piece in enumerate(pieces or [typed], 1):
        goal = _goal(game, here, piece, names)
        if goal.hex is None and number < len(pieces):
            raise Refusal(Why.HOW_FAR, direction=goal.name)
        if goal.hex != here:
            goals.append(goal)
        here = goal.hex or here
    if not goals and (game.party.lost or not country.miles_out):
        raise Refusal(Why.LAST_KNOWN_HEX if game.party.lost else Why.ALREADY_IN_HEX, hex=here)
    return tuple(goals) or (goal,)


def _goal(game: Game, here: str, typed: str, names: Names) -> Goal:
    key = fold(typed)
    match = None if key in names else _BEARING.fullmatch(key)
    if match and (direction := _DIRECTIONS.get(re.sub("[ -]", "", match[2]))):
        if not (match[1] or match[3]):
            return Goal(None, direction)
        steps = bearing(game, cell(here), direction, int(match[1] or match[3]))
        return _hex_goal(game, hex_grid.name_of(steps[-1]) if steps else here)
    if key not in names:
        with suppress(Refusal):
            return _hex_goal(game, grid_hex(key.removeprefix("hex ")))
    try:
        name = find(typed, names.all, "place")
    except Refusal as refusal:
        raise (
            Refusal(Why.UNKNOWN_GOAL, **refusal.facts, what=None) if refusal.why is Why.UNKNOWN else refusal
        ) from None
    namesakes = (place.hex for place in known_places(game) if fold(place.name) == fold(name))
    layout = game.party.settings.hex_layout
    return Goal(
        min(namesakes, key=lambda other: (other == here, hex_grid.distance(cell(here), cell(other), layout))), name
    )


def _hex_goal(game: Game, hex_name: str) -> Goal:
    return Goal(hex_name, place_name(game, hex_name))


def _minutes(game: Game, path: tuple[str, ...], miles_made: float) -> int | None:
    """By what the party knows, with the rest at full speed."""
    settings = game.party.settings
    if settings.progress == "hexes":
        return None
    speeds = [Fraction(str(settings.speed)) * speed_in(game, known_terrain(game, name)) for name in path]
    return math.ceil((sum(HEX_MILES / speed for speed in speeds) - Fraction(miles_made) / speeds[0]) * HOUR)
