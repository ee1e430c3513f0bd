"""A plan as site text."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from bot.formats.sites import detection, numbered_areas
from bot.formats.sites.chains import chains
from bot.formats.sites.line_syntax import write_listed, write_name, write_note
from bot.formats.sites.marks import write_way
from bot.formats.text.lines import quote, quote_if_needed
from rules import clock
from rules.maps.plan import Plan
from rules.names import fold


def write(plan: Plan) -> str:
    """Text that `site_text.parse` reads back as an equal plan."""
    ambiguous = numbered_areas.meanings(plan.sketch.names)
    lines: list[str] = []
    for block in (_areas, _links, _details):
        if written := list(block(plan, ambiguous)):
            lines += ["", *written] if lines else written
    of_the_site = [f"(numbered) {', '.join(plan.numbered)}"] * bool(plan.numbered)
    of_the_site += [f"(about) {quote_if_needed(plan.about)}"] * bool(plan.about)
    lines[:0] = [*of_the_site, ""] if of_the_site else []
    if detection.needs_mark(lines):
        lines.insert(0, detection.SITE_MARK)
    return "\n".join(lines) + "\n"


def _areas(plan: Plan, ambiguous: Collection[str]) -> Iterator[str]:
    for area in plan.areas:
        rooms = (quote(room) if room in ambiguous else write_listed(room) for room in area.rooms)
        yield f"{write_name(area.name)}: (rooms) {', '.join(rooms)}"


def _links(plan: Plan, ambiguous: Collection[str]) -> Iterator[str]:
    unmarked = {box.name for box in plan.sketch.boxes if box.way_out and fold(box.name) != "exit"}
    for chain in chains(plan.sketch, lambda a, b: len(write_way(plan.way(a, b)))):
        names = []
        for name in chain:
            written = quote(name) if name in ambiguous else write_name(name, alone=len(chain) == 1)
            names.append(f"!{written}" if name in unmarked else written)
        unmarked.difference_update(chain)
        text = names[0]
        for (a, b), name in zip(pairwise(chain), names[1:], strict=True):
            link = plan.sketch.line(a, b)
            sign = "?" if plan.is_secret(a, b) else "-"
            text += f" {sign} {name}"
            if link and link.minutes:
                text += f" ({duration(link.minutes)})"
            text += write_way(plan.way(a, b))
        yield text


def _details(plan: Plan, ambiguous: Collection[str]) -> Iterator[str]:
    called, aloud, notes = dict(plan.called), dict(plan.aloud), dict(plan.notes)
    for place in (*(area.name for area in plan.areas), *plan.sketch.names):
        name = quote(place) if place in ambiguous else write_name(place)
        if place in called:
            yield f"{name}: (called) {write_listed(called[place])}"
        if place in aloud:
            text = aloud[place]
            yield f"{name}: (aloud) {quote(text) if text[0] == ':' else write_note(text)}"
        if place in notes:
            yield f"{name}: {write_note(notes[place])}"


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, clock.HOUR)
    return (f"{hours}h" if hours else "") + (f"{rest}m" if rest else "")
