"""donjon's dungeons, drawn here as text."""

import json
from itertools import product

import pytest

from bot.formats import read_site
from bot.formats.reading import Unreadable
from rules.state.site_plan import Way
from tests.formats.files import CASES

DOORS = {"A": ("arch", 0x10000), "D": ("door", 0x20000), "T": ("trapped", 0x80000), "S": ("secret", 0x100000)}
SIDES = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}


def dungeon(drawing, **more):
    """Each `o` is a room, a capital is a door, and `.` or `a` is corridor."""
    signs = {(r, c): s for r, row in enumerate(drawing.splitlines()) for c, s in enumerate(row) if s != " "}
    ids = {cell: n for n, cell in enumerate((cell for cell, sign in signs.items() if sign == "o"), 1)}
    cells = [[0] * (max(c for _, c in signs) + 1) for _ in drawing.splitlines()]
    for (r, c), sign in signs.items():
        cells[r][c] = 2 if sign == "o" else 4 | DOORS.get(sign, ("", ord("a") << 24 if sign == "a" else 0))[1]
    rooms = [{"id": n, "doors": {}} for n in ids.values()]
    for ((r, c), n), (side, (down, right)) in product(ids.items(), SIDES.items()):
        if kind := DOORS.get(signs.get((r + down, c + right))):
            door = {
                "row": r + down,
                "col": c + right,
                "type": kind[0],
                "out_id": ids.get((r + 2 * down, c + 2 * right)),
            }
            rooms[n - 1]["doors"][side] = [door]
    return read_site(json.dumps({"cells": cells, "rooms": [None, *rooms], **more}).encode()).value


def in_sight(plan):
    return set(plan.in_plain_sight().distances(plan.first_room))


def test_the_brine_cellars():
    plan = read_site((CASES / "donjon.json").read_bytes()).value
    assert (plan.graph.ways_out, plan.secret_links) == (("Stairs up",), (("No. 2", "No. 3"),))
    assert plan.graph.neighbours("C1. Corridor") == ("No. 1", "No. 2", "Stairs up")
    assert plan.way("No. 1", "No. 2") == Way("No. 1", "No. 2", "east door", "west door")
    assert plan.way("No. 2", "C1. Corridor").locked
    assert "It opens when the sconce is turned" in plan.note("No. 2")
    assert ("A lost mule" in plan.about, plan.numbered, plan.aloud) == (True, ("rooms", "areas"), ())


def test_a_secret_door_hides_only_its_own_room_and_a_trap_is_the_gms():
    plan = dungeon("oA..a.To\n   .\n   S\n   o", corridor_features={"a": {"summary": "A pit"}})
    assert in_sight(plan) == {"No. 1", "No. 2", "C1. Corridor"}
    assert (plan.way("No. 2", "C1. Corridor").from_a, plan.note("No. 2")) == ("west door", "West: trapped")
    assert (plan.note("C1. Corridor"), plan.graph.ways_out) == ("(a) A pit", ("No. 1",))


def test_of_two_doors_to_one_corridor_the_open_one_counts():
    assert in_sight(dungeon("oS.Do\nA .\n...")) == {"No. 1", "No. 2", "C1. Corridor"}


def test_corridors_become_links_where_a_site_could_not_hold_them():
    plan = dungeon("oD.S" + "oD.D" * 98 + "o\n" + "A\n.\nA\no")
    assert (len(plan.graph.boxes), plan.cut_off(), plan.secret_links) == (101, (), (("No. 1", "No. 2"),))


def test_a_damaged_export_names_the_field():
    export = json.loads((CASES / "donjon.json").read_bytes())
    del export["rooms"][1]["doors"]["east"][0]["row"]
    with pytest.raises(Unreadable, match=r"donjon.*rooms\.1\.doors\.east\.0\.row"):
        read_site(json.dumps(export).encode())
