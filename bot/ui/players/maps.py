"""A held map, as a picture and in words."""

from bot.pictures.scene import Scene, nearby
from bot.ui.board import Board
from bot.ui.players.report import map_label
from bot.ui.players.terms import map_name, room_name, way_names
from bot.ui.reply import Button, Message, Picture
from bot.ui.text import bold, commas, counted, escaped, lines, listed, route, sentences, shortened, span
from rules.basics.map_graph import MapGraph
from rules.basics.names import counting_order
from rules.views import MapView

ALT_LENGTH = 1000


def show_map(board: Board, view: MapView, *, whole: bool, public: bool) -> Message:
    graph, here, title = view.graph, view.last_known, map_name(view.label.name)
    part = graph if whole else nearby(graph, here)
    partial = len(part.boxes) < len(graph.boxes)
    stubs = tuple(zip((area for area, _ in view.stubs), way_names([way for _, way in view.stubs]), strict=True))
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
