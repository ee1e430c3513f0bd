"""The `(rooms)`, `(called)` and `(aloud)` lines of site text, checked against the rooms and laid over them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

from bot.formats.reading import Unreadable
from bot.formats.sites.text import remarks as words
from bot.formats.sites.text.line_syntax import Statement, Statements, blaming
from bot.formats.sites.text.remarks import at_line
from bot.formats.text.lines import checked_text
from bot.ui.citing import located
from rules.basics.names import fold
from rules.basics.refusal import Refusal
from rules.state.site_plan import Area, Numbered, SitePlan


def with_marks(
    plan: SitePlan, statements: Statements, spelling: Mapping[str, str], notes: Mapping[str, str]
) -> SitePlan:
    """`spelling` and `notes` go by folded names. The notes include those on areas."""
    marks = _Marks(plan, spelling)
    # Areas come first, since the other marks may name them.
    for number, said in sorted(statements.items(), key=lambda item: item[1].kind != "rooms"):
        if said.kind == "aloud":
            marks.add_aloud(number, said)
        elif said.kind == "rooms":
            marks.add_rooms(number, said)
        elif said.kind == "called":
            marks.add_called(number, said)
    marked = SitePlan.of(
        plan.graph,
        plan.secret_links,
        notes.items(),
        areas=(Area(area, (room,)) for room, area in marks.area_of.items()),
        called=marks.called.items(),
        aloud=marks.aloud.items(),
        ways=plan.ways,
    )
    try:
        replace(marked, numbered=get_args(Numbered)).require_sound()  # Saving checks it as it is really numbered.
    except Refusal as refusal:
        name = str(refusal.facts["name"])  # True names are known by now to differ.
        number, message = marks.called_lines[fold(name)], words.public_name_repeated(name)
        raise Unreadable(located(at_line(number, statements[number].line), message)) from None
    return marked


class _Marks:
    def __init__(self, plan: SitePlan, spelling: Mapping[str, str]) -> None:
        self._graph, self._spelling = plan.graph, spelling
        self._areas: dict[str, str] = {}
        self.called_lines: dict[str, int] = {}
        self.area_of: dict[str, str] = {}
        self.called: dict[str, str] = {}
        self.aloud: dict[str, str] = {}

    def add_rooms(self, number: int, said: Statement) -> None:
        name, *rooms = self._names(said)
        area = self._areas.setdefault(fold(name), name)
        with blaming(number, said.line):
            if area in self._graph:
                raise Unreadable(words.area_named_like_room(area))
            for room in rooms:
                if room not in self._graph:
                    raise Unreadable(words.unknown_room(room, self._graph.names))
                if (other := self.area_of.setdefault(fold(room), area)) != area:
                    raise Unreadable(words.room_in_two_areas(room, other))

    def add_called(self, number: int, said: Statement) -> None:
        (place,) = self._names(said)
        self.called_lines[fold(said.note)] = number
        with blaming(number, said.line):
            if place not in self._graph and fold(place) not in self._areas:
                raise Unreadable(words.unknown_place(place))
            if (other := self.called.setdefault(fold(place), said.note)) != said.note:
                raise Unreadable(words.called_twice(place, other))

    def add_aloud(self, number: int, said: Statement) -> None:
        (room,) = self._names(said)
        with blaming(number, said.line):
            if fold(room) in self._areas:
                raise Unreadable(words.aloud_on_area(room))
            if room not in self._graph:
                raise Unreadable(words.unknown_place(room))
        text = "\n".join(filter(None, (self.aloud.get(fold(room)), said.note)))
        self.aloud[fold(room)] = checked_text(text, at_line(number, said.line))

    def _names(self, said: Statement) -> list[str]:
        return [self._spelling.get(fold(mention.name), mention.name) for mention in said.mentions]
