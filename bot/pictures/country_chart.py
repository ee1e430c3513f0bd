"""The hexes, with the ways across them and the marks and names on them."""

import math
from collections.abc import Sequence
from itertools import groupby, product
from typing import NamedTuple

from bot.pictures import lettering, symbols
from bot.pictures.country_facts import CountryFacts
from bot.pictures.geometry import Rect, along
from bot.pictures.hex_frame import HexFrame, hatching, hexagon
from bot.pictures.parchment import LEAST_WIDTH
from bot.pictures.svg import Drawing, Point, centred, moved, polyline, rectangle, tag
from rules.basics.hex_grid import Cell, name_of

_MOST_NAMES = 10  # Any more would hide the country.
_DOT_SPACING = 11
_NUMBER_RISE, _SYMBOL_DROP, _LONE_DROP = 0.25, 0.12, 0.2  # From the centre of a hex, as shares of the pitch.

_SIZE = 20
_WIDEST = 260  # A longer name is listed under the chart, where it can be whole.
_GAPS = (17, 30, 48, 66)  # From the middle of a place's mark to the edge of its name.
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.6, 1), (-0.6, 1), (0.6, -1), (-0.6, -1))


class CountryChart(NamedTuple):
    drawing: Drawing
    names: dict[Cell, Rect]  # A place that is not here had no room for its name.
    numbers: list[Rect]
    has_trail: bool
    has_heading: bool


def country_chart(facts: CountryFacts) -> CountryChart:
    frame = HexFrame(facts.cells, facts.layout)
    dots, arrows = _trail(facts, frame), _heading(facts, frame)
    parts = [frame.rulers()] if frame.ruled else []
    parts += [moved(*frame.at(cell), _ground(facts, frame, cell)) for cell in facts.cells]
    if facts.asked in facts.cells:
        parts.append(moved(*frame.at(facts.asked), symbols.highlight(hexagon(facts.layout, frame.pitch))))
    for cell, ink, inset in ((facts.here, symbols.RED, 0), (facts.truly, symbols.VIOLET, 8)):
        if cell in facts.cells:
            outline = hexagon(facts.layout, frame.pitch - inset)
            parts.append(moved(*frame.at(cell), tag("path", d=outline, fill="none", stroke=ink, stroke_width=4)))
    known = {facts.here, *facts.looks, *facts.places, *facts.heading}
    numbers = {cell: _number(frame, cell)[1] for cell in facts.cells if cell in known or not facts.inset}

    marks, houses, taken = _marks(facts, frame)
    taken += [Rect(*points[-1], 20, 20) for points in arrows]
    detail = dots + [point for points in arrows for point in points]
    for x, y in map(frame.at, facts.looks):
        detail += [(x + side, y + _SYMBOL_DROP * frame.pitch) for side in (-10, 10)]
    if facts.inset:  # It has no list of places under it, so a name may take the place of a number.
        detail += [(each.x + side, each.y) for each in numbers.values() for side in (-18, 0, 18)]
    else:
        taken += numbers.values()
    names, lines, plates = {}, [], []
    party = frame.at(facts.here) if facts.here else frame.bounds[:2]
    for cell in sorted(houses, key=lambda cell: round(math.dist(houses[cell], party)))[:_MOST_NAMES]:
        label = lettering.line(", ".join(facts.places[cell]), _SIZE)
        if label.width <= _WIDEST and (spot := clear_spot(label, houses[cell], frame.bounds, taken, detail)):
            names[cell] = spot
            taken.append(spot)
            lines.append(tag("path", d=polyline([houses[cell], spot[:2]]), stroke=symbols.INK, stroke_width=3))
            plates.append(moved(spot.x, spot.y, symbols.name_plate(spot.width, spot.height, label)))
    numbers = {cell: room for cell, room in numbers.items() if not any(map(room.overlaps, names.values()))}
    # A way goes behind what is written in a hex, unless the hexes are so small that little of it would show.
    ways = [symbols.trail(dots), *map(symbols.arrow, arrows)]
    writing = [moved(*frame.at(cell), _writing(facts, frame, cell, numbered=cell in numbers)) for cell in facts.cells]
    parts += writing + ways if frame.ruled else ways + writing
    drawing = Drawing("".join(parts + lines + plates + marks), LEAST_WIDTH, frame.height)
    return CountryChart(drawing, names, list(numbers.values()), bool(dots), bool(arrows))


def _ground(facts: CountryFacts, frame: HexFrame, cell: Cell) -> str:
    outline = hexagon(facts.layout, frame.pitch)
    if look := facts.looks.get(cell):
        bars = hatching(facts.layout, frame.pitch) if cell in facts.impassable else ""
        return tag("path", d=outline, fill=look.colour, stroke=symbols.FADED, stroke_width=frame.pitch / 60) + bars
    return tag("path", d=outline, fill="none", stroke=symbols.FADED, stroke_opacity=0.6, stroke_dasharray="4 3")


def _number(frame: HexFrame, cell: Cell) -> tuple[Drawing, Rect]:
    """With the room that its digits take on the chart."""
    name, (x, y) = name_of(cell), frame.at(cell)
    number = lettering.line(name, frame.number_size * min(1, 4.5 / len(name)))
    return number, Rect(x, y - _NUMBER_RISE * frame.pitch, number.width, number.height * 0.7)


def _writing(facts: CountryFacts, frame: HexFrame, cell: Cell, *, numbered: bool) -> str:
    """Its number and its terrain's symbol."""
    look = facts.looks.get(cell)
    number, room = _number(frame, cell)
    backing = rectangle(room.width, room.height, rx=4, fill=look.colour if look else symbols.PARCHMENT)
    svg = moved(0, -_NUMBER_RISE * frame.pitch, backing, centred(number, fill=symbols.INK)) if numbered else ""
    if look:
        scale = min(frame.pitch / 50, 1.6)
        symbol = tag("g", tag("circle", r=10, fill=look.colour), look.symbol, transform=f"scale({scale:.3f})")
        svg += moved(0, _SYMBOL_DROP * frame.pitch, symbol)
    return svg


def _trail(facts: CountryFacts, frame: HexFrame) -> list[Point]:
    spacing = frame.pitch / round(max(1, frame.pitch / _DOT_SPACING))
    dots = []
    for a, b in facts.trail:
        if a in facts.cells or b in facts.cells:
            dots += [*along([frame.at(a), frame.at(b)], spacing), frame.at(b)]
    return list(filter(frame.bounds.holds, dots))


def _heading(facts: CountryFacts, frame: HexFrame) -> list[list[Point]]:
    """Each stretch of it that is on the page."""
    points = list(along([frame.at(cell) for cell in facts.heading], frame.pitch / 10))
    points = points[:-3]  # The arrow stops short of its goal's symbol.
    stretches = [list(stretch) for inside, stretch in groupby(points, frame.bounds.holds) if inside]
    return [stretch for stretch in stretches if len(stretch) > 1]


def _marks(facts: CountryFacts, frame: HexFrame) -> tuple[list[str], dict[Cell, Point], list[Rect]]:
    """The marks, where the places' are, and the room that they all take. Those in one hex stand apart."""
    marks, houses, taken = [], {}, []
    scale = min(1.1, max(0.8, frame.pitch / 70))
    for cell in facts.cells:
        kinds = [
            (cell == facts.here, symbols.pin(unsure=facts.unsure), (-0.31, 0.14), 32),
            (cell == facts.truly, symbols.cross(), (0, 0.36), 36),
            (cell in facts.unnamed and cell not in facts.places, symbols.entry(), (0.33, 0.1), 14),
            (cell in facts.places, symbols.place(), (0.31, 0.1), 24),
        ]
        present = [kind[1:] for kind in kinds if kind[0]]
        # In a small hex a mark at the side would seem to be the neighbour's.
        reach = 0 if frame.ruled and len(present) == 1 else max(frame.pitch, 40)
        for symbol, (across, down), size in present:
            x, y = frame.at(cell)
            x, y = x + across * reach, y + (down * reach if reach else _LONE_DROP * frame.pitch)
            marks.append(moved(x, y, tag("g", symbol, transform=f"scale({scale:.3f})")))
            taken.append(Rect(x, y, size * scale, size * scale))
        if cell in facts.places:
            houses[cell] = taken[-1][:2]  # The house is the last of its marks.
    return marks, houses, taken


def clear_spot(
    label: Drawing, mark: Point, bounds: Rect, taken: Sequence[Rect], detail: Sequence[Point]
) -> Rect | None:
    """Near its mark and with neither it nor its line on anything that is taken, hiding as little detail as it can."""
    width, height = label.width + 10, label.height + 2
    room = Rect(bounds.x, bounds.y, bounds.width - width, bounds.height - height)
    others = [rect for rect in taken if not rect.holds(mark)]
    choices = []
    for gap, (across, down) in product(_GAPS, _SIDES):
        x, y = mark[0] + across * (gap + width / 2), mark[1] + down * (gap + height / 2)
        spot = Rect(x, y, width, height)
        clear = room.holds((x, y)) and not any(map(spot.grown(2).overlaps, taken))
        if clear and not any(rect.meets(mark, (x, y)) for rect in others):
            choices.append((sum(map(spot.grown(6).holds, detail)) + gap / 10, spot))
    return min(choices, key=lambda choice: choice[0])[1] if choices else None
