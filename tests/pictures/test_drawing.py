"""What the PNG shows, judged by its pixels."""

import io
import os
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from bot.pictures import draw
from bot.pictures.fonts import font_for
from bot.pictures.gm_scene import GmScene
from bot.pictures.page import page
from bot.pictures.scene import Scene
from rules.basics.map_graph import Box, Line, MapGraph

CARD = (0xFC, 0xF5, 0xE0)
VIOLET = (0x56, 0x30, 0x8C)
ALPHABETS = [
    "Well",
    "The long and winding gallery of the forgotten mountain kings",
    "W" * 60,
    "Ẫÿ gjpq Þórshöfn",
    "Αίθουσα του θρόνου",
    "Тронный зал",
    "ЖШЩЮ" * 15,
    "z" + "\u0301" * 12,
]
CJK = ["井戸", "地下の大広間と古い井戸、そして王の墓", "龍" * 60, "왕좌의 방", "Hall 大厅"]
NEEDS_CJK = pytest.mark.skipif(not font_for("龍"), reason="No CJK font: install fonts-noto-cjk.")

ABBEY = MapGraph.of(
    [Box("Gate", way_out=True), Box("Hall"), Box("Crypt"), Box("Well")],
    [Line("Gate", "Hall", 20), Line("Hall", "Crypt"), Line("Hall", "Well")],
)
PLAIN = Scene("Abbey", ABBEY)


def tree(words, count, branches=2):
    names = [f"{number} {words[number % len(words)]}"[:60] for number in range(count)]
    lines = (Line(name, names[number // branches], 90) for number, name in enumerate(names[1:]))
    return MapGraph.of(map(Box, names), lines)


def pixels(png):
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB")


def where(image, colour):
    """White where the image has exactly this colour."""
    red, green, blue = ImageChops.difference(image, Image.new("RGB", image.size, colour)).split()
    return ImageChops.lighter(red, ImageChops.lighter(green, blue)).point(lambda value: 0 if value else 255)


def cards(png):
    """The inside of each plain box, found by its top edge. Ink on its left side cuts it in two."""
    mask = where(pixels(png), CARD)
    data, width = bytearray(mask.tobytes()), mask.width
    start = 0
    while (start := data.find(b"\xff" * 20, start)) >= 0:
        top, left = divmod(start, width)
        breadth = data.index(0, start) - start
        height = data[start : start + 1000 * width : width].index(0)
        yield mask.crop((left, top, left + breadth, top + height))
        for row in range(start, start + (height + 2) * width, width):
            data[row - 4 : row + breadth + 4] = bytes(breadth + 8)


def assert_whole_boxes(png, count):
    found = list(cards(png))
    assert len(found) == count
    for card in found:
        ink = ImageChops.invert(card.crop((1, 1, card.width - 1, card.height - 1))).getbbox()
        assert ink, "A box has no name."
        left, top, right, bottom = ink
        assert min(left, top, card.width - 2 - right, card.height - 2 - bottom) > 0


@pytest.mark.parametrize("words", [ALPHABETS, pytest.param(CJK, marks=NEEDS_CJK)], ids=["alphabets", "cjk"])
@pytest.mark.parametrize("count", [7, 30, 200])
def test_every_name_is_inside_a_box_of_its_own(words, count):
    short = words[:1] * (count // 3)  # A map of nothing but long names is slow to draw.
    png = draw(Scene("Site", tree(words + short, count)))
    assert_whole_boxes(png, count)
    assert len(png) < 8_000_000


@pytest.mark.parametrize(
    "graph",
    [MapGraph(), tree(["Cell"], 1), MapGraph.of(map(Box, "ABCDE"), [Line("A", "B")]), tree(["Cell"], 12, 12)],
    ids=["empty", "one box", "apart", "star"],
)
def test_odd_shapes(graph):
    assert_whole_boxes(draw(Scene("Site", graph)), len(graph.boxes))


@pytest.mark.parametrize("title", ["W" * 60, "W" * 12, ""])
def test_a_title_stays_off_the_edges(title):
    image = pixels(draw(Scene(title, MapGraph())))
    ink = where(image, (0x35, 0x26, 0x1A)).getbbox()
    assert bool(ink) == bool(title)
    assert not ink or 30 < ink[0] < ink[2] < image.width - 30


@pytest.mark.parametrize("rooms_to_an_area", [None, 4, 6])
def test_a_corridor_is_folded_to_fit_a_phone(rooms_to_an_area):
    graph = tree(["Milestone", "Flooded gallery"], 16, branches=1)
    firsts = range(0, 16, rooms_to_an_area) if rooms_to_an_area else ()
    areas = tuple((f"Level {first}", graph.names[first : first + rooms_to_an_area]) for first in firsts)
    parchment = page(GmScene(Scene("Road", graph), areas=areas))
    assert parchment.svg.count("matrix(0.028 ") >= 16, "Names are not set at 28 units."
    assert 28 * 300 / parchment.width >= 8, "Names are under 8 px high on a phone."


def test_markup_is_drawn_literally():
    names = ['<b>&"', '&"', "&amp;", "&"]
    assert len({draw(Scene(name, MapGraph.of([Box(name)]))) for name in names}) == len(names)


def test_every_fact_shows_even_without_colour():
    scenes = [
        PLAIN,
        replace(PLAIN, here="Hall"),
        replace(PLAIN, here="hall", unsure=True),
        replace(PLAIN, here="Hall", route=("Crypt",)),
        replace(PLAIN, here="Hall", route=("Crypt", "Hall", "Crypt")),
        replace(PLAIN, graph=MapGraph.of(ABBEY.boxes, (replace(line, minutes=30) for line in ABBEY.lines))),
        replace(PLAIN, graph=MapGraph.of(map(Box, ABBEY.names), ABBEY.lines)),
        replace(PLAIN, stubs=(("hall", ""),)),
        replace(PLAIN, stubs=(("Hall", "arch"),)),
        replace(PLAIN, notes=(("hall", "A pit"),)),
        GmScene(PLAIN, visited=frozenset({"hall"})),
        GmScene(PLAIN, visited=frozenset({"Well"})),
        GmScene(PLAIN, locked=(("well", "Hall"),)),
        GmScene(PLAIN, areas=(("Cellars", ("crypt", "Hall")),)),
        GmScene(PLAIN, areas=(("Vaults", ("crypt", "Hall")),)),
        GmScene(PLAIN, secret_links=(("Well", "Hall"),)),
        GmScene(PLAIN, truly="Well"),
    ]
    images = [pixels(draw(scene)) for scene in scenes]
    two_tone = {image.convert("L").point(lambda value: 255 if value > 128 else 0).tobytes() for image in images}
    assert len(two_tone) == len(scenes)
    assert [bool(where(image, VIOLET).getbbox()) for image in images] == [False] * 15 + [True] * 2


def test_areas_that_the_sketch_lacks_leave_no_trace():
    scene = replace(PLAIN, here="Moon", unsure=True, route=("Sun",), stubs=(("Moon", "arch"),), notes=(("Sun", "Hot"),))
    links = (("Hall", "Moon"),)
    assert draw(GmScene(scene, links, "Sun", (("Sky", ("Sun", "Moon")),), frozenset({"Sun"}), links)) == draw(PLAIN)


def test_part_of_a_map_tells_only_how_much_is_left_out():
    part = replace(PLAIN, shown=frozenset({"Hall", "Crypt"}))
    png = draw(part)
    assert draw(replace(part, graph=ABBEY.renamed({"well": "A far longer name"}))) == png
    assert draw(replace(part, graph=ABBEY.adding([Box("Attic")]))) != png
    assert draw(replace(part, graph=ABBEY.adding(lines=[Line("Crypt", "Well")]))) != png


def test_a_fresh_process_with_no_system_font_draws_the_same_bytes(tmp_path):
    graph = tree(ALPHABETS, 14, branches=13)
    scene = GmScene(Scene("Зал", graph, graph.names[1], route=graph.names[:3]), (graph.names[2:4],))
    scene = replace(scene, areas=(("Up", graph.names[:5]), ("Down", graph.names[7:])))
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts/empty.ttf").touch()
    (tmp_path / "fonts/broken.ttf").write_text("Not a font.")
    program = """
import pickle, sys
from bot.pictures import draw
assert not {"resvg_py", "uharfbuzz", "fontpkg"} & set(sys.modules)
from bot.pictures.shaping import drawable
assert sys.platform != "linux" or drawable("Hall \\u9f8d \\u2694") == "Hall ?"
sys.stdout.buffer.write(draw(pickle.load(sys.stdin.buffer)))
"""
    fresh = subprocess.check_output(
        [sys.executable, "-c", program],
        input=pickle.dumps(scene),
        cwd=Path(__file__).parents[2],
        env=os.environ | {"XDG_DATA_DIRS": str(tmp_path), "HOME": str(tmp_path), "PYTHONHASHSEED": "7"},
    )
    draw(PLAIN)
    assert draw(scene) == fresh
