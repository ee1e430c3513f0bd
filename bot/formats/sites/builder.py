"""A site from a room key or another tool, whose labels are not yet names that a player could type."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from bot.formats.reading import Doubt, Reading, Unreadable
from bot.formats.sites import naming, secrecy
from bot.formats.sites import remarks as words
from bot.formats.sites.passages import Passage, described, from_behind
from bot.ui.citing import one_line, without_controls
from rules.basics import limits
from rules.basics.map_graph import Box, Line, MapGraph, ends
from rules.basics.names import clean_name, fold, numbered_name
from rules.basics.refusal import Refusal
from rules.state.site_plan import Area, SitePlan, Way

_MOST_MENTIONS = 10 * limits.LINKS


def require_site_size(rooms: int, links: int) -> None:
    if rooms > limits.AREAS:
        raise Unreadable(words.too_many_rooms(limits.AREAS))
    if links > limits.LINKS:
        raise Unreadable(words.too_many_links(limits.LINKS))


@dataclass
class Room:
    """Or a group of rooms."""

    label: str  # Its first line has the name, and the rest is a note.
    way_out: bool = False
    notes: list[str] = field(default_factory=list)
    aloud: str = ""
    hidden: bool = False  # Marked as secret other than by its label.
    groups: tuple[Hashable, ...] = ()  # The innermost first.

    @property
    def name_line(self) -> str:
        return self.label.strip().partition("\n")[0]

    def is_secret(self, *, start: bool = False) -> bool:
        """A party that starts at the "Hidden entrance" has found it."""
        if self.hidden or any(map(secrecy.marks_its_room, self.label[: limits.TEXT_LENGTH].split("\n"))):
            return True
        name, mark = secrecy.without_mark(self.name_line)
        return bool(mark) or (secrecy.sounds_secret(name) and not (start and naming.is_entrance(name)))


@dataclass(frozen=True)
class Link:
    a: Hashable
    b: Hashable
    passage: Passage
    written: str = ""  # On an arrow, for the GM's note if the way does not say it all.


@dataclass
class SiteBuilder:
    """Rooms and groups go by whatever identifies them in the file, and the first room is where a party starts."""

    format: str
    numbered: bool = False  # Players get numbers. Otherwise they know each place by the first phrase of its label.
    rooms: dict[Hashable, Room] = field(default_factory=dict)
    groups: dict[Hashable, Room] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    about: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def link(self, link: Link) -> None:
        """Stops as soon as there are too many, even allowing for repeats."""
        self.links.append(link)
        if len(self.links) > _MOST_MENTIONS:
            require_site_size(0, len(self.links))

    def arrow(self, a: Hashable, b: Hashable, label: str, *, dashed: bool) -> None:
        """Its label may say where it leads."""
        name = naming.first_phrase(self.rooms[b].name_line).casefold() if label else ""
        before, to, after = label[:200].casefold().replace("to the ", "to ").rpartition(f"to {name}")
        said = label[: len(before)] if name and to and not after else label
        self.link(Link(a, b, described(said, dashed=dashed), label))

    def start_at_entrance(self, *, ordered: bool) -> None:
        """For a drawing, whose first room need not be the start. `ordered` is whether the GM chose their order."""
        linked = {end for link in self.links for end in (link.a, link.b)}
        first = next((key for key in self.rooms if key in linked), None) if ordered else None

        def unlikeliness(key: Hashable) -> tuple[bool, bool, int]:
            room = self.rooms[key]
            rank = naming.unlikeliness_as_start(self._wanted(room, ""), first=key == first)
            return key not in linked, room.is_secret(start=True), rank

        if self.rooms:
            start = min(self.rooms, key=unlikeliness)
            order = sorted(self.rooms, key=lambda key: (key != start, not ordered and key not in linked))
            self.rooms = {key: self.rooms[key] for key in order}

    def finish(self) -> Reading[SitePlan]:
        if not self.rooms:
            raise Unreadable(words.no_rooms(self.format))
        require_site_size(len(self.rooms), 0)
        self.links = list(dict.fromkeys(self.links))
        hidden = self._hidden()
        secret = {
            frozenset((link.a, link.b))
            for link in self.links
            if link.passage.secret or any((link.a in inside) != (link.b in inside) for inside in hidden.values())
        }
        doubts = {
            pair: link
            for link in self.links
            if link.passage.doubt and (pair := frozenset((link.a, link.b))) not in secret
        }
        in_sight = self._in_sight(secret | doubts.keys())
        names = self._names(in_sight)
        start = next(iter(self.rooms))
        ways_out = {key for key, room in self.rooms.items() if room.way_out or fold(names[key]) == "exit"}
        if ways_out.isdisjoint(in_sight) or naming.is_entrance(names[start]):
            ways_out.add(start)
        graph = MapGraph.of((Box(names[key], key in ways_out) for key in self.rooms), self._lines(names))
        require_site_size(0, len(graph.lines))
        ways = self._ways(names, doubts.keys())
        areas = self._areas(names, in_sight)
        self.guesses += words.secret_places(hidden)
        places = {names[key]: room for key, room in self.rooms.items()} | {
            a.name: self.groups[k] for k, a in areas.items()
        }
        plan = SitePlan.of(
            graph,
            ((names[a], names[b]) for a, b in (tuple(pair) for pair in secret | doubts.keys() if len(pair) == 2)),
            [(name, self._note(name, room.notes)) for name, room in places.items()],
            areas=areas.values(),
            aloud=[(name, self._note(name, [room.aloud])) for name, room in places.items()],
            ways=ways,
            numbered=("rooms", "areas") if self.numbered else (),
            about=self._note(words.THE_SITE, self.about),
        )
        listed = (
            Doubt(names[link.a], names[link.b], link.passage.doubt) for link in doubts.values() if link.a != link.b
        )
        return Reading(plan, self.format, tuple(self.guesses), tuple(self.warnings), doubts=tuple(listed))

    def _hidden(self) -> dict[str, set[Hashable]]:
        """Each secret room or group, with its rooms. A group is no secret from a party that starts in it."""
        start = next(iter(self.rooms))
        hidden: dict[str, set[Hashable]] = {}
        secret_groups = {key for key, group in self.groups.items() if group.is_secret()} - {*self.rooms[start].groups}
        for key, room in self.rooms.items():
            if room.is_secret(start=key == start):
                hidden[numbered_name(self._wanted(room, words.UNNAMED_ROOM), hidden)] = {key}
            for group in secret_groups.intersection(room.groups):
                hidden.setdefault(words.group_called(self.groups[group].name_line), set()).add(key)
        return hidden

    def _in_sight(self, secret: set[frozenset[Hashable]]) -> list[Hashable]:
        onward: dict[Hashable, set[Hashable]] = {key: set() for key in self.rooms}
        for link in (link for link in self.links if frozenset((link.a, link.b)) not in secret):
            onward[link.a].add(link.b)
            onward[link.b].add(link.a)
        walk = list(self.rooms)[:1]
        for key in walk:
            walk += onward[key].difference(walk)
        return [key for key in self.rooms if key in walk]

    def _wanted(self, room: Room, otherwise: str) -> str:
        line = room.name_line[: 10 * limits.NAME_LENGTH]
        name = line if self.numbered else naming.first_phrase(secrecy.without_mark(line)[0])
        try:
            return clean_name(one_line(name, limits.NAME_LENGTH))
        except Refusal:
            return otherwise

    def _named(self, room: Room, name: str) -> str:
        """Whatever the label says besides is the start of the note."""
        rest = room.label.strip().partition("\n")[2]
        room.notes.insert(0, rest if fold(room.name_line) in fold(name) else room.label)
        return name

    def _names(self, in_sight: list[Hashable]) -> dict[Hashable, str]:
        """Rooms in plain sight choose first, so that none is numbered for the sake of a secret one."""
        names: dict[Hashable, str] = {}
        repeats = []
        for keys in (in_sight, [key for key in self.rooms if key not in in_sight]):
            wanted = {key: self._wanted(self.rooms[key], words.UNNAMED_ROOM) for key in keys}
            # A repeat must not take a name that another room has by right.
            owners = {fold(name): key for key, name in reversed(wanted.items())}
            for key in sorted(keys, key=lambda key: owners[fold(wanted[key])] != key):
                names[key] = self._named(self.rooms[key], numbered_name(wanted[key], names.values()))
                repeats += [names[key]] * (names[key] != wanted[key])
        self.guesses += words.names_numbered(repeats)
        return names

    def _lines(self, names: dict[Hashable, str]) -> list[Line]:
        self.warnings += words.loops_skipped(
            names[link.a] for link in self.links if link.a == link.b and not self.numbered
        )
        return [Line(names[link.a], names[link.b], link.passage.minutes) for link in self.links]

    def _ways(self, names: dict[Hashable, str], doubted: Iterable[frozenset[Hashable]]) -> list[Way]:
        """What is written on an arrow, and is no part of its way, goes into a note."""
        labels: dict[tuple[str, str], str] = {}
        times: dict[frozenset[str], int] = {}
        locked = set()
        unlabelled = set(doubted)
        for link in self.links:
            a, b, passage = names[link.a], names[link.b], link.passage
            locked |= {(a, b), (b, a)} if passage.locked else set()
            label = "" if frozenset((link.a, link.b)) in unlabelled else passage.label
            shown = not passage.label or (label and labels.setdefault((a, b), label) == label)
            timed = not passage.minutes or times.setdefault(ends(a, b), passage.minutes) == passage.minutes
            if link.written and (passage.doubt or a == b or not shown or not timed):
                self.rooms[link.a].notes.append(words.link_note(b, link.written))
        labels = {(b, a): from_behind(label) for (a, b), label in labels.items()} | labels
        return [
            Way(a, b, labels.get((a, b), ""), labels.get((b, a), ""), (a, b) in locked) for a, b in {*labels, *locked}
        ]

    def _areas(self, names: dict[Hashable, str], in_sight: list[Hashable]) -> dict[Hashable, Area]:
        """A group that holds every room is only the site's title."""
        members: dict[Hashable, list[Hashable]] = {}
        for key in dict.fromkeys((*in_sight, *self.rooms)):
            if groups := self.rooms[key].groups:
                members.setdefault(groups[0], []).append(key)
        areas: dict[Hashable, Area] = {}
        taken = list(names.values())
        for key, rooms in members.items():
            if len(rooms) < len(self.rooms):
                wanted = self._wanted(self.groups[key], words.UNNAMED_AREA)
                wanted = words.area_round(wanted) if fold(wanted) in map(fold, names.values()) else wanted
                taken.append(self._named(self.groups[key], numbered_name(wanted, taken)))
                areas[key] = Area(taken[-1], tuple(names[room] for room in rooms))
        for group in (group for key, group in self.groups.items() if key not in areas):
            self.about += (group.label, *group.notes)
        return areas

    def _note(self, place: str, texts: Iterable[str]) -> str:
        note = without_controls("\n".join(dict.fromkeys(filter(None, texts)))).replace("\t", " ").strip()
        if len(note) > limits.TEXT_LENGTH:
            self.warnings.append(words.note_cut(limits.TEXT_LENGTH, place, note[limits.TEXT_LENGTH :]))
        return note[: limits.TEXT_LENGTH].strip()
