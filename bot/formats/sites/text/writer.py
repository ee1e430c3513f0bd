"""A plan as site text."""

from collections.abc import Callable, Collection, Iterator
from itertools import pairwise

from bot.formats.sites.text import detection
from bot.formats.sites.text.line_syntax import write_listed, write_name, write_note
from bot.formats.sites.text.marks import write_way
from bot.formats.sites.text.names import meanings
from bot.formats.text.lines import quote, quote_if_needed
from rules.basics import clock
from rules.basics.map_graph import MapGraph
from rules.basics.names import fold
from rules.state.site_plan import SitePlan

_CHAIN_WIDTH = 60


def write(plan: SitePlan) -> str:
    """Text that `site_text.parse` reads back as an equal plan."""
    ambiguous = meanings(plan.graph.names)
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


def _areas(plan: SitePlan, ambiguous: Collection[str]) -> Iterator[str]:
    for area in plan.areas:
        rooms = (quote(room) if room in ambiguous else write_listed(room) for room in area.rooms)
        yield f"{write_name(area.name)}: (rooms) {', '.join(rooms)}"


def _links(plan: SitePlan, ambiguous: Collection[str]) -> Iterator[str]:
    unmarked = {box.name for box in plan.graph.boxes if box.way_out and fold(box.name) != "exit"}
    for chain in chains(plan.graph, lambda a, b: len(write_way(plan.way(a, b)))):
        names = []
        for name in chain:
            written = quote(name) if name in ambiguous else write_name(name, alone=len(chain) == 1)
            names.append(f"!{written}" if name in unmarked else written)
        unmarked.difference_update(chain)
        text = names[0]
        for (a, b), name in zip(pairwise(chain), names[1:], strict=True):
            link = plan.graph.line(a, b)
            sign = "?" if plan.is_secret(a, b) else "-"
            text += f" {sign} {name}"
            if link and link.minutes:
                text += f" ({duration(link.minutes)})"
            text += write_way(plan.way(a, b))
        yield text


def _details(plan: SitePlan, ambiguous: Collection[str]) -> Iterator[str]:
    called, aloud, notes = dict(plan.called), dict(plan.aloud), dict(plan.notes)
    for place in (*(area.name for area in plan.areas), *plan.graph.names):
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


def chains(graph: MapGraph, link_width: Callable[[str, str], int]) -> Iterator[list[str]]:
    """Walks that use each link once, and first name the areas in the graph's order."""
    order = {name: index for index, name in enumerate(graph.names)}
    unwalked = {name: sorted(graph.neighbours(name), key=order.__getitem__) for name in order}
    named = 0
    while named < len(order) or any(unwalked.values()):
        if named < len(order):
            newest = graph.names[named]
            earlier = [name for name in unwalked[newest] if order[name] < named]
            if earlier:
                chain = [earlier[-1]]
            else:
                chain = [newest]
                named += 1
        else:
            chain = [next(name for name in order if unwalked[name])]
        width = len(chain[0])
        while len(chain) == 1 or width < _CHAIN_WIDTH:
            steps = [name for name in unwalked[chain[-1]] if order[name] <= named]
            if not steps:
                break
            unwalked[chain[-1]].remove(steps[-1])
            unwalked[steps[-1]].remove(chain[-1])
            width += len(steps[-1]) + link_width(chain[-1], steps[-1])
            chain.append(steps[-1])
            if order[steps[-1]] == named:
                named += 1
        yield chain
