"""Whose step pauses a game by post, and which way a party takes among rooms."""

import pytest

from rules.basics.map_graph import Box, Line, MapGraph
from rules.dungeon.explore import opening, steps
from rules.dungeon.site import edits
from rules.events.public import Entered, Paused
from rules.inside.rooms import path_to, unlock
from rules.play.waiting import pause
from rules.state.position import Step
from rules.state.site_plan import Area, SitePlan, Way
from tests.dice import Loaded
from tests.rules.games import ANN, GM, fresh, only, party

DOOR = ("hall", "vault")


def in_the_hall(**settings):
    """The vault is behind a locked door, or two steps away by the gallery."""
    rooms = ("hall", "gallery", "vault")
    lines = [Line(*DOOR), Line("hall", "gallery"), Line("gallery", "vault")]
    graph = MapGraph.of([Box(room, room == "hall") for room in rooms], lines)
    plan = SitePlan.of(graph, areas=[Area("wing", rooms)], ways=[Way(*DOOR, locked=True)])
    return fresh(opening.enter(edits.save_site(party(explore="players", **settings), "Keep", plan), "Keep"))


@pytest.mark.parametrize(("caller", "why"), [(ANN, "room"), (GM, None)], ids=["a player", "the GM"])
def test_a_new_room_pauses_a_game_by_post_unless_the_gm_took_the_step(caller, why):
    game = in_the_hall(pace="encounters")
    way = next(way for way in game.progress(game.party.position.known.site).ways if way.to == "gallery")
    game = pause(steps.take(game, caller, Loaded(), Step("way", way.number)), caller)
    assert only(game.told, Entered).first
    assert game.party.unresolved == why
    assert (Paused("room") in game.told) == bool(why)


def test_a_path_goes_round_a_lock_until_it_is_opened():
    game = in_the_hall()
    here = game.party.position.known
    assert path_to(game, here, ["vault"]) == ("hall", "gallery", "vault")
    assert path_to(unlock(game, here.site, [DOOR]), here, ["vault"]) == DOOR
