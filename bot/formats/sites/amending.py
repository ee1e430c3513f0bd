"""What a GM may ask of a site's preview, before anything is saved."""

from dataclasses import dataclass, replace
from itertools import takewhile

from bot.formats.reading import Reading
from bot.formats.sites.naming import first_phrase, label_of
from bot.formats.sites.room_key.aloud import QUOTE
from bot.formats.sites.text import ways_box
from bot.formats.sites.text.remarks import FORMAT as SITE_TEXT
from rules.basics import limits
from rules.basics.map_graph import ends
from rules.basics.names import fold, numbered_name
from rules.state.site_plan import SitePlan


@dataclass(frozen=True)
class Amendments:
    ways: str = ""  # The text of the ways box.
    opened: bool = False
    quotes: bool = False
    names: bool = False


def amended(reading: Reading[SitePlan], amendments: Amendments) -> Reading[SitePlan]:
    plan = ways_box.read(reading.value, amendments.ways) if amendments.ways else reading.value
    doubts = tuple(doubt for doubt in reading.doubts if plan.is_secret(doubt.a, doubt.b))
    if amendments.opened:
        opened = {ends(doubt.a, doubt.b) for doubt in doubts}
        plan = plan.but(secret_links=(link for link in plan.secret_links if ends(*link) not in opened))
    plan = without_a_lone_area(plan) if plan.graph.lines and reading.format != SITE_TEXT else plan
    plan = _with_quotes_read(plan) if amendments.quotes else plan
    return replace(reading, value=_with_own_names(plan) if amendments.names else plan, doubts=doubts)


def without_a_lone_area(plan: SitePlan) -> SitePlan:
    """An area with all that is in plain sight would be the one box of a map, and would betray that there is more."""
    area = plan.group_of(plan.first_room)
    if area is None or not plan.in_plain_sight().in_reach(plan.first_room) <= set(map(fold, area.rooms)):
        return plan
    about = "\n".join(filter(None, (plan.about, area.name, plan.note(area.name))))
    if len(about) > limits.TEXT_LENGTH:  # Its note matters more in play than the end of the site's.
        about = "\n".join((area.name, plan.note(area.name), plan.about))[: limits.TEXT_LENGTH].strip()
    return plan.but(areas=(each for each in plan.areas if each != area), about=about)


def opening_quotes(plan: SitePlan) -> dict[str, str]:
    """Of the rooms that have nothing to read aloud yet."""
    return {room: text for room in plan.graph.names if not plan.read_aloud(room) and (text := _quote(plan.note(room)))}


def to_read_out(plan: SitePlan, room: str) -> str:
    """The quote that opens its text, or else its first paragraph, with any quote that this leads up to."""
    first, _, rest = plan.note(room).partition("\n")
    return _quote(plan.note(room)) or f"{first}\n\n{_quote(rest)}".strip() or plan.read_aloud(room)


def _quote(note: str) -> str:
    quoted = takewhile(lambda line: line.startswith(QUOTE), note.split("\n"))
    return "\n".join(line.removeprefix(QUOTE) for line in quoted)


def _with_quotes_read(plan: SitePlan) -> SitePlan:
    quotes = opening_quotes(plan)
    rest = ((room, "\n".join(plan.note(room).split("\n")[text.count("\n") + 1 :])) for room, text in quotes.items())
    notes = dict((*plan.notes, *rest))
    return plan.but(aloud=(*plan.aloud, *quotes.items()), notes=notes.items())


def _with_own_names(plan: SitePlan) -> SitePlan:
    """Without the key's numbers, whose gaps would tell. What is in plain sight chooses first among like names."""
    in_sight = plan.in_plain_sight().in_reach(plan.first_room)
    places = {room: fold(room) in in_sight for room in plan.graph.names}
    places |= {area.name: any(places[room] for room in area.rooms) for area in plan.areas}
    called: dict[str, str] = {}
    for place in sorted(places, key=lambda place: not places[place]):
        label = label_of(place) if place in plan.graph else None
        if plan.awaits_a_number(place) and fold(name := first_phrase(label.rest if label else place)):
            others = (each for each in places if each != place)
            called[place] = numbered_name(name, (*called.values(), *others))
    return plan.but(called=(*called.items(), *plan.called))
