"""The terrain as it is, and as far as the party knows it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import cast

from rules.basics import hex_grid
from rules.basics.hex_grid import Cell
from rules.basics.names import find, fold
from rules.basics.refusal import Refusal, Why
from rules.game import Game
from rules.state.country import Charted, Extent, Land, Place
from rules.state.hex_key import Terrain, parse_hex, terrain_in

_FEWEST_HEXES_OF_A_MAP = 20


def grid_hex(typed: str) -> str:
    name = parse_hex(typed)
    if hex_grid.cell_of(name) is None:
        raise Refusal(Why.NOT_ON_A_GRID, hex=name)
    return name


def hex_named(typed: str, places: Callable[[], Mapping[str, str]]) -> str:
    """By its number, or by a name among the hexes of some `places`."""
    try:
        return grid_hex(typed)
    except Refusal as not_a_hex:
        if not_a_hex.why is not Why.BAD_HEX:
            raise
    named = places()
    try:
        return named[find(typed, named, "place")]
    except Refusal as refusal:
        raise (
            Refusal(Why.UNKNOWN_PLACE, **refusal.facts, what=None) if refusal.why is Why.UNKNOWN else refusal
        ) from None


def cell(hex_name: str) -> Cell:
    """Of a hex that is known to be on the grid."""
    return hex_grid.cell_of(hex_name) or (0, 0)


def around(game: Game, hex_name: str) -> list[str]:
    return [hex_grid.name_of(near) for near in hex_grid.neighbours(cell(hex_name), game.party.settings.hex_layout)]


def true_terrain(game: Game, hex_name: str) -> str:
    return next((terrain_in(entry.text) for entry in game.keyed(hex_name) if entry.terrain_only), "")


def known_terrain(game: Game, hex_name: str) -> str:
    return game.land(hex_name).seen.get(hex_name, "")


def speeds(game: Game) -> dict[str, Fraction]:
    """By folded name. Any other terrain is at full speed."""
    return {name: Fraction(each.numerator, each.denominator) for name, each in _by_name(game).items()}


def speed_in(game: Game, terrain: str) -> Fraction:
    like = _by_name(game).get(fold(terrain))
    return Fraction(like.numerator, like.denominator) if like else Fraction(1)


def _by_name(game: Game) -> dict[str, Terrain]:
    """A hex of `sea (deep)` is `sea`, so a speed for `sea (deep)` serves `sea` unless that has its own."""
    by_phrase = {fold(terrain_in(each.name) or each.name): each for each in game.terrains}
    return by_phrase | {fold(each.name): each for each in game.terrains}


def survey(game: Game, hex_name: str) -> Game:
    """The party knowingly stands in this hex, and sees those around it."""
    for name in (hex_name, *around(game, hex_name)):
        land, seen = game.land(name), true_terrain(game, name)
        if name != hex_name and (name, seen) in land.terrain:
            continue
        terrain = dict(land.terrain) | {name: seen}
        crossed = {*land.crossed, name} if name == hex_name else land.crossed
        game = game.with_land(name, Land(tuple(sorted(terrain.items())), tuple(sorted(crossed))))
    return game


def with_blanks_seen(game: Game) -> Game:
    """The key may now have terrain for hexes that had none when the party saw them."""
    for path in game.paths("land/"):
        land = cast(Land, game.part(path))
        terrain = tuple((name, seen or true_terrain(game, name)) for name, seen in land.terrain)
        game = game.with_land(terrain[0][0], replace(land, terrain=terrain)) if terrain else game
    return game


def with_its_edge(game: Game) -> Game:
    """From terrain and known places alone. A few hexes of terrain, or scattered ones, are not a map."""
    key = game.key()
    cells = {at for entry in key if entry.terrain_only and (at := hex_grid.cell_of(entry.hex))}
    if len(cells) < _FEWEST_HEXES_OF_A_MAP or 2 * len(cells) < Extent.around(cells).hexes:
        return game.with_extent(Extent() if key else None)
    return game.with_extent(Extent.around(cells).reaching(*(cell(place.hex) for place in game.places("keyed"))))


def known_places(game: Game) -> tuple[Place, ...]:
    return tuple(place for _, _, place in charted_places(game))


def charted_places(game: Game) -> tuple[Charted, ...]:
    """One that was learnt, and that the key has since marked as known, counts once."""
    keyed, learnt = game.gazetteer("keyed"), game.gazetteer("learnt")
    return (*keyed.charted, *(each for each in learnt.charted if (each[2].hex, fold(each[2].name)) not in keyed.names))


def places_in(game: Game, hex_name: str) -> list[Place]:
    return [place for place in known_places(game) if place.hex == hex_name]


def place_name(game: Game, hex_name: str) -> str:
    return next((place.name for place in places_in(game, hex_name)), "")


def hex_of_site(game: Game, site: int) -> str | None:
    """If the party knows of a place where that site is entered."""
    name = fold(game.atlas.site(site).name)
    return next((place.hex for place in known_places(game) if fold(place.site) == name), None)


def seems_safe(game: Game) -> bool:
    """The party is in the open, and believes that it is at a safe place."""
    party = game.party
    if party.country is None or party.country.miles_out or party.lost or party.position.known:
        return False
    return any(place.safe for place in places_in(game, party.country.hex))
