"""Names in the prep that match nothing. What the GM gave is kept all the same, since the rest may come later."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.ui.refusals import suggestion
from bot.ui.text import bold, lines, listed, sentences
from rules.basics import hex_grid
from rules.basics.names import fold
from rules.game import Game
from rules.play.encounters import table_names
from rules.state.hex_key import terrain_in
from rules.state.tables import NAMED_TABLE, Scope, Table

_MOST_WARNINGS = 5
_MOST_LISTED = 20


def tables_in_force(game: Game, scope: Scope, saved: Collection[str], *, by_terrain: bool) -> str:
    """After a whole file is saved, as `scope`'s tables for these terrains or else under these names."""
    new = [replace(scope, terrain=(name,)) if by_terrain else Scope("other", name=name) for name in saved]
    plain = [] if scope.kind == "other" else [Scope(scope.kind, site) for site in dict.fromkeys((None, scope.site))]
    others = [each for each in game.scopes.values() if each.kind == scope.kind and not any(map(each.is_like, new))]
    kept = listed((_called(game, each) for each in (*filter(game.table_for, plain), *others)), _MOST_LISTED)
    if scope.kind == "other":
        return f"Your other named tables stay as they were: {kept}." if kept else ""
    return sentences(
        "" if by_terrain else f"These are rolled only by name, so none of them is a {scope.kind} table.",
        f"Still in force, and not replaced: your {scope.kind} table for {kept}." if kept else "",
        "" if kept else f"You have no {scope.kind} table{' for any other terrain' if by_terrain else ''}.",
    )


def _called(game: Game, scope: Scope) -> str:
    site = game.atlas.site(scope.site).name if scope.site else ""
    return ", ".join(filter(None, (scope.name, *scope.areas, site, *scope.terrain, scope.when))) or "the party"


def totals_left_out(names: Collection[str]) -> str:
    return f"Not saved, as a total is no terrain: {listed(names)}." if names else ""


def unknown_tables(game: Game, tables: Iterable[Table]) -> str:
    named = (name for table in tables for row in table.rows for name in NAMED_TABLE.findall(row.text))
    return _warnings(named, table_names(game), "there is no table called {} yet, so it stays in braces.")


def unknown_terrain(game: Game, names: tuple[str, ...]) -> str:
    keyed = tuple(dict.fromkeys(terrain_in(entry.text) for entry in game.key() if entry.terrain_only)) if names else ()
    return _warnings(names, keyed, "no hex has the terrain {}.") if keyed else ""


def unknown_hex(game: Game, hex_name: str) -> str:
    place = hex_grid.cell_of(hex_name)
    if place is None or game.keyed(hex_name):
        return ""
    layout, keyed = game.party.settings.hex_layout, sorted({entry.hex for entry in game.key()})
    away = {name: hex_grid.distance(place, cell, layout) for name in keyed if (cell := hex_grid.cell_of(name))}
    nearest = min(away, key=away.__getitem__, default=None)
    return f"The key has nothing in {hex_name}. Its nearest hex is {bold(nearest)}." if nearest else ""


def _warnings(names: Iterable[str], known: tuple[str, ...], warning: str) -> str:
    keys = set(map(fold, known))
    unknown = [name for name in dict.fromkeys(names) if fold(name) not in keys]
    first, rest = unknown[:_MOST_WARNINGS], unknown[_MOST_WARNINGS:]
    return lines(
        *(sentences("**Warning:**", warning.format(bold(name)), suggestion(name, known)) for name in first),
        f"The same goes for {listed(rest, _MOST_LISTED)}." if rest else "",
    )
