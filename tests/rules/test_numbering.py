"""Rooms and areas that players number as they learn of them."""

import re
from random import Random

import pytest

from rules.basics.map_graph import Box, Line, MapGraph
from rules.basics.refusal import Refusal
from rules.dungeon.explore import opening
from rules.dungeon.maps import handouts, own_maps
from rules.dungeon.site import edits, placing
from rules.events.public import AreaRenamed
from rules.import_checks import first_flaw
from rules.showing.party import map_to_show, party_view
from rules.state.site_plan import Area, SitePlan
from tests.rules.games import GM, fresh, party
from tests.rules.sites import any_site, any_tap


def numbered_site(rng):
    return any_site(rng).but(called=(), numbered=("rooms", "areas"))


def meddled(game, rng):
    plan = game.plan_as_written(1)
    rooms = plan.graph.names
    match rng.randrange(5):
        case 0:
            return placing.place(game, rng.choice(rooms), "Keep", announce=rng.random() < 0.5)
        case 1:
            return handouts.give_map(game, rng, f"Chart {rng.random()}", "Mira", areas=rng.choice([None, rooms[-1]]))
        case 2:
            regrouped = [*plan.areas, Area(f"wing {rng.randrange(4)}", tuple(rng.sample(rooms, 2)))]
            return edits.save_site(game, "Keep", plan.but(areas=regrouped[rng.randrange(2) :]))
        case 3:
            secret = [(line.a, line.b) for line in plan.graph.lines if rng.random() < 0.2]
            return edits.save_site(game, "Keep", plan.but(secret_links=secret))
    return edits.save_site(
        game, "Keep", plan.but(graph=MapGraph.of(map(plan.graph.box, rooms[::-1]), plan.graph.lines))
    )


@pytest.mark.parametrize("seed", range(60))
def test_players_read_only_numbers_through_any_play_and_any_edit(seed):
    rng = Random(seed)
    game = opening.enter(edits.save_site(party(wander_chance=1), "Keep", numbered_site(rng)), "Keep")
    game = own_maps.start_map(game, GM, own_maps.choose_drawing(game, GM, "Own", "Mira"))
    for _ in range(40):
        shown = repr(
            (game.told, party_view(game), map_to_show(game, None), [game.graph(m.id) for m in game.atlas.maps])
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
    game = opening.enter(edits.save_site(party(wander_chance=1), "Keep", numbered_site(rng)), "Keep")
    for _ in range(60):
        game, _ = any_tap(game, GM, rng)
    visited = game.progress(1).visited
    assert [game.plan(1).public_name(room) for room in visited] == [f"Room {n}" for n in range(1, len(visited) + 1)]


def test_a_false_box_keeps_its_number_and_a_true_name_on_a_map_becomes_one():
    plan = SitePlan.of(MapGraph.of(map(Box, "abc"), [Line("a", "b"), Line("b", "c")]), numbered=["rooms"])
    game = handouts.give_map(
        edits.save_site(party(wander_chance=1), "Keep", plan), Random(0), "Chart", "Mira", areas="a"
    )
    game = handouts.redraw_map(game, "Chart", MapGraph.of(map(Box, ["Room 1", "Room 2"])))
    game = handouts.redraw_map(game, "Chart", game.graph(1).adding([Box("c")], [Line("c", "Room 1")]))
    assert (game.graph(1).names, game.plan(1).public_name("c")) == (("Room 1", "Room 2", "Room 3"), "Room 3")


def test_a_regroup_never_names_a_box_after_a_room_that_it_hides():
    rooms = ["porch", "hall", "lich vault", "crypt", "gallery"]
    lines = [Line("porch", "hall"), Line("lich vault", "crypt"), Line("crypt", "gallery"), Line("hall", "crypt")]
    plan = SitePlan.of(MapGraph.of(map(Box, rooms), lines), areas=[Area("Deep crypts", tuple(rooms[2:]))])
    game = opening.enter(edits.save_site(party(wander_chance=1), "Keep", plan), "Keep")
    game = fresh(handouts.give_map(game, Random(0), "Chart", "Mira"))
    edited = plan.but(secret_links=[("lich vault", "crypt")], areas=[Area("Bone halls", ("crypt", "gallery"))])
    assert edits.save_site(game, "Keep", edited).told == (AreaRenamed("Deep crypts", "Bone halls"),)
