"""A held map, as a picture and in words."""

from collections.abc import Callable

from bot.pictures.scene import Scene, nearby
from bot.ui import ids
from bot.ui.board import Board
from bot.ui.ids import Action
from bot.ui.players.report import map_label
from bot.ui.reply import Button, Message, Picture
from bot.ui.text import bold, counted, lines, plain, route, shortened, span
from rules.maps.sketch import Line, Sketch
from rules.view import MapView

ALT_LENGTH = 1000


def show_map(board: Board, view: MapView, *, whole: bool, public: bool) -> Message:
    sketch = view.sketch
    part = sketch if whole else nearby(sketch, view.last_known)
    partial = len(part.boxes) < len(sketch.boxes)
    here = view.last_known
    text = lines(
        map_label(view.label),
        here
        and (f"Unsure where you are. Last known area: {bold(here)}." if view.unsure else f"You are in {bold(here)}."),
        f"Route: {route(view.route)}." if view.route else "",
        f"The nearest {len(part.boxes)} of {len(sketch.boxes)} areas:" if partial else "",
        *(area_line(sketch, name) for name in part.names),
    )
    scene = Scene(view.label.name, sketch, here, view.unsure, view.route, frozenset(part.names) if partial else None)
    more = (Button("Whole map", ids.make(board, Action.WHOLE_MAP, view.label.name)),) if partial else ()
    alt = alt_text(view.label.name, part, here and f"Last known area: {here}.")
    return Message(text, more, public, picture=Picture(scene, alt))


def area_line(sketch: Sketch, name: str, remark: Callable[[Line], str] = lambda _: "") -> str:
    def way(other: str) -> str:
        line = sketch.line(name, other)
        facts = ", ".join(filter(None, (span(line.minutes) if line.minutes else "", remark(line)))) if line else ""
        return plain(other) + (f" ({facts})" if facts else "")

    ways = ", ".join(map(way, sketch.neighbours(name))) or "no lines"
    return f"- {bold(name)}{' (way out)' if sketch.box(name).way_out else ''}: {ways}"


def alt_text(title: str, sketch: Sketch, position: str | None) -> str:
    joined = "; ".join(f"{line.a} to {line.b}" for line in sketch.lines) or "none"
    opening = f"{title}, a box-and-line map of {counted(len(sketch.boxes), 'area')}."
    return shortened(" ".join(filter(None, (opening, position, f"Lines: {joined}."))), ALT_LENGTH)
