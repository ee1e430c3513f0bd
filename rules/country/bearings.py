"""Knowing which hex the party is in: coming out into it, losing it, and getting it back."""

from dataclasses import replace
from itertools import dropwhile
from random import Random

from rules.basics import limits
from rules.country.land import (
    around,
    cell,
    hex_of_site,
    known_terrain,
    place_name,
    speed_in,
    survey,
    true_terrain,
    with_blanks_seen,
)
from rules.country.paths import plan_path
from rules.events.public import BearingsLost, GoalReached, HeadingLost, InHex, Placed
from rules.events.secret import PlacesReached, ReallyIn
from rules.game import Game
from rules.state.country import Country, Goal
from rules.state.position import Position

_PLACES_RECALLED = 2


def goal_name(goal: Goal) -> str:
    return goal.name or goal.hex or ""


def step_into(game: Game, country: Country, hex_name: str) -> tuple[Game, Country]:
    """Knowingly. The heading is left to the caller."""
    trail = country.trail if country.trail[-1:] == (hex_name,) else (*country.trail, hex_name)[-limits.TRAIL :]
    country = replace(country, hex=hex_name, true_hex=hex_name, miles=0.0, miles_aside=0.0, strayed=0, trail=trail)
    return survey(game.recall(None, hex_name), hex_name).with_party(country=country), country


def know_hex(game: Game, hex_name: str, *, found: bool) -> Game:
    """The party is in this hex and knows it. Its heading stands, and is planned again from here."""
    game, country = step_into(game, game.party.country or Country(hex_name, hex_name), hex_name)
    told = InHex(hex_name, known_terrain(game, hex_name), place_name(game, hex_name), found)
    return replan(game.with_party(lost=False).tell(told), replace(country, path=()))


def replan(game: Game, country: Country) -> Game:
    goals = tuple(dropwhile(lambda goal: goal.hex == country.hex, country.goals))
    path = plan_path(game, country.hex, goals) if goals else None
    game = game.with_party(country=country.heading(goals if path else (), path or ()))
    if goals and not path:
        return game.tell(HeadingLost(goal_name(goals[-1])))
    if country.goals and not goals:
        return reach_goal(game, country.hex, last=True)
    return game


def reach_goal(game: Game, hex_name: str, *, last: bool) -> Game:
    game = game.tell(GoalReached(hex_name, place_name(game, hex_name), last))
    return read_the_key(game, hex_name) if last else game


def read_the_key(game: Game, hex_name: str) -> Game:
    """For the GM to describe the hex by."""
    entries = [entry for entry in game.keyed(hex_name) if not entry.terrain_only]
    met = tuple(entry.prose for entry in entries if entry.known or entry.found)[:_PLACES_RECALLED]
    hidden = tuple(entry.prose for entry in entries if not (entry.known or entry.found))[:_PLACES_RECALLED]
    return game.note(PlacesReached(hex_name, met, hidden, len(entries) - len(met + hidden))) if entries else game


def look_again(before: Game, game: Game) -> Game:
    """After a change to the key, the speeds or the layout. A heading is planned again only for what players can see."""
    country = game.party.country
    if country is None:
        return game
    game = survey(with_blanks_seen(game), country.hex)

    def in_sight(of: Game) -> tuple[object, ...]:
        return of.party.settings.hex_layout, of.terrains, of.extent, *map(of.part, of.paths("land/"))

    settled = game.party.lost or country.path == (country.hex,) or in_sight(game) == in_sight(before)
    return game if settled else replan(game, country)


def drift(game: Game, country: Country, rng: Random) -> Game:
    """To a passable neighbour, in secret, but never to a goal or off the map."""
    goals = {goal.hex for goal in country.goals}
    open_to_it = [near for near in around(game, country.true_hex) if speed_in(game, true_terrain(game, near))]
    extent = game.extent.reaching(cell(country.true_hex))
    choices = [near for near in open_to_it if near not in goals and cell(near) in extent]
    return stray(game, replace(country, miles=0.0), rng.choice(choices) if choices else country.true_hex)


def stray(game: Game, country: Country, hex_name: str, *, by_hand: bool = False) -> Game:
    game = game.with_party(country=replace(country, true_hex=hex_name))
    return game.note(ReallyIn(hex_name, true_terrain(game, hex_name), by_hand))


def goes_overland(game: Game) -> bool:
    return game.party.country is not None and game.party.scale == "overland"


def draws_outward(game: Game) -> bool:
    """Whether a watch that began now would leave a site. A way in that is only on a map will do for a way out."""
    party, position = game.party, game.party.position
    if position.known is None or position.unsure or position.heading or party.settings.scale != "overland":
        return False
    rooms = game.plan(position.known.site).graph
    return position.known.room not in rooms or rooms.box(position.known.room).way_out


def come_out(game: Game, site: int, position: Position) -> Game:
    """Where the site is entered at a known place, even a party with no hex now has that one."""
    hex_name, country = hex_of_site(game, site), game.party.country
    game = game.with_party(position=position).tell(Placed(None))
    return know_hex(game, hex_name, found=False) if hex_name and not (country and country.hex == hex_name) else game


def notice_being_lost(game: Game) -> Game:
    """A party that was moved unawares finds out as soon as it goes anywhere."""
    country = game.party.country
    if country and country.true_hex != country.hex and not game.party.lost:
        return game.with_party(lost=True).tell(BearingsLost())
    return game
