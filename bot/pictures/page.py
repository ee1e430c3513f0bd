"""The page of a site: title, chart, legend and notes."""

from bot.pictures.chart import chart
from bot.pictures.facts import Facts
from bot.pictures.gm_scene import GmScene
from bot.pictures.legend import legend
from bot.pictures.notes import note_list
from bot.pictures.parchment import LEAST_WIDTH, flourish, inset, parchment, remark, scaled, title
from bot.pictures.svg import Drawing, stacked
from bot.pictures.timetable import timetable

_PLAIN_WIDTH = 600  # Beyond this, the title, legend and margins grow too, though more slowly than the chart.


def page(secrets: GmScene) -> Drawing:
    facts = Facts(secrets)
    shown, total = len(facts.graph.boxes), len(secrets.scene.graph.boxes)
    if secrets.scene.inset and shown:
        return inset(chart(facts)[0], secrets.scene.title)
    body = _with_times(facts) if shown else remark("Nothing is drawn here yet.", room=160)
    scale = max(1, body.width / _PLAIN_WIDTH) ** 0.7
    width = max(LEAST_WIDTH, body.width / scale)
    blocks = [title(secrets.scene.title, width)]
    if shown < total:
        blocks.append(remark(f"{shown} of {total} {'rooms' if secrets.areas else 'areas'}", room=24))
    blocks += [flourish(width), scaled(body, 1 / scale), *legend(facts, width)]
    if facts.notes:
        notes, listed = note_list(facts.notes, width)
        blocks.append(notes)
        if listed < len(facts.notes):
            blocks.append(remark(f"The latest {listed} of {len(facts.notes)} notes", room=24))
    return scaled(parchment(blocks, width), scale)


def _with_times(facts: Facts) -> Drawing:
    drawing, left_over = chart(facts)
    return stacked(drawing, timetable(left_over, drawing.width)) if left_over else drawing
