"""One Page Dungeons, drawn here as text."""

import json

import pytest

from bot.formats import read_site
from bot.formats.reading import Unreadable
from bot.formats.sites.site_text import parse, write
from tests.formats import files

DOOR_TYPES = {"E": 3, "L": 5, "S": 6, "B": 7}


def dungeon(drawing, notes=()):
    """`E` is the entrance, `.` a corridor, `L`, `S` and `B` are doors, and each small letter is a room."""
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
    return write(plan).partition("\n\n")[0]


FORK = """
    cc
    cc
    {}
    .
Eaa...{}bb
 aa    bb
"""


def test_the_notes_tell_the_rooms_apart_and_the_names_tell_nothing():
    expected = """
        !Entrance - Room 1 - Room 2 - Stairs down
        Room 1 ? Room 3
        Entrance: "Toad Hall\\nLong flooded."
        Room 1: 3 by 3 squares, 2 north of the start.
        Room 2: 3 by 3 squares, 5 north and 3 east of the start.
        Stairs down: 5 north and 5 east of the start.
        Room 3: "3 by 3 squares, 2 north and 4 west of the start.\\nPrinted as 1: A jade toad."
    """
    assert read_site(files.DUNGEON.encode()).value == parse(expected).value


def test_a_junction_is_an_area():
    assert links(dungeon(FORK.format(".", "."))) == "!Entrance - Room 1 - Junction 1 - Room 2\nJunction 1 - Room 3"


def test_a_secret_door_makes_one_link_and_shows_in_nothing_else():
    plan = dungeon(FORK.format("S", "."), [("c", "Gold.")])
    assert links(plan) == "!Entrance - Room 1 - Room 2\nRoom 1 ? Room 3"
    assert "Gold." in plan.note("Room 3")


def test_locked_and_barred_doors_are_noted_on_both_sides():
    plan = dungeon(FORK.format("L", "B"))
    assert plan.note("Junction 1").splitlines()[1:] == ["To Room 2: locked door", "To Room 3: barred door"]
    assert plan.note("Room 2").endswith("To Junction 1: locked door")


def test_a_damaged_export_names_the_field():
    export = json.loads(files.DUNGEON)
    del export["doors"][1]["dir"]
    with pytest.raises(Unreadable, match=r"doors\.1\.dir"):
        read_site(json.dumps(export).encode())
