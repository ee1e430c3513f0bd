"""The country as the players know it."""

from operator import itemgetter

from rules.basics import hex_grid
from rules.country.bearings import goal_name
from rules.country.land import cell, charted_places, known_terrain, place_name
from rules.game import Game
from rules.state.country import Country
from rules.views import CountryMap, CountryView

_PLACES_OFFERED = 25
MAP_RADIUS, NEAR_RADIUS = 7, 3


def country_view(game: Game, country: Country) -> CountryView:
    goal = country.goals[-1] if country.goals else None
    miles_out = 0.0 if game.party.lost else country.miles_out  # A lost party's miles are secret.
    others = {hex_name: name for hex_name, name, away in reversed(_places(game, country.hex)) if away or miles_out}
    return CountryView(
        hex=country.hex,
        terrain=known_terrain(game, country.hex),
        place=place_name(game, country.hex),
        miles_out=miles_out,
        goal=goal_name(goal) if goal else None,
        by_way_of=goal_name(country.goals[0]) if len(country.goals) > 1 else None,
        hexes_to_go=len(country.path) if goal and goal.hex else None,
        places=tuple(reversed(others.items()))[:_PLACES_OFFERED],
    )


def country_map(game: Game, country: Country, radius: int = MAP_RADIUS) -> CountryMap:
    near = {hex_grid.name_of(each) for each in within(game, country.hex, radius)}
    columns = {cell(name)[0]: name for name in near}.values()
    terrain = tuple(sorted(pair for name in columns for pair in game.land(name).seen.items() if pair[0] in near))
    here, layout = country_view(game, country), game.party.settings.hex_layout
    return CountryMap(
        here, game.party.lost, layout, radius, terrain, _places(game, country.hex), country.trail, country.path
    )


def within(game: Game, hex_name: str, radius: int) -> list[hex_grid.Cell]:
    (column, row), layout = cell(hex_name), game.party.settings.hex_layout
    square = (
        (c, r) for c in range(column - radius, column + radius + 1) for r in range(row - radius, row + radius + 1)
    )
    return [
        each
        for each in square
        if hex_grid.on_the_grid(each) and hex_grid.distance(each, (column, row), layout) <= radius
    ]


def _places(game: Game, here: str) -> tuple[tuple[str, str, int], ...]:
    """Nearest first."""
    layout = game.party.settings.hex_layout
    start = hex_grid.axial(cell(here), layout)
    places = [
        (hex_grid.steps_between(start, hex_grid.axial(at, layout)), order, each.hex, each.name)
        for at, order, each in charted_places(game)
    ]
    return tuple((hex_name, name, away) for away, _, hex_name, name in sorted(places, key=itemgetter(0, 1, 2)))
