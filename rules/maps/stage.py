"""One stage of a journey: a map roll, and what comes of it."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from rules import limits
from rules.encounters import roll_encounter
from rules.events.public import Arrived, Interrupted, NoSuchWay, NotArrived
from rules.events.secret import StageRolled, Stuck
from rules.game import Game
from rules.maps.arrival import believed_line, come_to
from rules.maps.getting_lost import get_lost
from rules.maps.map_roll import Cell, MapRoll
from rules.maps.position import Journey, Spot
from rules.maps.score import Score, reading_score
from rules.maps.sketch import Sketch, ends
from rules.names import fold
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


def false_line_on(game: Game, site: int, route: tuple[str, ...]) -> tuple[str, str] | None:
    """The first line of the route that the site lacks."""
    truth = game.plan(site).sketch
    return next((pair for pair in pairwise(route) if not truth.line(*pair)), None)


@dataclass(frozen=True)
class StageDice:
    """Where a stage's other rolls come from."""

    straying: Random
    wandering: Random
    encounter: Random

    @classmethod
    def fixed(cls, seed: int) -> "StageDice":
        """Each apart from the others, so that they fall the same whichever result the GM chooses."""
        return cls(Random(seed + 1), Random(seed), Random(seed + 2))


def walk(game: Game, journey: Journey, roll: MapRoll, dice: StageDice, chosen: Cell | None = None) -> Game:
    """Play out `roll`, or the cell of the table that the GM has `chosen` instead."""
    cell, before = chosen or roll.cell, game
    position, site = game.party.position, game.atlas.map(journey.map).site
    leg, route = _true_leg(game, journey) or (), true_route(game, journey) or ()
    toward, minutes = _as_the_players_see_it(game, journey)
    false_line_to: str | None = None
    stuck: Stuck | None = None

    if cell.outcome != "arrive" or not position.truly_in(site):
        game, stuck = _go_astray(game, journey, cell, (toward, *leg[1:2]), dice.straying)
        game = game.tell(NotArrived(toward, minutes, maybe_there=position.unsure))
    elif false_line_on(game, site, leg[:2]):
        false_line_to = leg[1]
        game = game.with_sketch(journey.map, game.sketch(journey.map).without_lines([ends(*leg[:2])]))
        game = come_to(game, Spot(site, leg[0])).tell(NoSuchWay(leg[0], leg[1], minutes))
    else:
        minutes = math.ceil(minutes * cell.time)
        spot = Spot(site, leg[:2][-1] if leg else _way_back(game, site))
        drawn = believed_line(position, spot, game.sketch(journey.map))
        recognised = position.unsure or fold(spot.area) != fold(toward)
        game = come_to(game, spot, walked=len(leg) > 1, drawn=drawn).tell(Arrived(spot.area, minutes, recognised))

    game, wandering = (game, ()) if cell.skips_wandering else _roll_wandering(game, minutes, dice.wandering)
    now = game.party.position.true
    game = game.note(
        StageRolled(
            roll,
            cell,
            chosen_by_gm=chosen is not None,
            really_in=now.area if now else None,
            area_note=game.plan(now.site).note(now.area) if now and now != position.true else "",
            area_invented=now is not None and now.area not in before.plan(now.site).sketch,
            false_line_to=false_line_to,
            wandering=wandering,
            stages_ahead=1 if false_line_on(before, site, route) else max(1, len(route) - 1),
            stuck=stuck,
        )
    )
    game = advance(game, minutes)
    if any(die <= game.party.settings.wander_chance for die in wandering):
        game = roll_encounter(game, "wandering", dice.encounter).tell(Interrupted())
    return game


def _go_astray(
    game: Game, journey: Journey, cell: Cell, sought: tuple[str, ...], rng: Random
) -> tuple[Game, Stuck | None]:
    """Also says why, if the party stays put on a result that would have moved it."""
    position = game.party.position
    game = game.with_party(position=replace(position, unsure=True))
    if cell.outcome == "stuck":
        return game, None
    if cell.outcome == "arrive":
        return game, "elsewhere"
    if position.truly_in(game.atlas.map(journey.map).site):
        game = get_lost(game, cell.outcome, game.sketch(journey.map), (*sought, *journey.goals), rng)
    else:
        game = get_lost(game, cell.outcome, Sketch(), (), rng)
    return game, "nowhere" if game.party.position.true == position.true else None


def _way_back(game: Game, site: int) -> str:
    """From off the map: to the last known area, or if that was never real, to knowing where they are."""
    position = game.party.position
    known = position.known_in(site) or ""
    return known if known in game.plan(site).sketch else position.truly_in(site) or known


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
