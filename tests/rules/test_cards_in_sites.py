"""Reaches across a site's areas, reading in the dark, and looking about."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from rules.basics.map_graph import Line, ends
from rules.basics.refusal import Refusal, Why
from rules.dungeon.explore import opening, steps
from rules.dungeon.maps import handouts, own_maps
from rules.dungeon.site import edits, placing
from rules.dungeon.travel import departure, journey
from rules.events import public as e
from rules.events import secret
from rules.gm import prep, refereeing
from rules.play import resting, timekeeping, waiting
from rules.reach import heading, reaches, watches
from rules.reach.odds import forecast
from rules.showing.party import map_to_show, party_view
from rules.state.tables import Row, Scope, Table
from rules.views import NOWHERE, ONWARD, InRoom, InWatch, Proposing
from tests.dice import Loaded, card
from tests.rules.games import ANN, BOB, GM, KEEP, dungeon, fresh, only, party, plan, refused, rolling, stacked
from tests.rules.sites import any_tap
from tests.rules.test_exploring_properties import assert_sound, delve, meddle

ALONE = replace(ANN, party_has_gm=False)
ROOMS = """!porch - hall - stair (way: gate, locked) - well
hall - shrine - crypt
shrine ? vault
Upper: (rooms) porch, hall, shrine
hall: A pit."""


def keep(text=KEEP, at="treasure vaults", goal=None, **settings):
    """Mira draws one card a reach, which is played at once."""
    game = dungeon(10, text, at, **{"explore": "players", **settings})
    return fresh(heading.head_for(game, ANN, goal)) if goal else game


def unmapped(text, **settings):
    return fresh(opening.enter(edits.save_site(party(10, explore="players", **settings), "Keep", plan(text)), "Keep"))


def reach(game, names, caller=ANN):
    rng = stacked(names)
    for _ in names.split():
        game = reaches.draw(fresh(game), caller, rng, certain=True)
    return game


def area(game):
    return game.party.position.true.area


def test_a_card_counts_turns_and_spare_ones_carry_over():
    game = reach(keep(goal="prison"), "3♥")
    assert (area(game), game.party.clock, game.party.miles) == ("crypts", 405, 0)
    assert only(game.told, e.ReachTravelled).areas == ("crypts",)
    assert area(reach(keep(goal="prison"), "3♥ 2♥")) == "outer gates"
    assert area(reach(keep(goal="prison"), "3♥ 3♣")) == "prison"


def test_arriving_stops_the_clock_but_the_card_counts_in_full():
    game = reach(keep(goal="library"), "7♥")
    assert (game.party.clock - 360, game.party.watch.spent, game.party.position.heading) == (75, 7, None)
    assert only(game.told, e.GoalReached).place == "library"


def test_the_path_is_the_quickest_by_all_maps_and_memory_together():
    game = unmapped("!a - b (2h)\na - c (10m) - d (10m) - b (10m)\nb - e")
    game = handouts.give_map(game, Loaded(), "One", "Mira", areas="a, b, c, d")
    with refused(Why.UNKNOWN):
        heading.head_for(game, ANN, "e")
    game = handouts.give_map(game, Loaded(), "Two", "Mira", areas="b, e")
    assert only(heading.head_for(fresh(game), ANN, "e").told, e.AreaSought) == e.AreaSought("e", 4, 60)


def test_exit_goes_on_to_the_very_room_ends_the_watch_and_the_next_one_leaves():
    game = reach(keep(ROOMS, "crypt", "exit"), "6♥")
    assert (game.party.position.known.room, game.party.watch, game.party.clock - 360) == ("porch", None, 50)
    assert forecast(game, ANN).scale == "overland"
    assert reach(game, "2♥").party.position.known is None


@pytest.mark.parametrize(("goal", "settings"), [("crypts", {}), (ONWARD, {}), (None, {"scale": "urban"})])
def test_a_heading_or_the_scale_keeps_a_draw_at_a_way_out_inside(goal, settings):
    game = keep(at="exit", goal=goal, **settings)
    assert forecast(game, ANN).scale != "overland"
    assert area(reach(game, "2♥")) == "outer gates"


def test_onward_takes_no_secret_link_or_lock_and_grows_a_makers_map():
    game = unmapped(ROOMS)
    game = own_maps.start_map(game, ANN, own_maps.choose_drawing(game, ANN, None, None))
    game = reach(heading.head_for(game, ANN, ONWARD), "7♥")
    assert (game.graph(1).names, len(game.graph(1).lines)) == (("crypt", "Upper"), 1)
    assert (game.party.clock - 360, only(game.told, e.HeadingLost).goal) == (30, "")
    assert [room for room, _ in only(game.noted, secret.RoomsCrossed).rooms] == ["hall", "shrine"]


def test_a_lock_stops_the_reach_until_it_is_allowed_and_with_no_gm_it_opens():
    game = reach(keep(ROOMS, "porch", "well"), "5♥")
    assert (game.party.position.true.room, game.party.clock - 360) == ("hall", 30)
    assert party_view(game).prompt == Proposing("draw", "gate", locked=True, way=0)
    assert steps.refuse(game, GM, Loaded()).party.position.heading is None
    game = reaches.allow(game, GM, Loaded())
    game = game.with_party(
        watch=replace(game.party.watch, source=replace(game.party.watch.source, stock=(card("2♥"),)))
    )
    assert area(reaches.draw(game, ANN, Loaded(), certain=True)) == "well"
    assert area(reach(keep(ROOMS, "porch", "well"), "5♥", ALONE)) == "well"


def test_a_false_line_stops_the_reach_and_is_struck_out_and_the_heading_planned_again():
    game = keep()
    game = handouts.redraw_map(game, "Chart", game.graph(1).adding(lines=[Line("treasure vaults", "prison")]))
    game = reach(heading.head_for(game, ANN, "prison"), "6♥")
    assert (area(game), game.party.clock - 360) == ("treasure vaults", 30)
    assert not game.graph(1).line("treasure vaults", "prison")
    assert len(game.party.position.heading.path) == 3


def test_a_spade_rolls_the_table_of_the_area_where_the_reach_ends():
    game = keep(goal="outer gates")
    for areas, text in (((), "rats"), (("crypts",), "ghouls")):
        game = prep.save_table_for(game, Scope("threat", 1, areas), Table("d2", (Row(1, 2, text),)))
    assert [only(reach(game, name).noted, secret.EncounterRolled).text for name in ("3♠", "4♠")] == ["ghouls", "rats"]


def test_a_diamond_finds_a_room_and_with_none_left_offers_the_gm_a_secret_way():
    game = unmapped("!porch - hall\nhall ? vault\nAll: (rooms) porch, hall", scale="underground")
    assert reach(game, "2♦").party.position.known.room == "hall"
    game = reach(game, "2♦ 3♦")
    assert only(game.noted, secret.EncounterRolled).table == "discovery"
    assert only(game.noted, secret.HiddenWays).missed == (("hall", "vault"),)


def test_a_diamond_does_not_take_the_party_out_of_the_goal_that_it_has_just_reached():
    assert area(reach(keep(goal="crypts"), "4♦")) == "crypts"
    game = reach(keep("!porch - hall - deep\nporch - closet\nTop: (rooms) porch, hall, closet", "deep", "exit"), "5♦")
    assert (game.party.position.known.room, game.party.watch, only(game.told, e.GoalReached).place) == (
        "porch",
        None,
        "porch",
    )


def test_a_diamond_takes_no_way_that_is_longer_than_its_card():
    game = heading.head_for(unmapped("!hub - east (5h)"), ANN, ONWARD)
    assert area(reach(game, "2♦")) == "hub"


def test_a_draw_does_not_let_out_a_party_that_only_believes_it_is_at_a_way_out():
    game = reach(placing.place(keep(at="exit"), "ossuary", None, announce=False), "2♥")
    assert (area(game), game.party.position.unsure) == ("ossuary", True)


def test_pressing_on_after_getting_lost_by_cards_makes_for_their_goal():
    lost = reach(keep(goal="fungus farms"), "2♥ 7♥")
    assert only(opening.regain_bearings(fresh(lost), ANN, Loaded()).told, e.SetOut).route[-1] == "fungus farms"


def test_the_lost_stray_to_a_neighbour_but_never_the_goal_nor_by_a_lock_or_a_secret_link():
    text = "!hub - far (9h)\nhub - left\nhub - right - beyond\nhub ? lair\nhub - cell (way: door, locked)"
    game, strayed = keep(text, "hub", "far"), set()
    for seed in range(20):
        rng = Loaded(seed)
        rng.stack("5♥ 6♥")
        lost = reaches.draw(reaches.draw(game, ALONE, rng), ALONE, rng, certain=True)
        assert (lost.party.position.unsure, lost.party.position.known.area, lost.party.lost) == (True, "hub", False)
        strayed.add(area(lost))
    assert strayed == {"left", "right"}


@pytest.mark.parametrize(("cards", "found"), [("2♥", False), ("2♦", True), ("2♥ 6♣", True), ("7♥", True)])
def test_bearings_come_back_by_a_diamond_a_safe_watch_or_the_goal(cards, found):
    game = reach(keep("!a - b (75m) - c (1h) - d (1h)\nb - z", "b", "d", stage_minutes=5), "2♥ 7♥")
    game = placing.place(game, "c", None, announce=False) if cards == "7♥" else game
    game = reach(game, cards)
    assert game.party.position.knows_the_truth == any(isinstance(each, e.BearingsFound) for each in game.told) == found


def test_a_party_moved_unawares_finds_out_on_its_next_reach():
    game = reach(placing.place(keep(), "caves", None, announce=False), "2♥")
    assert (game.party.position.unsure, only(game.told, e.ReachTravelled).areas) == (True, ())


def test_under_explore_gm_a_players_draw_waits_and_a_refusal_costs_nothing():
    asked = reach(keep(explore="gm"), "2♥")
    assert (area(asked), asked.party.watch.hand) == ("treasure vaults", ())
    assert area(reaches.allow(asked, GM, Loaded())) == "crypts"
    after = steps.refuse(asked, GM, Loaded()).party
    assert (after.watch, after.clock, after.watches_since_rest) == (None, 360, 0)


def test_by_post_getting_lost_on_a_quiet_card_does_not_wait():
    for game in (keep(pace="encounters"), party(10, pace="encounters")):
        assert waiting.halts(reach(game, "5♥ 6♥"), ANN) is None


def score(game):
    return only(departure.travel(fresh(game), ANN, rolling(1, 2), "crypts").noted, secret.StageRolled).roll.score.value


def test_a_map_is_read_at_half_in_the_dark_and_a_light_that_is_put_out_keeps_its_time():
    lit = timekeeping.advance(timekeeping.light(dungeon(14), "torch"), 20)
    out = timekeeping.advance(timekeeping.put_out(lit), 500)
    assert (score(dungeon(14)), score(lit), score(out)) == (14, 14, 7)
    assert score(out.with_party(settings=replace(out.party.settings, scale="urban"))) == 14
    relit = timekeeping.light(fresh(out), "torch")
    assert [each.minutes for each in timekeeping.light(relit, "torch").told] == [40, 60]


def test_looking_about_takes_a_stage_and_tells_the_room_but_draws_no_line():
    game = opening.explore(dungeon(3, explore="players", wander_chance=1, wander_minutes=30), ANN)
    with refused(Why.NOT_EXPLORING):
        journey.look_about(game, ANN, Loaded())
    lost = placing.place(departure.travel(game, ANN, rolling(5, 5, 6), "exit"), "caves", None, announce=False)
    game = journey.look_about(fresh(lost), ANN, rolling(4))
    assert (game.party.clock - lost.party.clock, only(game.noted, secret.WanderingRolled).dice) == (30, (4,))
    assert (party_view(game).prompt.room, game.progress(1).walked) == ("caves", ())


def test_a_party_that_looks_about_in_a_room_that_the_dice_added_sees_the_way_back():
    lost = departure.travel(opening.explore(dungeon(1, "!a - b", "b"), GM), ANN, rolling(1, 1), "a")
    assert len(party_view(journey.look_about(lost, ANN, Loaded())).prompt.ways) == 1


def test_a_stages_note_lists_the_rooms_crossed():
    game = departure.travel(dungeon(18, ROOMS, "porch"), ANN, rolling(3, 4), "crypt")
    assert only(game.noted, secret.RoomsCrossed).rooms == (("hall", "A pit."), ("shrine", ""))


def any_move(game, caller, rng):
    """By cards, maps or exploring. Nothing that is offered may be refused."""
    game, gm = fresh(game), GM if caller.party_has_gm else caller
    view = party_view(game)
    prompt, roll = view.prompt, rng.random()
    if isinstance(prompt, Proposing):
        return steps.refuse(game, gm, rng) if roll < 0.3 else reaches.allow(game, gm, rng)
    if isinstance(prompt, InWatch) and prompt.hand:
        chosen = rng.choice(prompt.hand)
        return reaches.select(game, gm, rng, card("5♦") if chosen == card("Joker") else chosen, joker=not chosen.value)
    if game.party.unresolved or game.party.held:
        return refereeing.let_go(game, gm, rng)
    if view.last_known is None:
        return opening.enter(game, "Keep")
    if view.goals and roll < 0.2:
        return heading.head_for(game, gm, rng.choice([*view.goals, ONWARD, *[NOWHERE] * bool(view.heading)]))
    if isinstance(prompt, InWatch):
        return watches.end_watch(game, gm) if roll < 0.4 else reaches.draw(game, gm, rng, certain=True)
    if roll < 0.5:
        return reaches.draw(game, ANN if caller == BOB else caller, rng)
    if view.unsure and roll < 0.7:
        return journey.look_about(game, gm, rng)
    if roll > 0.97:
        return timekeeping.light(resting.rest(game, gm, rng, 1), "torch")
    return any_tap(game, caller, rng)[0]


@pytest.mark.parametrize("seed", range(60))
def test_cards_maps_and_exploring_mix_and_there_is_always_a_way_forward(seed):
    rng = Random(seed)
    game, written, caller = delve(rng, pace=rng.choice(["automatic", "narrated", "encounters"]))
    for _ in range(100):
        if seed % 2 and rng.random() < 0.1:
            with suppress(Refusal):
                game = meddle(game, written, rng)
        before, game = game.party, waiting.pause(any_move(game, caller, rng), caller)
        assert game.told
        assert_sound(game)
        assert before.clock <= game.party.clock < min((each.ends for each in game.party.lights), default=2**31)
        for event in game.told:
            if isinstance(event, e.ReachTravelled) and event.scale != "overland":
                passed = event.card.value * 15 if event.minutes is None else event.minutes
                assert (game.party.clock - before.clock, event.miles) == (passed, 0)
                assert not any(isinstance(each, secret.StageRolled | secret.WanderingRolled) for each in game.noted)
        if known := game.party.position.known:
            assert known.area in map_to_show(game, None).graph
        for held_map in game.atlas.maps if not seed % 2 else ():
            assert handouts.false_lines(game, held_map) == ()


@pytest.mark.parametrize("seed", range(20))
def test_quiet_reaches_onward_find_every_area_that_open_links_join_and_no_other(seed):
    game, written, _ = delve(Random(seed), explore="players", pace="automatic")
    game = heading.head_for(game, GM, ONWARD)
    while game.party.position.heading:
        game = reaches.draw(fresh(game).with_party(watch=None), GM, stacked("7♥"), modifier=0)
    shut = {ends(way.a, way.b) for way in written.ways if way.locked}
    open_to_them = written.in_plain_sight().without_lines(shut).distances("room 0")
    assert set(map(game.plan(1).area_of, game.progress(1).visited)) == set(map(game.plan(1).area_of, open_to_them))
    assert isinstance(party_view(watches.end_watch(game, GM)).prompt, InRoom)
