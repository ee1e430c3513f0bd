"""The figures that a move comes to, and what the players are shown of them."""

from fractions import Fraction

import pytest

from rules.basics.advice import Save, charisma_save
from rules.basics.cards import DECK, JOKER
from rules.basics.characters import Who
from rules.basics.map_graph import Box, Line, MapGraph
from rules.basics.refusal import Why
from rules.dungeon.maps import handouts, own_maps
from rules.dungeon.site import edits, placing
from rules.dungeon.travel.departure import travel
from rules.dungeon.travel.journey import announce, press_on
from rules.events.public import Arrived, Consulted, NotArrived, ReachTravelled, Rested, SetOut, WatchEnded, WatchOpened
from rules.events.secret import EncounterRolled, HexesCrossed, StageRolled
from rules.game import Game
from rules.gm import prep
from rules.play import roster
from rules.play.resting import rest
from rules.reach.odds import forecast, hand_odds
from rules.reach.reaches import draw, select
from rules.reach.watches import consult
from rules.showing.party import map_labels, map_to_show, party_view
from rules.state.hex_key import KeyEntry
from rules.state.map_roll import CELLS, MapRoll, Score
from rules.state.watch import Deck, Pool
from rules.views import MapLabel, OnJourney, Waiting
from tests.dice import Loaded, card
from tests.rules.games import ANN, BOB, GM, dungeon, fresh, only, party, plan, refused, rolling, stacked


def walked(game, names):
    rng = stacked(names)
    for _ in names.split():
        game = draw(game, ANN, rng, certain=True)
    return game


def test_distance_adds_up_over_watches_but_for_the_reach_that_gets_lost():
    game = walked(fresh(walked(party(10, speed=2.25), "8♥")), "3♥ 2♥ 6♥")
    assert (only(game.told, WatchEnded).miles, only(game.told, WatchEnded).hexes) == (11.25, 0)
    assert (party_view(game).miles, game.party.hexes) == (29.25, 0)


@pytest.mark.parametrize(
    ("scale", "cards", "hexes"), [("overland", "3♥ 2♥ 3♣", 3), ("overland", "3♥ 2♥ 6♥", 2), ("urban", "3♥ 5♥", 0)]
)
def test_a_watch_counts_a_hex_for_each_overland_reach_that_makes_progress(scale, cards, hexes):
    game = walked(party(10, progress="hexes", scale=scale), cards)
    assert only(game.told, WatchEnded).hexes == party_view(game).hexes == hexes


def test_a_route_is_followed_a_hex_a_reach_until_it_is_finished():
    game = walked(fresh(prep.set_hex_route(party(10, progress="hexes"), "0101 0102")), "2♥ 3♥ 2♣")
    assert game.noted == (HexesCrossed(("0101",), "goes on"), HexesCrossed(("0102",), "finished"))
    assert game.party.hex_route is None


def test_dice_in_a_keyed_entry_are_rolled():
    game = prep.set_hex_route(prep.save_key(party(10), [KeyEntry("0101", "3d1 ogres")]), "0101")
    assert only(walked(game, "2♦").noted, EncounterRolled).text == "3 (3d1) ogres"


def test_the_way_is_found_by_a_watch_that_ends_well_after_one_that_did_not():
    game, found = party(10), []
    for cards in ("8♥", "5♥ 6♥", "5♥ 6♥", "8♥"):
        game = walked(fresh(game), cards)
        found.append(only(game.told, WatchEnded).found_the_way)
    assert found == [False, False, False, True]


@pytest.mark.parametrize(("hours", "at_risk"), [(7, ("Mira",)), (8, ())])
def test_a_watch_ends_with_a_warning_of_exhaustion_unless_a_full_rest_follows(hours, at_risk):
    assert only(walked(party(10), "8♥").told, WatchEnded).at_risk == ("Mira",)
    game = rest(walked(party(10), "3♥"), ANN, Loaded(), hours)
    assert only(game.told, WatchEnded).at_risk == at_risk
    assert only(game.told, Rested) == Rested(hours * 60, refreshed=not at_risk)


def test_a_typed_con_modifier_counts_until_it_is_typed_back():
    game = roster.edit(party(), ANN, "Mira", constitution=16, con_modifier=4)
    assert game.party.characters[0].safe_watches("bx") == 4
    assert roster.edit(game, ANN, "Mira", con_modifier=2).party.characters[0].con_modifier is None


def test_the_table_is_told_the_hand_and_the_reach():
    game = draw(party(16), ANN, stacked("Joker 7♥ 2♠"))
    assert only(game.told, WatchOpened) == WatchOpened(Who("Mira"), 2, 3, "cards", 0, ())
    assert game.party.watch.hand == (card("2♠"), card("7♥"), JOKER)
    game = select(game, ANN, Loaded(), card("4♥"), joker=True)
    assert only(game.told, ReachTravelled) == ReachTravelled(card("4♥"), True, "overland", 4, 12, 0)
    assert isinstance(draw(party(randomiser="d8"), ANN, Loaded()).party.watch.source, Pool)


def test_the_discards_come_back_only_when_the_deck_is_too_short():
    deck = Deck(stock=DECK[:2], discards=DECK[2:])
    assert deck.deal(2, Loaded()).hand == deck.drawable(2) == DECK[:2]
    assert (deck.deal(3, Loaded()).discards, len(deck.drawable(3))) == ((), 29)


def test_the_save_for_advice_is_against_the_orienteers_own_charisma():
    game = roster.add(roster.edit(party(), ANN, "Mira", charisma=15), GM, "Odo")
    told = only(consult(game, ANN, rolling(13), "Odo").told, Consulted)
    assert told == Consulted(Who("Mira"), ("Odo",), Save(13, under=True), 13, passed=True)
    assert only(consult(game, BOB, Loaded(), "Odo").told, Consulted).save == Save(8, under=True)
    assert charisma_save(3, 1, "5e") == Save(16, under=False)


def test_the_forecast_weighs_each_adviser_and_then_all_who_would_help():
    game = party()
    for name, intelligence in (("Odo", 16), ("Ida", 13), ("Ug", 10)):
        game = roster.add(game, BOB, name, intelligence=intelligence)
    ahead, deck = forecast(game, ANN), Deck(DECK)
    assert (ahead.orienteer, ahead.hand_size, ahead.room) == (Who("Mira"), 2, 8)
    assert (ahead.odds, ahead.if_failed) == (hand_odds(deck, 2, 8), hand_odds(deck, 1, 8))
    assert [(each.advisers, each.save * 20, each.hand_size) for each in ahead.advice] == [
        (("Odo",), 8, 4),
        (("Ida",), 8, 3),
        (("Ug",), 8, 2),
        (("Odo", "Ida"), 6, 5),
    ]
    assert ahead.advice[0].if_passed == hand_odds(deck, 4, 8)
    assert forecast(party(randomiser="d8"), ANN).odds == hand_odds(Pool(), 2, 8)


def test_the_odds_in_a_watch_are_of_the_cards_and_hours_that_are_left():
    game = walked(party(10), "6♥")
    ahead, prompt = forecast(game, ANN), party_view(game).prompt
    assert (ahead.orienteer, ahead.hand_size, ahead.room) == (Who("Mira"), 1, 2)
    assert (prompt.orienteer, prompt.player, prompt.spent, prompt.hand) == (Who("Mira"), ANN.member, 6, ())
    assert ahead.odds.nothing_fits == prompt.nothing_fits == Fraction(23, 28)
    assert forecast(draw(party(), ANN, Loaded()), ANN).odds is None


@pytest.mark.parametrize(
    ("cell", "minutes", "wanders"),
    list(zip(CELLS, (90, 45, 30, 15, 15, 30, 30, 30, 30, 150), "yyyynyyyyy", strict=True)),
)
def test_the_time_and_the_wandering_rolls_of_each_result(cell, minutes, wanders):
    game = travel(dungeon(pace="narrated", wander_chance=1, wander_minutes=10), ANN, Loaded(), "crypts")
    game = announce(fresh(game), GM, Loaded(), cell)
    assert only(game.told, Arrived | NotArrived).minutes == game.party.clock - 360 == minutes
    assert len(only(game.noted, StageRolled).wandering) == (minutes // 10 if wanders == "y" else 0)


def test_what_each_total_means_when_it_fails():
    outcomes = [MapRoll(Score(1, 1, None), total).cell.outcome for total in range(2, 13)]
    assert outcomes == ["new", *["random"] * 3, *["previous"] * 3, *["stuck"] * 3, "arrive"]


def test_by_default_a_one_in_six_is_rolled_for_every_twenty_minutes():
    game = dungeon().with_party(settings=Game().party.settings)
    assert only(travel(game, ANN, rolling(3, 4, 1), "crypts").noted, EncounterRolled).table == "wandering"
    game = travel(game, ANN, rolling(3, 4, 2), "crypts")
    assert (len(game.noted), game.party.minutes_since_wandering_roll) == (1, 10)


def test_a_stuck_party_stays_put_and_a_placed_one_has_no_previous_area():
    assert travel(dungeon(5), ANN, rolling(2, 2, 5, 5), "exit").party.position.true.area == "crypts"
    game = placing.place(dungeon(5), "caves", None)
    assert travel(game, ANN, rolling(3, 4), "exit").party.position.true.area == "caves"


def test_a_new_area_is_the_nearest_unmapped_one_and_then_the_first_by_name():
    game = dungeon(1, "a - b\nb ? attic\na ? well\na ? vault", "a")
    stage = only(travel(game, ANN, rolling(1, 1), "b").noted, StageRolled)
    assert (stage.really_in, stage.area_invented) == ("vault", False)


def test_the_players_views_show_the_last_known_area_and_the_route_from_it():
    game = fresh(travel(dungeon(5), ANN, rolling(5, 5), "crypts, outer gates"))
    game = placing.place(game, "caves", None, announce=False)
    view, shown = party_view(game), map_to_show(game, None)
    assert (view.last_known, view.unsure) == (shown.last_known, shown.unsure) == ("treasure vaults", True)
    assert view.prompt == OnJourney("Mira", ANN.member, "outer gates")
    assert (shown.route, shown.graph) == (("treasure vaults", "crypts", "outer gates"), game.graph(1))
    assert map_labels(game) == (shown.label,) == (MapLabel("Chart", "Mira", "Mira", damaged=False),)
    assert party_view(travel(dungeon(pace="narrated"), ANN, Loaded(), "exit")).prompt == Waiting(None)


def test_a_map_of_this_site_is_chosen_before_a_fuller_one_of_another():
    game = edits.save_site(dungeon(), "Mine", plan("adit - shaft"))
    game = placing.place(handouts.give_map(game, Loaded(), "Scrap", "Mira", site_name="Mine"), "adit", "Mine")
    assert only(travel(game, ANN, Loaded(), "shaft").told, SetOut).map == "Scrap"


def test_a_map_that_grows_marks_its_ways_out():
    game = dungeon(text="hall - !gate - !ford", at="gate")
    game = own_maps.start_map(game, ANN, own_maps.choose_drawing(game, ANN, "Notes", None))
    game = placing.place(placing.place(game, "ford", None), "hall", None)
    assert {box.name: box.way_out for box in game.graph(2).boxes} == {"ford": True, "gate": True, "hall": False}


def test_walking_one_secret_link_leaves_the_others_secret():
    game = placing.place(dungeon(text="a ? b\na ? c", at="a"), "b", None)
    assert game.plan(1).secret_links == (("a", "c"),)
    assert placing.place(dungeon(), "crypts", None).plan(1).secret_links == (("crypts", "ossuary"),)


@pytest.mark.parametrize(
    ("at", "route", "why"),
    [("a", "a", Why.ALREADY_THERE), ("a", "y", Why.NO_ROUTE), ("a", "c", Why.NOT_ON_MAP), ("c", "a", Why.OFF_THE_MAP)],
)
def test_there_is_no_roll_without_a_way_on_the_map(at, route, why):
    game = handouts.redraw_map(dungeon(text="a - b - c", at="a"), "Chart", plan("a - b\nx - y").graph)
    game = own_maps.hand_over(roster.add(game, ANN, "Ida"), ANN, "Chart", "Ida")
    with refused(why):
        travel(placing.place(game, at, None), ANN, Loaded(), route)


def typed(game, text, name):
    return own_maps.type_map(game, own_maps.choose_drawing(game, ANN, name, None), plan(text).graph)


def test_on_their_own_map_the_players_say_where_they_start_and_leave_only_by_a_way_out():
    game = typed(typed(party(), "cave - pool", "Caves"), "exit - hall - well", "Tower")
    with refused(Why.NAME_THE_START):
        travel(game, ANN, Loaded(), "hall")
    game = travel(game, ANN, Loaded(), "well hall")
    assert only(game.told, SetOut).route == ("well", "hall")
    with refused(Why.MAP_OF_ELSEWHERE):
        travel(game, ANN, Loaded(), "cave pool", map_name="Caves")


def test_a_party_at_the_way_out_of_a_gms_site_cannot_walk_into_one_that_it_drew():
    game = edits.save_site(typed(party(), "cave - pool", "Caves"), "Keep", plan("exit - hall"))
    with refused(Why.MAP_OF_ELSEWHERE):
        travel(placing.place(game, "exit", "Keep"), ANN, Loaded(), "cave pool", map_name="Caves")


def test_a_party_that_finds_no_such_way_stays_where_it_is():
    game = handouts.redraw_map(dungeon(), "Chart", plan("treasure vaults - caves - prison").graph)
    game = travel(game, ANN, Loaded(), "prison")
    assert game.party.position.sure_of("treasure vaults")
    assert [(line.a, line.b) for line in game.graph(1).lines] == [("caves", "prison")]


def test_an_unsure_party_that_is_already_at_its_next_goal_recognises_it_before_going_on():
    game = placing.place(travel(dungeon(5), ANN, rolling(5, 5), "crypts, library"), "crypts", None, announce=False)
    assert press_on(fresh(game), ANN, rolling(2, 2, 5, 5)).told[0] == Arrived("crypts", 45, recognised=True)


def test_merged_drawings_keep_the_first_spelling_and_time_and_every_way_out():
    boxes = [Box("Gate"), Box("gate", way_out=True), Box("Exit")]
    merged = MapGraph.of(boxes, [Line("gate", "exit", 5), Line("exit", "gate", 9)])
    assert merged == MapGraph((Box("Gate", way_out=True), Box("Exit", way_out=True)), (Line("Exit", "Gate", 5),))
