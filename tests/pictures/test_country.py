"""The picture of the country."""

import os
import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import combinations, product
from typing import get_args

import pytest

from bot.pictures import draw, lettering
from bot.pictures.country_chart import country_chart
from bot.pictures.country_facts import CountryFacts, looks
from bot.pictures.country_page import country_page, mark_entries, place_entries, terrain_entries
from bot.pictures.country_scene import CountryScene
from bot.pictures.gm_scene import GmCountryScene
from bot.pictures.hex_frame import HexFrame
from rules.basics.hex_grid import Layout, distance, name_of
from tests.pictures.test_drawing import VIOLET, pixels, where

KINDS = ("forest", "hills", "mountains", "swamp", "water", "desert", "plains", "snow")
FOREST, WATER = (0x93, 0xB8, 0x77), (0x9C, 0xC5, 0xE0)
RED = (0x9C, 0x2A, 0x1C)


def window(radius, layout="even-columns-low"):
    cells = [cell for cell in product(range(20), repeat=2) if distance(cell, (10, 10), layout) <= radius]
    return CountryScene("Wilds", layout, tuple((name_of(cell), "plains") for cell in cells), here="1010")


SEVEN = window(1)


def charted(scene, truly=None):
    facts = CountryFacts(GmCountryScene(scene, truly))
    return facts, country_chart(facts)


def words(entries):
    return [text for text, _ in entries]


@pytest.mark.parametrize(
    ("layout", "lake", "east", "south"),
    [
        ("even-columns-low", "0201", 0.87, 0.5),
        ("odd-columns-low", "0201", 0.87, -0.5),
        ("even-rows-right", "0102", 0.5, 0.87),
        ("odd-rows-right", "0102", -0.5, 0.87),
    ],
)
def test_hexes_lie_as_their_layout_says(layout, lake, east, south):
    image = pixels(draw(CountryScene("", layout, (("0101", "forest"), (lake, "lake")))))
    image = image.crop((0, 0, image.width, image.height * 0.83))  # Without the legend.
    (left, top, right, bottom), (x, y, _, _) = (where(image, colour).getbbox() for colour in (FOREST, WATER))
    pitch = bottom - top if "columns" in layout else right - left
    assert ((x - left) / pitch, (y - top) / pitch) == pytest.approx((east, south), abs=0.05)


@pytest.mark.parametrize(
    ("terrain", "kind"),
    [("Dark TREES", "forest"), ("fir-forest", "forest"), ("wooded hills", "hills"), ("grassland", "plains")],
)
def test_a_kind_is_recognised_in_free_text(terrain, kind):
    assert list(looks([terrain]).values()) == [looks([kind])[kind]]


def test_other_terrains_have_letters_of_their_own_and_colours_that_last():
    found = looks([*KINDS, "research", "spice", "tower", "town", "🌋"])
    assert len({look.symbol for look in found.values()}) == 13
    assert looks(["Town"])["town"].colour == found["town"].colour


def test_every_fact_shows_in_the_hexes_even_without_colour():
    scenes = [
        *(replace(SEVEN, terrain=(*SEVEN.terrain, ("1009", kind))) for kind in (*KINDS, "coast", "")),
        replace(SEVEN, here="1011"),
        replace(SEVEN, unsure=True),
        replace(SEVEN, places=(("1009", "Keep"),)),
        replace(SEVEN, places=(("1009", "Keep"), ("1009", "Well"))),
        replace(SEVEN, trail=("1009", "1010")),
        replace(SEVEN, trail=("1011", "1010")),
        replace(SEVEN, heading=("1009",)),
    ]
    images = [pixels(draw(scene)).convert("L").crop((0, 150, 890, 880)) for scene in scenes]  # Without the legend.
    assert len({image.point(lambda value: 255 * (value > 128)).tobytes() for image in images}) == len(scenes)


def test_only_the_gm_sees_the_true_position():
    assert draw(GmCountryScene(SEVEN)) == draw(SEVEN)
    assert not where(pixels(draw(SEVEN)), VIOLET).getbbox()
    north, south = (where(pixels(draw(GmCountryScene(SEVEN, at))), VIOLET).getbbox() for at in ("1009", "1011"))
    assert south[1] - north[1] > 400


def test_the_legend_names_what_is_drawn():
    terrain = (("1010", "lake"), ("1009", "jungle"), ("1011", "Woods"), ("1110", "Woods"), ("0910", ""))
    facts, chart = charted(replace(SEVEN, terrain=terrain, unsure=True, trail=("1009", "1010")), "4040")
    assert words(terrain_entries(facts)) == ["Woods, jungle", "lake"]
    assert words(mark_entries(facts, chart)) == [
        "Last known (unsure) 1010",
        "True position 4040, off the page",
        "Trail",
    ]
    assert words(mark_entries(*charted(replace(SEVEN, heading=("1009",))))) == ["Party 1010", "Heading"]


def test_a_jump_in_the_trail_and_hexes_on_no_grid_leave_no_trace():
    odd = replace(SEVEN, trail=("1009", "1011", "4040", "4041"), places=(("B7", "Keep"),), heading=("1010",))
    assert draw(odd) == draw(SEVEN)


def test_a_heading_off_the_page_is_cut_at_the_edge():
    far, further = (replace(SEVEN, heading=tuple(f"10{row}" for row in range(11, end))) for end in (15, 99))
    assert draw(far) == draw(further) != draw(replace(SEVEN, heading=("1011",)))


def test_a_place_in_unknown_country_gets_a_hex():
    facts, chart = charted(replace(SEVEN, places=(("1410", "Keep"),)))
    assert (14, 10) in facts.cells
    assert (14, 10) not in facts.looks
    assert list(chart.names) == [(14, 10)]


@pytest.mark.parametrize("layout", get_args(Layout))
@pytest.mark.parametrize(("radius", "every"), [(1, 1), (3, 1), (7, 11)])
def test_crowded_names_stay_apart_and_off_the_numbers_and_the_rest_are_listed(layout, radius, every):
    scene = window(radius, layout)
    hexes = [name for name, _ in scene.terrain[::every]]
    facts, chart = charted(replace(scene, places=tuple((name, "Wide keep") for name in hexes)))
    assert chart.names or radius > 1
    assert not any(name.overlaps(number) for name, number in product(chart.names.values(), chart.numbers))
    assert not any(a.overlaps(b) for a, b in combinations(chart.names.values(), 2))
    assert all(rect.width / 2 <= rect.x <= chart.drawing.width - rect.width / 2 for rect in chart.names.values())
    listed = [text[:4] for text in words(place_entries(facts, chart))]
    assert sorted([*listed, *map(name_of, chart.names)]) == hexes


def test_the_legend_and_the_list_cut_no_name():
    kinds = [f"Forest of the {number}th emperor" for number in range(7)] + [f"moor {number}" for number in range(30)]
    hexes, name = [name for name, _ in window(3).terrain], "The shrine of the ninth emperor of the west"
    scene = replace(SEVEN, terrain=tuple(zip(hexes, kinds, strict=True)), places=tuple((at, name) for at in hexes))
    whole = GmCountryScene(scene, unnamed=tuple((at, "Dust") for at in hexes))
    facts = CountryFacts(whole)
    assert sorted(", ".join(words(terrain_entries(facts))).split(", ")) == sorted(kinds)
    listed = words(place_entries(facts, country_chart(facts)))
    assert listed == [f"{at} {text}" for text in (name, "Dust") for at in hexes]
    page = country_page(whole).svg
    assert lettering.passage(listed[-1], 19, 500).svg in page
    assert lettering.passage("moor 29", 22, 500).svg in page


def test_a_list_too_long_for_any_page_counts_the_rest():
    scene = window(7)
    page = country_page(GmCountryScene(replace(scene, places=tuple((at, "Wide " * 7) for at, _ in scene.terrain))))
    assert any(lettering.line(f"More places: {count}", 22).svg in page.svg for count in range(169))


def test_the_hex_asked_for_and_impassable_ground_show_even_without_colour():
    marks = [{}, {"asked": "1009"}, {"asked": "1011"}, {"impassable": ("1009",)}, {"unnamed": (("1009", "Dust"),)}]
    images = [pixels(draw(GmCountryScene(SEVEN, **each))).convert("L").crop((0, 150, 890, 880)) for each in marks]
    assert len({image.point(lambda value: 255 * (value > 128)).tobytes() for image in images}) == len(marks)


def test_long_names_are_shortened():
    assert lettering.shortened("Keep", 20, 100) == "Keep"
    assert lettering.shortened("W" * 60, 20, 100) == "WWWW…"


@pytest.mark.parametrize("radius", range(8))
def test_a_phone_can_read_the_hex_numbers_or_else_the_rulers(radius):
    scene = window(radius)
    frame = HexFrame(CountryFacts(GmCountryScene(scene)).cells, scene.layout)
    page = country_page(GmCountryScene(scene))
    readable = frame.number_size * 2.5 * 300 / page.width >= 8.3
    rulers = page.svg.count("matrix(0.018 ")
    assert rulers == (0 if readable else 2 * (2 * radius + 1))


def test_markup_is_drawn_literally():
    names = ['<b>&"', '&"', "&amp;", "&"]
    assert len({draw(CountryScene("", SEVEN.layout, (("0101", name),), (("0101", name),))) for name in names}) == 4


def test_an_empty_country_says_so_and_a_party_alone_has_its_hex():
    empty = replace(SEVEN, terrain=(), here=None)
    assert lettering.line("Nothing is drawn here yet.", 22).svg in country_page(GmCountryScene(empty)).svg
    assert where(pixels(draw(replace(empty, here="0000"))), RED).getbbox()


def test_a_fresh_process_draws_the_same_bytes():
    names = [name for name, _ in window(3).terrain]
    terrain = tuple(zip(names, (*KINDS, "tower", "town", "woods") * 4, strict=False))
    scene = replace(SEVEN, terrain=terrain, places=terrain[::2], trail=tuple(names), heading=("1011", "1012"))
    program = """
import pickle, sys
from bot.pictures import draw
sys.stdout.buffer.write(draw(pickle.load(sys.stdin.buffer)))
"""
    fresh = subprocess.check_output(
        [sys.executable, "-c", program], input=pickle.dumps(scene), env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    assert draw(scene) == fresh
