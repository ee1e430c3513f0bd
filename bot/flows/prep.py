"""The GM's sites, tables, hex key and route."""

from dataclasses import replace
from typing import Literal, NamedTuple

from bot.flows.buttons import Lifetime, button
from bot.flows.editing import edit_or_upload, preview_file
from bot.flows.editors import KeyEditor, TerrainEditor
from bot.flows.moves import rule_on, screen
from bot.flows.site_editor import SiteEditor
from bot.flows.table_editor import TableEditor
from bot.session.attachment import Attachment
from bot.session.seats import Access
from bot.session.session import Session, reads, writes
from bot.session.transaction import Transaction
from bot.ui.denial import still_there
from bot.ui.gm import prep as words
from bot.ui.gm import sites as site_words
from bot.ui.gm.country import show_hex
from bot.ui.gm.status import hex_route_saved
from bot.ui.reply import Reply, private
from rules.basics.names import clean_name
from rules.basics.refusal import Refusal, Why
from rules.dungeon.maps import handouts
from rules.dungeon.site import edits
from rules.gm import prep
from rules.state.hex_key import parse_hex
from rules.state.tables import ScopeKind, When


class Which(NamedTuple):
    """A table, as its options name it."""

    kind: ScopeKind
    site: str | None
    areas: str | None
    terrain: str | None
    when: When | None
    name: str | None


async def edit_site(session: Session, name: str, file: Attachment | None) -> Reply:
    editor = SiteEditor(clean_name(name))
    return await edit_or_upload(session, await session.peek(editor.replacing) if file else editor, file)


@button("group", who=Access.GM, lasts=Lifetime.MESSAGE)
async def suggest_areas(session: Session, name: str) -> Reply:
    def as_text(tx: Transaction) -> bytes:
        return SiteEditor(still_there(tx.game.atlas.site_called(name)).name).current(tx.game).encode()

    return await preview_file(session, SiteEditor(name), await session.peek(as_text))


async def edit_table(session: Session, which: Which, file: Attachment | None) -> Reply:
    editor = await session.peek(_table_editor, which)
    if editor.is_nameless and file is None:
        raise Refusal(Why.NAME_THE_TABLE)
    if not editor.scope.plain_kind:
        editor = replace(editor, token=await session.write(Transaction.keep_scope, editor.scope))
    return await edit_or_upload(session, editor, file)


def _table_editor(tx: Transaction, which: Which) -> TableEditor:
    scope = prep.scope_of(tx.game, *which)
    return TableEditor(scope, tx.game.atlas.site(scope.site).name if scope.site else "")


async def edit_terrain(session: Session, file: Attachment | None) -> Reply:
    return await edit_or_upload(session, TerrainEditor(), file)


async def edit_key(session: Session, file: Attachment | None) -> Reply:
    return await edit_or_upload(session, KeyEditor(from_a_file=file is not None), file)


@writes
def set_hex_route(tx: Transaction, hexes: str) -> Reply:
    game = prep.set_hex_route(tx.game, hexes)
    return rule_on(tx, game, hex_route_saved(game.party.hex_route) if game.party.hex_route else "")


@reads
def show(tx: Transaction, site: str | None, hex_name: str | None) -> Reply:
    if hex_name is not None:
        if site is not None:
            raise Refusal(Why.PLACE_OR_HEX)
        return Reply((show_hex(tx.game, parse_hex(hex_name)),))
    if site is None:
        return private(words.overview(tx.game))
    return Reply((site_words.show(tx.board, tx.game, tx.game.atlas.find_site(site), whole=False),))


@button("site", who=Access.GM, lasts=Lifetime.PARTY)
@reads
def show_whole_site(tx: Transaction, name: str) -> Reply:
    site = still_there(tx.game.atlas.site_called(name))
    return Reply((site_words.show(tx.board, tx.game, site, whole=True),))


@button("enter", who=Access.GM, lasts=Lifetime.MESSAGE)
@writes
def start_in_site(tx: Transaction, way_in: Literal["enter", "map"], name: str) -> Reply:
    if tx.game.party.position.known_in(still_there(tx.game.atlas.site_called(name)).id):
        return Reply((screen(tx, site_words.ALREADY_THERE),), source="spent")
    game = handouts.start_in(tx.game, tx.rng, name, site_words.FOUND_MAP if way_in == "map" else None)
    return replace(rule_on(tx, game), source="spent")


@writes
def remove(
    tx: Transaction,
    kind: Literal["site", "key", "route", "terrain"] | ScopeKind,
    name: str | None,
    areas: str | None,
    terrain: str | None,
    when: When | None,
) -> Reply:
    given = {"areas": areas, "terrain": terrain, "when": when, "name": name if kind in {"route", "terrain"} else None}
    if kind in {"site", "key", "route", "terrain"} and (unused := [option for option in given if given[option]]):
        raise Refusal(Why.OPTION_UNUSED, option=unused[0], kind=kind)
    match kind:
        case "site":
            game = edits.remove_site(tx.game, name)
        case "key" if name is not None:
            game = prep.remove_hex(tx.game, name)
            return rule_on(tx, game, words.hex_removed(parse_hex(name), len(tx.game.keyed(parse_hex(name)))))
        case "key":
            game = prep.save_key(tx.game, ())
        case "terrain":
            game = prep.save_terrains(tx.game, ())
        case "other":
            game = prep.save_table_for(tx.game, prep.scope_of(tx.game, kind, None, areas, terrain, when, name), None)
        case "route":
            game = prep.remove_hex_route(tx.game)
        case _:
            game = prep.save_table_for(tx.game, prep.scope_of(tx.game, kind, name, areas, terrain, when), None)
    return rule_on(tx, game)
