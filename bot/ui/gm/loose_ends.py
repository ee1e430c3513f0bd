"""Names in the prep that match nothing. What the GM gave is kept all the same, since the rest may come later."""

from collections.abc import Iterable

from bot.ui.refusals import suggestion
from bot.ui.text import bold, lines, sentences
from rules import hexgrid
from rules.encounters import NAMED_TABLE, table_names
from rules.game import Game
from rules.hexes import terrain_in
from rules.names import fold
from rules.tables import Table

_MOST_WARNINGS = 5


def unknown_tables(game: Game, table: Table) -> str:
    named = (name for row in table.rows for name in NAMED_TABLE.findall(row.text))
    return _warnings(named, table_names(game), "there is no table called {} yet, so it stays in braces.")


def unknown_terrain(game: Game, names: tuple[str, ...]) -> str:
    keyed = tuple(dict.fromkeys(terrain_in(entry.text) for entry in game.key() if entry.terrain_only)) if names else ()
    return _warnings(names, keyed, "no hex has the terrain {}.") if keyed else ""


def unknown_hex(game: Game, hex_name: str) -> str:
    place = hexgrid.cell_of(hex_name)
    if place is None or game.keyed(hex_name):
        return ""
    layout, keyed = game.party.settings.hex_layout, sorted({entry.hex for entry in game.key()})
    away = {name: hexgrid.distance(place, cell, layout) for name in keyed if (cell := hexgrid.cell_of(name))}
    nearest = min(away, key=away.__getitem__, default=None)
    return f"The key has nothing in {hex_name}. Its nearest hex is {bold(nearest)}." if nearest else ""


def _warnings(names: Iterable[str], known: tuple[str, ...], warning: str) -> str:
    keys = set(map(fold, known))
    unknown = [name for name in dict.fromkeys(names) if fold(name) not in keys][:_MOST_WARNINGS]
    return lines(*(sentences("**Warning:**", warning.format(bold(name)), suggestion(name, known)) for name in unknown))
