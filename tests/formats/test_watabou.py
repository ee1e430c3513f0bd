"""One Page Dungeons, drawn here as text."""

import json
from dataclasses import replace

import pytest

from bot.formats import read_site
from bot.formats.reading import Unreadable
from bot.formats.sites.site_text import parse, write
from rules.maps.plan import Way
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
    return write(replace(plan, ways=())).partition("\n\n")[0]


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
    assert "Also to Room 2: east secret door" in plan.note("Room 1")


def test_the_notes_tell_the_rooms_apart_and_the_names_tell_nothing():
    expected = """
        !Entrance - Room 1 (way: north stairs / south stairs) - Room 2 (way: north door / west passage)
        Room 2 - Stairs down (way: east stairs / west stairs)
        Room 1 ? Room K1 (way: west panel / east panel)
        Entrance: "Toad Hall\\nLong flooded."
        Room 1: 3 by 3 squares, 2 north of the start.
        Room 2: 3 by 3 squares, 5 north and 3 east of the start.
        Stairs down: 5 north and 5 east of the start.
        Room K1: "3 by 3 squares, 2 north and 4 west of the start.\\nPrinted as 1: A jade toad."
    """
    assert read_site(files.DUNGEON.encode()).value == parse(expected).value


def test_a_junction_is_an_area():
    assert links(dungeon(FORK.format(".", "."))) == "!Entrance - Room 1 - Junction 1 - Room 2\nJunction 1 - Room 3"


def test_a_secret_door_makes_one_link_and_shows_in_nothing_else():
    plan = dungeon(FORK.format("S", "."), [("c", "Gold.")])
    assert links(plan) == "!Entrance - Room 1 - Room 2\nRoom 1 ? Room J1"
    assert "Gold." in plan.note("Room J1")


def test_locked_and_barred_doors_are_noted_on_both_sides():
    plan = dungeon(FORK.format("L", "B"))
    assert plan.note("Junction 1").splitlines()[1:] == ["To Room 2: locked door", "To Room 3: barred door"]
    assert plan.note("Room 2").endswith("To Junction 1: locked door")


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
    assert plan.way("Room 3", "Junction 1") == Way("Room 3", "Junction 1", f"west {kind}", "east passage", locked)


ROW = """
 bb cc
 bb cc
 {}  {}
Eaaaaa
 aaaaa
"""


def test_doors_that_look_alike_are_numbered_but_a_secret_one_is_not_counted():
    assert [way.from_a for way in dungeon(ROW.format("D", "L")).ways[1:]] == ["north door 1", "north door 2"]
    assert dungeon(ROW.format("S", "D")).way("Room 1", "Room 2").from_a == "north door"


def test_a_secret_rooms_name_does_not_depend_on_the_other_secrets():
    one, two = dungeon(ROW.format("D", "S")), dungeon(ROW.format("S", "S"))
    assert one.sketch.names[-1] == two.sketch.names[-1] != two.sketch.names[-2]


def test_of_two_ways_between_rooms_the_open_one_is_kept():
    plan = dungeon(" bbbbb\n bbbbb\n S L D\nEaaaaa\n aaaaa")
    assert (plan.way("Room 1", "Room 2"), plan.secret_links) == (
        Way("Room 1", "Room 2", "north door", "south door"),
        (),
    )


def test_a_dungeon_with_no_entrance_can_still_be_left():
    reading = read_site(b'{"rects": [{"x": 5, "y": 5, "w": 3, "h": 3}], "doors": []}')
    assert reading.value.sketch.boxes[0].way_out
    assert "no entrance" in reading.guesses[0]


def test_a_damaged_export_names_the_field():
    export = json.loads(files.DUNGEON)
    del export["doors"][1]["dir"]
    with pytest.raises(Unreadable, match=r"doors\.1\.dir"):
        read_site(json.dumps(export).encode())
