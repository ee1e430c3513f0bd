"""Encounter tables for the open country, and the built-in result for a party that has none."""

from random import Random

from rules.basics import clock
from rules.basics.dice import Roll
from rules.basics.names import fold
from rules.country.land import known_terrain
from rules.game import Game
from rules.inside.bearings import is_in_town
from rules.invent.land import TERRAINS, WATER
from rules.invent.teller import Lore, Teller
from rules.state.tables import NAMED_TABLE, Scope, Table, TableKind, TableRoll

_DRY = tuple(each.name for each in TERRAINS if each.name != WATER)


def open_country(teller: Teller, rows: int) -> dict[Scope, Table]:
    by_terrain = {name: Table.of(teller.rows(name, rows)) for name in _DRY}
    night = Table.of(teller.rows("night", rows))
    tables = {
        Scope("threat"): by_terrain["plains"],
        Scope("discovery"): Table.of(teller.rows("finds", 2 * rows)),
        Scope("wandering"): Table.of(teller.rows("underground", rows)),
    }
    for kind in ("threat", "wandering"):
        tables |= {Scope(kind, terrain=(name,)): table for name, table in by_terrain.items()}
        tables[Scope(kind, terrain=_DRY, when="night")] = night
    return tables


def named_by(tables: list[Table], lore: Lore) -> dict[Scope, Table]:
    names = {name for table in tables for row in table.rows for name in NAMED_TABLE.findall(row.text)}
    return {Scope("other", name=name): lore[name] for name in sorted(names)}


def built_in(game: Game, kind: TableKind, lore: Lore, rng: Random) -> TableRoll:
    """By where the party believes it is, since players may read the result."""
    party = game.party
    if is_in_town(game):
        name = "finds in town" if kind == "discovery" else "streets"
    elif party.scale == "underground":
        name = "finds underground" if kind == "discovery" else "underground"
    elif kind == "discovery" or clock.is_night(party.clock):
        name = "finds" if kind == "discovery" else "night"
    else:
        terrain = fold(known_terrain(game, party.country.hex)) if party.country else ""
        name = next((each for each in _DRY if each.removesuffix("s") in terrain), "plains")
    rows = lore[name].rows
    row = rng.choice(rows)
    return TableRoll(Roll(lore[name].die, (row.low,), row.low), Teller(lore, rng).say(row.text))
