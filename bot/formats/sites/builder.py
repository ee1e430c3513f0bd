"""A site from another tool, whose labels are not yet names that a player could type."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from bot.formats.reading import Reading, Unreadable
from bot.formats.sites.link_labels import LAST_BRACKET, read_label, says_secret
from bot.ui.readers import sites as words
from bot.ui.readers.characters import without_controls
from bot.ui.readers.citing import one_line
from rules import limits
from rules.maps.plan import Plan
from rules.maps.sketch import Box, Line, Sketch
from rules.names import clean_name, fold, numbered_name
from rules.refusal import Refusal

_MOST_MENTIONS = 10 * limits.LINKS


def require_site_size(areas: int, links: int) -> None:
    if areas > limits.AREAS:
        raise Unreadable(words.too_many_areas(limits.AREAS))
    if links > limits.LINKS:
        raise Unreadable(words.too_many_links(limits.LINKS))


@dataclass
class Area:
    label: str  # Its first line is the name, and the rest a note.
    way_out: bool = False
    notes: list[str] = field(default_factory=list)
    hidden: bool = False  # Its name ended in a bracket such as "(secret)".


@dataclass(frozen=True)
class Link:
    a: Hashable
    b: Hashable
    secret: bool = False
    label: str = ""


@dataclass
class SiteBuilder:
    """Areas go by whatever identifies them in the file, and the first is where a party starts."""

    format: str
    areas: dict[Hashable, Area] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def link(self, link: Link) -> None:
        """Stops as soon as there are too many, even allowing for repeats."""
        self.links.append(link)
        if len(self.links) > _MOST_MENTIONS:
            require_site_size(0, len(self.links))

    def finish(self) -> Reading[Plan]:
        if not self.areas:
            raise Unreadable(words.no_areas(self.format))
        require_site_size(len(self.areas), 0)
        names = self._names()
        lines, secret = self._lines(names)
        sketch = Sketch.of((Box(names[key], area.way_out) for key, area in self.areas.items()), lines)
        require_site_size(0, len(sketch.lines))
        notes = {
            names[key]: without_controls("\n".join(dict.fromkeys(area.notes))).replace("\t", " ").strip()
            for key, area in self.areas.items()
        }
        long = [name for name, note in notes.items() if len(note) > limits.TEXT_LENGTH]
        self.warnings += words.notes_cut(limits.TEXT_LENGTH, long)
        self.guesses.append(words.party_starts_at(sketch.names[0]))
        plan = Plan.of(sketch, secret, ((name, note[: limits.TEXT_LENGTH]) for name, note in notes.items()))
        return Reading(plan, self.format, tuple(self.guesses), tuple(self.warnings))

    def _names(self) -> dict[Hashable, str]:
        wanted: dict[Hashable, str] = {}
        long = []
        for key, area in self.areas.items():
            first, _, rest = area.label.strip().partition("\n")
            bracket = LAST_BRACKET.search(first.rstrip())
            if bracket and bracket.start() and says_secret(bracket[1]):
                first, rest, area.hidden = first[: bracket.start()], f"{bracket[1]}\n{rest}".strip(), True
            wanted[key] = _name(first)
            if len(first) > limits.NAME_LENGTH:
                long.append(wanted[key])
                rest = area.label
            area.notes.insert(0, rest)
        # A repeat must not take a name that another area has by right.
        owners = {fold(name): key for key, name in reversed(wanted.items())}
        names = dict(wanted)
        repeats = [key for key, name in wanted.items() if owners[fold(name)] != key]
        for key in repeats:
            names[key] = numbered_name(wanted[key], names.values())
        self.guesses += words.names_shortened(long)
        self.guesses += words.names_numbered(names[key] for key in repeats)
        return names

    def _lines(self, names: dict[Hashable, str]) -> tuple[list[Line], list[tuple[str, str]]]:
        """A link is secret only if there is no open way between the same two areas."""
        lines, loops, by_label = [], [], []
        in_sight = set()
        for link in dict.fromkeys(self.links):
            a, b = names[link.a], names[link.b]
            if a == b:
                loops.append(a)
                continue
            minutes, label = read_label(link.label)
            lines.append(Line(a, b, minutes))
            if label:
                self.areas[link.a].notes.append(words.link_note(b, label))
            if not link.secret and (says_secret(label) or self.areas[link.b].hidden):
                by_label.append((a, b))
            elif not link.secret:
                in_sight.add(lines[-1].ends)
        self.warnings += words.loops_skipped(loops)
        self.guesses += words.secret_by_label(by_label)
        return lines, [(line.a, line.b) for line in lines if line.ends not in in_sight]


def _name(label: str) -> str:
    try:
        return clean_name(one_line(label, limits.NAME_LENGTH))
    except Refusal:
        return words.UNNAMED_AREA
