"""Spending a reach's hours along the heading."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rules.basics import hex_grid
from rules.basics.clock import HOUR
from rules.country.bearings import know_hex, reach_goal, replan, step_into
from rules.country.land import around, cell, known_terrain, speed_in, survey, true_terrain
from rules.events.public import Blocked
from rules.events.secret import LeftTheMap, ReallyIn
from rules.game import Game
from rules.state.country import Country
from rules.state.hex_key import HEX_MILES


@dataclass
class Crossing:
    """One reach, as it is worked out. `miles` and `through` are what the players hear; `entered` is the truth."""

    hours_left: Fraction
    miles: Fraction = Fraction()
    through: list[tuple[str, str]] = field(default_factory=list)
    entered: list[str] = field(default_factory=list)
    stopped: bool = False  # It arrived, or knows of no way on, so the rest of the hours do not pass.

    def minutes_taken(self, hours: int) -> int:
        return math.ceil((hours - self.hours_left) * HOUR) if self.stopped else hours * HOUR


def cross(game: Game, hours: int) -> tuple[Game, Crossing]:
    crossing = Crossing(Fraction(hours))
    while (country := game.party.country) and crossing.hours_left and not crossing.stopped:
        ahead = _next_hex(game, country)
        if ahead is None:
            break
        terrain = true_terrain(game, ahead)
        if not speed_in(game, terrain):
            if not game.party.lost:
                game = replan(survey(game, country.hex).tell(Blocked(ahead, terrain)), country)
                crossing.stopped = True
            break
        miles = _walk(game, country, crossing, speed_in(game, terrain))
        if miles < HEX_MILES:
            game = game.with_party(country=replace(country, miles=float(miles)))
        else:
            game = _go_round(_enter(game, country, crossing, ahead, terrain))
            crossing.stopped |= not (game.party.country and game.party.country.path)
    if (country := game.party.country) and game.party.lost:
        underfoot = true_terrain(game, country.true_hex)
        crossing.through = crossing.through or [("", underfoot)]
        game = game.note(ReallyIn(country.true_hex, underfoot))
    return game, crossing


def _go_round(game: Game) -> Game:
    """Nobody walks on towards ground that they can see is impassable."""
    country = game.party.country
    if country is None or game.party.lost:
        return game
    for name in around(game, country.hex):
        if name in country.path and not speed_in(game, terrain := known_terrain(game, name)):
            return replan(game.tell(Blocked(name, terrain)), country)
    return game


def _next_hex(game: Game, country: Country) -> str | None:
    """The lost walk the directions that they planned, from where they really are, as far as the map's edge."""
    if not game.party.lost:
        return country.path[0] if country.path else None
    if country.strayed >= len(country.path):
        return None
    layout, planned = game.party.settings.hex_layout, (country.hex, *country.path)
    hexes = (country.true_hex, *planned[country.strayed : country.strayed + 2])
    (q, r), (from_q, from_r), (to_q, to_r) = (hex_grid.axial(cell(name), layout) for name in hexes)
    ahead = hex_grid.offset((q + to_q - from_q, r + to_r - from_r), layout)
    extent = game.extent.reaching(*map(cell, hexes))
    return hex_grid.name_of(ahead) if hex_grid.on_the_grid(ahead) and ahead in extent else None


def _walk(game: Game, country: Country, crossing: Crossing, factor: Fraction) -> Fraction:
    """Until the next hex or the end of the hours. Returns the miles then made toward that hex."""
    settings = game.party.settings
    if settings.progress == "hexes":
        crossing.hours_left = Fraction()
        return Fraction(HEX_MILES)
    speed, made = Fraction(str(settings.speed)) * factor, Fraction(country.miles).limit_denominator(1_000_000)
    miles = min(HEX_MILES - made, crossing.hours_left * speed)
    crossing.hours_left -= miles / speed
    if not game.party.lost:
        crossing.miles += miles
    return made + miles


def _enter(game: Game, country: Country, crossing: Crossing, hex_name: str, terrain: str) -> Game:
    crossing.entered.append(hex_name)
    if cell(country.true_hex) in game.extent and cell(hex_name) not in game.extent:
        game = game.note(LeftTheMap(hex_name))
    if game.party.lost:
        return _enter_lost(game, country, crossing, hex_name, terrain)
    crossing.through.append((hex_name, terrain))
    goals, path = country.goals, country.path[1:]
    reached = goals[0].hex == hex_name or not path
    game, _ = step_into(game, replace(country, goals=goals[1:] if reached else goals, path=path), hex_name)
    return reach_goal(game, hex_name, last=not path) if reached else game


def _enter_lost(game: Game, country: Country, crossing: Crossing, hex_name: str, terrain: str) -> Game:
    if crossing.through[-1:] != [("", terrain)]:
        crossing.through.append(("", terrain))
    sought = [goal.hex for goal in country.goals]
    if hex_name not in sought:
        return game.with_party(country=replace(country, true_hex=hex_name, miles=0.0, strayed=country.strayed + 1))
    goals = country.goals[sought.index(hex_name) :]
    crossing.stopped = len(goals) == 1
    return know_hex(game.with_party(country=replace(country, goals=goals)), hex_name, found=True)
