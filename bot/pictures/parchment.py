"""The sheet of parchment that every picture is on."""

import random
from collections.abc import Iterable

from bot.pictures import lettering
from bot.pictures.geometry import along
from bot.pictures.svg import Drawing, centred, moved, polyline, tag
from bot.pictures.symbols import FADED, INK, PARCHMENT

LEAST_WIDTH = 520
_MARGIN = 28
_SPACING = 6
_INSET_SIZE, _INSET_MARGIN, _INSET_MOST_ZOOM = (600, 400), 20, 1.15


def parchment(blocks: Iterable[Drawing], width: float) -> Drawing:
    """The blocks from top to bottom, with margins round them."""
    parts, top = [], float(_MARGIN)
    width += 2 * _MARGIN
    for block in blocks:
        parts.append(centred(block, width / 2, top + block.height / 2, fill=INK))
        top += block.height + _SPACING
    height = top + _MARGIN
    return Drawing(_background(width, height) + "".join(parts), width, height)


def inset(chart: Drawing, name: str = "") -> Drawing:
    """Always of one size, so that the card's buttons stay where they are as it is drawn again."""
    (width, height), margin = _INSET_SIZE, _INSET_MARGIN
    caption = lettering.line(lettering.shortened(name, 24, width - 3 * margin), 24)
    top = caption.height if name else 0
    zoom = min(_INSET_MOST_ZOOM, (width - margin) / chart.width, (height - margin - top) / chart.height)
    body = centred(scaled(chart, zoom), width / 2, (height + top) / 2, fill=INK)
    label = centred(caption, 1.3 * margin + caption.width / 2, 0.8 * margin + top / 2, fill=FADED)
    return Drawing(_background(width, height) + label + body, width, height)


def title(words: str, width: float) -> Drawing:
    return lettering.paragraph(words, (44, 38, 32, 26), width / lettering.OVERHANG, most_lines=2)


def scaled(drawing: Drawing, scale: float) -> Drawing:
    svg = tag("g", drawing.svg, transform=f"scale({scale:.5f})")
    return Drawing(svg, drawing.width * scale, drawing.height * scale)


def remark(words: str, room: float) -> Drawing:
    line = lettering.line(words, 22)
    return Drawing(centred(line, line.width / 2, room / 2, fill=FADED), line.width, room)


def flourish(width: float) -> Drawing:
    """Two tapering rules and a diamond."""
    reach = width * 0.42
    shape = f"M{-reach:.0f} 0-14-1.8V1.8ZM{reach:.0f} 0 14-1.8V1.8ZM0-6 7 0 0 6-7 0Z"
    return Drawing(moved(width / 2, 8, tag("path", d=shape, fill=FADED)), width, 18)


def _background(width: float, height: float) -> str:
    """A torn sheet, browned at the edges. Flat colours, as noise or gradients make a slow, heavy PNG."""
    rng = random.Random(0)

    def ragged(inset: float) -> str:
        right, bottom = width - inset, height - inset
        edge = along([(inset, inset), (right, inset), (right, bottom), (inset, bottom), (inset, inset)], 13)
        return polyline((x + rng.triangular(-3, 3), y + rng.triangular(-3, 3)) for x, y in edge) + "Z"

    torn = ragged(4)
    washes = [tag("path", d=torn, fill=PARCHMENT)]
    washes += [
        tag("path", d=torn + ragged(inset), fill="#a9782f", fill_opacity=0.075, fill_rule="evenodd")
        for inset in (8, 12, 17, 24)
    ]
    parts = [
        tag("g", *washes, shape_rendering="crispEdges"),  # Smoothing is slow, and these edges are faint.
        tag("path", d=torn, fill="none", stroke="#a9844a", stroke_width=2),
    ]
    for _ in range(round(width * height / 2500)):
        x, y = rng.uniform(12, width - 12), rng.uniform(12, height - 12)
        parts.append(tag("circle", cx=x, cy=y, r=rng.uniform(0.5, 1.5), fill="#dcc594"))
    return "".join(parts)
