"""Several parties in one world: bringing another party's prep or map here. The source is only read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import get_args

from rules.basics import limits
from rules.basics.names import fold
from rules.basics.refusal import Refusal, Why, require_at_most
from rules.dungeon.maps.handouts import free_name
from rules.dungeon.site.edits import save_site
from rules.events.public import KnowledgeShared, MapChanged
from rules.events.secret import MapMade, PrepCopied
from rules.game import Game
from rules.gm import knowledge, prep
from rules.inside.numbering import for_the_players, gm_names
from rules.state.tables import Scope, TableKind


@dataclass(frozen=True)
class Inventory:
    sites: tuple[str, ...]
    replaced: tuple[str, ...]  # Those of the sites that this party has already.
    tables: int
    has_key: bool
    terrains: int


def inventory(game: Game, source: Game) -> Inventory:
    sites = tuple(site.name for site in source.atlas.sites if site.by_gm)
    replaced = tuple(filter(game.atlas.site_called, sites))
    return Inventory(sites, replaced, len(tables_of(source)), bool(source.paths("key/")), len(source.terrains))


def overlap(game: Game, source: Game) -> tuple[list[Scope], int]:
    """This party's own tables, and how many of its keyed hexes, a copy would replace."""
    tables = [
        each
        for each in tables_of(source)
        if not each.site and game.table_for(each) not in (None, source.table_for(each))
    ]
    return tables, sum(bool(game.keyed(name)) for name in {entry.hex for entry in source.key()})


def copy_prep(
    game: Game,
    source: Game,
    settle: Callable[[Game], Game] = lambda game: game,
    *,
    known: bool = False,
    seed: int | None = None,
) -> Game:
    """This party keeps what it has found. With `known`, it gains what the source has. An invented one has a `seed`,
    and changes no speed that the GM has set.

    After each site and table, `settle` may give the same game in a form that takes less memory.
    """
    before, sites = game, [site for site in source.atlas.sites if site.by_gm]
    for site in sites:
        game = save_site(game, site.name, source.plan_as_written(site.id))
        game = settle(knowledge.of_a_site(game, game.atlas.find_site(site.name).id, source, site.id) if known else game)
    scopes = tables_of(source)
    for scope in scopes:
        here = game.atlas.find_site(source.atlas.site(scope.site).name).id if scope.site else None
        game = settle(prep.save_table_for(game, replace(scope, site=here), source.table_for(scope)))
    if key := [replace(entry, found=known and entry.found) for entry in source.key()]:
        hexes = {entry.hex for entry in key}
        merged = [*(entry for entry in game.key() if entry.hex not in hexes), *key]
        require_at_most(len(merged), limits.KEY_ENTRIES, "entries")
        require_at_most(len({entry.hex for entry in merged}), limits.HEXES, "keyed_hexes")
        game = prep.set_layout(prep.save_key(game, merged), source.party.settings.hex_layout)
    if source.terrains:
        ours = game.terrains
        terrains = {
            fold(each.name): each for each in (ours + source.terrains if seed is None else source.terrains + ours)
        }
        game = prep.save_terrains(game, tuple(terrains.values()))
    game = knowledge.of_the_country(game, source) if known else game
    paths = {*before.paths(), *game.paths()}
    if game.party == before.party and all(game.part(path) == before.part(path) for path in paths):
        raise Refusal(Why.NOTHING_TO_COPY)
    game = game.tell(KnowledgeShared()) if known else game
    return replace(game, noted=before.noted).note(PrepCopied(len(sites), len(scopes), len(key), seed))


def tables_of(source: Game) -> list[Scope]:
    sites = [None, *(site.id for site in source.atlas.sites if site.by_gm)]
    stored = set(source.paths("table/"))
    plain = [
        Scope(kind, site) for site in sites for kind in get_args(TableKind) if f"table/{kind}/{site or 0}" in stored
    ]
    return [*plain, *(scope for scope in source.scopes.values() if scope.site in sites)]


def copy_map(game: Game, source: Game, map_name: str, to: str) -> Game:
    """With its notes and its flaws. It is another's map to whoever reads it."""
    theirs, holder = source.atlas.find_map(map_name), game.party.find_character(to)
    site_name, drawn = source.atlas.site(theirs.site).name, source.graph(theirs.id)
    site = game.atlas.site_called(site_name)
    if site is None:
        raise Refusal(Why.SITE_NOT_HERE, site=site_name)
    true_names = gm_names(source, theirs.site)  # Each party has numbers of its own.
    game, graph = for_the_players(game, site.id, drawn.renamed(true_names))
    graph, plan = graph.alphabetical(), game.plan(site.id)
    renames = {number: plan.public_name(place) for number, place in true_names.items()}
    ours = replace(theirs, id=game.atlas.next_map_id, site=site.id, holder=holder.id, maker=None)
    for held in game.atlas.maps_of(site.id):
        if replace(held, id=ours.id, name=ours.name) == ours and game.graph(held.id) == graph:
            raise Refusal(Why.ALREADY_COPIED, name=holder.name, map=held.name)
    require_at_most(len(game.atlas.maps) + 1, limits.MAPS, "maps")
    ours = replace(ours, name=free_name(game, ours.name))
    written = ((renames.get(fold(at), at), text) for at, text in source.progress(theirs.site).map_notes if at in drawn)
    notes = knowledge.merged_notes(game.progress(site.id).map_notes, written, limits.MAP_NOTES)
    game = game.with_map(ours).with_graph(ours.id, graph).with_progress(site.id, map_notes=notes)
    made = MapMade(ours.name, site.name, len(graph.boxes), ours.maker_intelligence, "copied", None, None, ours.lie)
    return game.note(made).tell(MapChanged("given", ours.name, holder.name))
