from dataclasses import replace

import pytest

from rules.basics.refusal import Why
from rules.dungeon.maps import handouts
from rules.dungeon.maps import own_maps as drawing
from rules.dungeon.maps.score import reading_score
from rules.dungeon.site import edits, placing
from rules.dungeon.travel.departure import travel
from rules.dungeon.travel.journey import press_on
from rules.events.public import AreaRenamed
from rules.events.secret import MapMade
from rules.play import roster
from tests.dice import Loaded
from tests.rules.games import ANN, BOB, GM, KEEP, dungeon, only, party, plan, refused, rolling


def typed(game, text, name=None):
    return drawing.type_map(game, drawing.choose_drawing(game, ANN, name, None), plan(text).graph)


def own_map(game):
    return drawing.start_map(game, ANN, drawing.choose_drawing(game, ANN, "Notes", None))


def test_a_given_map_shows_what_needs_no_secret_link():
    assert set(plan(KEEP).graph.names) - set(dungeon().graph(1).names) == {"ossuary"}


def test_listed_areas_bring_a_secret_link_only_where_it_is_the_one_way():
    game = dungeon(text=KEEP + "crypts ? prison")
    graph = handouts.give_map(game, Loaded(), "Scrap", "Mira", areas="crypts ossuary prison").graph(2)
    assert [(line.a, line.b) for line in graph.lines] == [("crypts", "ossuary")]


def test_editing_a_site_leaves_its_maps_alone_but_for_a_rename():
    game = dungeon()
    edited = edits.save_site(game, "keep", plan("exit - hoard - pit"), [("Treasure Vaults", "hoard")])
    assert edited.graph(1) == game.graph(1).renamed({"treasure vaults": "hoard"}).alphabetical()
    assert edited.told == (AreaRenamed("treasure vaults", "hoard"),)
    assert edited.party.position.true.area == "hoard"
    assert edits.mismatched_maps(edited, edited.atlas.sites[0]) == ("Chart",)
    with refused(Why.AREA_IN_USE):
        edits.save_site(game, "Keep", plan("exit - crypts"))


def test_renaming_an_unmapped_area_is_not_announced():
    assert not edits.save_site(dungeon(), "Keep", plan(KEEP.replace("ossuary", "pit")), [("ossuary", "pit")]).told


def test_a_site_that_players_typed_follows_their_map_and_starts_where_they_say():
    game = travel(typed(party(), "exit - hall - well"), ANN, Loaded(), "well hall")
    assert game.party.position.known.area == "hall"
    assert typed(game, "hall - attic").plan(1).graph.names == ("attic", "hall", "well")  # They have been in the well.
    with refused(Why.AREA_IN_USE):
        typed(game, "exit - attic")


def test_players_may_erase_the_area_that_they_are_secretly_in():
    game = travel(typed(party(), "exit - hall - well"), ANN, Loaded(), "well hall")
    game = typed(placing.place(game, "well", None, announce=False), "exit - hall")
    assert game.plan(1).secret_links == (("hall", "well"),)


def test_players_with_no_gm_can_go_on_to_another_dungeon_from_a_way_out():
    game = typed(travel(typed(party(), "exit - hall"), ANN, Loaded(), "hall exit"), "cave - pool", "Caves")
    assert travel(game, ANN, Loaded(), "cave pool").party.position.true.site == 2


def test_on_a_gms_site_a_map_starts_blank_and_cannot_be_typed():
    game = own_map(dungeon())
    assert game.graph(2).names == ("treasure vaults",)
    with refused(Why.MAP_NOT_TYPED):
        typed(game, "crypts - ossuary", "Probe")
    with refused(Why.MAP_ALREADY_DRAWN):
        typed(game, "crypts - ossuary", "Notes")


def test_a_player_cannot_learn_the_entrance_of_a_site_by_starting_a_map():
    game = edits.save_site(party(), "Keep", plan(KEEP))
    with refused(Why.NOT_IN_A_SITE):
        own_map(game)


def test_a_party_starts_a_site_at_its_first_area_and_is_placed_in_the_next():
    game = travel(placing.place(dungeon(), None, None), ANN, Loaded(), "outer gates")
    assert game.told[-3].route == ("exit", "outer gates")
    game = handouts.give_map(
        edits.save_site(game, "Mine", plan("adit - shaft")), Loaded(), "B", "Mira", site_name="Mine"
    )
    with refused(Why.MAP_OF_ELSEWHERE):
        travel(game, ANN, Loaded(), "shaft", map_name="B")


@pytest.mark.parametrize(
    ("intelligence", "wisdom", "own", "maker", "score"),
    [(8, 14, True, 3, 8), (8, 14, False, 11, 11), (8, 14, False, 18, 14), (15, 9, False, 18, 15)],
)
def test_the_score(intelligence, wisdom, own, maker, score):
    game = dungeon()
    reader = replace(game.party.characters[0], intelligence=intelligence, wisdom=wisdom)
    held_map = replace(game.atlas.maps[0], maker=reader.id if own else None, maker_intelligence=maker)
    assert reading_score(reader, held_map).value == score


@pytest.mark.parametrize("flags", [["damaged"], ["incomplete"], ["lie"], ["impaired"], ["damaged", "lie", "impaired"]])
def test_the_score_is_halved_once_rounding_down(flags):
    game = dungeon(13)
    reader = replace(game.party.characters[0], impaired="impaired" in flags)
    held_map = replace(game.atlas.maps[0], **{flag: True for flag in flags if flag != "impaired"})
    assert reading_score(reader, held_map).value == 6


def test_an_unknown_makers_int_is_3d6_and_only_a_bought_map_can_lie():
    found = only(handouts.give_map(dungeon(), rolling(2, 3, 4, 1, 2), "A", "Mira").noted, MapMade)
    assert (found.maker_intelligence, found.reaction, found.lie) == (9, None, False)
    assert handouts.give_map(dungeon(), rolling(2, 3, 4, 1, 2), "A", "Mira", seller="upstanding").atlas.maps[1].lie


def test_placing_draws_on_maps_in_their_makers_hands_and_uncovers_a_walked_secret_link():
    game = placing.place(placing.place(own_map(dungeon()), "crypts", None), "ossuary", None)
    assert game.graph(2).route("treasure vaults", "ossuary") == ("treasure vaults", "crypts", "ossuary")
    assert game.plan(1).secret_links == ()
    game = drawing.hand_over(roster.add(game, BOB, "Odo"), ANN, "Notes", "Odo")
    assert "prison" not in placing.place(game, "prison", None).graph(2)


def test_no_link_is_drawn_unless_both_its_ends_were_known():
    game = placing.place(own_map(dungeon(at="exit")), "crypts", None, announce=False)
    assert game.graph(2).names == ("exit",)
    game = placing.place(game, "ossuary", None)
    assert (game.graph(2).names, game.graph(2).lines) == (("exit", "ossuary"), ())
    assert game.plan(1).secret_links


def test_with_no_map_there_is_no_roll():
    with refused(Why.NO_MAP):
        travel(party(), ANN, Loaded(), "exit")


def test_another_players_reader_and_map_are_theirs():
    game = dungeon(5)
    for move in (
        lambda: travel(game, BOB, Loaded(), "exit"),
        lambda: press_on(travel(game, GM, rolling(5, 5), "exit"), BOB, Loaded()),
        lambda: drawing.hand_over(roster.add(game, BOB, "Odo"), BOB, "Chart", "Odo"),
    ):
        with refused(Why.NOT_YOURS):
            move()


def test_two_drawings_of_one_dungeon_share_its_site():
    game = typed(typed(typed(party(), "exit - hall"), "exit - hall - well", "Second"), "exit - cave", "Third")
    assert [held_map.site for held_map in game.atlas.maps] == [1, 1, 2]


def test_a_blank_map_does_not_displace_a_full_one():
    assert travel(own_map(dungeon()), ANN, Loaded(), "crypts").party.last_map == 1


def test_going_in_at_the_first_area_keeps_a_secret_position():
    game = placing.place(edits.save_site(dungeon(), "Mine", plan("adit - shaft")), None, None)
    position = travel(placing.place(game, "shaft", "Mine", announce=False), ANN, Loaded(), "exit").party.position
    assert (position.known.area, position.true.area) == ("exit", "shaft")
