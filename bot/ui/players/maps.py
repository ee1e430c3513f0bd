"""A held map, as a picture and in words."""

from bot.pictures.scene import Scene, nearby
from bot.ui.board import Board
from bot.ui.players.report import map_label
from bot.ui.players.terms import map_name, room_name, way_name
from bot.ui.reply import Button, Message, Picture
from bot.ui.text import bold, commas, counted, escaped, lines, listed, route, sentences, shortened, span
from rules.maps.sketch import Sketch
from rules.names import counting_order
from rules.view import MapView

ALT_LENGTH = 1000


def show_map(board: Board, view: MapView, *, whole: bool, public: bool) -> Message:
    sketch, here, title = view.sketch, view.last_known, map_name(view.label.name)
    part = sketch if whole else nearby(sketch, here)
    partial = len(part.boxes) < len(sketch.boxes)
    stubs = tuple((area, way_name(way.label, way.number)) for area, way in view.stubs)
    notes = tuple((sketch.box(area).name, note) for area, note in view.notes if area in sketch)
    elsewhere = [(area, note) for area, note in view.notes if area not in sketch]
    text = lines(
        map_label(view.label),
        _whereabouts(view),
        f"Route: {route(view.route)}." if view.route else "",
        f"The nearest {len(part.boxes)} of {len(sketch.boxes)} areas:" if partial else "",
        *(_area(sketch, name, stubs) for name in sorted(part.names, key=counting_order)),
        "**Notes**" if view.notes else "",
        *(f"- ({n}) {bold(area)}: {escaped(note)}" for n, (area, note) in enumerate((*notes, *elsewhere), 1)),
    )
    scene = Scene(
        title, sketch, here, view.unsure, view.route, frozenset(part.names) if partial else None, stubs, notes
    )
    more = (Button("Whole map", board.action("map", view.label.name)),) if partial else ()
    alt = alt_text(title, part, f"Last known area: {here}." if here else "")
    return Message(text, more, public, picture=Picture(scene, alt))


def _area(sketch: Sketch, name: str, stubs: tuple[tuple[str, str], ...]) -> str:
    unexplored = [label for area, label in stubs if area == name]
    if not unexplored:
        return _lines_of(sketch, name)
    return f"{_lines_of(sketch, name)}. Unexplored: {listed(unexplored, 8)}"


def _whereabouts(view: MapView) -> str:
    if view.last_known is None:
        return ""
    if view.unsure:
        return f"Unsure where you are. Last known area: {bold(view.last_known)}."
    return f"You are in {room_name(view.room or view.last_known, view.last_known)}."


def _lines_of(sketch: Sketch, name: str) -> str:
    ways = []
    for other in sorted(sketch.neighbours(name), key=counting_order):
        line = sketch.line(name, other)
        ways.append(f"{escaped(other)} ({span(line.minutes)})" if line and line.minutes else escaped(other))
    title = f"{bold(name)} (way out)" if sketch.box(name).way_out else bold(name)
    return f"- {title}: {commas(*ways) or 'no lines'}"


def alt_text(title: str, sketch: Sketch, position: str) -> str:
    pairs = (" to ".join(sorted((line.a, line.b), key=counting_order)) for line in sketch.lines)
    joined = "; ".join(sorted(pairs, key=counting_order)) or "none"
    opening = f"{title}, a box-and-line map of {counted(len(sketch.boxes), 'area')}."
    return shortened(sentences(opening, position, f"Lines: {joined}."), ALT_LENGTH)
