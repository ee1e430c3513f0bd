"""The GM saves and removes tables, the hex key and the route."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules import limits
from rules.events.secret import PrepChanged
from rules.game import Game
from rules.hexes import HexRoute, KeyEntry, between, parse_hex
from rules.refusal import Refusal, Why, require_at_most
from rules.tables import Table, TableKind

_RANGE = re.compile(r"(?<=\S)\s*\bto\b\s*|(?<=\d{3})[-–](?=\d{3})")
_PARTING = re.compile(r"\s*(?:->|[>→;]|\bto\b|,\s)\s*|\s+-?\s+|\s+|(?<=\d{3})[,-]|,(?=\s*[A-Za-z]|\d+\.)")


def save_table(game: Game, kind: TableKind, site_name: str | None, table: Table | None) -> Game:
    """With no `table`, remove it."""
    site = None if site_name is None else game.atlas.find_site(site_name)
    site_id = site.id if site else None
    if table is None and game.table(kind, site_id) is None:
        raise Refusal(Why.NO_SUCH_PREP, what=kind)
    changed = PrepChanged(kind, site.name if site else None, len(table.rows) if table else None)
    return game.with_table(kind, site_id, table).note(changed)


def save_key(game: Game, entries: Sequence[KeyEntry], *, as_marked: bool = False) -> Game:
    """With no entries, remove the key. What was found stays found, unless the entries are to be taken `as_marked`."""
    old = game.key()
    if not entries and not old:
        raise Refusal(Why.NO_SUCH_PREP, what="key")
    game = game.with_key(entries if as_marked else _still_found(old, entries))
    return game.note(PrepChanged("key", None, len(entries) or None))


def _still_found(old: Sequence[KeyEntry], new: Sequence[KeyEntry]) -> Iterator[KeyEntry]:
    """Entries match by hex and text. Those of a hex that are left over match in order, as when a typo is mended."""
    was_found = {(entry.hex, entry.text): entry.found for entry in reversed(old)}
    kept = {(entry.hex, entry.text) for entry in new}
    reworded: defaultdict[str, deque[bool]] = defaultdict(deque)
    for entry in old:
        if (entry.hex, entry.text) not in kept and not entry.terrain_only:
            reworded[entry.hex].append(entry.found)
    for entry in new:
        found = was_found.get((entry.hex, entry.text))
        if found is None and reworded[entry.hex] and not entry.terrain_only:
            found = reworded[entry.hex].popleft()
        yield replace(entry, found=entry.found or bool(found))


def remove_hex(game: Game, typed: str) -> Game:
    name = parse_hex(typed)
    if not game.keyed(name):
        raise Refusal(Why.NOT_KEYED, hex=name)
    return save_key(game, [entry for entry in game.key() if entry.hex != name], as_marked=True)


def set_route(game: Game, typed: str) -> Game:
    """`0304 to 0308` is every hex from one to the other, where they share a column or a row."""
    hexes: list[str] = []
    for stretch in _RANGE.split(typed.strip(" ,")):
        names = [name for name in _PARTING.split(stretch) if name and name != "-"] or [typed]
        require_at_most(len(hexes) + len(names), limits.ROUTE_HEXES, "hexes")
        listed = [parse_hex(name) for name in names]
        hexes += between(hexes[-1], listed[0]) if hexes else ()
        hexes += listed
    require_at_most(len(hexes), limits.ROUTE_HEXES, "hexes")
    return game.with_party(route=HexRoute(tuple(hexes))).note(PrepChanged("route", None, len(hexes)))


def remove_route(game: Game) -> Game:
    if game.party.route is None:
        raise Refusal(Why.NO_SUCH_PREP, what="route")
    return game.with_party(route=None).note(PrepChanged("route", None, None))
