from dataclasses import replace

import pytest

from rules.basics import clock
from rules.basics.characters import modifier
from rules.basics.refusal import Why
from rules.dungeon.maps import handouts
from rules.events.public import CharacterChanged, LightOut
from rules.game import Game
from rules.play import roster, timekeeping
from tests.dice import Loaded
from tests.rules.games import ANN, BOB, GM, dungeon, fresh, only, party, refused


def test_only_int_is_needed_and_a_players_character_is_their_own():
    mira = party().party.characters[0]
    assert (mira.intelligence, mira.wisdom, mira.constitution, mira.charisma, mira.player) == (13, 10, 10, 10, 2)


@pytest.mark.parametrize("details", [{"intelligence": 0}, {"wisdom": 31}, {"int_modifier": 11}, {"con_modifier": -6}])
def test_scores_and_modifiers_have_bounds(details):
    with refused(Why.OUT_OF_RANGE):
        roster.add(Game(), ANN, "Mira", **details)


def test_who_may_act_for_whom():
    game = roster.add(roster.add(party(), GM, "Hireling"), GM, "Scout", guide=True)
    may = [[caller.may_act_for(each) for each in game.party.characters] for caller in (GM, ANN, BOB)]
    assert may == [[True, True, True], [True, True, False], [False, True, False]]
    assert replace(BOB, members=frozenset({1, 3})).may_act_for(game.party.characters[0])


def test_only_a_gm_sets_the_player_or_clears_impaired_unless_there_is_none():
    game = roster.edit(party(), ANN, "Mira", impaired=True)
    assert only(game.told, CharacterChanged).after.impaired
    for change in ({"impaired": False}, {"player": 3}):
        with refused(Why.GM_SETS_THAT):
            roster.edit(game, ANN, "Mira", **change)
        for caller in (GM, replace(ANN, party_has_gm=False)):
            assert roster.edit(game, caller, "Mira", **change).party.characters[0] == replace(
                game.party.characters[0], **change
            )


def test_a_party_has_twenty_characters_with_distinct_names():
    game = party()
    with refused(Why.NAME_TAKEN):
        roster.add(game, ANN, " MÍRA ")
    for number in range(19):
        game = roster.add(game, ANN, f"Hireling {number}")
    with refused(Why.TOO_MANY):
        roster.add(game, ANN, "One more")


def test_a_removed_characters_maps_stay_and_keep_the_makers_int():
    game = roster.add(roster.remove(dungeon(), ANN, "Mira"), ANN, "Mira", intelligence=18)
    (held_map,) = game.atlas.maps
    assert (held_map.holder, held_map.maker_intelligence) == (None, 13)
    assert held_map.maker != game.party.characters[0].id
    assert handouts.give_map(game, Loaded(), "Copy", "Mira").atlas.maps[1].holder == game.party.characters[0].id


def test_modifiers():
    assert [modifier(score, "bx") for score in range(1, 21)] == [
        *(-3, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 3)
    ]
    assert [modifier(score, "5e") for score in (1, 8, 9, 10, 11, 12, 30)] == [-5, -1, -1, 0, 0, 1, 10]


def test_a_typed_modifier_overrides_the_score_until_it_is_typed_back():
    game = roster.edit(party(), ANN, "Mira", int_modifier=7)
    assert game.party.characters[0].int_bonus("bx") == 7
    assert roster.edit(game, ANN, "Mira", int_modifier=1).party.characters[0].int_modifier is None


def test_the_clock_starts_at_six_and_a_day_has_three_watches():
    start = Game().party.clock
    assert (clock.day_of(start), start) == (1, 360)
    assert [clock.watch_of(start + hours * 60) for hours in (0, 7, 8, 16, 23, 24)] == [1, 1, 2, 3, 3, 1]


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [("20m", 20), ("1h30", 90), ("2d", 2880), (" 1 Hour 5 mins", 65), ("1,5h", 90), ("45", 45), ("0.1m", 1)],
)
def test_durations(typed, minutes):
    assert clock.parse_duration(typed) == minutes


@pytest.mark.parametrize("typed", ["", "soon", "-5m", "0", "1d6", "1 30", "9" * 50])
def test_bad_durations(typed):
    with refused(Why.BAD_DURATION):
        clock.parse_duration(typed)


def test_moments():
    assert [clock.parse_moment(typed, 1500) for typed in ("Day 12 14:00", "7:05", "day 3")] == [16680, 1865, 3240]
    for typed in ("day 0 10:00", "24:00", "day 1214:00", ""):
        with refused(Why.BAD_TIME):
            clock.parse_moment(typed, 0)


def test_a_light_goes_out_in_the_move_that_passes_its_end():
    game = timekeeping.light(timekeeping.light(party(), "torch"), "lantern")
    game = timekeeping.advance(fresh(game), 59)
    assert not game.told
    assert timekeeping.advance(game, 1).told == (LightOut("torch", 420),)
    assert timekeeping.advance(game, 500).told == (LightOut("torch", 420), LightOut("lantern", 600))


def test_setting_the_clock_back_gives_a_light_no_more_than_its_whole_length():
    game = timekeeping.set_time(timekeeping.light(party(), "torch", 30), to="1:00", add=None)
    assert game.party.lights[0].ends - game.party.clock == 30


def test_a_guide_who_is_given_a_player_is_a_guide_no_more():
    game = roster.edit(roster.add(Game(), GM, "Scout", guide=True), GM, "Scout", player=ANN.member)
    assert ANN.may_act_for(game.party.characters[0])
