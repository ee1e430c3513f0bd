"""A site from another tool, whose labels are not yet names that a player could type."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from bot.formats.reading import Reading, Unreadable
from bot.formats.sites.arrow_labels import from_behind, public_label
from bot.formats.sites.drawn_groups import areas_of
from bot.formats.sites.link_labels import LAST_BRACKET, read_label, says_locked, says_secret
from bot.ui.readers import sites as words
from bot.ui.readers.characters import without_controls
from bot.ui.readers.citing import one_line
from rules import limits
from rules.maps.plan import Plan, Way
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
    hidden: bool = False  # Its name ended in a bracket such as "(secret)".
    group: Hashable | None = None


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

    def finish(self) -> Reading[Plan]:
        if not self.rooms:
            raise Unreadable(words.no_areas(self.format))
        require_site_size(len(self.rooms), 0)
        names = self._names()
        lines, secret, ways = self._lines(names)
        sketch = Sketch.of((Box(names[key], room.way_out) for key, room in self.rooms.items()), lines)
        require_site_size(0, len(sketch.lines))
        notes = {
            names[key]: without_controls("\n".join(dict.fromkeys(room.notes))).replace("\t", " ").strip()
            for key, room in self.rooms.items()
        }
        long = [name for name, note in notes.items() if len(note) > limits.TEXT_LENGTH]
        self.warnings += words.notes_cut(limits.TEXT_LENGTH, long)
        self.guesses.append(words.party_starts_at(sketch.names[0]))
        areas, remarks = areas_of(Plan.of(sketch, secret), self._groups(names))
        self.warnings += remarks
        cut = ((name, note[: limits.TEXT_LENGTH]) for name, note in notes.items())
        plan = Plan.of(sketch, secret, cut, areas=areas, ways=ways)
        return Reading(plan, self.format, tuple(self.guesses), tuple(self.warnings))

    def _names(self) -> dict[Hashable, str]:
        wanted: dict[Hashable, str] = {}
        long = []
        for key, room in self.rooms.items():
            first, rest, room.hidden = _split(room.label)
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

    def _lines(self, names: dict[Hashable, str]) -> tuple[list[Line], list[tuple[str, str]], list[Way]]:
        """A link is secret only if there is no open way between the same two rooms."""
        lines, loops, by_label, links = [], [], [], []
        for link in dict.fromkeys(self.links):
            a, b = names[link.a], names[link.b]
            if a == b:
                loops.append(a)
                continue
            minutes, label = read_label(link.label)
            lines.append(Line(a, b, minutes))
            secret = link.secret or says_secret(label) or self.rooms[link.b].hidden
            links.append(Link(link.a, link.b, secret, label))
            if secret and not link.secret:
                by_label.append((a, b))
        self.warnings += words.loops_skipped(loops)
        self.guesses += words.secret_by_label(by_label)
        in_sight = {ends(names[link.a], names[link.b]) for link in links if not link.secret}
        secret_links = [(line.a, line.b) for line in lines if line.ends not in in_sight]
        return lines, secret_links, self._ways(links, names, in_sight)

    def _ways(self, links: list[Link], names: dict[Hashable, str], in_sight: set[frozenset[str]]) -> list[Way]:
        """A label that does not become a way's goes into a note."""
        labels: dict[tuple[str, str], str] = {}
        locked = set()
        for link in links:
            a, b = names[link.a], names[link.b]
            # A secret way beside an open one must not show in it.
            counts = not link.secret or ends(a, b) not in in_sight
            if counts and says_locked(link.label):
                locked.add((a, b))
            label = public_label(link.label) if counts else None
            if link.label and (label is None or (label and labels.setdefault((a, b), label) != label)):
                self.rooms[link.a].notes.append(words.link_note(b, link.label))
        for (a, b), label in list(labels.items()):
            labels.setdefault((b, a), from_behind(label))
        locked |= {(b, a) for a, b in locked}
        return [
            Way(a, b, labels.get((a, b), ""), labels.get((b, a), ""), (a, b) in locked) for a, b in {*labels, *locked}
        ]


def _split(label: str) -> tuple[str, str, bool]:
    """A label's name and its note, and whether the name ended in a bracket such as "(secret)"."""
    first, _, rest = label.strip().partition("\n")
    bracket = LAST_BRACKET.search(first.rstrip())
    if bracket and bracket.start() and says_secret(bracket[1]):
        return first[: bracket.start()], f"{bracket[1]}\n{rest}".strip(), True
    return first, rest, False


def _name(label: str, otherwise: str) -> str:
    try:
        return clean_name(one_line(label, limits.NAME_LENGTH))
    except Refusal:
        return otherwise
