"""The sheet of parchment: title, chart and legend."""

import random

from bot.pictures import lettering
from bot.pictures.chart import Chart
from bot.pictures.geometry import along
from bot.pictures.scene import GmScene
from bot.pictures.svg import Drawing, centred, moved, polyline, tag
from bot.pictures.symbols import FADED, INK, PARCHMENT

_LEAST_WIDTH = 520
_PLAIN_WIDTH = 760  # Beyond this, the title, legend and margins grow with the chart.
_MARGIN = 34
_SPACING = 12
_SYMBOL_WIDTH = 54
_LEGEND_ROW = 42
_LEGEND_GAP = 22


def page(secrets: GmScene) -> Drawing:
    chart = Chart(secrets)
    shown, total = len(chart.sketch.boxes), len(secrets.scene.sketch.boxes)
    body = chart.drawing() if shown else _note("Nothing is drawn here yet.", room=160)
    scale = max(1, body.width / _PLAIN_WIDTH)
    width = max(_LEAST_WIDTH, body.width / scale)
    blocks = [lettering.paragraph(secrets.scene.title, (44, 38, 32), width / 1.2, most_lines=2)]
    if shown < total:
        blocks.append(_note(f"{shown} of {total} areas", room=24))
    blocks += [_flourish(width), _scaled(body, 1 / scale), *_legend(chart.legend(), width)]
    parts, top = [], float(_MARGIN)
    width += 2 * _MARGIN
    for block in blocks:
        parts.append(centred(block, width / 2, top + block.height / 2, fill=INK))
        top += block.height + _SPACING / 2
    height = top + _MARGIN
    return _scaled(Drawing(_parchment(width, height) + "".join(parts), width, height), scale)


def _scaled(drawing: Drawing, scale: float) -> Drawing:
    svg = tag("g", drawing.svg, transform=f"scale({scale:.5f})")
    return Drawing(svg, drawing.width * scale, drawing.height * scale)


def _note(words: str, room: float) -> Drawing:
    note = lettering.line(words, 22)
    return Drawing(centred(note, note.width / 2, room / 2, fill=FADED), note.width, room)


def _flourish(width: float) -> Drawing:
    """Two tapering rules and a diamond."""
    reach = width * 0.42
    shape = f"M{-reach:.0f} 0-14-1.800V1.800ZM{reach:.0f} 0 14-1.800V1.800ZM0-6 7 0 0 6-7 0Z"
    return Drawing(moved(width / 2, 8, tag("path", d=shape, fill=FADED)), width, 18)


def _legend(entries: dict[str, str], width: float) -> list[Drawing]:
    """In as many rows as it needs."""
    rows: list[Drawing] = []
    middle = _LEGEND_ROW / 2
    for words, symbol in entries.items():
        label = lettering.line(words, 21)
        svg = moved(22, middle, symbol) + centred(label, _SYMBOL_WIDTH + label.width / 2, middle, fill=FADED)
        room = _SYMBOL_WIDTH + label.width
        if rows and (left := rows[-1].width + _LEGEND_GAP) + room <= width:
            rows[-1] = Drawing(rows[-1].svg + moved(left, 0, svg), left + room, _LEGEND_ROW)
        else:
            rows.append(Drawing(svg, room, _LEGEND_ROW))
    return rows


def _parchment(width: float, height: float) -> str:
    """A torn sheet, browned at the edges. Flat colours, as noise or gradients make a slow, heavy PNG."""
    rng = random.Random(0)

    def ragged(inset: float, roughness: float) -> str:
        left, right, bottom = inset, width - inset, height - inset
        edge = along([(left, left), (right, left), (right, bottom), (left, bottom), (left, left)], 13)
        return (
            polyline(
                (x + rng.triangular(-1, 1) * roughness, y + rng.triangular(-1, 1) * roughness)
                for x, y in edge
            )
            + "Z"
        )

    sheet = ragged(4, 3)
    parts = [tag("path", d=sheet, fill=PARCHMENT, stroke="#a9844a", stroke_width=1.5)]
    parts += [
        tag("path", d=sheet + ragged(inset, 3), fill="#a9782f", fill_opacity=0.07, fill_rule="evenodd")
        for inset in (7, 10, 14, 19, 25)
    ]
    for _ in range(round(width * height / 2500)):
        x, y = rng.uniform(12, width - 12), rng.uniform(12, height - 12)
        parts.append(tag("circle", cx=x, cy=y, r=rng.uniform(0.5, 1.5), fill="#dcc594"))
    return "".join(parts)
