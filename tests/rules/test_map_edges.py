"""The edge of the GM's map, what a new key changes, and turning back."""

from itertools import product
from random import Random

import pytest

from rules.basics.clock import HOUR, START
from rules.basics.hex_grid import cell_of, name_of
from rules.basics.refusal import Why
from rules.country.bearings import drift
from rules.country.land import known_places, known_terrain, seems_safe
from rules.events.secret import LeftTheMap, PlacesReached
from rules.gm import places, prep
from rules.reach.heading import head_for
from rules.showing.party import party_view
from rules.state.country import Extent
from rules.state.hex_key import KeyEntry, Terrain
from tests.rules.countries import country, ground, known, play
from tests.rules.games import ANN, only, refused

WOODS = [ground(name_of(cell), "forest") for cell in product(range(1, 8), range(1, 6))]
MAP = Extent(1, 1, 7, 5)


def on_the_map(hexes):
    return all(cell_of(name) in MAP for name in hexes)


@pytest.mark.parametrize("goal", ["0301", "0105", "west", "west 4", "south"])
def test_a_path_stays_on_the_map_though_blank_hexes_seem_quicker(goal):
    assert on_the_map(country(*WOODS, at="0701", toward=goal).party.country.path)


def test_no_path_goes_round_impassable_ground_by_the_edge():
    sea = [ground(f"040{row}", "sea") for row in range(1, 6)]
    game = play(country(*sea, *WOODS, at="0501", toward="0301"), "8♥")
    assert on_the_map(game.party.country.trail + game.party.country.path)


@pytest.mark.parametrize("goal", ["0901", "east"])
def test_a_goal_off_the_map_is_reached_and_the_gm_is_told(goal):
    game = play(country(*WOODS, at="0701", toward=goal), "4♥")
    assert only(game.noted, LeftTheMap).hex.startswith("08")


def test_the_lost_stay_on_the_map():
    game = country(*WOODS, at="0101", toward="0701")
    assert on_the_map(drift(game, game.party.country, Random(seed)).party.country.true_hex for seed in range(30))
    astray = play(places.place_in_hex(game, "0601", announce=False), "8♥")
    assert on_the_map([astray.party.country.true_hex])


def test_the_edge_comes_from_terrain_and_known_places_and_never_from_secrets():
    assert country(*WOODS, KeyEntry("2020", "A dragon")).extent == MAP
    assert country(*WOODS, known("0905", "Port")).extent == Extent(1, 1, 9, 5)
    assert country(*WOODS[:9]).extent == country(*WOODS, ground("5050", "hills")).extent == Extent()


def test_a_key_that_was_stored_without_an_edge_gets_one():
    assert on_the_map(head_for(country(*WOODS, at="0701").with_extent(None), ANN, "0301").party.country.path)


def test_a_far_goal_is_found_where_some_terrain_is_quick():
    game = prep.save_terrains(country(at="5050"), (Terrain("road", 4),))
    assert len(head_for(game, ANN, "136.50").party.country.path) == 86


def test_terrain_is_seen_once_the_key_has_it_but_what_was_seen_from_afar_stays():
    game = prep.save_key(play(country(at="0101", toward="0105"), "8♥"), WOODS)
    assert [known_terrain(game, name) for name in ("0101", "0205", "0705")] == ["forest", "forest", ""]
    burnt = prep.save_key(game, [ground(each.hex, "ash") for each in WOODS])
    assert [known_terrain(burnt, name) for name in ("0101", "0205")] == ["forest", "ash"]


def test_a_secret_entry_changes_no_heading():
    game = play(country(*WOODS, at="0101", toward="0705"), "4♥")
    assert prep.save_key(game, [*WOODS, KeyEntry("0303", "A dragon")]).party == game.party


@pytest.mark.parametrize("dropped", [False, True])
def test_a_party_that_has_left_town_can_turn_back(dropped):
    game = left_town()
    assert (party_view(game).country.miles_out, seems_safe(game)) == (4, False)
    game = head_for(game, ANN, "nowhere") if dropped else game
    game = head_for(game, ANN, "Town")
    assert (party_view(game).country.miles_out, seems_safe(game)) == (4, False)
    game = play(game, "5♥")
    assert (seems_safe(game), game.party.clock) == (True, START + 4 * HOUR)
    with refused(Why.ALREADY_IN_HEX):
        head_for(game, ANN, "Town")
    with refused(Why.NO_HEADING):
        head_for(game, ANN, "nowhere")


def test_being_moved_unawares_does_not_change_how_far_out_of_town_the_party_seems():
    game = play(country(known("0505", "Town"), ground("0506", "forest"), toward="0506"), "2♥")
    assert party_view(places.place_in_hex(game, "0909", announce=False)) == party_view(game)


def test_arriving_gives_the_gm_what_is_not_yet_found():
    game = play(country(KeyEntry("0506", "A dragon"), toward="0506"), "2♥")
    assert only(game.noted, PlacesReached) == PlacesReached("0506", (), ("A dragon",))


@pytest.mark.parametrize("name", ["Tower", "Old tower"])
def test_a_revealed_place_that_is_then_marked_known_is_listed_once(name):
    game = places.reveal(country(KeyEntry("0202", "Old tower", name="Old tower")), "0202", name)
    game = prep.save_key(game, [known("0202", "Old tower")])
    assert [place.name for place in known_places(game)] == ["Old tower"]


def test_a_false_rumour_leaves_the_real_entry_to_be_found():
    game = places.reveal(country(KeyEntry("0504", "A hermit's hut")), "0504", "Dragon lair")
    assert not game.keyed("0504")[0].found


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("A goblin camp by the frod", True),
        ("A goblin camp by the ford. Now with wolves.", True),
        ("A goblin camp", True),
        ("A dragon's lair", False),
        ("A gnoll camp by the ford", False),
        ("A goblin camp by the fordable lake", False),
        ("A goblin shrine under the falls", False),
    ],
)
def test_only_what_is_plainly_the_same_entry_stays_found(text, same):
    game = places.reveal(country(KeyEntry("0202", "A goblin camp by the ford")), "0202", "goblin")
    assert prep.save_key(game, [KeyEntry("0202", text)]).keyed("0202")[0].found is same


def left_town():
    woods = ground("0505", "forest"), ground("0506", "forest")
    return play(country(known("0505", "Town", safe=True), *woods, toward="0506"), "2♥")


@pytest.mark.parametrize("goals", [["north"], ["nowhere", "0506"], ["Town"], ["Town", "0506"], ["nowhere"]])
def test_neither_a_new_heading_nor_new_prep_puts_a_party_back_in_town(goals):
    game = left_town()
    for goal in goals:
        game = head_for(game, ANN, goal)
    game = prep.save_terrains(prep.save_key(game, [*game.key(), ground("0504", "hills")]), (Terrain("hills", 1, 2),))
    assert (party_view(game).country.miles_out, seems_safe(game)) == (4, False)


def test_any_reach_into_a_keyed_hex_gives_the_gm_its_entries():
    game = play(country(KeyEntry("0506", "A cairn"), toward="0510"), "2♥")
    assert only(game.noted, PlacesReached).hidden == ("A cairn",)


def test_a_rumour_takes_no_entry_by_part_of_a_word_or_by_sharing_its_hex():
    game = country(KeyEntry("0504", "Scavengers in a sinkhole", site="Tomb"))
    assert not places.reveal(game, "0504", "Cave").keyed("0504")[0].found
    game = places.reveal(places.reveal(game, "0504", "Sinkhole"), "0504", "Dragon lair")
    assert [place.site for place in known_places(game)] == ["Tomb", ""]


def test_a_name_in_two_hexes_must_say_which():
    game = country(known("0101", "Ford"), known("0909", "Ford"))
    with refused(Why.AMBIGUOUS):
        places.hex_meant(game, "Ford")
    assert places.hex_meant(game, "Ford (0101)") == "0101"
