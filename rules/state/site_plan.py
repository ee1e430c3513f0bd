"""A site as it really is. Only a GM may see a plan.

A party explores by room, and maps and travels by area. A room that is in no area is an area of its own.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal

from rules.basics.map_graph import Box, Line, MapGraph, ends
from rules.basics.names import fold
from rules.basics.refusal import Refusal, Why

Link = tuple[str, str]
Texts = tuple[tuple[str, str], ...]  # Each with the name of its room or area.
Numbered = Literal["rooms", "areas"]

UNNUMBERED = "Unnumbered "
SHARED = " #"  # Ends a name that numbered places share: `Crypt #` is Crypt, Crypt 2 and so on, as they are found.
"""How the name begins that stands in for a number which the players have yet to give."""


@dataclass(frozen=True)
class Area:
    name: str
    rooms: tuple[str, ...]


@dataclass(frozen=True)
class Way:
    """What a link looks like from each of its rooms. Players read the labels, which may be empty."""

    a: str
    b: str
    from_a: str = ""
    from_b: str = ""
    locked: bool = False


@dataclass(frozen=True)
class SitePlan:
    """Make one with `SitePlan.of`. The graph has every room and link, by true names. Play starts in its first."""

    graph: MapGraph
    secret_links: tuple[Link, ...] = ()
    notes: Texts = ()
    areas: tuple[Area, ...] = ()
    called: Texts = ()  # The names that players know.
    aloud: Texts = ()
    ways: tuple[Way, ...] = ()
    numbered: tuple[Numbered, ...] = ()  # Players number these as they learn of them, unless they are `called`.
    about: str = ""  # The GM's note on the whole site.

    @classmethod
    def of(
        cls,
        graph: MapGraph,
        secret_links: Iterable[Link] = (),
        notes: Iterable[tuple[str, str]] = (),
        *,
        areas: Iterable[Area] = (),
        called: Iterable[tuple[str, str]] = (),
        aloud: Iterable[tuple[str, str]] = (),
        ways: Iterable[Way] = (),
        numbered: Iterable[Numbered] = (),
        about: str = "",
    ) -> "SitePlan":
        """Keep what is about the graph's own rooms and links, or their areas, in its order and spelling."""
        secret = {ends(a, b) for a, b in secret_links}
        grouped = _areas(graph, areas)
        places = (*graph.names, *(area.name for area in grouped))
        return cls(
            graph,
            tuple((line.a, line.b) for line in graph.lines if line.ends in secret),
            _texts(places, notes),
            grouped,
            _texts(places, called),
            _texts(graph.names, aloud),
            _ways(graph, ways),
            tuple(sorted(set(numbered), reverse=True)),
            about,
        )

    def but(self, **changes: Any) -> "SitePlan":  # noqa: ANN401
        """With other arguments to `SitePlan.of`."""
        return SitePlan.of(**{field.name: getattr(self, field.name) for field in fields(self)} | changes)

    def require_sound(self) -> None:
        """Each place needs a name of its own, for the GM and for the players."""
        for names in (self.places, map(self.public_name, self.places)):
            seen: set[str] = set()
            for name in names:
                if fold(name) in seen:
                    raise Refusal(Why.NAME_REPEATED, name=name)
                seen.add(fold(name))

    @property
    def first_room(self) -> str:
        return self.graph.boxes[0].name

    @property
    def places(self) -> tuple[str, ...]:
        """Every room and area, by its true name."""
        return (*self.graph.names, *(area.name for area in self.areas))

    def has_name(self, name: str) -> bool:
        """As a true name or a public one."""
        return any(fold(name) in {fold(place), fold(self.public_name(place))} for place in self.places)

    def note(self, place: str) -> str:
        return self._notes.get(fold(place), "")

    def read_aloud(self, room: str) -> str:
        return self._aloud.get(fold(room), "")

    def public_name(self, place: str) -> str:
        return self._public_names.get(fold(place), place)

    def awaits_a_number(self, place: str) -> bool:
        """Whether its name is left to the players, and they have given it none yet."""
        return self._is_numbered(place) and self._public_names.get(fold(place), UNNUMBERED).startswith(UNNUMBERED)

    def _is_numbered(self, place: str) -> bool:
        return ("rooms" if place in self.graph else "areas") in self.numbered

    @cached_property
    def shared_names(self) -> dict[str, str]:
        """By the true names of the places that share them."""
        shared = ((place, name) for place, name in self.called if name.endswith(SHARED) and self._is_numbered(place))
        return {place: name.removesuffix(SHARED) for place, name in shared}

    def known_as(self, place: str) -> str:
        """For the GM: its public name, if it has one besides its own."""
        name = self.public_name(place)
        return "" if name == place or self.awaits_a_number(place) else name

    def box_of(self, room: str) -> str:
        """The true name of its area, or its own if it is in none."""
        group = self.group_of(room)
        return group.name if group else room

    def group_of(self, room: str) -> Area | None:
        return self._groups.get(fold(room))

    def area_of(self, room: str) -> str:
        """By its public name, as maps have it."""
        return self._area_names[fold(room)]

    def rooms_in(self, area: str) -> tuple[str, ...]:
        """Of the area with that public name."""
        return self._rooms.get(fold(area), ())

    def way(self, room: str, to: str) -> Way:
        """As seen from `room`, which is its `a`."""
        way = self._by_link.get(ends(room, to)) or Way(room, to)
        return way if fold(way.a) == fold(room) else _turned(way)

    def ways_from(self, room: str) -> tuple[tuple[str, str, frozenset[str]], ...]:
        """The room beyond, the label and the ends of each link. They go by label, so their order tells nothing."""
        if room not in self._ways_from:
            ways = [(to, self.way(room, to).from_a, ends(room, to)) for to in self.graph.neighbours(room)]
            self._ways_from[room] = tuple(sorted(ways, key=lambda way: (fold(way[1]), self._order[way[0]])))
        return self._ways_from[room]

    def is_secret(self, room: str, to: str) -> bool:
        return ends(room, to) in self.secret

    def in_plain_sight(self) -> MapGraph:
        """Every room, and the links that are not secret."""
        return self.graph.without_lines(self.secret)

    def cut_off(self) -> tuple[str, ...]:
        """Rooms that no link, even a secret one, connects to the first."""
        reached = self.graph.distances(self.first_room)
        return tuple(name for name in self.graph.names if name not in reached)

    @cached_property
    def by_area(self) -> "SitePlan":
        """The site as a true map would show it. A line is secret only if all of its links are."""
        if not self.areas and not self.called:
            return self
        boxes = [Box(self.area_of(box.name), box.way_out) for box in self.graph.boxes]
        lines = {link: Line(self.area_of(link.a), self.area_of(link.b), link.minutes) for link in self.graph.lines}
        in_sight = MapGraph.of(boxes, (line for link, line in lines.items() if link.ends not in self.secret))
        hidden = [line for line in lines.values() if not in_sight.line(line.a, line.b)]
        return SitePlan.of(in_sight.adding(lines=hidden), ((line.a, line.b) for line in hidden))

    def in_play(self, found: tuple[Link, ...], added: tuple[Link, ...]) -> "SitePlan":
        """With the `found` links secret no more, and each `added` room behind a secret link from the room beside it."""
        return self.joined_up._with_added(added)._with_found(found)

    def with_numbers(self, numbers: Texts) -> "SitePlan":
        """What has no number yet gets a name that says nothing of it."""

        def named() -> SitePlan:
            stand_ins = [(room, f"{UNNUMBERED}room {n}") for n, room in enumerate(self.graph.names)]
            stand_ins += [(area.name, f"{UNNUMBERED}area {n}") for n, area in enumerate(self.areas)]
            given = (each for each in (*stand_ins, *numbers) if self.awaits_a_number(each[0]))
            return replace(self, called=_texts(self.places, (*self.called, *given)))

        return self._latest("numbers", numbers, named) if self.numbered else self

    @property
    def joined_up(self) -> "SitePlan":
        """Each area has only rooms that its own open links join. The others are played as rooms in no area."""
        return self._joined_up or self

    @cached_property
    def _joined_up(self) -> "SitePlan | None":
        if not self.areas:
            return None
        in_sight = self.in_plain_sight()
        inner = in_sight.without_lines(
            line.ends for line in in_sight.lines if self.group_of(line.a) is not self.group_of(line.b)
        )
        away = in_sight.distances(self.first_room)

        def piece(area: Area) -> Area:
            first = min(area.rooms, key=lambda room: (room not in away, not inner.neighbours(room), away.get(room, 0)))
            return Area(area.name, tuple(room for room in area.rooms if fold(room) in inner.in_reach(first)))

        areas = tuple(map(piece, self.areas))
        return None if areas == self.areas else self.but(areas=areas)

    def _with_added(self, added: tuple[Link, ...]) -> "SitePlan":
        def grown() -> SitePlan:
            graph = self.graph.adding((Box(room) for _, room in added), (Line(*link) for link in added))
            return self.but(graph=graph, secret_links=(*self.secret_links, *added))

        return self._latest("added", added, grown) if added else self

    def _with_found(self, found: tuple[Link, ...]) -> "SitePlan":
        def opened() -> SitePlan:
            known = {ends(*link) for link in found}
            return replace(self, secret_links=tuple(link for link in self.secret_links if ends(*link) not in known))

        return self._latest("found", found, opened) if found else self

    def _latest(self, change: str, links: tuple[Link, ...], make: Callable[[], "SitePlan"]) -> "SitePlan":
        """Only the latest of each change is kept, since a plan may be in memory for as long as its site is played."""
        kept = self._changed.get(change)
        if kept is None or (kept[0] is not links and kept[0] != links):
            kept = self._changed[change] = links, make()
        return kept[1]

    @cached_property
    def _changed(self) -> dict[str, tuple[tuple[Link, ...], "SitePlan"]]:
        return {}

    @cached_property
    def _ways_from(self) -> dict[str, tuple[tuple[str, str, frozenset[str]], ...]]:
        return {}

    @cached_property
    def _order(self) -> dict[str, int]:
        return {room: number for number, room in enumerate(self.graph.names)}

    @cached_property
    def _notes(self) -> dict[str, str]:
        return {fold(place): text for place, text in reversed(self.notes)}

    @cached_property
    def _aloud(self) -> dict[str, str]:
        return {fold(room): text for room, text in reversed(self.aloud)}

    @cached_property
    def _public_names(self) -> dict[str, str]:
        return {fold(place): name for place, name in self.called if place not in self.shared_names}

    @cached_property
    def _area_names(self) -> dict[str, str]:
        alone = {fold(room): self.public_name(room) for room in self.graph.names}
        return alone | {room: self.public_name(area.name) for room, area in self._groups.items()}

    @cached_property
    def _groups(self) -> dict[str, Area]:
        return {fold(room): area for area in self.areas for room in area.rooms}

    @cached_property
    def _rooms(self) -> dict[str, tuple[str, ...]]:
        alone = {fold(self.public_name(room)): (room,) for room in self.graph.names if not self.group_of(room)}
        return alone | {fold(self.public_name(area.name)): area.rooms for area in self.areas}

    @cached_property
    def _by_link(self) -> dict[frozenset[str], Way]:
        return {ends(way.a, way.b): way for way in self.ways}

    @cached_property
    def locked(self) -> frozenset[frozenset[str]]:
        return frozenset(ends(way.a, way.b) for way in self.ways if way.locked)

    @cached_property
    def secret(self) -> frozenset[frozenset[str]]:
        return frozenset(ends(a, b) for a, b in self.secret_links)


def _texts(places: Iterable[str], texts: Iterable[tuple[str, str]]) -> Texts:
    by_place = {fold(place): text for place, text in texts if text}
    return tuple((name, by_place[fold(name)]) for name in places if fold(name) in by_place)


def _areas(graph: MapGraph, areas: Iterable[Area]) -> tuple[Area, ...]:
    """In the order of their first rooms. A room belongs to the last area that lists it."""
    area_of = {fold(room): area.name for area in areas for room in area.rooms}
    rooms: dict[str, list[str]] = {}
    for room in graph.names:
        if fold(room) in area_of:
            rooms.setdefault(area_of[fold(room)], []).append(room)
    return tuple(Area(name, tuple(listed)) for name, listed in rooms.items())


def _ways(graph: MapGraph, ways: Iterable[Way]) -> tuple[Way, ...]:
    by_link = {ends(way.a, way.b): way for way in ways if way.from_a or way.from_b or way.locked}
    kept = []
    for line in filter(None, (graph.line(way.a, way.b) for way in by_link.values())):
        way = by_link[line.ends]
        kept.append(replace(way if fold(way.a) == fold(line.a) else _turned(way), a=line.a, b=line.b))
    return tuple(sorted(kept, key=attrgetter("a", "b")))


def _turned(way: Way) -> Way:
    return Way(way.b, way.a, way.from_b, way.from_a, way.locked)
