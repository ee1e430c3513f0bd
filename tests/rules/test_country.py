"""Crossing the country, by example."""

import pytest

from rules.basics.clock import HOUR, START
from rules.basics.refusal import Why
from rules.dungeon.explore import steps
from rules.dungeon.site import edits
from rules.events.public import Blocked, GoalReached, HeadingLost, HeadingSet, InHex, ReachTravelled, WatchEnded
from rules.events.secret import EncounterRolled
from rules.gm import prep
from rules.gm.places import place_in_hex
from rules.play.resting import camp, rest
from rules.play.roster import add
from rules.reach.heading import head_for
from rules.reach.watches import consult, end_watch
from rules.showing.country import country_map
from rules.state.hex_key import KeyEntry
from rules.state.position import Step
from rules.state.tables import Row, Table
from tests.dice import Loaded, card
from tests.rules.countries import country, ground, known, play
from tests.rules.games import ANN, GM, KEEP, fresh, only, plan, refused, save_table


def lost_in(true_hex, *key, toward=None, **settings):
    """It last knew itself to be in 0505."""
    game = play(country(*key, **settings), "2♣ 8♣")
    game = place_in_hex(game, true_hex, announce=False)
    return fresh(head_for(game, ANN, toward) if toward else game)


def whereabouts(game):
    return game.party.country.hex, game.party.country.true_hex, game.party.lost


def discovered(game):
    return only(game.noted, EncounterRolled).text


def test_impassable_ground_is_gone_round_once_it_is_in_sight():
    game = country(ground("0508", "sea"), toward="0510")
    assert game.party.country.path == ("0506", "0507", "0508", "0509", "0510")
    game = play(game, "7♥")
    assert only(game.told, Blocked) == Blocked("0508", "sea")
    assert (game.party.country.hex, game.party.miles, game.party.clock) == ("0407", 21, START + 7 * HOUR)
    path = game.party.country.path
    assert (len(path), path[-1], "0508" in path) == (3, "0510", False)


def test_ground_that_the_key_makes_impassable_is_seen_and_gone_round():
    game = prep.save_key(country(toward="0510"), [ground("0506", "sea")])
    assert "0506" not in game.party.country.path
    assert game.party.country.path[-1] == "0510"


def test_a_reach_that_is_blocked_spends_only_the_hours_that_it_walked():
    game = play(country(ground("0508", "sea"), toward="0508"), "6♥")
    assert (game.party.country.hex, game.party.clock) == ("0507", START + 4 * HOUR)


def test_a_goal_that_proves_impassable_is_given_up_and_cannot_be_chosen_again():
    game = play(country(ground("0508", "sea"), toward="0508"), "7♥")
    assert only(game.told, HeadingLost).goal == "0508"
    assert (game.party.country.goals, game.party.country.path) == ((), ())
    with refused(Why.NO_PATH):
        head_for(game, ANN, "0508")


def test_a_compass_heading_ends_at_impassable_ground_and_cannot_be_set_straight_into_it():
    game = play(country(ground("0507", "sea"), toward="south"), "3♥")
    assert only(game.told, HeadingLost).goal == "south"
    assert (game.party.country.hex, game.party.country.path) == ("0506", ())
    with refused(Why.NO_PATH):
        head_for(game, ANN, "south")


def test_the_path_is_kept_when_slow_ground_comes_into_sight():
    game = play(country(ground("0507", "swamp"), toward="0509"), "2♥")
    assert game.party.country.path == ("0507", "0508", "0509")
    assert "0507" not in head_for(game, ANN, "0509").party.country.path


def test_miles_toward_one_hex_are_kept_by_the_same_heading_and_no_help_toward_another():
    game = fresh(play(country(toward="0509"), "3♥"))
    assert only(head_for(game, ANN, "0507").told, HeadingSet).minutes == HOUR
    assert only(head_for(game, ANN, "0505").told, HeadingSet).minutes == 2 * HOUR


@pytest.mark.parametrize("name", ["2♥", "7♥"])
def test_with_progress_in_hexes_any_card_enters_one_hex_and_takes_its_hours(name):
    game = play(country(ground("0506", "swamp"), toward="south", progress="hexes"), name)
    assert (game.party.country.hex, game.party.hexes, game.party.miles) == ("0506", 1, 0)
    assert game.party.clock == START + card(name).value * HOUR


def test_with_no_heading_the_party_ranges_about_its_hex():
    game = play(country(KeyEntry("0505", "A cairn"), KeyEntry("0506", "A well")), "6♦")
    assert whereabouts(game) == ("0505", "0505", False)
    assert (game.party.miles, game.party.clock, discovered(game)) == (0, START + 6 * HOUR, "A cairn")


def test_only_the_last_goal_ends_the_reach_and_the_cards_encounter_still_happens():
    game = play(country(toward="0506, 0507"), "7♠")
    assert [(each.hex, each.last) for each in game.told if isinstance(each, GoalReached)] == [
        ("0506", False),
        ("0507", True),
    ]
    assert (game.party.clock, game.party.watch.spent) == (START + 4 * HOUR, 7)
    assert only(game.noted, EncounterRolled).table == "threat"


def test_ending_the_watch_spends_its_rest_except_at_a_safe_place_or_by_entering_a_site():
    key = known("0506", "Highford", safe=True), known("0504", "Tombs", site="Keep")
    game = edits.save_site(country(*key, explore="players"), "Keep", plan(KEEP))
    at_town, at_tombs = (play(head_for(game, ANN, goal), "3♥") for goal in ("Highford", "Tombs"))
    assert end_watch(at_town, ANN).party.clock == START + 2 * HOUR
    assert end_watch(at_tombs, ANN).party.clock == START + 7 * HOUR
    inside = steps.take(at_tombs, ANN, Loaded(), Step("enter")).party
    assert (inside.clock, inside.watch, inside.position.known.area) == (START + 2 * HOUR, None, "exit")


def test_a_discovery_is_from_the_hex_reached_then_the_latest_entered_then_the_table():
    game = country(
        KeyEntry("0505", "Left behind"),
        KeyEntry("0506", "First passed"),
        KeyEntry("0507", "Last passed"),
        ground("0508", "meadow"),
        known("0508", "Highford"),
        KeyEntry("0508", "Found before", found=True),
        KeyEntry("0508", "First here"),
        KeyEntry("0508", "Second here"),
        KeyEntry("0509", "Not yet reached"),
    )
    game = save_table(game, "discovery", None, Table("1d6", (Row(1, 6, "From the table"),)))
    finds = []
    for _ in range(5):
        game = play(head_for(place_in_hex(game, "0505", announce=True), ANN, "south"), "7♦")
        finds.append(discovered(game))
    assert finds == ["First here", "Second here", "Last passed", "First passed", "From the table"]


@pytest.mark.parametrize(
    ("layout", "planned", "first_step"),
    [
        ("even-columns-low", "0605, 0706, 0707", "0903"),
        ("odd-columns-low", "0606, 0706, 0707", "0902"),
        ("even-rows-right", "0506, 0607, 0707", "0903"),
        ("odd-rows-right", "0606, 0607, 0707", "0803"),
    ],
)
def test_the_lost_walk_the_directions_that_they_planned_from_where_they_really_are(layout, planned, first_step):
    game = play(lost_in("0802", toward=planned, hex_layout=layout), "2♥")
    assert whereabouts(game) == ("0505", first_step, True)
    assert whereabouts(play(game, "5♥")) == ("0505", "1004", True)


def test_the_lost_hear_only_the_terrain_underfoot_and_their_map_does_not_grow():
    before = lost_in("0605", ground("0606", "forest"), ground("0607", "road"), toward="0510")
    game = play(before, "5♥")
    reach = only(game.told, ReachTravelled)
    assert whereabouts(game) == ("0505", "0607", True)
    assert (reach.through, reach.miles, game.party.miles) == ((("", "forest"), ("", "road")), 0, 0)
    assert country_map(game, game.party.country) == country_map(before, before.party.country)


def test_a_keyed_discovery_gives_back_the_bearings_and_the_heading_stands():
    game = lost_in("0605", KeyEntry("0606", "A milestone"), toward="0510")
    game = play(game, "2♦")
    assert whereabouts(game) == ("0606", "0606", False)
    assert only(game.told, InHex).found
    assert (len(game.party.country.path), game.party.country.path[-1]) == (4, "0510")


def test_a_discovery_from_the_table_or_on_the_card_that_loses_the_way_gives_no_bearings():
    assert play(lost_in("0605", toward="0510"), "2♦").party.lost
    stones = (KeyEntry(f"0{column}0{row}", "A milestone") for column in (4, 5, 6) for row in (4, 5, 6))
    game = play(country(*stones), "2♥ 7♦")
    assert (discovered(game), game.party.lost) == ("A milestone", True)


def test_stumbling_on_the_goal_gives_back_the_bearings_and_is_an_arrival():
    before = lost_in("0506", toward="0508")
    game = play(before, "7♥")
    assert whereabouts(game) == ("0508", "0508", False)
    assert only(game.told, GoalReached).last
    assert game.party.clock == before.party.clock + 4 * HOUR


@pytest.mark.parametrize(("name", "truly"), [("2♥", "0606"), ("8♥", "0609")])
def test_a_watch_that_plays_a_card_and_ends_safely_gives_back_the_bearings(name, truly):
    game = play(lost_in("0605", toward="0515"), name)
    game = end_watch(game, ANN) if game.party.watch else game
    assert whereabouts(game) == (truly, truly, False)
    assert game.party.country.path[-1] == "0515"


def test_neither_a_watch_with_no_card_nor_a_rest_nor_a_camp_gives_back_the_bearings():
    game = add(lost_in("0605"), ANN, "Odo", intelligence=10)
    idled = end_watch(consult(game, GM, Loaded(), "Odo", "Mira"), ANN)
    assert only(idled.told, WatchEnded).idle_minutes == 8 * HOUR
    for after in (idled, rest(game, ANN, Loaded()), camp(game, ANN, Loaded())):
        assert whereabouts(after) == ("0505", "0605", True)


@pytest.mark.parametrize(
    ("layout", "typed", "four_hexes_on"),
    [
        ("even-columns-low", "north", "1006"),
        ("odd-columns-low", "S", "1014"),
        ("even-columns-low", "east", "1410"),
        ("odd-columns-low", "west", "0610"),
        ("even-rows-right", "e", "1410"),
        ("odd-rows-right", "West", "0610"),
        ("even-rows-right", "north", "1006"),
        ("odd-rows-right", "south", "1014"),
        ("even-columns-low", "north-east", "1308"),
        ("odd-rows-right", "sw", "0713"),
    ],
)
def test_a_compass_heading_keeps_straight_and_goes_on(layout, typed, four_hexes_on):
    game = play(country(at="1010", toward=typed, hex_layout=layout), "8♥")
    assert game.party.country.hex == four_hexes_on
    assert game.party.country.path


def test_a_compass_direction_before_another_goal_needs_a_distance():
    assert country(toward="2 north, 0603").party.country.path == ("0504", "0503", "0603")
    with refused(Why.HOW_FAR):
        country(toward="north, 0603")
