"""Each limit allows its own number and refuses the next, and each die has all of its faces."""

import pytest

from rules.basics import clock, dice
from rules.basics.names import clean_name, numbered_name
from rules.basics.refusal import Refusal, Why
from rules.dungeon.maps import handouts, own_maps
from rules.dungeon.maps.score import roll_map
from rules.dungeon.site import edits
from rules.dungeon.travel.departure import travel
from rules.events.public import Consulted
from rules.gm import prep
from rules.play import roster, timekeeping
from rules.play.resting import rest
from rules.reach.watches import consult
from rules.state.hex_key import parse_hex
from rules.state.map_roll import Score
from rules.state.watch import Pool
from tests.dice import Loaded
from tests.rules.games import ANN, BOB, dungeon, only, party, plan, refused


def corridor(areas):
    return " - ".join(f"r{number}" for number in range(areas))


@pytest.mark.parametrize(
    ("attempt", "last", "first_refused"),
    [
        (lambda n: clean_name("x" * n), 60, 61),
        (lambda n: dice.parse(f"{n}d6"), 100, 101),
        (lambda n: dice.parse(f"d{n}"), 10_000, 10_001),
        (lambda n: dice.parse(f"d6+{n}"), 1_000_000, 1_000_001),
        (lambda n: clock.parse_moment(f"day {n}", 0), 1_000_000, 1_000_001),
        (lambda n: clock.parse_moment(f"7:{n}", 0), 59, 60),
        (lambda n: timekeeping.set_time(party(), to=None, add=f"{n}d"), 999_999, 1_000_000),
        (lambda n: timekeeping.light(party(), "torch", n), 30 * 24 * 60, 30 * 24 * 60 + 1),
        (lambda n: timekeeping.light(party(), "torch", n), 1, 0),
        (lambda n: rest(party(), ANN, Loaded(), n), 30 * 24, 30 * 24 + 1),
        (lambda n: rest(party(), ANN, Loaded(), n), 1, 0),
        (lambda n: roster.add(party(), ANN, "Ida", wisdom=n), 30, 31),
        (lambda n: roster.add(party(), ANN, "Ida", int_modifier=n), -5, -6),
        (lambda n: handouts.set_map(dungeon(), "Chart", maker_int=n), 30, 31),
        (lambda n: prep.set_hex_route(party(), " ".join(["0101"] * n)), 100, 101),
    ],
)
def test_the_last_number_allowed(attempt, last, first_refused):
    attempt(last)
    with pytest.raises(Refusal):
        attempt(first_refused)


def test_a_number_out_of_range_is_told_the_range():
    with pytest.raises(Refusal) as caught:
        party(intelligence=31)
    assert (caught.value.what, caught.value.facts) == ("score", {"low": 1, "high": 30})


def test_a_party_has_fifty_maps():
    game = dungeon(text="a - b", at="a")
    for number in range(2, 50):
        game = handouts.give_map(game, Loaded(), f"Map {number}", "Mira")
    own_maps.choose_drawing(game, ANN, "Last", None)
    game = handouts.give_map(game, Loaded(), "Last", "Mira")
    with refused(Why.TOO_MANY):
        handouts.give_map(game, Loaded(), "One more", "Mira")
    with refused(Why.TOO_MANY):
        own_maps.choose_drawing(game, ANN, "One more", None)


def test_a_gm_has_fifty_sites_and_the_players_cannot_tell():
    game, cave = party(), plan("a - b")
    drawing = own_maps.choose_drawing(game, ANN, None, None)
    for number in range(50):
        game = edits.save_site(game, f"Site {number}", cave)
    with refused(Why.TOO_MANY):
        edits.save_site(game, "One more", cave)
    assert len(edits.save_site(game, "Site 0", cave).atlas.sites) == 50
    assert len(own_maps.type_map(game, drawing, cave.graph).atlas.sites) == 51


def test_a_journey_has_four_hundred_stages():
    game = dungeon(text=corridor(101), at="r0", pace="narrated")
    assert travel(game, ANN, Loaded(), "r100, r0, r100, r0").party.journey
    with refused(Why.TOO_MANY):
        travel(game, ANN, Loaded(), "r100, r0, r100, r0, r1")


@pytest.mark.parametrize("areas", [199, 200])
def test_getting_lost_adds_no_area_to_a_full_site(areas):
    rng = Loaded()
    rng.roll(1, 1)
    assert len(travel(dungeon(1, corridor(areas), "r0"), ANN, rng, "r1").plan(1).graph.boxes) == 200


def test_a_name_that_is_taken_gets_the_next_number_and_still_fits():
    assert [numbered_name("Map", taken) for taken in ([], ["map"], ["map", "map 2"])] == ["Map", "Map 2", "Map 3"]
    assert numbered_name("x" * 70, ["x" * 60]) == "x" * 58 + " 2"


def test_each_hex_has_one_spelling():
    spellings = {"#304": "0304", "0.0": "0000", "99,99": "9999", "b07": "B7", "12034": "1234", "-1.4": "-1.4"}
    spellings |= {"100.4": "100.4", "4.100": "4.100", "101102": "101.102"}
    assert {typed: parse_hex(typed) for typed in spellings} == spellings
    with refused(Why.BAD_HEX):
        parse_hex("north")


def test_every_die_shows_all_of_its_faces_and_no_other():
    rng, advised = Loaded(), roster.add(party(), BOB, "Odo")
    rolls = [roll_map(Score(9, 9, None), "d20", rng) for _ in range(500)]
    assert {roll.total for roll in rolls} == set(range(2, 13))
    assert {roll.d20 for roll in rolls} == set(range(1, 21))
    assert {only(consult(advised, ANN, rng, "Odo").told, Consulted).d20 for _ in range(150)} == set(range(1, 21))
    assert {die.value for _ in range(20) for die in Pool().deal(8, rng).hand} == set(range(1, 9))
    d66 = {face for _ in range(5) for face in dice.roll("100d66", rng).faces}
    assert d66 == {10 * tens + units for tens in range(1, 7) for units in range(1, 7)}
    assert {face for _ in range(20) for face in dice.roll("100d%", rng).faces} == set(range(1, 101))
    stage = travel(dungeon(wander_chance=1, wander_minutes=1, stage_minutes=200), ANN, Loaded(), "crypts").noted[0]
    assert set(stage.wandering) == set(range(1, 7))
