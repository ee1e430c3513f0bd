"""Areas, public names, text to read aloud and ways, in site text."""

import pytest
from hypothesis import given

from bot.formats import likely_kind, read_site
from bot.formats.check import check
from bot.formats.reading import Unreadable
from bot.formats.sites.text.reader import parse, write
from rules.basics.map_graph import Box, Line, MapGraph
from rules.state.site_plan import Area, SitePlan, Way
from tests.formats.strategies import marked_plans, seeded

TOMB = """\
!porch - hall - shrine (way: north arch / south arch)
hall - stair (way: iron door, locked) - cistern - nest
shrine ? reliquary
Upper tomb: (rooms) porch, hall, shrine
Drowned level: (rooms) stair, cistern, nest
shrine: (called) painted room
shrine: (aloud) Faded saints line the walls.
shrine: The third saint's eye is a button.
"""


@seeded
@given(marked_plans())
def test_any_sound_plan_reads_back_equal(plan):
    reading = parse(write(plan))
    assert (reading.value, reading.guesses, reading.warnings) == (plan, (), ())
    assert read_site(write(plan).encode()).value == plan


def test_each_mark():
    plan = parse(TOMB.replace("\n", " # remark\n")).value
    assert plan.areas == (
        Area("Upper tomb", ("porch", "hall", "shrine")),
        Area("Drowned level", ("stair", "cistern", "nest")),
    )
    assert plan.ways == (
        Way("hall", "shrine", "north arch", "south arch"),
        Way("hall", "stair", "iron door", "iron door", locked=True),
    )
    assert plan.called == (("shrine", "painted room"),)
    assert plan.aloud == (("shrine", "Faded saints line the walls."),)
    assert plan.notes == (("shrine", "The third saint's eye is a button."),)


def test_areas_are_written_first_and_do_not_move_the_start():
    text = check(TOMB.encode(), None).text
    assert text.startswith("Upper tomb: (rooms) porch, hall, shrine\nDrowned level: (rooms) stair, cistern, nest\n\n!")
    assert parse("Deep: (rooms) c, b\nc: (aloud) Cold.\na - b - c").value.first_room == "a"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("z - b (way: up/down)", "z - b (way: up / down)"),
        ("a - b (Way : Locked)", "a - b (way: locked)"),
        ("a - b (way: locked, gate)", "a - b (way: gate, locked)"),
        ("a - b (way: locked door)", 'a - b (way: "locked door", locked)'),
        ("a - b (way: gate, locked / grille)", "a - b (way: gate / grille, locked)"),
        ("a - b (way: low, wet crawl)", 'a - b (way: "low, wet crawl")'),
        ("a - b (way: chute /)", 'a - b (way: chute / "")'),
        ("a ? b (way: gate) (45m)", "a ? b (45m) (way: gate)"),
        ("a - b (way: gate, 45m)", "a - b (45m) (way: gate)"),
        ("a - b (way: bookcase, hidden)", "a ? b (way: bookcase)"),
        ("a - b (way: secret door)", 'a ? b (way: "secret door")'),
        ("a - b (secret) (way: gate)", "a ? b (way: gate)"),
        ("a - b (way: a door - or is it?) - c", "a - b (way: a door - or is it?) - c"),
        ("a - b (way: “in/out (both)”)", 'a - b (way: "in/out (both)")'),
        ("a - b (way: x / y)\nb - a (way: y / x)", "a - b (way: x / y)"),
    ],
)
def test_ways(typed, written):
    reading = parse(typed)
    assert (write(reading.value), reading.warnings) == (f"{written}\n", ())


def test_a_second_way_for_a_link_is_pointed_out():
    reading = parse("a - b (way: x / y)\nb - a (way: x / y)")
    assert reading.value.way("a", "b").from_a == "x"
    assert "Line 2" in reading.warnings[0]


def test_lines_add_up():
    plan = parse("a - b - c\nTop: (rooms) a,\nTOP: (Rooms): !b\na: (aloud) One.\na: (aloud) Two.").value
    assert plan.areas == (Area("Top", ("a", "b")),)
    assert plan.read_aloud("a") == "One.\nTwo."
    assert plan.graph.box("b").way_out


def test_an_area_has_a_note_and_a_public_name_and_can_be_renamed():
    reading = parse("Top: damp\na - b\nTop: (rooms) a, b\nTop = Attic\nb = loft\nAttic: (called) upstairs")
    assert write(reading.value) == "Attic: (rooms) a, loft\n\na - loft\n\nAttic: (called) upstairs\nAttic: damp\n"
    assert (reading.renames, reading.warnings) == ((("Top", "Attic"), ("b", "loft")), ())


def test_numbers_stand_for_rooms_and_never_for_areas():
    plan = parse("1. Gate - 2. Hall - 3\n3. Deep: (rooms) 2, 3\n2: (aloud) Dust.").value
    assert plan.areas == (Area("3. Deep", ("2. Hall", "3")),)
    assert plan.aloud == (("2. Hall", "Dust."),)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Top: (rooms) a, typo", 'no room "typo"'),
        ("Top: (rooms) a, b\nLow: (rooms) b, c", '"b" is already in "Top"'),
        ("a: (rooms) a, b", "both an area and a room"),
        ("!Top: (rooms) a, b", "only a room can be a way out"),
        ("Top: (rooms) ,", r"nothing follows \(rooms\)"),
        ("a: (called)", r"nothing follows \(called\)"),
        ("a: (aloud) # later", r"nothing follows \(aloud\)"),
        ("a: (called) B", "two places as"),
        ("a: (called) x\nb: (called) X", "two places as"),
        ("Top: (rooms) a, b\nc: (called) top", "two places as"),
        ("a: (called) x\na: (called) y", 'already called "x"'),
        ("a: (called) " + "x" * 61, "at most 60"),
        ("typo: (called) x", "no room or area"),
        ("typo: (aloud) x", "no room or area"),
        ("Top: (rooms) a, b\nTop: (aloud) x", "is an area"),
        ("a: (aloud) " + "x" * 4001, "4,000"),
        ("a - c (way:)", "the way is empty"),
        ("a - c (way: x / y / z)", "at most two labels"),
        ("a - c (way: " + "x" * 41 + ")", "at most 40"),
        ('a - c (way: "x\\ny")', "on one line"),
        ('a - c (way: "x)', "never closed"),
        ("a - c (way: x", "ends with a bracket"),
        ("a - c (way: x) (locked)", "in one bracket"),
        ("a - c (way: x) (way: secret)", "in one bracket"),
        ("a (way: x) - c", "a way belongs after"),
        ("a (way: x)", "a way belongs after"),
        ("a - c (way north)", "nearly a way"),
        ("a - c [way: north]", "nearly a way"),
        ("a - c (ways: x / y)", "nearly a way"),
        ("a - c (45m, way: north)", "nearly a way"),
        ("Top: (room) a", "nearly a mark"),
        ("Top: (rooms a, b)", "nearly a mark"),
        ("Top (rooms): a, b", "nearly a mark"),
        ("a: (Called: x)", "nearly a mark"),
        ("a (called) x", "nearly a mark"),
        ("a: (read aloud) x", "nearly a mark"),
        ("a: [aloud] x", "nearly a mark"),
        ("a: (way: x)", "nearly a mark"),
        ("a: (called) x (aloud) y", "nearly a mark"),
    ],
    ids=lambda value: value[:30],
)
def test_a_malformed_mark_is_refused_with_its_line(line, cause):
    last = 2 + line.count("\n")
    with pytest.raises(Unreadable, match=f"^Line {last} .*{cause}"):
        read_site(f"a - b - c ? d\n{line}".encode())


@pytest.mark.parametrize("name", ["crypt (locked)", "tunnel (way out)", "inn (rooms)", "shrine (wayside)"])
@pytest.mark.parametrize("note", ["(empty) dusty", "(room 3) dusty", "read this (aloud) twice", "north (way: up)"])
def test_ordinary_brackets_are_no_marks(name, note):
    plan = parse(f"hall - {name}\nhall: {note}").value
    assert plan == SitePlan.of(MapGraph.of([Box("hall"), Box(name)], [Line("hall", name)]), notes=[("hall", note)])


def test_lookalikes_in_a_stored_plan_are_quoted():
    graph = MapGraph.of([Box("a"), Box("b (way: x)")], [Line("a", "b (way: x)")])
    plan = SitePlan.of(graph, notes=[("a", "(aloud) The key is fake.")])
    assert write(plan) == 'a - "b (way: x)"\n\na: "(aloud) The key is fake."\n'
    assert parse(write(plan)).value == plan


@pytest.mark.parametrize("line", ["b - c (way: gate)", "Top: (rooms) a, b", "a: (called) x", "a: (aloud) x"])
def test_a_map_has_no_marks(line):
    with pytest.raises(Unreadable, match=r"Line 2 .*: a map has no \(way:\)"):
        parse(f"a - b\n{line}", secrets=False)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (TOMB, "site"),
        ("1 - 2 (way: gate, locked)\n3 - 4 (way: arch, locked)", "site"),
        ("1 - 2\n1: (aloud) Dust.\n2: (aloud) Rats.", "site"),
        ("1: (aloud) Dust.\n2: (aloud) Rats.", "table"),
        ("0101: (aloud) A tower.\n0102: (called) The Pit", "key"),
    ],
)
def test_marks_tell_a_site(text, kind):
    assert likely_kind(text.encode()) == kind
