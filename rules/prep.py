"""The GM saves and removes tables, the hex key and the route."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules import limits
from rules.events.secret import PrepChanged
from rules.game import Game
from rules.hexes import HexRoute, KeyEntry, parse_hex
from rules.refusal import Refusal, Why, require_at_most
from rules.tables import Table, TableKind

_PARTING = re.compile(r"\s*(?:->|[>→;]|\bto\b|,\s)\s*|\s+-?\s+|\s+|(?<=\d{3})[,-]|,(?=\s*[A-Za-z]|\d+\.)")


def save_table(game: Game, kind: TableKind, site_name: str | None, table: Table | None) -> Game:
    """With no `table`, remove it."""
    site = None if site_name is None else game.atlas.find_site(site_name)
    site_id = site.id if site else None
    if table is None and game.table(kind, site_id) is None:
        raise Refusal(Why.NO_SUCH_PREP, what=kind)
    changed = PrepChanged(kind, site.name if site else None, len(table.rows) if table else None)
    return game.with_table(kind, site_id, table).note(changed)


def save_key(game: Game, entries: Sequence[KeyEntry]) -> Game:
    """An entry that was found stays found. With no entries, remove the key."""
    old = game.key()
    if not entries and not old:
        raise Refusal(Why.NO_SUCH_PREP, what="key")
    found = {(entry.hex, entry.text) for entry in old if entry.found}
    game = game.with_key(replace(entry, found=(entry.hex, entry.text) in found) for entry in entries)
    return game.note(PrepChanged("key", None, len(entries) or None))


def set_route(game: Game, typed: str) -> Game:
    names = [name for name in _PARTING.split(typed.strip(" ,")) if name and name != "-"] or [typed]
    require_at_most(len(names), limits.ROUTE_HEXES, "hexes")
    route = HexRoute(tuple(map(parse_hex, names)))
    return game.with_party(route=route).note(PrepChanged("route", None, len(route.hexes)))


def remove_route(game: Game) -> Game:
    if game.party.route is None:
        raise Refusal(Why.NO_SUCH_PREP, what="route")
    return game.with_party(route=None).note(PrepChanged("route", None, None))
