"""Prep in words and pictures."""

from collections import Counter
from collections.abc import Sequence

from bot.ui.board import Board
from bot.ui.gm.country import terrain_text
from bot.ui.gm.notes import describe_notes, scope_text
from bot.ui.gm.sites import site_facts, table_facts, tables_of
from bot.ui.gm.status import hex_route
from bot.ui.reply import Button, Message, Reply, private
from bot.ui.text import bold, commas, counted, escaped, lines, listed, sentences, shortened
from rules.events.secret import MapMade
from rules.game import Game
from rules.gm.copying import Inventory
from rules.state.atlas import Site
from rules.state.hex_key import KeyEntry
from rules.state.tables import Scope, Table

READ_AT_DAWN = "**Players read this** at each dawn in the open, with any table that it names, but no `[secret]` part."
_ROWS_PREVIEWED = 8
_NO_TABLES = "No party-wide tables: `/prep table` makes one."


def overview(game: Game) -> str:
    sites = [_site_line(game, site) for site in game.atlas.sites]
    key, hexes = game.key(), game.party.hex_route
    found, tables = sum(entry.found for entry in key), tables_of(game, None)
    return lines(
        "**Sites**" if sites else "No sites: `/prep site` makes one.",
        *sites,
        f"**Tables:** {'; '.join(tables)}." if tables else "**Tables:**" if game.scopes else _NO_TABLES,
        *(f"- {_scoped(game, scope)}" for scope in game.scopes.values()),
        f"**Terrain:** {terrain_text(game.terrains)}" if game.terrains else "",
        f"**Hex key:** {key_facts(key)}, {found} found." if key else "No hex key: `/prep key` makes one.",
        "" if game.party.country else hex_route(hexes) if hexes else "No route: `/prep route` lists the hexes ahead.",
    )


def _scoped(game: Game, scope: Scope) -> str:
    if scope.name:
        return f"The table {bold(scope.name)}"
    narrowed = scope_text(scope, game.atlas.site(scope.site).name if scope.site else "")
    return sentences(f"A {scope.kind} table", f"({narrowed})" if narrowed else "")


def copy_preview(board: Board, channel: int, parent: int, what: Inventory, *, known: bool) -> Reply:
    text = lines(
        f"Copy the prep of <#{channel}> here? Nothing is saved yet.",
        f"- Sites: {listed(what.sites)}" if what.sites else "",
        f"- {counted(what.tables, 'table')}" if what.tables else "",
        "- The hex key, with its layout" if what.has_key else "",
        f"- {counted(what.terrains, 'kind')} of terrain" if what.terrains else "",
        f"**That replaces** this party's {listed(what.replaced)}." if what.replaced else "",
        "Tables, hexes and terrain of the same name are replaced.",
        "**These players will learn** all that those know, and are told so: country, places, rooms, open locks and "
        "notes. What was found there is found here, and your notes on it come too. `/gm place` then starts them off."
        if known
        else "What each party has found stays its own.",
    )
    copy = Button("Copy the prep", board.action("copy", channel, parent, int(known)), "primary")
    return private(text, copy, Button("Cancel", board.action("dismiss")))


def _site_line(game: Game, site: Site) -> str:
    facts = commas(site_facts(game.plan_as_written(site.id)), "" if site.by_gm else "drawn by the players")
    return f"- {bold(site.name)}: {'; '.join([facts, *tables_of(game, site.id)])}"


def key_facts(entries: Sequence[KeyEntry]) -> str:
    hexes = counted(len({entry.hex for entry in entries}), "hex", "hexes")
    return f"{counted(len(entries), 'entry', 'entries')} in {hexes}"


def found_marks(before: Sequence[KeyEntry], after: Sequence[KeyEntry], *, carried: bool) -> str:
    """With `carried`, the new key came with no marks of its own."""
    was, now = (Counter(entry.hex for entry in key if entry.found) for key in (before, after))
    kept = f"Still found: {listed(now, 8)}. A `(found)` mark can be removed in the text box of `/prep key`."
    return sentences(
        f"Now found: {listed(now - was, 8)}." if now - was else "",
        f"No longer found: {listed(was - now, 8)}." if was - now else "",
        kept if carried and now else "",
    )


def hex_removed(name: str, entries: int) -> str:
    return f"Removed hex {escaped(name)}, with its {counted(entries, 'entry', 'entries')}."


def handout(board: Board, made: MapMade, token: str, target: str) -> Message:
    text = lines(describe_notes([made]), "The players have not been told. Saving its lines hands it over.")
    controls = (
        Button("Edit the lines", board.action("edit", target), "primary"),
        Button("Hand it over as it is", board.action("handout", token)),
        Button("Cancel", board.action("cancel", token)),
    )
    return Message(text, controls)


def table_preview(table: Table) -> str:
    rows = [(str(row.low) if row.low == row.high else f"{row.low}-{row.high}", row.text) for row in table.rows]
    return lines(f"{table_facts(table)}.", _first_rows(rows))


def key_preview(entries: Sequence[KeyEntry]) -> str:
    return lines(f"{key_facts(entries)}.", _first_rows([(entry.hex, entry.text) for entry in entries]))


def _first_rows(rows: Sequence[tuple[str, str]]) -> str:
    shown = (
        f"> {bold(name)} {escaped(shortened(' '.join(text.split()), 70))}" for name, text in rows[:_ROWS_PREVIEWED]
    )
    return lines(*shown, f"> and {len(rows) - _ROWS_PREVIEWED:,} more" if len(rows) > _ROWS_PREVIEWED else "")
