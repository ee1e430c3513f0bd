"""Where each hex goes. The page has one width, so its words keep their size, and the hexes are fitted to it."""

import math
from collections.abc import Collection

from bot.pictures import lettering
from bot.pictures.geometry import Rect, along, around
from bot.pictures.parchment import LEAST_WIDTH
from bot.pictures.svg import Point, centred, polyline, tag
from bot.pictures.symbols import FADED
from rules.basics.hex_grid import Cell, Layout, centre

_MOST_HEIGHT = 700
_MOST_PITCH = 140
_NUMBER_SHARE = 0.27  # Of the pitch.
_READABLE = 16  # The least size of lettering that a phone shows clearly.
_RULER = 24
_BORDER = 34  # Above and below the hexes, where a name can go.
_CORNER = 1 / math.sqrt(3)


def hexagon(layout: Layout, pitch: float) -> str:
    """Path data, centred on the origin."""
    return polyline(_corners(layout, pitch)) + "Z"


def hatching(layout: Layout, pitch: float) -> str:
    """Slanting bars across a hex, for impassable ground."""
    a, b, c, d, e, f = _corners(layout, pitch)
    step = pitch * _CORNER / max(2, round(pitch / 18))
    bars = zip(along([a, b, c, d], step), along([a, f, e, d], step), strict=False)
    return tag("path", d="".join(map(polyline, bars)), stroke=FADED, stroke_width=2.2)


def _corners(layout: Layout, pitch: float) -> list[Point]:
    turns = (math.radians(turn + (60 if "columns" in layout else 30)) for turn in range(0, 360, 60))
    return [(pitch * _CORNER * math.cos(turn), pitch * _CORNER * math.sin(turn)) for turn in turns]


class HexFrame:
    def __init__(self, cells: Collection[Cell], layout: Layout) -> None:
        self._cells, self._layout = cells, layout
        size = (2 * _CORNER, 1.0) if "columns" in layout else (1.0, 2 * _CORNER)
        self._extent = around(Rect(*centre(cell, layout), *size) for cell in cells)
        self.pitch = self._pitch(LEAST_WIDTH)  # Between the centres of neighbours.
        self.ruled = self.number_size < _READABLE
        ruler = _RULER if self.ruled else 0
        self.pitch = self._pitch(LEAST_WIDTH - ruler)
        height = self._extent.height * self.pitch + 2 * _BORDER
        self.bounds = Rect((LEAST_WIDTH + ruler) / 2, height / 2 + ruler, LEAST_WIDTH - ruler, height)
        self.height = height + ruler

    def _pitch(self, width: float) -> float:
        return min(_MOST_PITCH, width / self._extent.width, _MOST_HEIGHT / self._extent.height)

    @property
    def number_size(self) -> float:
        return min(22, self.pitch * _NUMBER_SHARE)

    def at(self, cell: Cell) -> Point:
        x, y = centre(cell, self._layout)
        return self.bounds.x + (x - self._extent.x) * self.pitch, self.bounds.y + (y - self._extent.y) * self.pitch

    def rulers(self) -> str:
        """Columns along the top and rows down the side. A line that zigzags is numbered at its middle."""
        columns, rows = (sorted(set(numbers)) for numbers in zip(*self._cells, strict=True))
        left = self.bounds.x - self._extent.width * self.pitch / 2 - _RULER * 2 / 3
        spots = [
            (column, (self.at((column, 0))[0] + self.at((column, 1))[0]) / 2, _RULER * 2 / 3)
            for column in columns[:: 1 if columns[-1] < 100 else 2]  # Numbers of three digits would touch.
        ]
        spots += [(row, left, (self.at((0, row))[1] + self.at((1, row))[1]) / 2) for row in rows]
        return "".join(centred(lettering.line(f"{number:02}", 18), x, y, fill=FADED) for number, x, y in spots)
