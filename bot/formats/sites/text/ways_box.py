"""The ways box: a site's links alone, typed between its rooms' own numbers, as in `!1-2-3, 2?4 (stairs)`."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.formats.reading import Unreadable
from bot.formats.sites.builder import require_site_size
from bot.formats.sites.naming import first_phrase, label_of
from bot.formats.sites.passages import from_behind
from bot.formats.sites.room_key import remarks as words
from bot.formats.sites.text import marks
from bot.formats.sites.text.line_syntax import blaming
from bot.formats.sites.text.remarks import BRACKET_UNCLOSED
from bot.formats.sites.text.writer import chains, duration
from bot.formats.text.lines import DASHES, QUOTED, QUOTES, numbered_lines, quote, unquote
from rules.basics.map_graph import Box, Line, MapGraph, ends
from rules.basics.names import fold
from rules.state.site_plan import SitePlan, Way

_SIGNS = rf"{DASHES}<>→↔?!,;#(){QUOTES}"
_TOKEN = re.compile(
    rf"\s*+(?:(?P<comment>#.*)|(?P<end>[,;]|$)|(?P<link>[{DASHES}<>→↔]*+\?[{DASHES}>]*+|[{DASHES}<>→↔]++)"
    rf"|(?P<out>!)|\((?:\s*+way\s*+:)?(?P<way>(?:{QUOTED.pattern}|[^()])*+)\)|(?P<room>{QUOTED.pattern}|[^{_SIGNS}]++))"
)
_NUMBER = r"(\w++(?:\.\w++)?)"
_IN_PROSE = re.compile(
    rf"(?:\b(?i:to|rooms?|areas?) |[#→]){_NUMBER}|(?<![\w.,/+-])(?<![A-Z]{{2}} )(?<!\n){_NUMBER}[.,;)](?!\d)"
)
_TWO_ROOMS = re.compile(r"(\d{2,4})\.(\d{2,4})")  # One entry for both, as in `16-17`.
_WORD = re.compile(r"\w+")


def handles(plan: SitePlan) -> dict[str, str]:
    """What the GM types for each room: its number if no other has that, else its name."""
    labels = {room: label.number for room in plan.graph.names if (label := label_of(room))}
    uses = Counter(map(fold, (*labels.values(), *(room for room in plan.graph.names if labels.get(room) != room))))
    names = {room: quote(room) if re.search(f"[{_SIGNS}]", room) else room for room in plan.graph.names}
    return names | {room: label for room, label in labels.items() if uses[fold(label)] == 1}


def write(plan: SitePlan, room: str = "") -> list[str]:
    """The links as they stand, or those of one `room`."""
    handle = handles(plan)
    if room:
        walks = [[room, to] for to in plan.graph.neighbours(room)]
    else:
        walks = [walk for walk in chains(plan.graph, lambda a, b: len(_bracket(plan, a, b))) if len(walk) > 1]
    unmarked = set(plan.graph.ways_out)
    lone = [] if room or not walks else [[out] for out in plan.graph.ways_out if not plan.graph.neighbours(out)]

    def named(name: str) -> str:
        mark = "!" if name in unmarked else ""
        unmarked.discard(name)
        return mark + handle[name]

    return [
        named(walk[0]) + "".join(_link(plan, a, b, named(b)) for a, b in pairwise(walk)) for walk in (*walks, *lone)
    ]


def one_by_one(plan: SitePlan) -> str:
    """Each way out and each link on a line of its own."""
    handle = handles(plan)
    links = (handle[line.a] + _link(plan, line.a, line.b, handle[line.b]) for line in plan.graph.lines)
    return "\n".join((*(f"!{handle[room]}" for room in plan.graph.ways_out), *links))


def _link(plan: SitePlan, a: str, b: str, typed: str) -> str:
    return f"{'?' if plan.is_secret(a, b) else '-'}{typed}{_bracket(plan, a, b)}"


def _bracket(plan: SitePlan, a: str, b: str) -> str:
    way, line = plan.way(a, b), plan.graph.line(a, b)
    labels = (way.from_a,) if way.from_b == from_behind(way.from_a) else (way.from_a, way.from_b)
    items = [" / ".join(map(marks.write_label, labels))] if any(labels) else []
    items += ["locked"] * way.locked + ([duration(line.minutes)] if line and line.minutes else [])
    return f" ({', '.join(items)})" if items else ""


def hints(plan: SitePlan, room: str = "") -> Iterator[str]:
    """Comments on the rooms that another's text names, but that no link joins to it. Then each room's number."""
    handle = handles(plan)
    by_handle = {text: name for name, text in handle.items()}
    titles = {name: first_phrase(label.rest if (label := label_of(name)) else name) for name in handle}
    phrases = {name: f" {' '.join(_WORD.findall(title.casefold()))} " for name, title in titles.items()}
    uses = Counter(phrases.values())
    for name in [room] if room else handle:
        note = plan.note(name)
        text = f" {' '.join(_WORD.findall(note.casefold()))} "
        named = {by_handle.get(a or b) for a, b in _IN_PROSE.findall(note)}
        named |= {
            other for other, phrase in phrases.items() if len(phrase) > 4 and uses[phrase] == 1 and phrase in text
        }
        others = [handle[each] for each in handle if each in named and each != name and not plan.graph.line(name, each)]
        yield from words.mentions(handle[name], others[:8])
    yield from (f"# {handle[name]}: {titles[name]}" for name in handle if titles[name] not in ("", name, handle[name]))


def read_what_fits(plan: SitePlan, text: str) -> SitePlan:
    """Without the lines that name a room which is not there."""
    typed, fitting = _Typed(plan), []
    for line in text.split("\n"):
        with suppress(Unreadable):
            typed.add(line)
            fitting.append(line)
    return read(plan, "\n".join(fitting)) if typed.lines else plan


def read(plan: SitePlan, text: str, room: str = "") -> SitePlan:
    """With the links of `text` in place of all its own, or of those of one `room`."""
    typed = _Typed(plan)
    for number, line in numbered_lines(text):
        with blaming(number, line):
            typed.add(line)
    if not typed.rooms and not room:
        raise Unreadable(words.NO_WAYS)
    if room and (
        lone := {*typed.rooms}.difference(
            typed.ways_out, (end for line in typed.lines.values() for end in (line.a, line.b))
        )
    ):
        handle = handles(plan)
        raise Unreadable(words.joined_to_nothing(handle[min(lone)], handle[room]))
    graph = plan.graph
    gone = {line.ends for line in graph.lines if not room or fold(room) in line.ends or line.ends in typed.lines}
    if room:
        start, ways_out = plan.first_room, {*graph.ways_out, *typed.ways_out}
    else:
        unchanged = plan.first_room in typed.rooms and {*typed.ways_out} == {*graph.ways_out} and graph.lines
        start = plan.first_room if unchanged else (*typed.ways_out, *typed.rooms)[0]
        ways_out = {*typed.ways_out} if typed.ways_out or unchanged else {start}
    boxes = (Box(name, name in ways_out) for name in (start, *graph.names))
    graph = MapGraph.of(boxes, (*graph.without_lines(gone).lines, *typed.lines.values()))
    require_site_size(0, len(graph.lines))
    return plan.but(
        graph=graph,
        secret_links=(*(link for link in plan.secret_links if ends(*link) not in gone), *typed.secret),
        ways=(*(way for way in plan.ways if ends(way.a, way.b) not in gone), *typed.ways.values()),
    )


@dataclass
class _Typed:
    plan: SitePlan
    rooms: list[str] = field(default_factory=list)
    ways_out: list[str] = field(default_factory=list)
    lines: dict[frozenset[str], Line] = field(default_factory=dict)
    secret: list[tuple[str, str]] = field(default_factory=list)
    ways: dict[frozenset[str], Way] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._handles = handles(self.plan)
        self._known = {fold(unquote(text)): room for room, text in self._handles.items()}
        self._known |= {fold(room): room for room in self._handles}
        for text, room in list(self._known.items()):
            if (pair := _TWO_ROOMS.fullmatch(text)) and int(pair[1]) + 1 == int(pair[2]):
                self._known = dict.fromkeys(pair.groups(), room) | self._known

    def add(self, line: str) -> None:
        at, here, before, sign, out = 0, "", "", "", False
        while token := _TOKEN.match(line, at):
            at, kind = token.end(), token.lastgroup
            if kind == "room" and bool(here) == bool(sign):
                before, here = here, self._room(token[kind].strip(), out=out)
                self._link(before, here, secret="?" in sign)
                sign, out = "", False
            elif kind == "way" and before and not sign:
                self._describe(before, here, token[kind])
            elif kind == "link" and here and not sign:
                sign = token[kind]
            elif kind == "out" and bool(here) == bool(sign):
                out = True
            elif kind not in ("end", "comment") or sign or out:
                raise Unreadable(words.SIGN_ASTRAY)
            elif at == len(line):
                return
            else:
                here = before = ""
        raise Unreadable(BRACKET_UNCLOSED if "(" in line[at:] else words.SIGN_ASTRAY)

    def _room(self, text: str, *, out: bool) -> str:
        room = self._known.get(fold(unquote(text))) or self._known.get(fold(text).lstrip("0").rstrip("."))
        if room is None:
            every = list(self._handles.values())
            raise Unreadable(words.no_such_room(text, every[:3], every[-1]))
        self.rooms.append(room)
        self.ways_out += [room] * out
        return room

    def _link(self, a: str, b: str, *, secret: bool) -> None:
        if a == b:
            raise Unreadable(words.linked_to_itself(self._handles[a]))
        if a:
            self.lines.setdefault(ends(a, b), Line(a, b))
            self.secret += [(a, b)] * secret

    def _describe(self, a: str, b: str, text: str) -> None:
        """One label is turned round for the far side."""
        mark, _ = marks.read_way(f"(way: {text})", 0)
        back = mark.back if "/" in QUOTED.sub("", text) else from_behind(mark.ahead)
        earlier = self.ways.get(ends(a, b), Way(a, b))
        way = Way(a, b, mark.ahead, back) if mark.ahead or back else earlier
        self.ways[ends(a, b)] = replace(way, locked=mark.locked or earlier.locked)
        self.lines[ends(a, b)] = Line(a, b, mark.minutes or self.lines[ends(a, b)].minutes)
        self.secret += [(a, b)] * mark.secret
