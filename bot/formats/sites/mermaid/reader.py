"""Mermaid flowcharts, alone or inside Markdown."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, product

from bot.formats.choices import MOST_CHOICES, Choice
from bot.formats.reading import Reading, Unreadable
from bot.formats.remarks import comments_not_kept, titled_choice
from bot.formats.sites import remarks as words
from bot.formats.sites.builder import Room, SiteBuilder, require_site_size
from bot.formats.sites.mermaid import syntax
from bot.formats.sites.secrecy import sounds_secret
from bot.formats.text.lines import Lines
from bot.formats.text.markup import without_markup
from rules.basics import limits
from rules.state.site_plan import SitePlan

_HEADER = re.compile(
    r"^([ \t>]*+)(?:graph|flowchart(?:-elk)?)(?:[ \t]++(?:T[DB]|B[TR]|LR|RL|[<>^v])(?![^\s;%])|[ \t]*+(?=;|%%|$))",
    re.IGNORECASE | re.MULTILINE,
)
_HEADLESS = re.compile(r"\A()(?=\s*+\w++(?:[\[({][^\n\])}]*+[\])}]++ *+(?:--|==|-\.)| *+(?:-\.-|--+>\|)))")
_CLOSE = re.compile(r"^[ \t>]*+(?:```|~~~[ \t]*+$|:::[ \t]*+$|</(?:div|pre)>|\{%|\{\{ ?[<%])", re.MULTILINE)
_SETTINGS = re.compile(r"%%\{(?:[^%]++|%(?!%))*+%%\s*+\Z")
_TITLE = re.compile(r"^(?:#{1,6}|title:) (.+)", re.MULTILINE)

_LONGEST_SETTINGS = 5_000
_MOST_STEPS = 20 * limits.LINKS


def _extents(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each flowchart's header, and where the flowchart ends."""
    headers = list(islice(_HEADER.finditer(text), MOST_CHOICES + 2))
    if not any(stroke in text for stroke in ("--", "==", "-.")):
        headers = [header for header in headers if len(header[0].split()) > 1]  # "graph" may be an area.
    if not headers:
        headers = list(islice(_HEADLESS.finditer(text), 1))
    for header, limit in zip(headers, [*(later.start() for later in headers[1:]), len(text)], strict=False):
        close = _CLOSE.search(text, header.end(), limit)
        yield header, close.start() if close else limit


def choices(text: str) -> list[Choice[SitePlan]]:
    found, previous = [], 0
    for header, end in _extents(text):
        body = text[header.end() : end]
        if ">" in header[1]:
            body = re.sub(r"\n[ \t>]*+", "\n", body)
        titles = _TITLE.findall(text, previous, header.start())
        line = text.count("\n", 0, header.start()) + 1
        title = without_markup(titles[-1][:200]) if titles else words.UNTITLED_DIAGRAM
        settings = _SETTINGS.search(text, max(previous, header.start() - _LONGEST_SETTINGS), header.start())
        lines = range(line - (settings[0].count("\n") if settings else 0), line + body.rstrip().count("\n") + 1)
        found.append(Choice(titled_choice(title, line), partial(_read, body, line), lines=lines))
        previous = end
    return found


def without_flowcharts(text: str) -> str:
    """Every other line keeps its number."""
    parts, previous = [], 0
    for header, end in _extents(text):
        parts += [
            text[previous : header.start()],
            "\n" * text.count("\n", header.start(), end),
        ]
        previous = end
    return "".join(parts) + text[previous:]


def _read(body: str, first_line: int) -> Reading[SitePlan]:
    return _Flowchart(body, first_line).read()


@dataclass
class _Arrow:
    a: str
    b: str
    label: str
    stroke: str
    id: str | None


class _Flowchart:
    def __init__(self, text: str, first_line: int) -> None:
        self._text, self._line = text, first_line
        self._at = self._steps = 0
        self._site = SiteBuilder(words.MERMAID_FORMAT)
        self._open_groups: list[tuple[str, list[str]]] = []  # Each with the nodes that it has mentioned.
        self._groups: dict[Hashable, Hashable | None] = {}  # Each subgraph's first node.
        self._arrows: list[_Arrow] = []  # In the order that `linkStyle` counts them.
        self._dashed: dict[tuple[str, str], bool] = {}  # By the kind of statement, and the id, class or number in it.
        self._classes: dict[str, list[str]] = {}  # Each with the ids that it is given to.
        self._comments: Lines = []
        self._undrawn: Lines = []

    def read(self) -> Reading[SitePlan]:
        while self._take(syntax.GAP) and self._at < len(self._text):
            self._statement()
        while self._open_groups:
            self._close_group()
        self._draw()
        self._site.warnings += comments_not_kept(self._comments) + words.undrawn_skipped(self._undrawn)
        self._site.start_at_entrance(ordered=True)
        return self._site.finish()

    def _statement(self) -> None:
        line = self._line
        if comment := self._take(syntax.COMMENT):
            self._comments += [(line, comment[0])] if comment[0].strip("% \t") else []
        elif group := self._take(syntax.SUBGRAPH):
            self._open_group(*syntax.subgraph_names(group))
        elif self._take(syntax.END):
            self._close_group()
        elif given := self._take(syntax.CLASS):
            for name in syntax.listed(given["name"])[:10]:
                self._classes.setdefault(name, []).extend(syntax.listed(given["ids"]))
        elif style := self._take(syntax.STYLE) or self._take(syntax.LINK_STYLE):
            if (dashed := syntax.is_dashed(style[0])) is not None:
                self._dashed |= {(style["kind"] or "style", name): dashed for name in syntax.listed(style["names"])}
        elif undrawn := self._take(syntax.UNDRAWN):
            self._undrawn.append((line, undrawn[0]))
        elif not self._take(syntax.DIRECTION):
            self._chain()

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
            self._line += match[0].count("\n")
            self._steps += 1
            if self._steps > _MOST_STEPS:
                raise Unreadable(words.flowchart_too_long(limits.AREAS))
        return match

    def _open_group(self, key: str, title: str) -> None:
        self._open_groups.append((key, []))
        self._groups[key] = None
        if self._site.groups.setdefault(key, Room(title)).label != title:
            self._undrawn.append((self._line, title))

    def _close_group(self) -> None:
        """As Mermaid draws it, a node lies in the first subgraph to end that mentions it."""
        if self._open_groups:
            group, nodes = self._open_groups.pop()
            for room in (self._site.rooms[key] for key in nodes):
                room.groups = room.groups or (group, *(outer for outer, _ in self._open_groups[-10:]))

    def _chain(self) -> None:
        sources = self._nodes()
        while link := self._take(syntax.LINK):
            targets = self._nodes()
            stroke, label = syntax.stroke(link), syntax.link_label(link)
            # A line of tildes is invisible: it only arranges the drawing.
            if "~" in stroke and label:
                self._undrawn.append((self._line, label))
            for a, b in islice(product(sources, targets), 1 if "~" in stroke else None):
                self._arrows.append(_Arrow(a, b, label, stroke, link["id"]))
                require_site_size(0, len(self._arrows) // 10)
            sources = targets
        if not self._take(syntax.STOP):
            raise self._broken()

    def _nodes(self) -> list[str]:
        keys: list[str] = []
        while not keys or self._take(syntax.AND):
            if not (node := self._take(syntax.NODE)):
                raise self._broken()
            key = node["id"]
            keys.append(key)
            room = self._site.rooms.setdefault(key, Room(key))
            require_site_size(len(self._site.rooms) - len(self._groups), 0)
            if label := syntax.node_label(node):
                if room.label not in (key, label):
                    self._undrawn.append((self._line, room.label))
                room.hidden |= sounds_secret(room.label) and not sounds_secret(label)  # By its id or an earlier label.
                room.label = label
            for name in syntax.node_classes(node):
                self._classes.setdefault(name, []).append(key)
            if self._open_groups:
                self._open_groups[-1][1].append(key)
            for group, _ in self._open_groups[-10:]:
                if self._groups[group] is None and key not in self._groups:
                    self._groups[group] = key
        return keys

    def _draw(self) -> None:
        """What is dashed by any means is secret, as is what has a class that is named for secrets."""
        site, dashed = self._site, self._dashed
        telling = {name for name in self._classes if sounds_secret(name) or dashed.get(("classDef", name))}
        marked = {key for name in telling for key in self._classes[name]}
        marked |= {name for (kind, name), is_dashed in dashed.items() if kind == "style" and is_dashed}
        for key, place in (site.rooms | site.groups).items():
            place.hidden |= key in marked
        site.guesses += words.classes_skipped(name for name in self._classes if name not in telling)
        entries = self._enter_groups()
        for number, arrow in enumerate(self._arrows):
            styled = dashed.get(("linkStyle", str(number)), dashed.get(("linkStyle", "default"), False))
            if "~" not in arrow.stroke:
                a, b = entries.get(arrow.a, arrow.a), entries.get(arrow.b, arrow.b)
                site.arrow(a, b, arrow.label, dashed="." in arrow.stroke or styled or arrow.id in marked)

    def _enter_groups(self) -> dict[Hashable, Hashable]:
        """A subgraph is no room, so a link to one leads to its first node."""
        rooms, groups = self._site.rooms, self._site.groups
        entries = {group: first for group, first in self._groups.items() if group in rooms and first in rooms}
        entries = {group: first for group, first in entries.items() if first not in entries}
        for group in entries:
            if (label := rooms.pop(group).label) not in (group, groups[group].label):
                groups[group].notes.append(label)
        self._site.guesses += words.subgraphs_entered(map(str, entries))
        return entries

    def _broken(self) -> Unreadable:
        text = self._text[self._text.rfind("\n", 0, self._at) + 1 :].partition("\n")[0]
        return Unreadable(words.flowchart_broken(self._line, text))
