"""The sheet of parchment: title, chart, legend and notes."""

import random

from bot.pictures import lettering
from bot.pictures.chart import chart
from bot.pictures.facts import Facts
from bot.pictures.geometry import along
from bot.pictures.gm_scene import GmScene
from bot.pictures.legend import legend
from bot.pictures.notes import note_list
from bot.pictures.svg import Drawing, centred, moved, polyline, stacked, tag
from bot.pictures.symbols import FADED, INK, PARCHMENT
from bot.pictures.timetable import timetable

_LEAST_WIDTH = 520
_PLAIN_WIDTH = 600  # Beyond this, the title, legend and margins grow too, though more slowly than the chart.
_MARGIN = 28
_SPACING = 6


def page(secrets: GmScene) -> Drawing:
    facts = Facts(secrets)
    shown, total = len(facts.sketch.boxes), len(secrets.scene.sketch.boxes)
    body = _with_times(facts) if shown else _remark("Nothing is drawn here yet.", room=160)
    scale = max(1, body.width / _PLAIN_WIDTH) ** 0.7
    width = max(_LEAST_WIDTH, body.width / scale)
    blocks = [lettering.paragraph(secrets.scene.title, (44, 38, 32, 26), width / lettering.OVERHANG, most_lines=2)]
    if shown < total:
        blocks.append(_remark(f"{shown} of {total} {'rooms' if secrets.areas else 'areas'}", room=24))
    blocks += [_flourish(width), _scaled(body, 1 / scale), *legend(facts, width)]
    if facts.notes:
        notes, listed = note_list(facts.notes, width)
        blocks.append(notes)
        if listed < len(facts.notes):
            blocks.append(_remark(f"The latest {listed} of {len(facts.notes)} notes", room=24))
    parts, top = [], float(_MARGIN)
    width += 2 * _MARGIN
    for block in blocks:
        parts.append(centred(block, width / 2, top + block.height / 2, fill=INK))
        top += block.height + _SPACING
    height = top + _MARGIN
    return _scaled(Drawing(_parchment(width, height) + "".join(parts), width, height), scale)


def _with_times(facts: Facts) -> Drawing:
    drawing, left_over = chart(facts)
    return stacked(drawing, timetable(left_over, drawing.width)) if left_over else drawing


def _scaled(drawing: Drawing, scale: float) -> Drawing:
    svg = tag("g", drawing.svg, transform=f"scale({scale:.5f})")
    return Drawing(svg, drawing.width * scale, drawing.height * scale)


def _remark(words: str, room: float) -> Drawing:
    remark = lettering.line(words, 22)
    return Drawing(centred(remark, remark.width / 2, room / 2, fill=FADED), remark.width, room)


def _flourish(width: float) -> Drawing:
    """Two tapering rules and a diamond."""
    reach = width * 0.42
    shape = f"M{-reach:.0f} 0-14-1.8V1.8ZM{reach:.0f} 0 14-1.8V1.8ZM0-6 7 0 0 6-7 0Z"
    return Drawing(moved(width / 2, 8, tag("path", d=shape, fill=FADED)), width, 18)


def _parchment(width: float, height: float) -> str:
    """A torn sheet, browned at the edges. Flat colours, as noise or gradients make a slow, heavy PNG."""
    rng = random.Random(0)

    def ragged(inset: float) -> str:
        right, bottom = width - inset, height - inset
        edge = along([(inset, inset), (right, inset), (right, bottom), (inset, bottom), (inset, inset)], 13)
        return polyline((x + rng.triangular(-3, 3), y + rng.triangular(-3, 3)) for x, y in edge) + "Z"

    sheet = ragged(4)
    washes = [tag("path", d=sheet, fill=PARCHMENT)]
    washes += [
        tag("path", d=sheet + ragged(inset), fill="#a9782f", fill_opacity=0.075, fill_rule="evenodd")
        for inset in (8, 12, 17, 24)
    ]
    parts = [
        tag("g", *washes, shape_rendering="crispEdges"),  # Smoothing is slow, and these edges are faint.
        tag("path", d=sheet, fill="none", stroke="#a9844a", stroke_width=2),
    ]
    for _ in range(round(width * height / 2500)):
        x, y = rng.uniform(12, width - 12), rng.uniform(12, height - 12)
        parts.append(tag("circle", cx=x, cy=y, r=rng.uniform(0.5, 1.5), fill="#dcc594"))
    return "".join(parts)
