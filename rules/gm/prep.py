"""The GM saves and removes tables, the hex key and the route."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import OSA

from rules.basics import limits
from rules.basics.hex_grid import Layout, cell_of
from rules.basics.name_lists import find_all
from rules.basics.names import clean_name, fold
from rules.basics.refusal import Refusal, Why, require_at_most
from rules.country.bearings import look_again
from rules.country.land import with_its_edge
from rules.dungeon.site.placing import choose_site
from rules.events.secret import PrepChanged, SetInSecret
from rules.game import Game
from rules.play.encounters import table_names
from rules.state.country import Place
from rules.state.hex_key import HexRoute, KeyEntry, Terrain, between, parse_hex
from rules.state.tables import Scope, ScopeKind, Table, When

_COMPARED = 3  # The found entries of a hex that a reworded one is compared with.
_LETTERS_COMPARED = 200

_RANGE = re.compile(r"(?<=\S)\s*\bto\b\s*|(?<=\d{3})[-–](?=\d{3})")
_PARTING = re.compile(r"\s*(?:->|[>→;]|\bto\b|,\s)\s*|\s+-?\s+|\s+|(?<=\d{3})[,-]|,(?=\s*[A-Za-z]|\d+\.)")


def scope_of(
    game: Game,
    kind: ScopeKind,
    site_name: str | None = None,
    areas: str | None = None,
    terrain: str | None = None,
    when: When | None = None,
    name: str | None = None,
) -> Scope:
    given = {"site": site_name, "areas": areas, "terrain": terrain, "when": when, "name": name}
    meant = {"other": {"name"}, "weather": {"terrain"}}.get(kind, given.keys() - {"name"})
    unused = [option for option, value in given.items() if value and option not in meant]
    if unused:
        raise Refusal(Why.OPTION_UNUSED, option=unused[0], kind=kind)
    site = choose_site(game, site_name) if site_name or areas else None
    named = find_all(areas, game.plan_in_gm_names(site.id).by_area.graph.names, "area") if areas and site else ()
    terrains = [clean_name(each) for each in (terrain or "").split(",", limits.TERRAINS) if each.strip()]
    return Scope(
        kind,
        site.id if site else None,
        tuple(dict.fromkeys(named)),
        tuple(terrains),
        when,
        clean_name(name) if name else "",
    )


def save_table_for(game: Game, scope: Scope, table: Table | None) -> Game:
    """With no `table`, remove it."""
    if scope.kind == "other" and not scope.name:
        raise Refusal(Why.NAME_THE_TABLE)
    if table is None and game.table_for(scope) is None:
        if scope.name:
            raise Refusal(Why.UNKNOWN, what="table", typed=scope.name, candidates=table_names(game))
        raise Refusal(Why.NO_SUCH_PREP, what=scope.kind)
    game = game.with_table_for(scope, table)
    require_at_most(len(game.scopes), limits.SCOPED_TABLES, "tables")
    site = game.atlas.site(scope.site).name if scope.site else None
    return game.note(PrepChanged(scope.kind, site, len(table.rows) if table else None, scope))


def save_tables(game: Game, scope: Scope, tables: Iterable[tuple[str, Table]], *, by_terrain: bool) -> Game:
    """Each under its own name, or as the table of `scope` for the terrain of that name."""
    for name, table in tables:
        game = save_table_for(game, replace(scope, terrain=(name,)) if by_terrain else Scope("other", name=name), table)
    return game


def save_terrains(game: Game, terrains: tuple[Terrain, ...]) -> Game:
    if not terrains and not game.terrains:
        raise Refusal(Why.NO_SUCH_PREP, what="terrain")
    require_at_most(len(terrains), limits.TERRAINS, "terrains")
    return look_again(game, game.with_terrains(terrains).note(PrepChanged("terrain", None, len(terrains) or None)))


def set_layout(game: Game, layout: Layout | None) -> Game:
    settings = game.party.settings
    if layout is None or layout == settings.hex_layout:
        return game
    return look_again(
        game, game.with_party(settings=replace(settings, hex_layout=layout)).note(SetInSecret("hex_layout", layout))
    )


def save_key(game: Game, entries: Sequence[KeyEntry], *, as_marked: bool = False) -> Game:
    """With no entries, remove the key. What was found stays found, unless the entries are to be taken `as_marked`."""
    before, old = game, game.key()
    if not entries and not old:
        raise Refusal(Why.NO_SUCH_PREP, what="key")
    pairs = list(_matched(old, entries))
    carried = (replace(entry, found=True) if was and was.found else entry for entry, was in pairs)
    game = game.with_key(entries if as_marked else carried)
    if learnt := game.places("learnt"):
        found = ((entry, was) for entry, was in pairs if was and was.found)
        game = game.with_places("learnt", tuple(_with_new_marks(learnt, found)))
    known = (Place(each.hex, each.name, each.safe, each.site) for each in game.key() if each.known and each.name)
    game = game.with_places("keyed", tuple(place for place in known if cell_of(place.hex)))
    require_at_most(len(game.places("keyed")), limits.PLACES, "places")
    return look_again(before, with_its_edge(game).note(PrepChanged("key", None, len(entries) or None)))


def _matched(old: Sequence[KeyEntry], new: Sequence[KeyEntry]) -> Iterator[tuple[KeyEntry, KeyEntry | None]]:
    """Each new entry, with the old one that it plainly is. A wrong match would lose a discovery unseen."""
    by_text = {(entry.hex, entry.text): entry for entry in reversed(old)}
    kept = {(entry.hex, entry.text) for entry in new}
    reworded: defaultdict[str, list[KeyEntry]] = defaultdict(list)
    for entry in old:
        if entry.found and (entry.hex, entry.text) not in kept:
            reworded[entry.hex].append(entry)
    for entry in new:
        was = by_text.get((entry.hex, entry.text))
        if was is None and not entry.terrain_only:
            was = next((each for each in reworded[entry.hex][:_COMPARED] if _is_reworded(each, entry)), None)
            if was:
                reworded[entry.hex].remove(was)
        yield entry, was


def _is_reworded(old: KeyEntry, new: KeyEntry) -> bool:
    """It has the same name, or its text was added to, cut short or mended by one letter."""
    before, after = (" ".join(re.findall(r"\w+", fold(each.prose[:_LETTERS_COMPARED]))) for each in (old, new))
    shorter, longer = sorted((before, after), key=len)
    if (old.name and old.name == new.name) or f"{longer} ".startswith(f"{shorter} "):
        return True
    return OSA.distance(before, after, score_cutoff=1) <= 1


def _with_new_marks(places: tuple[Place, ...], found: Iterable[tuple[KeyEntry, KeyEntry]]) -> Iterator[Place]:
    """A place follows the one found entry that it can have come from."""
    became = defaultdict(list)
    for entry, was in found:
        became[was.hex, was.safe, was.site].append(entry)
    for place in places:
        entries = became[place.hex, place.safe, place.site]
        if place.keyed and len(entries) == 1:
            entry = entries[0]
            name = entry.name if entry.known and entry.name else place.name
            yield replace(place, name=name, safe=entry.safe, site=entry.site)
        else:
            yield place


def remove_hex(game: Game, typed: str) -> Game:
    name = parse_hex(typed)
    if not game.keyed(name):
        raise Refusal(Why.NOT_KEYED, hex=name)
    return save_key(game, [entry for entry in game.key() if entry.hex != name], as_marked=True)


def set_hex_route(game: Game, typed: str) -> Game:
    """`0304 to 0308` is every hex from one to the other, where they share a column or a row."""
    if game.party.country:
        raise Refusal(Why.HAS_A_HEX)
    hexes: list[str] = []
    for stretch in _RANGE.split(typed.strip(" ,")):
        names = [name for name in _PARTING.split(stretch) if name and name != "-"] or [typed]
        require_at_most(len(hexes) + len(names), limits.ROUTE_HEXES, "hexes")
        listed = [parse_hex(name) for name in names]
        hexes += between(hexes[-1], listed[0]) if hexes else ()
        hexes += listed
    require_at_most(len(hexes), limits.ROUTE_HEXES, "hexes")
    return game.with_party(hex_route=HexRoute(tuple(hexes))).note(PrepChanged("route", None, len(hexes)))


def remove_hex_route(game: Game) -> Game:
    if game.party.hex_route is None:
        raise Refusal(Why.NO_SUCH_PREP, what="route")
    return game.with_party(hex_route=None).note(PrepChanged("route", None, None))
