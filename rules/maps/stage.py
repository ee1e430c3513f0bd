"""One stage of a journey: a map roll, and what comes of it."""

import math
from dataclasses import replace
from random import Random

from rules import limits
from rules.encounters import roll_encounter
from rules.events.public import Arrived, Interrupted, NoSuchWay, NotArrived
from rules.events.secret import StageRolled
from rules.game import Game
from rules.maps.arrival import come_to
from rules.maps.getting_lost import get_lost
from rules.maps.map_roll import Cell, MapRoll
from rules.maps.position import Journey, Spot
from rules.maps.score import Score, reading_score
from rules.maps.sketch import Sketch, ends
from rules.timekeeping import advance


def route_through(sketch: Sketch, start: str | None, goals: tuple[str, ...]) -> tuple[str, ...] | None:
    """From `start` by each goal in turn, or None where the map shows no way."""
    if start is None or start not in sketch:
        return None
    route = [sketch.box(start).name]
    for goal in goals:
        leg = sketch.route(route[-1], goal)
        if leg is None:
            return None
        route += leg[1:]
    return tuple(route)


def believed_route(game: Game, journey: Journey) -> tuple[str, ...] | None:
    start = game.party.position.known_in(game.atlas.map(journey.map).site)
    return route_through(game.sketch(journey.map), start, journey.goals)


def true_route(game: Game, journey: Journey) -> tuple[str, ...] | None:
    start = game.party.position.truly_in(game.atlas.map(journey.map).site)
    return route_through(game.sketch(journey.map), start, journey.goals)


def stage_score(game: Game, journey: Journey) -> Score:
    reader = next(each for each in game.party.characters if each.id == journey.reader)
    return reading_score(reader, game.atlas.map(journey.map), off_the_map=_true_leg(game, journey) is None)


def walk(game: Game, journey: Journey, roll: MapRoll, rng: Random, chosen: Cell | None = None) -> Game:
    """Play out `roll`, or the cell of the table that the GM has `chosen` instead."""
    cell = chosen or roll.cell
    party, sketch, site = game.party, game.sketch(journey.map), game.atlas.map(journey.map).site
    toward, normal = _as_the_players_see_it(game, journey)
    minutes = math.ceil(normal * cell.time)
    leg = _true_leg(game, journey)
    stages_ahead = max(1, len(true_route(game, journey) or ()) - 1)
    false_line_to = None
    before = game

    if cell.outcome != "arrive":
        if cell.outcome != "stuck":
            in_site = sketch if party.position.truly_in(site) else Sketch()
            game = get_lost(game, cell.outcome, in_site, (*(leg or ())[1:2], *journey.goals), rng)
        game = game.with_party(position=replace(game.party.position, unsure=True))
        game = game.tell(NotArrived(toward, minutes))
    elif leg is None or len(leg) == 1:
        area = leg[0] if leg else party.position.known_in(site) or toward
        game = come_to(game, Spot(site, area)).tell(Arrived(area, minutes, recognised=True))
    elif game.plan(site).sketch.line(*leg[:2]):
        game = come_to(game, Spot(site, leg[1]), sketch.line(*leg[:2]))
        game = game.tell(Arrived(leg[1], minutes, recognised=party.position.unsure))
    else:
        false_line_to, minutes = leg[1], normal
        game = come_to(game.with_sketch(journey.map, sketch.without_lines([ends(*leg[:2])])), Spot(site, leg[0]))
        game = game.tell(NoSuchWay(leg[0], leg[1], minutes))

    game, wandering = (game, ()) if cell.skips_wandering else _roll_wandering(game, minutes, rng)
    spot = game.party.position.true
    game = game.note(
        StageRolled(
            roll,
            cell,
            chosen_by_gm=chosen is not None,
            really_in=spot.area if spot else None,
            area_note=game.plan(spot.site).note(spot.area) if spot and spot != party.position.true else "",
            area_invented=spot is not None and spot.area not in before.plan(spot.site).sketch,
            false_line_to=false_line_to,
            wandering=wandering,
            stages_ahead=stages_ahead,
        )
    )
    game = advance(game, minutes)
    if any(die <= party.settings.wander_chance for die in wandering):
        game = roll_encounter(game, "wandering", rng).tell(Interrupted())
    return game


def _true_leg(game: Game, journey: Journey) -> tuple[str, ...] | None:
    return true_route(game, replace(journey, goals=journey.goals[:1]))


def _as_the_players_see_it(game: Game, journey: Journey) -> tuple[str, int]:
    """The area that they look for, and the normal time. Neither may depend on where they really are."""
    leg = believed_route(game, replace(journey, goals=journey.goals[:1])) or ()
    stage_minutes = game.party.settings.stage_minutes
    if game.party.position.unsure or len(leg) < 2:
        return journey.goals[0], stage_minutes
    line = game.sketch(journey.map).line(*leg[:2])
    return leg[1], (line and line.minutes) or stage_minutes


def _roll_wandering(game: Game, minutes: int, rng: Random) -> tuple[Game, tuple[int, ...]]:
    settings = game.party.settings
    if not settings.wander_chance:
        return game, ()
    due, carried = divmod(game.party.minutes_since_wandering_roll + minutes, settings.wander_minutes)
    dice = tuple(rng.randint(1, 6) for _ in range(min(due, limits.DICE)))
    return game.with_party(minutes_since_wandering_roll=carried), dice
