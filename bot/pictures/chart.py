"""A scene's boxes, lines and marks, and the legend that they call for."""

from collections import Counter
from itertools import pairwise

from bot.pictures import lettering, symbols
from bot.pictures.captions import captions
from bot.pictures.geometry import Rect
from bot.pictures.gm_scene import GmScene
from bot.pictures.labels import Label
from bot.pictures.layout import lay_out
from bot.pictures.svg import Drawing, moved
from bot.pictures.timetable import Time
from rules.clock import DAY, HOUR
from rules.maps.sketch import Box, Line, ends
from rules.names import fold

_NAME_SIZES = (26, 23, 20)
_NAME_WIDTH = 150
_NAME_LINES = 3
_LEAST_WIDTH = 96
_PADDING = 32, 26
_BADGE_ROOM = 20
_STUB, _DASHED_STUB = 20, 32  # Of a line, on each side of its time. The longer holds two dashes and their gaps.
_SAMPLE_LINE = ((-22, 0), (22, 0))


class Chart:
    """Only the boxes that are drawn reach the layout, so no gap hints at one that is not."""

    def __init__(self, secrets: GmScene) -> None:
        scene = secrets.scene
        whole = scene.sketch.adding(lines=(Line(a, b) for a, b in secrets.secret_links))
        self.sketch = whole if scene.shown is None else whole.only(scene.shown)
        self._here, self._truly = fold(scene.here or ""), fold(secrets.truly or "")
        self._captions = captions(whole.names)
        self._unsure = scene.unsure
        self._route = [fold(name) for name in scene.route]
        self._legs = {ends(a, b) for a, b in pairwise((self._here, *self._route))}
        self._secret = {ends(a, b) for a, b in secrets.secret_links}
        cut = (line for line in whole.lines if (line.a in self.sketch) != (line.b in self.sketch))
        self._onward = Counter(end for line in cut for end in line.ends)

    def drawing(self) -> tuple[Drawing, list[Time]]:
        """The chart, and the times that have no clear place on it."""
        boxes = self.sketch.boxes
        numbers = {box.name: number for number, box in enumerate(boxes)}
        lines = {(numbers[line.a], numbers[line.b]): line for line in self.sketch.lines}
        names = [lettering.paragraph(self._captions[box.name], _NAME_SIZES, _NAME_WIDTH, _NAME_LINES) for box in boxes]
        secret = {link for link, line in lines.items() if line.ends in self._secret}
        times = {link: _time(line.minutes) for link, line in lines.items() if line.minutes}
        lettered = {link: lettering.line(time, 20) for link, time in times.items()}
        layout = lay_out(
            [(max(_LEAST_WIDTH, name.width + _PADDING[0]), name.height + _PADDING[1]) for name in names],
            list(lines),
            {
                link: Label(time.width + 8, time.height, _DASHED_STUB if link in secret else _STUB)
                for link, time in lettered.items()
            },
        )
        parts = [
            symbols.line(layout.paths[link], secret=link in secret, on_route=line.ends in self._legs)
            for link, line in sorted(lines.items(), key=lambda item: item[1].ends in self._legs)
        ]
        for link, (x, y, width, height) in layout.labels.items():
            parts.append(moved(x, y, symbols.time_label(width, height, lettered[link], secret=link in secret)))
        parts.extend(map(self._box, boxes, layout.boxes, names))
        x, y, width, height = layout.bounds.grown(_BADGE_ROOM)
        left_over = [
            Time(self._captions[lines[link].a], self._captions[lines[link].b], time)
            for link, time in times.items()
            if link not in layout.labels
        ]
        return Drawing(moved(width / 2 - x, height / 2 - y, *parts), width, height), left_over

    def legend(self) -> dict[str, tuple[str, int]]:
        """For each kind of mark that the drawing has: its words, its symbol and the symbol's width."""
        drawn = set(map(fold, self.sketch.names))
        legend = {}
        if self._here in drawn:
            words = "Last known (unsure)" if self._unsure else "Last known"
            legend[words] = symbols.pin(unsure=self._unsure), 30
        if drawn.intersection(self._route):
            legend["Route"] = symbols.line(_SAMPLE_LINE, on_route=True) + symbols.stages("1"), 50
        if any(box.way_out for box in self.sketch.boxes):
            legend["Way out"] = symbols.box(44, 26, way_out=True), 50
        if drawn.intersection(self._onward):
            legend["Links off the page"] = moved(3, 0, symbols.onward("n")), 42
        if any(line.ends in self._secret for line in self.sketch.lines):
            legend["Secret link"] = symbols.line(_SAMPLE_LINE, secret=True), 44
        if self._truly in drawn:
            legend["True position"] = symbols.cross(), 38
        return legend

    def _box(self, box: Box, rect: Rect, name: Drawing) -> str:
        """Each kind of mark has a corner of its own."""
        key = fold(box.name)
        here = key == self._here
        right, bottom = rect.width / 2 - 2, rect.height / 2
        parts = [symbols.box(rect.width, rect.height, name, way_out=box.way_out, here=here, unsure=self._unsure)]
        if here:
            parts.append(moved(-right, -bottom, symbols.pin(unsure=self._unsure)))
        if stages := [str(number) for number, area in enumerate(self._route, 1) if area == key]:
            listed = ", ".join(stages) if len(stages) <= 2 else f"{stages[0]}…"
            parts.append(moved(right, -bottom - 2, symbols.stages(listed)))
        if key == self._truly:
            parts.append(moved(-right, bottom, symbols.cross()))
        if key in self._onward:
            parts.append(moved(right, bottom + 2, symbols.onward(str(self._onward[key]))))
        return moved(rect.x, rect.y, *parts)


def _time(minutes: int) -> str:
    if minutes < HOUR:
        return f"{minutes} min"  # On a map, "10m" would be read as metres.
    amounts = {"d": minutes // DAY, "h": minutes % DAY // HOUR, "m": minutes % HOUR}
    return " ".join(f"{amount}{unit}" for unit, amount in amounts.items() if amount)
