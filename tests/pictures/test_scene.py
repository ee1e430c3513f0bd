from itertools import pairwise

import pytest

from bot.pictures.scene import PHONE_AREAS, nearby
from rules.basics.map_graph import Box, Line, MapGraph

NAMES = tuple(f"Room {number:02}" for number in range(40))
CORRIDOR = MapGraph.of(map(Box, NAMES), (Line(a, b) for a, b in pairwise(NAMES)))


def test_a_small_sketch_is_shown_whole():
    small = MapGraph.of(map(Box, NAMES[:PHONE_AREAS]))
    assert nearby(small, "Room 03") == small


def test_a_large_sketch_is_cut_to_the_nearest_areas():
    assert nearby(CORRIDOR, "room 20") == CORRIDOR.only(NAMES[12:28])


@pytest.mark.parametrize("centre", [None, "Moon"])
def test_with_no_centre_the_first_box_serves(centre):
    assert nearby(CORRIDOR, centre).names == NAMES[:PHONE_AREAS]


def test_a_cut_off_centre_is_not_shown_alone():
    assert nearby(CORRIDOR.adding([Box("Island")]), "Island").names == (*NAMES[: PHONE_AREAS - 1], "Island")
