"""Stubs, notes, areas and visits: each is drawn, or accounted for."""

import random
from dataclasses import replace

import pytest

from bot.formats.check import Checked
from bot.host import checking
from bot.pictures import draw, lettering, symbols
from bot.pictures.chart import chart, stub_words
from bot.pictures.facts import Facts
from bot.pictures.gm_scene import GmScene
from bot.pictures.notes import Note, note_list
from bot.pictures.page import page
from bot.pictures.scene import Scene
from rules.basics.map_graph import Box, MapGraph
from rules.state.site_plan import Area, SitePlan, Way
from tests.pictures.test_drawing import ABBEY, PLAIN, tree


def charted(scene):
    return chart(Facts(scene if isinstance(scene, GmScene) else GmScene(scene)))[0].svg


def test_a_first_room_has_a_labelled_stub_for_each_way():
    labels = ("arch", "door", "stair")
    svg = charted(Scene("Map", MapGraph.of([Box("Porch")]), stubs=tuple(("porch", label) for label in labels)))
    assert svg.count(symbols.unexplored()) == 3
    assert [svg.count(lettering.line(label, 24).svg) for label in labels] == [1, 1, 1]


@pytest.mark.parametrize(
    ("boxes", "expected"),
    [
        (2, {"hall": ["a", "b"], "well": ["c", "d", "e", "f", "3 more"]}),
        (16, {"hall": ["2 ways"], "well": ["c", "d", "5 more"]}),
        (19, {"hall": [], "well": ["7 ways"]}),
        (200, {"hall": [], "well": []}),
    ],
)
def test_where_room_is_short_the_partys_own_area_keeps_its_labels(boxes, expected):
    assert stub_words({"hall": list("ab"), "well": list("cdefghi")}, boxes, here="well") == expected


@pytest.mark.parametrize("seed", range(15))
def test_every_unexplored_way_is_labelled_or_counted(seed):
    rng = random.Random(seed)
    graph = tree(["Cell"], 1 + 2 * seed)
    stubs = tuple((rng.choice(graph.names), f"w{number}") for number in range(rng.randint(1, 30)))
    svg = charted(Scene("Map", graph, rng.choice(graph.names), stubs=stubs))

    def times_drawn(words):
        return sum(svg.count(lettering.line(words, size).svg) for size in (22, 24))

    counts = [(1, "1 way"), *((number, f"{number} {word}") for number in range(2, 31) for word in ("ways", "more"))]
    counted = sum(number * times_drawn(words) for number, words in counts)
    assert counted + sum(times_drawn(label) for _, label in stubs) == len(stubs)


def test_a_box_wears_the_numbers_of_its_own_notes():
    areas = ("Hall", "Well", "hall", "Crypt", "Crypt", "Crypt")
    svg = charted(replace(PLAIN, notes=tuple((area, "Words") for area in areas)))
    assert [svg.count(symbols.note(numbers, rightwards=True)) for numbers in ("1, 3", "2", "…6")] == [1, 1, 1]


def test_notes_on_boxes_that_are_not_drawn_keep_their_numbers_but_are_not_listed():
    scene = replace(PLAIN, shown=frozenset({"Hall"}), notes=(("Well", "Deep"), ("Hall", "Wide")))
    assert Facts(GmScene(scene)).notes == [Note(2, "Hall", "Wide")]


@pytest.mark.parametrize("seed", range(10))
def test_the_list_has_the_latest_notes_and_keeps_to_its_room(seed):
    rng = random.Random(seed)
    notes = [
        Note(number, "Hall", "".join(rng.choices("Wil ", k=rng.randint(1, 20 + 20 * seed)))) for number in range(1, 101)
    ]
    drawing, listed = note_list(notes, 520)
    assert drawing.width <= 520
    assert 100 < drawing.height < 350
    assert [note for note in notes if symbols.note(str(note.number)) in drawing.svg] == notes[-listed:]


def test_the_page_says_when_notes_are_left_out():
    few, many = (page(GmScene(replace(PLAIN, notes=(("Hall", "A pit"),) * count))).svg for count in (9, 100))
    assert few.count(lettering.line("Hall: A pit", 24).svg) == many.count(lettering.line("Hall: A pit", 24).svg) == 9
    assert lettering.line("The latest 9 of 100 notes", 22).svg in many
    assert lettering.line("The latest 9 of 9 notes", 22).svg not in few


def test_an_area_that_is_cut_short_says_so():
    areas = (("Top", ("Gate",)), ("Low", ("hall", "Crypt")), ("Wet", ("Well",)))
    secrets = GmScene(replace(PLAIN, shown=frozenset({"Gate", "Hall"})), areas=areas)
    assert Facts(secrets).areas == [("Top", ["gate"]), ("Low (1 of 2)", ["hall"])]
    assert [charted(secrets).count(lettering.line(words, 28).svg) for words in ("Top", "Low (1 of 2)")] == [1, 1]


def test_each_visited_room_that_is_drawn_has_a_tick():
    scene = replace(PLAIN, shown=frozenset({"Gate", "Hall", "Crypt"}))
    assert charted(GmScene(scene, truly="Hall", visited=frozenset({"gate", "Hall", "Well"}))).count(symbols.tick()) == 2


def test_a_checked_file_is_drawn_with_its_areas_and_locks(tmp_path):
    ways = [Way("Hall", "Well", locked=True), Way("Gate", "Hall", "arch")]
    plan = SitePlan.of(ABBEY, areas=[Area("Low", ("Hall", "Crypt"))], ways=ways)
    checking.draw(Checked("site", "", (), plan), tmp_path / "Abbey.txt", tmp_path / "out.png")
    expected = GmScene(PLAIN, areas=(("Low", ("Hall", "Crypt")),), locked=(("Hall", "Well"),))
    assert (tmp_path / "out.png").read_bytes() == draw(expected)
