"""A site from another tool, whose labels are not yet names that a player could type."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from bot.formats.reading import Reading, Unreadable
from bot.formats.sites import entrances, secrecy
from bot.formats.sites.arrow_labels import from_behind, public_label
from bot.formats.sites.drawn_groups import areas_of
from bot.formats.sites.link_labels import read_label, says_locked
from bot.ui.readers import sites as words
from bot.ui.readers.characters import without_controls
from bot.ui.readers.citing import one_line
from rules import limits
from rules.maps.plan import Area, Plan, Way
from rules.maps.sketch import Box, Line, Sketch, ends
from rules.names import clean_name, fold, numbered_name
from rules.refusal import Refusal

_MOST_MENTIONS = 10 * limits.LINKS


def require_site_size(areas: int, links: int) -> None:
    if areas > limits.AREAS:
        raise Unreadable(words.too_many_areas(limits.AREAS))
    if links > limits.LINKS:
        raise Unreadable(words.too_many_links(limits.LINKS))


@dataclass
class Room:
    label: str  # Its first line is the name, and the rest a note.
    way_out: bool = False
    notes: list[str] = field(default_factory=list)
    hidden: bool = False  # Marked as secret other than by its label.
    group: Hashable | None = None
    outer_groups: tuple[Hashable, ...] = ()


@dataclass(frozen=True)
class Link:
    a: Hashable
    b: Hashable
    secret: bool = False
    label: str = ""


@dataclass
class SiteBuilder:
    """Rooms and groups go by whatever identifies them in the file, and the first is where a party starts."""

    format: str
    rooms: dict[Hashable, Room] = field(default_factory=dict)
    groups: dict[Hashable, str] = field(default_factory=dict)  # Their labels.
    links: list[Link] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def link(self, link: Link) -> None:
        """Stops as soon as there are too many, even allowing for repeats."""
        self.links.append(link)
        if len(self.links) > _MOST_MENTIONS:
            require_site_size(0, len(self.links))

    def start_at_entrance(self, *, ordered: bool) -> None:
        """For a drawing, whose first room need not be the start. `ordered` is whether the GM chose their order."""
        linked = {end for link in self.links for end in (link.a, link.b)}
        first = next((key for key in self.rooms if key in linked), None) if ordered else None

        def unlikeliness(key: Hashable) -> tuple[bool, bool, int]:
            name = _split(self.rooms[key].label)[0][: 2 * limits.NAME_LENGTH]
            hidden = _is_hidden(self.rooms[key], start=True)
            return key not in linked, hidden, entrances.rank(name, first=key == first)

        if self.rooms:
            start = min(self.rooms, key=unlikeliness)
            order = sorted(self.rooms, key=lambda key: (key != start, not ordered and key not in linked))
            self.rooms = {key: self.rooms[key] for key in order}

    def finish(self) -> Reading[Plan]:
        if not self.rooms:
            raise Unreadable(words.no_areas(self.format))
        require_site_size(len(self.rooms), 0)
        names = self._names()
        lines, said_secret, ways = self._lines(names)
        sketch = Sketch.of((Box(names[key], room.way_out) for key, room in self.rooms.items()), lines)
        require_site_size(0, len(sketch.lines))
        secret, guesses = secrecy.secret_links(sketch, said_secret, self._hidden(names))
        self.guesses += guesses
        areas, remarks = areas_of(Plan.of(sketch, secret), self._groups(names))
        self.warnings += remarks
        texts = {names[key]: "\n".join(dict.fromkeys(room.notes)) for key, room in self.rooms.items()}
        texts |= self._area_notes(areas, names)
        notes = {name: without_controls(text).replace("\t", " ").strip() for name, text in texts.items()}
        long = [name for name, note in notes.items() if len(note) > limits.TEXT_LENGTH]
        self.warnings += words.notes_cut(limits.TEXT_LENGTH, long)
        self.guesses.append(words.party_starts_at(sketch.names[0]))
        cut = ((name, note[: limits.TEXT_LENGTH]) for name, note in notes.items())
        plan = Plan.of(sketch, secret, cut, areas=areas, ways=ways)
        return Reading(plan, self.format, tuple(self.guesses), tuple(self.warnings))

    def _names(self) -> dict[Hashable, str]:
        wanted: dict[Hashable, str] = {}
        long = []
        for key, room in self.rooms.items():
            first, rest, _ = _split(room.label)
            wanted[key] = _name(first, words.UNNAMED_ROOM)
            if len(first) > limits.NAME_LENGTH:
                long.append(wanted[key])
                rest = room.label
            room.notes.insert(0, rest)
        # A repeat must not take a name that another room has by right.
        owners = {fold(name): key for key, name in reversed(wanted.items())}
        names = dict(wanted)
        repeats = [key for key, name in wanted.items() if owners[fold(name)] != key]
        for key in repeats:
            names[key] = numbered_name(wanted[key], names.values())
        self.guesses += words.names_shortened(long)
        self.guesses += words.names_numbered(names[key] for key in repeats)
        return names

    def _groups(self, names: dict[Hashable, str]) -> list[tuple[str, list[str]]]:
        members: dict[Hashable, list[str]] = {}
        for key, room in self.rooms.items():
            if room.group is not None:
                members.setdefault(room.group, []).append(names[key])
        return [(_name(_split(self.groups[key])[0], words.UNNAMED_AREA), rooms) for key, rooms in members.items()]

    def _area_notes(self, areas: list[Area], names: dict[Hashable, str]) -> dict[str, str]:
        """What the label of a group says besides a name. A label that is kept nowhere is reported."""
        group_of = {names[key]: room.group for key, room in self.rooms.items()}
        made = {group_of[area.rooms[0]]: area.name for area in areas}
        used = set(group_of.values())
        notes, skipped = {}, []
        for key, label in self.groups.items():
            name, rest, _ = _split(label)
            if key in made:
                notes[made[key]] = label if len(name) > limits.NAME_LENGTH else "" if secrecy.is_mark(rest) else rest
            elif label and (rest or key not in used):
                skipped.append(label)
        self.warnings += words.groups_skipped(skipped)
        return notes

    def _hidden(self, names: dict[Hashable, str]) -> dict[str, list[str]]:
        """Each secret room or group, with its rooms. A group is no secret from a party that starts in it."""
        start = next(iter(self.rooms))
        members: dict[Hashable, list[str]] = {}
        for key, room in self.rooms.items():
            for group in (room.group, *room.outer_groups):
                members.setdefault(group, []).append(names[key])
        groups = {
            words.group_called(label): members[key]
            for key, label in self.groups.items()
            if key in members and names[start] not in members[key] and _is_hidden(Room(label))
        }
        return {names[k]: [names[k]] for k, room in self.rooms.items() if _is_hidden(room, start=k == start)} | groups

    def _lines(self, names: dict[Hashable, str]) -> tuple[list[Line], list[tuple[str, str]], list[Way]]:
        """The links, those that an arrow says are secret, and their ways."""
        lines, loops, by_label, links = [], [], [], []
        times: dict[frozenset[str], int] = {}
        for link in dict.fromkeys(self.links):
            a, b = names[link.a], names[link.b]
            minutes, label = read_label(link.label) if a != b else (None, "")
            if link.label and (a == b or (minutes and times.setdefault(ends(a, b), minutes) != minutes)):
                self.rooms[link.a].notes.append(words.link_note(b, link.label))
            if a == b:
                loops.append(a)
                continue
            lines.append(Line(a, b, times.get(ends(a, b))))
            links.append(Link(link.a, link.b, link.secret or secrecy.is_secret_way(label), label))
            if links[-1].secret and not link.secret:
                by_label.append((a, b))
        secret = [(names[link.a], names[link.b]) for link in links if link.secret]
        in_sight = {ends(names[link.a], names[link.b]) for link in links if not link.secret}
        self.warnings += words.loops_skipped(loops)
        self.guesses += words.secret_by_label(dict.fromkeys(by_label))
        self.guesses += words.secret_and_open(
            {ends(*pair): pair for pair in secret if ends(*pair) in in_sight}.values()
        )
        return lines, secret, self._ways(links, names)

    def _ways(self, links: list[Link], names: dict[Hashable, str]) -> list[Way]:
        """A label that does not become a way's goes into a note."""
        labels: dict[tuple[str, str], str] = {}
        locked = set()
        for link in links:
            a, b = names[link.a], names[link.b]
            if says_locked(link.label):
                locked.add((a, b))
            label = public_label(link.label)
            if link.label and (label is None or (label and labels.setdefault((a, b), label) != label)):
                self.rooms[link.a].notes.append(words.link_note(b, link.label))
        for (a, b), label in list(labels.items()):
            labels.setdefault((b, a), from_behind(label))
        locked |= {(b, a) for a, b in locked}
        return [
            Way(a, b, labels.get((a, b), ""), labels.get((b, a), ""), (a, b) in locked) for a, b in {*labels, *locked}
        ]


def _split(label: str) -> tuple[str, str, bool]:
    """A label's name and its note, and whether it has a mark such as "(secret)"."""
    first, _, rest = label.strip().partition("\n")
    name, mark = secrecy.without_mark(first.rstrip())
    lines = rest[: limits.TEXT_LENGTH].split("\n")
    marked = bool(mark) or any(secrecy.is_mark(line) or secrecy.tells_of_secret_room(line) for line in lines)
    return name, f"{mark}\n{rest}".strip(), marked


def _is_hidden(room: Room, *, start: bool = False) -> bool:
    """A party that starts at the "Hidden entrance" has found it."""
    name, _, marked = _split(room.label)
    return room.hidden or marked or (secrecy.sounds_secret(name) and not (start and entrances.is_entrance(name)))


def _name(label: str, otherwise: str) -> str:
    try:
        return clean_name(one_line(label, limits.NAME_LENGTH))
    except Refusal:
        return otherwise
