"""Prep in words and pictures."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from bot.pictures.gm_scene import GmScene
from bot.pictures.scene import Scene, nearby
from bot.ui.board import Board
from bot.ui.gm.notes import describe_notes
from bot.ui.gm.status import hex_route
from bot.ui.players.maps import alt_text, area_line
from bot.ui.players.report import present
from bot.ui.reply import Button, Message, Picture
from bot.ui.text import bold, commas, counted, escaped, lines, listed, route, sentences, shortened
from rules.events.secret import MapMade
from rules.game import Game
from rules.hexes import KeyEntry
from rules.maps.atlas import Site
from rules.maps.plan import Plan
from rules.maps.position import Position
from rules.maps.sketch import Sketch
from rules.maps.stage import believed_route
from rules.tables import Table, TableKind

FOUND_MAP = "Found map"
_ROWS_PREVIEWED = 8


def overview(game: Game) -> str:
    sites = [_site_line(game, site) for site in game.atlas.sites]
    key, hexes = game.key(), game.party.route
    found, tables = sum(entry.found for entry in key), _tables(game, None)
    return lines(
        "**Sites**" if sites else "No sites: `/prep site` makes one.",
        *sites,
        f"**Tables:** {'; '.join(tables)}." if tables else "No party-wide tables: `/prep table` makes one.",
        f"**Hex key:** {key_facts(key)}, {found} found." if key else "No hex key: `/prep key` makes one.",
        hex_route(hexes) if hexes else "No route: `/prep route` lists the hexes ahead.",
    )


def _site_line(game: Game, site: Site) -> str:
    facts = commas(site_facts(game.plan(site.id)), "" if site.by_gm else "drawn by the players")
    return f"- {bold(site.name)}: {'; '.join([facts, *_tables(game, site.id)])}"


def _tables(game: Game, site: int | None) -> list[str]:
    tables = ((kind, game.table(kind, site)) for kind in get_args(TableKind))
    return [f"{kind} table ({table_facts(table)})" for kind, table in tables if table]


def site_facts(plan: Plan) -> str:
    links = f"{counted(len(plan.sketch.lines), 'link')} ({len(plan.secret_links)} secret)"
    return f"{counted(len(plan.sketch.boxes), 'area')}, {links}, {counted(len(plan.notes), 'note')}"


def table_facts(table: Table) -> str:
    return f"{escaped(table.die)}, {counted(len(table.rows), 'row')}"


def key_facts(entries: Sequence[KeyEntry]) -> str:
    hexes = counted(len({entry.hex for entry in entries}), "hex", "hexes")
    return f"{counted(len(entries), 'entry', 'entries')} in {hexes}"


def site_preview(name: str, plan: Plan) -> Message:
    first, cut_off = bold(plan.first_room), listed(plan.cut_off(), 8)
    text = lines(
        f"{site_facts(plan)}. The party starts in {first}.",
        f"Areas: {listed(plan.sketch.names, 15)}.",
        f"**Warning:** cut off from {first}, with no link: {cut_off}." if cut_off else "",
    )
    return Message(text, picture=site_picture(name, plan, nearby(plan.sketch, None), Position()))


def mismatched(maps: Sequence[str]) -> str:
    return f"**Warning:** these maps no longer match the site: {listed(maps)}." if maps else ""


def already_there(board: Board) -> Message:
    return present(board, "The party is already in that site.")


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


def site_picture(
    name: str, plan: Plan, part: Sketch, position: Position, site: int = 0, ahead: tuple[str, ...] = ()
) -> Picture:
    known, truly = position.known_in(site), position.truly_in(site)
    shown = frozenset(part.names) if len(part.boxes) < len(plan.sketch.boxes) else None
    scene = Scene(name, plan.sketch, known, position.unsure, ahead, shown)
    return Picture(
        GmScene(scene, plan.secret_links, truly), alt_text(name, part, f"Really in: {truly}." if truly else "")
    )


def _area_line(plan: Plan, name: str) -> str:
    return area_line(plan.sketch, name, plan.secret_links)


def ways_on(game: Game) -> str:
    spot = game.party.position.true
    return f"Ways on:\n{_area_line(game.plan(spot.site), spot.area)}" if spot else ""


def show_site(board: Board, game: Game, site: Site, *, whole: bool) -> Message:
    plan, position = game.plan(site.id), game.party.position
    known, truly = position.known_in(site.id), position.truly_in(site.id)
    part = plan.sketch if whole else nearby(plan.sketch, truly)
    partial = len(part.boxes) < len(plan.sketch.boxes)
    notes, journey = dict(plan.notes), game.party.journey
    ahead = (believed_route(game, journey) if journey and known else None) or ()

    def area(name: str) -> str:
        return _area_line(plan, name) + (f"\n  {escaped(' '.join(notes[name].split()))}" if name in notes else "")

    text = lines(
        f"{bold(site.name)}: {'; '.join([site_facts(plan), *_tables(game, site.id)])}.",
        f"The party is really in {bold(truly)}." if truly else "",
        f"Last known area: {bold(known)}." if known else "",
        f"Route: {route(ahead)}." if ahead else "",
        f"The nearest {len(part.boxes)} areas:" if partial else "",
        *map(area, part.names),
    )
    more = (Button("Whole site", board.action("site", site.name)),) if partial else ()
    return Message(text, more, picture=site_picture(site.name, plan, part, position, site.id, ahead))
