"""Rooms and areas that players number as they learn of them."""

import re
from random import Random

import pytest

from rules.events.public import AreaRenamed
from rules.exploring import opening
from rules.integrity import first_flaw
from rules.maps import handouts, own_maps, placing, sites
from rules.maps.plan import Area, Plan
from rules.maps.sketch import Box, Line, Sketch
from rules.refusal import Refusal
from rules.viewing import map_to_show, party_view
from tests.rules.games import GM, fresh, party
from tests.rules.sites import any_site, any_tap


def numbered_site(rng):
    return any_site(rng).but(called=(), numbered=("rooms", "areas"))


def meddled(game, rng):
    plan = game.plan_as_written(1)
    rooms = plan.sketch.names
    match rng.randrange(5):
        case 0:
            return placing.place(game, rng.choice(rooms), "Keep", announce=rng.random() < 0.5)
        case 1:
            return handouts.give_map(game, rng, f"Chart {rng.random()}", "Mira", areas=rng.choice([None, rooms[-1]]))
        case 2:
            regrouped = [*plan.areas, Area(f"wing {rng.randrange(4)}", tuple(rng.sample(rooms, 2)))]
            return sites.save_site(game, "Keep", plan.but(areas=regrouped[rng.randrange(2) :]))
        case 3:
            secret = [(line.a, line.b) for line in plan.sketch.lines if rng.random() < 0.2]
            return sites.save_site(game, "Keep", plan.but(secret_links=secret))
    return sites.save_site(
        game, "Keep", plan.but(sketch=Sketch.of(map(plan.sketch.box, rooms[::-1]), plan.sketch.lines))
    )


@pytest.mark.parametrize("seed", range(60))
def test_players_read_only_numbers_through_any_play_and_any_edit(seed):
    rng = Random(seed)
    game = opening.enter(sites.save_site(party(wander_chance=1), "Keep", numbered_site(rng)), "Keep")
    game = own_maps.start_map(game, GM, own_maps.choose_drawing(game, GM, "Own", "Mira"))
    for _ in range(40):
        shown = repr(
            (game.told, party_view(game), map_to_show(game, None), [game.sketch(m.id) for m in game.atlas.maps])
        )
        assert not re.findall(r"Unnumbered|room \d|wing \d", shown)
        assert first_flaw(game) is None
        try:
            game = meddled(fresh(game), rng) if rng.random() < 0.25 else any_tap(game, GM, rng)[0]
        except Refusal:  # A secret move may take the party where no tap is open to it.
            game = placing.place(fresh(game), "room 0", "Keep")


@pytest.mark.parametrize("seed", range(20))
def test_the_nth_room_that_players_enter_is_room_n(seed):
    rng = Random(seed)
    game = opening.enter(sites.save_site(party(wander_chance=1), "Keep", numbered_site(rng)), "Keep")
    for _ in range(60):
        game, _ = any_tap(game, GM, rng)
    visited = game.past(1).visited
    assert [game.plan(1).public_name(room) for room in visited] == [f"Room {n}" for n in range(1, len(visited) + 1)]


def test_a_false_box_keeps_its_number_and_a_true_name_on_a_map_becomes_one():
    plan = Plan.of(Sketch.of(map(Box, "abc"), [Line("a", "b"), Line("b", "c")]), numbered=["rooms"])
    game = handouts.give_map(
        sites.save_site(party(wander_chance=1), "Keep", plan), Random(0), "Chart", "Mira", areas="a"
    )
    game = handouts.redraw_map(game, "Chart", Sketch.of(map(Box, ["Room 1", "Room 2"])))
    game = handouts.redraw_map(game, "Chart", game.sketch(1).adding([Box("c")], [Line("c", "Room 1")]))
    assert (game.sketch(1).names, game.plan(1).public_name("c")) == (("Room 1", "Room 2", "Room 3"), "Room 3")


def test_a_regroup_never_names_a_box_after_a_room_that_it_hides():
    rooms = ["porch", "hall", "lich vault", "crypt", "gallery"]
    lines = [Line("porch", "hall"), Line("lich vault", "crypt"), Line("crypt", "gallery"), Line("hall", "crypt")]
    plan = Plan.of(Sketch.of(map(Box, rooms), lines), areas=[Area("Deep crypts", tuple(rooms[2:]))])
    game = opening.enter(sites.save_site(party(wander_chance=1), "Keep", plan), "Keep")
    game = fresh(handouts.give_map(game, Random(0), "Chart", "Mira"))
    edited = plan.but(secret_links=[("lich vault", "crypt")], areas=[Area("Bone halls", ("crypt", "gallery"))])
    assert sites.save_site(game, "Keep", edited).told == (AreaRenamed("Deep crypts", "Bone halls"),)
