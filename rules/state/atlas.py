"""The index of a party's sites and maps. Their boxes and lines are kept apart, and loaded when needed."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from rules.basics.names import find, fold
from rules.basics.refusal import Refusal, Why


@dataclass(frozen=True)
class Site:
    id: int
    name: str
    by_gm: bool  # Secret, where the players drew it first.
    was_typed: bool = False

    @property
    def typed(self) -> bool:
        """Whether the players type their maps of it. They go on doing so if a GM saves over it, which is no tell."""
        return self.was_typed or not self.by_gm


@dataclass(frozen=True)
class Map:
    id: int
    name: str
    site: int
    holder: int | None
    maker: int | None
    maker_intelligence: int
    damaged: bool = False
    incomplete: bool = False
    lie: bool = False

    @property
    def grows(self) -> bool:
        """Its maker holds it, and draws on it as the party walks."""
        return self.maker is not None and self.maker == self.holder


@dataclass(frozen=True)
class Atlas:
    sites: tuple[Site, ...] = ()
    maps: tuple[Map, ...] = ()

    def site(self, site_id: int) -> Site:
        return next(site for site in self.sites if site.id == site_id)

    def map(self, map_id: int) -> Map:
        return next(held_map for held_map in self.maps if held_map.id == map_id)

    def maps_of(self, site_id: int) -> tuple[Map, ...]:
        return self._by_site.get(site_id, ())

    @cached_property
    def _by_site(self) -> dict[int, tuple[Map, ...]]:
        site_of = attrgetter("site")
        return {site: tuple(held_maps) for site, held_maps in groupby(sorted(self.maps, key=site_of), site_of)}

    def site_called(self, name: str) -> Site | None:
        return next((site for site in self.sites if fold(site.name) == fold(name)), None)

    def map_called(self, name: str) -> Map | None:
        return next((held_map for held_map in self.maps if fold(held_map.name) == fold(name)), None)

    def find_site(self, typed: str) -> Site:
        if not self.sites:
            raise Refusal(Why.NO_SITE)
        named = {site.name: site for site in self.sites}
        return named[find(typed, named, "site")]

    def find_map(self, typed: str) -> Map:
        if not self.maps:
            raise Refusal(Why.NO_MAP)
        named = {held_map.name: held_map for held_map in self.maps}
        return named[find(typed, named, "map")]

    @property
    def next_site_id(self) -> int:
        return max((site.id for site in self.sites), default=0) + 1

    @property
    def next_map_id(self) -> int:
        return max((held_map.id for held_map in self.maps), default=0) + 1

    def with_site(self, site: Site) -> "Atlas":
        return replace(self, sites=tuple({each.id: each for each in (*self.sites, site)}.values()))

    def with_map(self, held_map: Map) -> "Atlas":
        return replace(self, maps=tuple({each.id: each for each in (*self.maps, held_map)}.values()))
