"""A party together with its prep. A rule takes a game and returns another, with the events on record."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, Literal, cast

from rules.basics import limits
from rules.basics.map_graph import MapGraph
from rules.events.public import PublicEvent
from rules.events.secret import Recalled, SecretEvent
from rules.state.adventure import Script
from rules.state.atlas import Atlas, Map
from rules.state.country import Extent, Land, Place, Places, Terrains
from rules.state.hex_key import KeyEntry, Terrain
from rules.state.party import Party
from rules.state.site_plan import SitePlan, Texts
from rules.state.site_progress import GmNotes, SiteProgress
from rules.state.tables import Scope, Scopes, Table, TableKind


@dataclass(frozen=True)
class KeyPage:
    """The entries for one column of hexes, so that a reach need not load the whole key."""

    entries: tuple[KeyEntry, ...] = ()

    @cached_property
    def by_hex(self) -> Mapping[str, tuple[KeyEntry, ...]]:
        hex_of = attrgetter("hex")
        return {name: tuple(entries) for name, entries in groupby(sorted(self.entries, key=hex_of), hex_of)}


@dataclass(frozen=True)
class SharedNotes:
    """The latest notes that the GM read out, so that a second tap does not repeat one."""

    notes: tuple[str, ...] = ()


Part = (
    Atlas
    | SitePlan
    | MapGraph
    | Table
    | KeyPage
    | SharedNotes
    | SiteProgress
    | GmNotes
    | Land
    | Places
    | Terrains
    | Scopes
    | Extent
    | Script
)
PART_TYPES: dict[str, type[Part]] = {
    "atlas": Atlas,
    "site": SitePlan,
    "map": MapGraph,
    "table": Table,
    "key": KeyPage,
    "shared": SharedNotes,
    "past": SiteProgress,
    "notes": GmNotes,
    "land": Land,
    "places": Places,
    "terrain": Terrains,
    "scopes": Scopes,
    "scoped": Table,
    "extent": Extent,
    "script": Script,
}
"""By the first word of a part's path, such as `site/3`."""


@dataclass(frozen=True)
class Game:
    """`stored` may load each part when first asked for it. `changed` overlays it, with None for removal."""

    party: Party = field(default_factory=Party)
    stored: Mapping[str, Part] = field(default_factory=dict)
    changed: Mapping[str, Part | None] = field(default_factory=dict)
    told: tuple[PublicEvent, ...] = ()
    noted: tuple[SecretEvent, ...] = ()

    def tell(self, *events: PublicEvent) -> "Game":
        return Game(self.party, self.stored, self.changed, self.told + events, self.noted)

    def note(self, *events: SecretEvent) -> "Game":
        return Game(self.party, self.stored, self.changed, self.told, self.noted + events)

    def with_party(self, **changes: Any) -> "Game":  # noqa: ANN401
        return Game(replace(self.party, **changes), self.stored, self.changed, self.told, self.noted)

    def part(self, path: str) -> Part | None:
        return self.changed[path] if path in self.changed else self.stored.get(path)

    def paths(self, prefix: str = "") -> list[str]:
        every = {*self.stored, *self.changed}
        return sorted(path for path in every if path.startswith(prefix) and self.changed.get(path, True))

    def _with(self, path: str, part: Part | None) -> "Game":
        if part == self.part(path):
            return self
        return Game(self.party, self.stored, {**self.changed, path: part}, self.told, self.noted)

    @property
    def atlas(self) -> Atlas:
        return cast(Atlas, self.part("atlas") or Atlas())

    def with_atlas(self, atlas: Atlas) -> "Game":
        return self._with("atlas", atlas)

    def with_map(self, held_map: Map) -> "Game":
        return self.with_atlas(self.atlas.with_map(held_map))

    def plan_as_written(self, site: int) -> SitePlan:
        return cast(SitePlan, self.part(f"site/{site}"))

    def plan(self, site: int) -> SitePlan:
        """As it now stands for this party."""
        return self.plan_in_gm_names(site).with_numbers(self.progress(site).numbers)

    def plan_in_gm_names(self, site: int) -> SitePlan:
        """Without this party's numbers, so its areas have the names that they have for any party."""
        progress = self.progress(site)
        return self.plan_as_written(site).in_play(progress.found, progress.added)

    def progress(self, site: int) -> SiteProgress:
        return cast(SiteProgress, self.part(f"past/{site}") or SiteProgress())

    def with_progress(self, site: int, **changes: Any) -> "Game":  # noqa: ANN401
        progress = replace(self.progress(site), **changes)
        return self._with(f"past/{site}", None if progress == SiteProgress() else progress)

    @property
    def hex_notes(self) -> Texts:
        """The players' own."""
        return self.progress(0).map_notes

    def with_hex_notes(self, notes: Texts) -> "Game":
        return self.with_progress(0, map_notes=notes)

    def gm_notes(self, site: int | None) -> GmNotes:
        """With no site, those on hexes."""
        return cast(GmNotes, self.part(f"notes/{site or 0}") or GmNotes())

    def with_gm_notes(self, site: int | None, notes: Texts) -> "Game":
        return self._with(f"notes/{site or 0}", GmNotes(notes) if notes else None)

    def recall(self, site: int | None, *places: str) -> "Game":
        """Remind the GM of their latest notes on these rooms, areas or hexes."""
        notes = self.gm_notes(site).on(*places)
        return self.note(Recalled(notes[-limits.NOTES_RECALLED :])) if notes else self

    def without_site(self, site: int) -> "Game":
        return (
            self._with(f"site/{site}", None)
            ._with(f"past/{site}", None)
            .with_gm_notes(site, ())
            .with_scopes({n: s for n, s in self.scopes.items() if s.site != site})
        )

    def with_plan(self, site: int, plan: SitePlan) -> "Game":
        return self._with(f"site/{site}", plan)

    def graph(self, map_id: int) -> MapGraph:
        return cast(MapGraph, self.part(f"map/{map_id}"))

    def with_graph(self, map_id: int, graph: MapGraph | None) -> "Game":
        # In alphabetical order, because the order of a site's areas would hint at the secret ones.
        return self._with(f"map/{map_id}", graph and graph.alphabetical())

    def table(self, kind: TableKind, site: int | None) -> Table | None:
        return cast(Table | None, self.part(f"table/{kind}/{site or 0}"))

    def with_table(self, kind: TableKind, site: int | None, table: Table | None) -> "Game":
        return self._with(f"table/{kind}/{site or 0}", table)

    @property
    def scopes(self) -> dict[int, Scope]:
        return dict(cast(Scopes, self.part("scopes") or Scopes()).tables)

    def with_scopes(self, scopes: Mapping[int, Scope]) -> "Game":
        """A table whose scope is left out is removed."""
        game = self
        for number in self.scopes.keys() - scopes.keys():
            game = game._with(f"scoped/{number}", None)
        return game._with("scopes", Scopes(tuple(scopes.items())) if scopes else None)

    def table_for(self, scope: Scope) -> Table | None:
        if scope.plain_kind:
            return self.table(scope.plain_kind, scope.site)
        number = next((number for number, each in self.scopes.items() if each.is_like(scope)), None)
        return cast(Table, self.part(f"scoped/{number}")) if number else None

    def with_table_for(self, scope: Scope, table: Table | None) -> "Game":
        if scope.plain_kind:
            return self.with_table(scope.plain_kind, scope.site, table)
        scopes = self.scopes
        number = next((n for n, each in scopes.items() if each.is_like(scope)), max(scopes, default=0) + 1)
        if table is None:
            return self.with_scopes({n: each for n, each in scopes.items() if n != number})
        return self.with_scopes(scopes | {number: scope})._with(f"scoped/{number}", table)

    def land(self, hex_name: str) -> Land:
        """The column that has this hex."""
        return cast(Land, self.part(land_path(hex_name)) or Land())

    def with_land(self, hex_name: str, land: Land) -> "Game":
        return self._with(land_path(hex_name), land)

    def places(self, source: Literal["keyed", "learnt"]) -> tuple[Place, ...]:
        """The key's known entries, kept apart so as not to load all of it, or those that the party has learnt."""
        return self.gazetteer(source).places

    def gazetteer(self, source: Literal["keyed", "learnt"]) -> Places:
        return cast(Places, self.part(f"places/{source}") or Places())

    def with_places(self, source: Literal["keyed", "learnt"], places: tuple[Place, ...]) -> "Game":
        return self._with(f"places/{source}", Places(places) if places else None)

    @property
    def extent(self) -> Extent:
        return cast(Extent, self.part("extent") or Extent())

    def with_extent(self, extent: Extent | None) -> "Game":
        return self._with("extent", extent)

    @property
    def terrains(self) -> tuple[Terrain, ...]:
        return cast(Terrains, self.part("terrain") or Terrains()).terrains

    def with_terrains(self, terrains: tuple[Terrain, ...]) -> "Game":
        return self._with("terrain", Terrains(terrains) if terrains else None)

    def key(self) -> tuple[KeyEntry, ...]:
        return tuple(entry for path in self.paths("key/") for entry in self._page(path))

    def with_key(self, entries: Iterable[KeyEntry]) -> "Game":
        hexes = groupby(sorted(entries, key=attrgetter("hex")), lambda entry: key_path(entry.hex))
        pages = dict.fromkeys(self.paths("key/")) | {path: KeyPage(tuple(page)) for path, page in hexes}
        new = {path: page for path, page in pages.items() if page != self.part(path)}
        return replace(self, changed={**self.changed, **new})

    def keyed(self, hex_name: str) -> tuple[KeyEntry, ...]:
        return cast(KeyPage, self.part(key_path(hex_name)) or KeyPage()).by_hex.get(hex_name, ())

    def with_found(self, entry: KeyEntry) -> "Game":
        page = list(self._page(key_path(entry.hex)))
        page[page.index(entry)] = replace(entry, found=True)
        return self._with(key_path(entry.hex), KeyPage(tuple(page)))

    def _page(self, path: str) -> tuple[KeyEntry, ...]:
        return cast(KeyPage, self.part(path) or KeyPage()).entries

    @property
    def script(self) -> Script:
        return cast(Script, self.part("script") or Script())

    def with_script(self, script: Script) -> "Game":
        return self._with("script", script)

    def without(self, *prefixes: str) -> "Game":
        return replace(self, changed={**self.changed, **{path: None for each in prefixes for path in self.paths(each)}})

    @property
    def shared(self) -> tuple[str, ...]:
        return cast(SharedNotes, self.part("shared") or SharedNotes()).notes

    def with_shared(self, notes: tuple[str, ...]) -> "Game":
        return self._with("shared", SharedNotes(notes))


def key_path(hex_name: str) -> str:
    return f"key/{hex_name[:2]}"


def land_path(hex_name: str) -> str:
    return f"land/{hex_name.partition('.')[0] if '.' in hex_name else int(hex_name[:2])}"
