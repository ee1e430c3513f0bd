"""A held map, as a picture and in words."""

from bot.pictures.scene import INSET_AREAS, Scene, nearby
from bot.ui.board import Board
from bot.ui.players.terms import map_name, room_name, way_names
from bot.ui.reply import Button, Message, Picture
from bot.ui.text import bold, commas, counted, escaped, lines, listed, route, sentences, shortened, span
from rules.basics.map_graph import MapGraph
from rules.basics.names import counting_order
from rules.views import MapLabel, MapView

ALT_LENGTH = 1000


def show_map(board: Board, view: MapView, *, whole: bool, public: bool) -> Message:
    graph, here, title = view.graph, view.last_known, map_name(view.label.name)
    part = graph if whole else nearby(graph, here)
    partial = len(part.boxes) < len(graph.boxes)
    stubs = _stubs(view)
    notes = tuple((graph.box(area).name, note) for area, note in view.notes if area in graph)
    elsewhere = [(area, note) for area, note in view.notes if area not in graph]
    text = lines(
        map_label(view.label),
        _whereabouts(view),
        f"Route: {route(view.route)}." if view.route else "",
        f"The nearest {len(part.boxes)} of {len(graph.boxes)} areas:" if partial else "",
        *(_area(graph, name, stubs) for name in sorted(part.names, key=counting_order)),
        "**Notes**" if view.notes else "",
        *(f"- ({n}) {bold(area)}: {escaped(note)}" for n, (area, note) in enumerate((*notes, *elsewhere), 1)),
    )
    scene = Scene(title, graph, here, view.unsure, view.route, frozenset(part.names) if partial else None, stubs, notes)
    more = (Button("Whole map", board.action("map", view.label.name)),) if partial else ()
    alt = alt_text(title, part, f"Last known area: {here}." if here else "")
    return Message(text, more, public, picture=Picture(scene, alt))


def inset(view: MapView) -> Picture:
    """The few areas round the party, and those next on its route."""
    graph, here, title = view.graph, view.last_known, map_name(view.label.name)
    ahead = [area for area in (here or "", *view.route[: INSET_AREAS // 2]) if area in graph]
    part = graph.only(list(dict.fromkeys((*ahead, *graph.distances(here or ""))))[:INSET_AREAS])
    part = part if part.boxes else graph.only(graph.names[:INSET_AREAS])
    around = graph.only({*part.names, *(other for name in part.names for other in graph.neighbours(name))})
    stubs = tuple(stub for stub in _stubs(view) if stub[0] in part)
    scene = Scene(title, around, here, view.unsure, view.route, frozenset(part.names), stubs, inset=True)
    return Picture(scene, alt_text(title, part, f"Last known area: {here}." if here else ""))


def map_label(label: MapLabel) -> str:
    if not label.name:
        return "**From memory:** the areas that you have been in"
    facts = commas(
        f"held by {escaped(label.holder)}" if label.holder else "held by the party",
        f"made by {escaped(label.maker)}" if label.maker else "",
        "damaged" if label.damaged else "",
    )
    return f"{bold(label.name)}: {facts}"


def _stubs(view: MapView) -> tuple[tuple[str, str], ...]:
    return tuple(zip((area for area, _ in view.stubs), way_names([way for _, way in view.stubs]), strict=True))


def _area(graph: MapGraph, name: str, stubs: tuple[tuple[str, str], ...]) -> str:
    unexplored = [label for area, label in stubs if area == name]
    if not unexplored:
        return _lines_of(graph, name)
    return f"{_lines_of(graph, name)}. Unexplored: {listed(unexplored, 8)}"


def _whereabouts(view: MapView) -> str:
    if view.last_known is None:
        return ""
    if view.unsure:
        return f"Unsure where you are. Last known area: {bold(view.last_known)}."
    return f"You are in {room_name(view.room or view.last_known, view.last_known)}."


def _lines_of(graph: MapGraph, name: str) -> str:
    ways = []
    for other in sorted(graph.neighbours(name), key=counting_order):
        line = graph.line(name, other)
        ways.append(f"{escaped(other)} ({span(line.minutes)})" if line and line.minutes else escaped(other))
    title = f"{bold(name)} (way out)" if graph.box(name).way_out else bold(name)
    return f"- {title}: {commas(*ways) or 'no lines'}"


def alt_text(title: str, graph: MapGraph, position: str) -> str:
    pairs = (" to ".join(sorted((line.a, line.b), key=counting_order)) for line in graph.lines)
    joined = "; ".join(sorted(pairs, key=counting_order)) or "none"
    opening = f"{title}, a box-and-line map of {counted(len(graph.boxes), 'area')}."
    return shortened(sentences(opening, position, f"Lines: {joined}."), ALT_LENGTH)
