"""What a GM may ask of a site's preview, before anything is saved."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import takewhile

from bot.formats.reading import Reading
from bot.formats.sites.naming import first_phrase, label_of
from bot.formats.sites.room_key.aloud import QUOTE
from bot.formats.sites.text import ways_box
from bot.formats.sites.text.remarks import FORMAT as SITE_TEXT
from rules.basics import limits
from rules.basics.map_graph import ends
from rules.basics.names import fold
from rules.state.site_plan import SHARED, SitePlan


@dataclass(frozen=True)
class Amendments:
    ways: str = ""  # The text of the ways box.
    ways_for: int = 0  # The choice that they were typed for. For other rooms they would mean something else.
    earlier: str = ""  # The ways of the site that the file replaces, a link to a line. They serve if it has none.
    opened: bool = False
    quotes: bool = False
    names: bool = False


def amended(reading: Reading[SitePlan], amendments: Amendments) -> Reading[SitePlan]:
    plan = reading.value
    if amendments.ways and amendments.ways_for == reading.chosen:
        plan = ways_box.read(plan, amendments.ways)
    elif amendments.earlier and not plan.graph.lines:
        plan = ways_box.read_what_fits(plan, amendments.earlier)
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
    unlinked = set(plan.cut_off())
    if any(unlinked.issuperset(other.rooms) for other in plan.areas):  # The GM has yet to type the next level.
        return plan
    about = "\n".join(filter(None, (plan.about, area.name, plan.note(area.name))))
    if len(about) > limits.TEXT_LENGTH:  # Its note matters more in play than the end of the site's.
        about = "\n".join((area.name, plan.note(area.name), plan.about))[: limits.TEXT_LENGTH].strip()
    return plan.but(areas=(each for each in plan.areas if each != area), about=about)


def opening_quotes(plan: SitePlan) -> dict[str, str]:
    """Of the rooms that have nothing to read aloud yet."""
    return {room: text for room in plan.graph.names if not plan.read_aloud(room) and (text := _quote(plan.note(room)))}


def to_read_out(plan: SitePlan, room: str) -> str:
    """What is marked for it, else its opening quote, else its first paragraph with any quote that this leads up to."""
    first, _, rest = plan.note(room).partition("\n")
    return plan.read_aloud(room) or _quote(plan.note(room)) or f"{first}\n\n{_quote(rest)}".strip()


def _quote(note: str) -> str:
    quoted = takewhile(lambda line: line.startswith(QUOTE), note.split("\n"))
    return "\n".join(line.removeprefix(QUOTE) for line in quoted)


def _with_quotes_read(plan: SitePlan) -> SitePlan:
    quotes = opening_quotes(plan)
    rest = ((room, "\n".join(plan.note(room).split("\n")[text.count("\n") + 1 :])) for room, text in quotes.items())
    notes = dict((*plan.notes, *rest))
    return plan.but(aloud=(*plan.aloud, *quotes.items()), notes=notes.items())


def _with_own_names(plan: SitePlan) -> SitePlan:
    """Without the key's numbers, whose gaps would tell. Like names are numbered as they are found, for that reason."""
    called: dict[str, str] = {}
    for place in filter(plan.awaits_a_number, plan.places):
        label = label_of(place) if place in plan.graph else None
        if fold(name := first_phrase(label.rest if label else place)):
            called[place] = name[: limits.NAME_LENGTH - len(SHARED)].strip()
    uses = Counter(map(fold, (*called.values(), *(each for each in plan.places if called.get(each) != each))))
    return plan.but(
        called=(*((at, name + SHARED * (uses[fold(name)] > 1)) for at, name in called.items()), *plan.called)
    )


def uses_its_own_names(plan: SitePlan) -> bool:
    return bool(plan.called) and plan.called == _with_own_names(plan.but(called=())).called
