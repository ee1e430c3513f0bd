"""Our own text for a site or a map."""

import re
from itertools import pairwise
from typing import get_args

from bot.formats.reading import Reading, Unreadable
from bot.formats.remarks import comments_not_kept
from bot.formats.sites.builder import require_site_size
from bot.formats.sites.remarks import link_note
from bot.formats.sites.text import markdown, marks
from bot.formats.sites.text import remarks as words
from bot.formats.sites.text.line_syntax import LIST, Mention, Statements, blaming, is_faulty_mark, read_line
from bot.formats.sites.text.marked_plan import with_marks
from bot.formats.sites.text.marks import ends_like_a_lock, require_no_slip, worth_a_note
from bot.formats.sites.text.names import read_renames, spell_out
from bot.formats.sites.text.remarks import AREA_AS_WAY_OUT, NUMBERED_WHAT, locks_in_names, way_given_twice
from bot.formats.sites.text.secrets import take_marks, with_secrets
from bot.formats.sites.text.writer import write
from bot.formats.text.lines import Lines, checked_text, numbered_lines, unquote
from bot.ui.citing import located
from rules.basics import limits
from rules.basics.map_graph import Box, Line, MapGraph, ends
from rules.basics.names import fold
from rules.state.site_plan import Numbered, SitePlan, Way

__all__ = ["parse", "write"]

_LONGEST_LINE = 5 * limits.TEXT_LENGTH
_NEARLY_A_TIME = re.compile(r"\(\d++ ?[a-z]++\.?\)$", re.IGNORECASE)
_MOST_MENTIONS = 10 * limits.LINKS
_NOT_ON_A_MAP = {"chain": words.SECRET_ON_MAP, "note": words.NOTE_ON_MAP, "rename": words.RENAME_ON_MAP}


def parse(text: str, *, secrets: bool = True) -> Reading[SitePlan]:
    """Without `secrets` it is a map's text, which has only areas and links."""
    lines, comments, skipped = markdown.sifted(numbered_lines(text))
    site_lines = [line for line in lines if secrets and marks.WHOLE_SITE.match(line[1])]
    statements, guesses = _statements(sorted(set(lines).difference(site_lines)))
    comments += [(number, said.comment) for number, said in statements.items() if said.comment]
    if secrets:
        _refuse_slips(statements)
        guesses += _locks_in_names(statements)
        take_marks(statements)
    else:
        _refuse_secrets(statements)
    guesses += spell_out(statements)
    renames = read_renames(statements)
    spelling = {fold(new): new for _, new in renames} | {fold(old): new for old, new in renames}
    draft = _draft(statements, spelling)
    plan = draft.plan()
    if secrets:
        plan, remarks = with_secrets(plan, statements, spelling)
        guesses[:0] = remarks
    return Reading(
        _with_site_lines(with_marks(plan, statements, spelling, draft.notes), site_lines),
        words.FORMAT,
        (*_guesses(statements), *guesses),
        (*comments_not_kept(sorted(comments)), *skipped, *_lists(statements), *draft.warnings),
        renames=renames,
    )


def _statements(numbered: Lines) -> tuple[Statements, list[str]]:
    lines = dict(numbered)
    statements: Statements = {}
    mentions = 0
    for number, line in lines.items():
        with blaming(number, line):
            if len(line) > _LONGEST_LINE:
                raise Unreadable(words.line_too_long(_LONGEST_LINE))
            statements[number] = read_line(line.replace("\t", " "))
            mentions += len(statements[number].mentions)
            if mentions > _MOST_MENTIONS:
                raise Unreadable(words.too_many_mentions(limits.AREAS, limits.LINKS))
    return statements, _link_at_hyphens(statements, lines)


def _guesses(statements: Statements) -> tuple[str, ...]:
    links = [pair for said in statements.values() if said.kind == "chain" for pair in pairwise(said.mentions)]
    secret = [(a.name, b.name) for a, b in links if b.secret_label]
    untimed = [b.name for _, b in links if _NEARLY_A_TIME.search(b.name) and not b.quoted]
    return (*words.secret_by_bracket(secret), *words.names_like_times(untimed))


def _refuse_slips(statements: Statements) -> None:
    for number, said in statements.items():
        with blaming(number, said.line):
            for mention in said.mentions:
                require_no_slip("" if mention.quoted else mention.name)
            if said.kind == "note" and said.line.endswith(said.note) and is_faulty_mark(said.note):
                require_no_slip(said.note)


def _locks_in_names(statements: Statements) -> tuple[str, ...]:
    linked = ((number, mention) for number, said in statements.items() for mention in said.mentions[1:])
    return locks_in_names([(n, m.name) for n, m in linked if not m.quoted and ends_like_a_lock(m.name)])


def _with_site_lines(plan: SitePlan, lines: Lines) -> SitePlan:
    """`(numbered) rooms, areas` and `(about) a note`."""
    numbered, about = [], ""
    for number, line in lines:
        mark, where = marks.WHOLE_SITE.match(line), words.at_line(number, line)
        text = line[mark.end() :] if mark else ""
        if mark and mark["numbered"]:
            numbered += [kind.strip() for kind in text.lower().split(",")]
            if not {*numbered} <= {*get_args(Numbered)}:
                raise Unreadable(located(where, NUMBERED_WHAT))
        else:
            about = checked_text("\n".join(filter(None, (about, unquote(text)))), where)
    return plan.but(numbered=numbered, about=about) if lines else plan


def _lists(statements: Statements) -> list[str]:
    """A name that is quoted once is plainly one name."""
    quoted = {fold(mention.name) for said in statements.values() for mention in said.mentions if mention.quoted}
    return [
        words.name_like_a_list(number, mention.name)
        for number, said in statements.items()
        for mention in said.mentions
        if said.kind == "chain" and LIST.search(mention.name) and fold(mention.name) not in quoted
    ]


def _link_at_hyphens(statements: Statements, lines: dict[int, str]) -> list[str]:
    """`a-b` alone on a line is a link, unless another line shows it to be one name."""
    lone = [n for n, said in statements.items() if said.kind == "chain" and len(said.mentions) == 1]
    others = statements.keys() - lone
    known = {fold(mention.name) for n in others for mention in statements[n].mentions}
    guesses = []
    links = 0
    for number in lone:
        if fold(statements[number].mentions[0].name) not in known:
            with blaming(number, lines[number]):
                statements[number] = read_line(lines[number], hyphens_link=True)
            if len(names := [mention.name for mention in statements[number].mentions]) > 1:
                links += len(names) - 1
                require_site_size(0, links)
                guesses.append(words.hyphens_as_links(number, names))
    return guesses


def _refuse_secrets(statements: Statements) -> None:
    for number, said in statements.items():
        with blaming(number, said.line):
            if said.kind not in _NOT_ON_A_MAP or any(mention.way for mention in said.mentions):
                raise Unreadable(words.MARK_ON_MAP)
            if said.kind != "chain" or any(mention.secret for mention in said.mentions):
                raise Unreadable(_NOT_ON_A_MAP[said.kind])


def _draft(statements: Statements, spelling: dict[str, str]) -> "_Draft":
    draft = _Draft()
    subjects = {n: spelling.get(fold(said.mentions[0].name), said.mentions[0].name) for n, said in statements.items()}
    areas = {fold(subjects[number]) for number, said in statements.items() if said.kind == "rooms"}
    # Links come first, so that a note or an area at the top does not move the party's start.
    for number, said in sorted(statements.items(), key=lambda item: item[1].kind != "chain"):
        where = words.at_line(number, said.line)
        named = [Box(spelling.get(fold(m.name), m.name), m.way_out) for m in said.mentions]
        if said.kind == "chain":
            draft.add_chain(named, said.mentions, where)
        elif fold(subjects[number]) in areas and named[0].way_out:
            raise Unreadable(located(where, AREA_AS_WAY_OUT))
        elif said.kind == "note":
            if fold(subjects[number]) not in areas:
                draft.add_noted_room(named[0], where)
            draft.add_note(subjects[number], said.note, where)
        if said.kind != "rename":
            draft.ways_out += [box for box in named if box.way_out]
    return draft


class _Draft:
    """Rooms, links and notes, as the lines add up."""

    def __init__(self) -> None:
        self._rooms: dict[str, Box] = {}
        self._links: dict[frozenset[str], Line] = {}
        self._secret: dict[frozenset[str], bool] = {}
        self._ways: dict[frozenset[str], Way] = {}
        self.ways_out: list[Box] = []
        self.notes: dict[str, str] = {}
        self.warnings: list[str] = []

    def add_chain(self, rooms: list[Box], mentions: tuple[Mention, ...], where: str) -> None:
        for room in rooms:
            self._rooms.setdefault(fold(room.name), room)
        for (a, b), mention in zip(pairwise(rooms), mentions[1:], strict=True):
            self._add_link(a.name, b.name, mention, where)

    def add_noted_room(self, room: Box, where: str) -> None:
        if fold(room.name) not in self._rooms:
            self._rooms[fold(room.name)] = room
            self.warnings.append(words.note_without_link(where, room.name))

    def add_note(self, place: str, note: str, where: str) -> None:
        self.notes[fold(place)] = checked_text("\n".join(filter(None, (self.notes.get(fold(place)), note))), where)

    def _add_link(self, a: str, b: str, mention: Mention, where: str) -> None:
        pair = ends(a, b)
        known = self._links.get(pair, Line(a, b, mention.minutes))
        if len(pair) == 1:
            self.warnings.append(words.link_to_itself(where, a))
        elif known.minutes and mention.minutes not in (None, known.minutes):
            self.warnings.append(words.link_timed_twice(where, b))
        elif self._secret.get(pair, mention.secret) != mention.secret:
            self.warnings.append(words.link_both_secret_and_open(where, b))
        self._links[pair] = Line(a, b, known.minutes or mention.minutes)
        self._secret[pair] = self._secret.get(pair, False) or mention.secret
        if worth_a_note(mention.secret_label):
            self.add_note(a, link_note(b, mention.secret_label), where)
        if mark := mention.way:
            way = Way(fold(a), fold(b), mark.ahead, mark.back, mark.locked)
            if self._ways.setdefault(pair, way) not in (way, Way(way.b, way.a, mark.back, mark.ahead, mark.locked)):
                self.warnings.append(way_given_twice(where, b))

    def plan(self) -> SitePlan:
        ways_out = [box for box in self.ways_out if fold(box.name) in self._rooms]
        graph = MapGraph.of((*self._rooms.values(), *ways_out), self._links.values())
        if not graph.boxes:
            raise Unreadable(words.NO_AREAS)
        require_site_size(len(graph.boxes), len(graph.lines))
        hidden = [(line.a, line.b) for line in graph.lines if self._secret[line.ends]]
        return SitePlan.of(graph, hidden, ways=self._ways.values())
