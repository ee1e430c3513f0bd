"""A held map, as a picture and in words."""

from collections.abc import Collection

from bot.pictures.scene import Scene, nearby
from bot.ui.board import Board
from bot.ui.players.report import map_label
from bot.ui.reply import Button, Message, Picture
from bot.ui.text import bold, commas, counted, escaped, lines, route, sentences, shortened, span
from rules.maps.sketch import Line, Sketch
from rules.names import counting_order
from rules.view import MapView

ALT_LENGTH = 1000


def show_map(board: Board, view: MapView, *, whole: bool, public: bool) -> Message:
    sketch = view.sketch
    part = sketch if whole else nearby(sketch, view.last_known)
    partial = len(part.boxes) < len(sketch.boxes)
    here = view.last_known
    text = lines(
        map_label(view.label),
        whereabouts(here, unsure=view.unsure),
        f"Route: {route(view.route)}." if view.route else "",
        f"The nearest {len(part.boxes)} of {len(sketch.boxes)} areas:" if partial else "",
        *(area_line(sketch, name) for name in sorted(part.names, key=counting_order)),
    )
    scene = Scene(view.label.name, sketch, here, view.unsure, view.route, frozenset(part.names) if partial else None)
    more = (Button("Whole map", board.action("map", view.label.name)),) if partial else ()
    alt = alt_text(view.label.name, part, f"Last known area: {here}." if here else "")
    return Message(text, more, public, picture=Picture(scene, alt))


def whereabouts(here: str | None, *, unsure: bool) -> str:
    if here is None:
        return ""
    return f"Unsure where you are. Last known area: {bold(here)}." if unsure else f"You are in {bold(here)}."


def area_line(sketch: Sketch, name: str, secret_links: Collection[tuple[str, str]] = ()) -> str:
    ways = []
    for other in sorted(sketch.neighbours(name), key=counting_order):
        line = sketch.line(name, other) or Line(name, other)
        facts = commas(span(line.minutes) if line.minutes else "", "secret" if (line.a, line.b) in secret_links else "")
        ways.append(f"{escaped(other)} ({facts})" if facts else escaped(other))
    title = f"{bold(name)} (way out)" if sketch.box(name).way_out else bold(name)
    return f"- {title}: {commas(*ways) or 'no lines'}"


def alt_text(title: str, sketch: Sketch, position: str) -> str:
    pairs = (" to ".join(sorted((line.a, line.b), key=counting_order)) for line in sketch.lines)
    joined = "; ".join(sorted(pairs, key=counting_order)) or "none"
    opening = f"{title}, a box-and-line map of {counted(len(sketch.boxes), 'area')}."
    return shortened(sentences(opening, position, f"Lines: {joined}."), ALT_LENGTH)
