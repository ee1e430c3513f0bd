"""One Page Dungeons, drawn here as text."""

import json
from dataclasses import replace

import pytest

from bot.formats import read_site
from bot.formats.reading import Unreadable
from bot.formats.sites.text.reader import parse, write
from rules.state.site_plan import Way
from tests.formats import files

DOOR_TYPES = {"E": 3, "D": 1, "P": 4, "L": 5, "S": 6, "B": 7}


def dungeon(drawing, notes=()):
    """`E` is the entrance, `.` a corridor, other capitals are doors, and each small letter is a room."""
    signs = {(x, y): s for y, row in enumerate(drawing.splitlines()) for x, s in enumerate(row) if s != " "}
    left, top = next(square for square, sign in signs.items() if sign == "E")
    signs = {(x - left, y - top): sign for (x, y), sign in signs.items()}
    rects, doors = {}, []
    for (x, y), sign in signs.items():
        rect = rects.setdefault(sign if sign.islower() else (x, y), {"x": x, "y": y})
        rect.update(w=x - rect["x"] + 1, h=y - rect["y"] + 1)
        if sign in DOOR_TYPES:
            across = int((x + 1, y) in signs)
            doors.append({"x": x, "y": y, "dir": {"x": across, "y": 1 - across}, "type": DOOR_TYPES[sign]})
    notes = [{"text": text, "ref": ref, "pos": rects[room]} for ref, (room, text) in enumerate(notes, 1)]
    return read_site(json.dumps({"rects": [*rects.values()], "doors": doors, "notes": notes}).encode()).value


def links(plan):
    return write(replace(plan, ways=(), numbered=())).partition("\n\n")[0]


FORK = """
    cc
    cc
    {}
    .
Eaa...{}bb
 aa    bb
"""


def test_a_secret_door_beside_an_open_one_is_in_the_note():
    plan = dungeon("EaaDbb\n aa bb\n aaSbb")
    assert not plan.secret_links
    assert "Also to No. 2: east secret door" in plan.note("No. 1")


def test_the_notes_tell_the_rooms_apart_and_the_names_tell_nothing():
    expected = """
        (numbered) rooms, areas
        (about) "Toad Hall\\nLong flooded."
        !Entrance - No. 2 (way: north stairs / south stairs)
        No. 2 ? No. 1 (way: west panel / east panel)
        No. 2 - No. 3 (way: north door / west passage) - Stairs down (way: east stairs / west stairs)
        No. 2: 3 by 3 squares, 2 north of the start.
        No. 3: 3 by 3 squares, 5 north and 3 east of the start.
        Stairs down: 5 north and 5 east of the start.
        No. 1: "3 by 3 squares, 2 north and 4 west of the start.\\nPrinted as 1: A jade toad."
    """
    assert read_site(files.DUNGEON.encode()).value == parse(expected).value


def test_a_junction_is_an_area():
    assert links(dungeon(FORK.format(".", "."))) == "!Entrance - No. 1 - Junction 1 - No. 2\nJunction 1 - No. 3"


def test_a_secret_door_makes_one_link_and_shows_in_nothing_else():
    plan = dungeon(FORK.format("S", "."), [("c", "Gold.")])
    assert links(plan) == "!Entrance - No. 2 ? No. 1\nNo. 2 - No. 3"
    assert "Gold." in plan.note("No. 1")


def test_locked_and_barred_doors_are_noted_on_both_sides():
    plan = dungeon(FORK.format("L", "B"))
    assert plan.note("Junction 1").splitlines()[1:] == ["To No. 2: locked door", "To No. 3: barred door"]
    assert plan.note("No. 2").endswith("To Junction 1: locked door")


@pytest.mark.parametrize(
    ("door", "kind", "locked"),
    [
        (".", "passage", False),
        ("D", "door", False),
        ("L", "door", True),
        ("P", "portcullis", True),
        ("B", "barred door", True),
    ],
)
def test_a_way_is_what_each_room_sees_of_it(door, kind, locked):
    plan = dungeon(FORK.format(".", door))
    assert plan.way("No. 3", "Junction 1") == Way("No. 3", "Junction 1", f"west {kind}", "east passage", locked)


ROW = """
 bb cc
 bb cc
 {}  {}
Eaaaaa
 aaaaa
"""


def test_doors_that_look_alike_are_numbered_but_a_secret_one_is_not_counted():
    assert [way.from_a for way in dungeon(ROW.format("D", "L")).ways[1:]] == ["north door 1", "north door 2"]
    assert dungeon(ROW.format("S", "D")).way("No. 1", "No. 3").from_a == "north door"


def test_of_two_ways_between_rooms_the_open_one_is_kept():
    plan = dungeon(" bbbbb\n bbbbb\n S L D\nEaaaaa\n aaaaa")
    assert (plan.way("No. 1", "No. 2"), plan.secret_links) == (
        Way("No. 1", "No. 2", "north door", "south door"),
        (),
    )


def test_a_dungeon_with_no_entrance_can_still_be_left():
    reading = read_site(b'{"rects": [{"x": 5, "y": 5, "w": 3, "h": 3}], "doors": []}')
    assert reading.value.graph.boxes[0].way_out


def test_a_damaged_export_names_the_field():
    export = json.loads(files.DUNGEON)
    del export["doors"][1]["dir"]
    with pytest.raises(Unreadable, match=r"doors\.1\.dir"):
        read_site(json.dumps(export).encode())
