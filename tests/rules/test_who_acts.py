"""Who leads, who reads a map, who draws one, and what only a GM may do."""

from dataclasses import replace

import pytest

from rules.basics.characters import Who
from rules.basics.refusal import Why
from rules.dungeon.maps import handouts, own_maps
from rules.dungeon.travel.departure import travel
from rules.dungeon.travel.journey import stop
from rules.events.public import CharacterChanged, Dealt, OrienteerSwapped, SetOut, WatchEnded
from rules.game import Game
from rules.play import roster
from rules.reach.reaches import draw
from rules.reach.watches import end_watch
from tests.dice import Loaded, card
from tests.rules.games import ANN, BOB, GM, dungeon, fresh, only, party, refused, rolling, stacked


def dealt(game, caller, *orienteer, **options):
    """Who leads the next draw, and how many cards they get."""
    event = only(draw(fresh(game), caller, stacked("Joker"), *orienteer, **options).told, Dealt)
    return event.orienteer, len(event.hand)


def after_a_watch(game, caller, *orienteer, **options):
    return draw(game, caller, stacked("8♥"), *orienteer, **options)


def reader(game, caller, route="prison", **options):
    return only(travel(fresh(game), caller, Loaded(), route, **options).told, SetOut).reader


def test_the_callers_cleverest_character_leads_unless_another_is_named_or_led_last():
    game = roster.add(roster.add(party(10), ANN, "Ida", intelligence=16), BOB, "Odo", intelligence=18)
    game = roster.add(game, GM, "Hireling", intelligence=18)
    assert dealt(game, ANN) == (Who("Ida"), 3)
    assert dealt(game, ANN, "Hireling") == (Who("Hireling"), 4)
    game = after_a_watch(game, ANN, "Mira")
    assert dealt(game, ANN) == (Who("Mira"), 1)
    assert dealt(game, BOB) == (Who("Odo"), 4)
    with refused(Why.NOT_YOURS):
        dealt(game, BOB, "Mira")


def test_someone_with_no_character_leads_in_person_and_keeps_a_typed_modifier():
    bob = Who(None, BOB.member)
    assert dealt(party(), BOB) == (bob, 1)
    assert dealt(party(), BOB, modifier=2) == (bob, 3)
    game = after_a_watch(Game(), BOB, modifier=-1)
    assert dealt(game, ANN) == (Who(None, ANN.member), 1)
    assert dealt(roster.add(game, GM, "Hireling", intelligence=18), BOB) == (bob, 1)
    assert dealt(roster.add(game, BOB, "Odo", intelligence=18), BOB) == (Who("Odo"), 4)
    assert dealt(roster.add(after_a_watch(Game(), BOB), GM, "Hireling"), BOB) == (Who("Hireling"), 1)


def test_only_a_gm_types_a_modifier_for_a_character():
    game = roster.add(party(), GM, "Hireling")
    with refused(Why.MODIFIER_NOT_ALLOWED):
        dealt(game, ANN, modifier=5)
    with refused(Why.MODIFIER_NOT_ALLOWED):
        dealt(game, BOB, "Hireling", modifier=5)
    assert dealt(game, GM, "Mira", modifier=5) == (Who("Mira"), 6)
    with refused(Why.OUT_OF_RANGE):
        dealt(game, GM, modifier=11)


def test_a_watch_led_in_person_is_that_persons_or_a_gms_to_play():
    game = draw(party(), BOB, stacked("2♥"))
    for move in (lambda: draw(game, ANN, Loaded()), lambda: end_watch(game, ANN)):
        with refused(Why.NOT_LEADING):
            move()
    assert end_watch(game, BOB).party.watch is end_watch(game, GM).party.watch is None


def test_an_orienteer_who_is_swapped_in_leads_the_next_watch_too():
    game = draw(roster.add(party(), BOB, "Odo"), ANN, stacked("2♥ 3♥"))
    game = draw(game, GM, Loaded(), "Odo")
    assert only(game.told, OrienteerSwapped).orienteer == Who("Odo")
    assert dealt(end_watch(game, GM), GM) == (Who("Odo"), 1)


def test_removing_the_orienteer_ends_the_watch_unless_a_gm_does_it_and_takes_over():
    game = draw(party(10), ANN, stacked("3♥"))
    assert only(roster.remove(game, ANN, "Mira").told, WatchEnded).idle_minutes == 5 * 60
    game = roster.remove(draw(party(), ANN, stacked("2♥ 3♥")), GM, "Mira")
    assert only(game.told, OrienteerSwapped).orienteer == game.party.who(game.party.watch.leader) == Who(None, 1)
    assert game.party.watch.hand == (card("2♥"), card("3♥"))


def test_removing_the_reader_ends_the_journey_but_a_player_cannot_escape_a_waiting_stage_so():
    game = travel(roster.add(dungeon(pace="narrated"), BOB, "Odo"), ANN, Loaded(), "exit")
    assert roster.remove(game, BOB, "Odo").party.journey
    assert roster.remove(game, GM, "Mira").party.journey is None
    with refused(Why.WAITING_FOR_GM):
        roster.remove(game, ANN, "Mira")


@pytest.mark.parametrize("details", [{"guide": True}, {"player": BOB.member}])
def test_only_a_gm_adds_a_guide_or_someone_elses_character_unless_there_is_none(details):
    with refused(Why.GM_SETS_THAT):
        roster.add(Game(), ANN, "Odo", **details)
    for caller in (GM, replace(ANN, party_has_gm=False)):
        assert roster.add(Game(), caller, "Odo", **details).party.characters[0].player == details.get("player")


def test_an_edit_changes_one_character_and_keeps_names_distinct():
    game = fresh(roster.add(party(), BOB, "Odo"))
    mira, odo = game.party.characters
    renamed = roster.edit(game, ANN, "Mira", "MIRA")
    assert renamed.party.characters == (replace(mira, name="MIRA"), odo)
    assert renamed.told == (CharacterChanged(mira, replace(mira, name="MIRA")),)
    with refused(Why.NAME_TAKEN):
        roster.edit(game, ANN, "Mira", "odo")


def test_the_holder_reads_a_map_else_the_last_reader_else_the_callers_character():
    game = roster.add(roster.add(dungeon(), ANN, "Ida", intelligence=18), BOB, "Odo", intelligence=18)
    assert (reader(game, ANN), reader(game, BOB), reader(game, ANN, reader_name="Ida")) == ("Mira", "Odo", "Ida")
    with refused(Why.NOT_YOURS):
        reader(game, BOB, reader_name="Ida")
    game = travel(game, ANN, Loaded(), "crypts", "Ida")
    assert (reader(game, ANN), reader(game, ANN, map_name="Chart")) == ("Ida", "Mira")
    assert reader(own_maps.hand_over(game, ANN, "Chart", "Odo"), GM) == "Odo"


def test_a_named_reader_uses_the_map_in_their_own_hands():
    game = handouts.give_map(roster.add(dungeon(), BOB, "Odo"), Loaded(), "Scrap", "Odo", areas="crypts treasure")
    assert only(travel(game, GM, Loaded(), "crypts", "Odo").told, SetOut).map == "Scrap"
    assert only(travel(game, GM, Loaded(), "crypts", "Mira").told, SetOut).map == "Chart"


def test_only_the_readers_player_or_a_gm_stops_a_journey():
    game = travel(dungeon(5), ANN, rolling(5, 5), "exit")
    with refused(Why.NOT_YOURS):
        stop(game, BOB)
    assert stop(game, ANN).party.journey is stop(game, GM).party.journey is None


def test_a_player_draws_as_their_own_character_and_never_on_anothers_map():
    game = roster.add(roster.add(dungeon(), BOB, "Odo"), GM, "Hireling")
    assert own_maps.choose_drawing(game, BOB, "New", None).maker.name == "Odo"
    assert own_maps.choose_drawing(game, BOB, "New", "Hireling").maker.name == "Hireling"
    for name, maker, why in (
        ("New", "Mira", Why.NOT_YOURS),
        ("Chart", None, Why.NOT_YOURS),
        ("Chart", "Odo", Why.NAME_TAKEN),
    ):
        with refused(why):
            own_maps.choose_drawing(game, BOB, name, maker)
    with refused(Why.NAME_A_CHARACTER):
        own_maps.choose_drawing(game, GM, "New", None)


def test_while_a_stage_waits_only_a_gm_starts_or_hands_over_a_map():
    game = travel(roster.add(dungeon(pace="narrated"), BOB, "Odo"), ANN, Loaded(), "exit")
    drawing = own_maps.choose_drawing(game, ANN, "New", None)
    for move in (lambda: own_maps.start_map(game, ANN, drawing), lambda: own_maps.hand_over(game, ANN, "Chart", "Odo")):
        with refused(Why.WAITING_FOR_GM):
            move()
    assert own_maps.start_map(game, GM, drawing).atlas.map(2).maker_intelligence == 13
    assert own_maps.hand_over(game, GM, "Chart", "Odo").atlas.map(1).holder == game.party.find_character("Odo").id
