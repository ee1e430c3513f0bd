import pytest

from rules.basics.refusal import Why
from rules.dungeon.maps import handouts
from rules.dungeon.site import placing
from rules.dungeon.travel.departure import travel
from rules.dungeon.travel.journey import announce, held_notes, press_on
from rules.events.public import Arrived, Interrupted, JourneyEnded, NoSuchWay, NotArrived, StageWaits
from rules.events.secret import EncounterRolled, StageRolled
from rules.gm import refereeing
from rules.play.resting import rest
from rules.reach.reaches import draw
from rules.state.tables import Row, Table
from tests.dice import Loaded
from tests.rules.games import ANN, GM, dungeon, fresh, only, plan, refused, rolling, save_table, stacked


def really(game):
    return game.party.position.true.area


def test_the_route_has_the_fewest_stages_with_ties_alphabetical():
    assert plan("a - Z - d\na - m - d\na - b - c - d").graph.route("a", "d") == ("a", "m", "d")


def test_one_roll_for_each_line_until_a_stage_fails():
    game = travel(dungeon(5), ANN, rolling(2, 2, 5, 5), "crypts exit")
    assert [event.roll.total for event in game.noted] == [4, 10]
    assert game.party.journey.goals == ("exit",)


def test_a_separate_d20_can_pick_the_column():
    game = travel(dungeon(13, map_check="d20"), ANN, rolling(5, 5, 14), "crypts")
    assert only(game.noted, StageRolled).cell.outcome == "stuck"


def test_a_lines_own_time_counts_only_while_the_party_is_sure():
    game = dungeon(5, at="crypts")
    assert only(travel(game, ANN, rolling(2, 2), "library").told, Arrived).minutes == 68
    game = travel(game, ANN, rolling(5, 5), "library")
    assert only(game.told, NotArrived).minutes == 45
    assert only(press_on(game, ANN, rolling(2, 2)).told, Arrived).minutes == 45


def test_previous_is_where_they_walked_from_once_and_never_a_way_out():
    game = travel(dungeon(5), ANN, rolling(2, 2, 3, 4), "exit")
    assert really(game) == "treasure vaults"
    assert really(press_on(game, ANN, rolling(3, 4))) == "treasure vaults"
    assert really(travel(dungeon(5, at="exit"), ANN, rolling(2, 2, 3, 4), "crypts")) == "outer gates"


def test_random_is_any_mapped_real_area_but_this_the_next_the_goal_and_ways_out():
    game = dungeon(1)
    game = handouts.redraw_map(game, "Chart", game.graph(1).adding(plan("invented").graph.boxes))
    landed = set()
    for seed in range(60):
        rng = Loaded(seed)
        rng.roll(2, 2)
        landed.add(really(travel(game, ANN, rng, "prison")))
    assert landed == {"outer gates", "caves", "fungus farms", "library"}
    assert really(travel(dungeon(1, "a - b", "a"), ANN, rolling(2, 2), "b")) == "a"


def test_new_is_the_nearest_unmapped_area_or_one_added_behind_a_secret_link():
    assert really(travel(dungeon(1), ANN, rolling(1, 1), "exit")) == "ossuary"
    game = travel(dungeon(1, "a - b\nb ? !drain", "a"), ANN, rolling(1, 1), "b")
    assert only(game.noted, StageRolled).area_invented
    assert ("a", really(game)) in game.plan(1).secret_links
    assert really(game) not in game.graph(1)


def test_pressing_on_rolls_from_the_true_area():
    game = placing.place(travel(dungeon(5), ANN, rolling(5, 5), "outer gates"), "caves", None, announce=False)
    assert press_on(fresh(game), ANN, rolling(2, 2, 5, 5)).told[0] == Arrived("prison", 45, recognised=True)
    game = placing.place(game, "outer gates", None, announce=False)
    assert press_on(fresh(game), ANN, rolling(2, 2)).told == (
        Arrived("outer gates", 45, recognised=True),
        JourneyEnded("arrived", "outer gates"),
    )


def test_off_the_map_the_score_is_halved_and_an_arrival_leads_back():
    game = placing.place(dungeon(13), "ossuary", None, announce=False)
    game = travel(game, ANN, rolling(3, 3, 5, 5, 5, 5, 5, 5), "exit")
    stages = [event for event in game.noted if isinstance(event, StageRolled)]
    assert [(stage.roll.score.value, stage.really_in) for stage in stages[:2]] == [
        (6, "treasure vaults"),
        (13, "crypts"),
    ]


def test_a_false_line_is_found_out_on_a_roll_that_would_arrive():
    game = handouts.redraw_map(dungeon(5), "Chart", plan("treasure vaults - exit").graph)
    assert travel(game, ANN, rolling(5, 5), "exit").graph(1).lines
    game = travel(game, ANN, rolling(1, 1), "exit")
    assert game.told[1:] == (NoSuchWay("treasure vaults", "exit", 30), JourneyEnded("no route", "exit"))
    assert not game.graph(1).lines


def test_a_secret_link_on_a_map_is_real():
    game = handouts.redraw_map(dungeon(at="crypts"), "Chart", plan("crypts - ossuary").graph)
    assert really(travel(game, ANN, Loaded(), "ossuary")) == "ossuary"


def test_wandering_rolls_carry_the_remainder_and_a_twelve_skips_them():
    game = travel(dungeon(wander_chance=1), ANN, rolling(3, 4, 2, 6, 6, 3, 4, 3, 4), "exit")
    assert [event.wandering for event in game.noted] == [(2,), (), (3, 4)]


def test_a_wandering_hit_stops_the_journey_and_rolls_on_the_sites_table():
    game = dungeon(wander_chance=2)
    for site, text in ((None, "wolves"), ("Keep", "ghouls")):
        game = save_table(game, "wandering", site, Table("d1", (Row(1, 1, text),)))
    game = travel(game, ANN, rolling(3, 4, 2), "exit")
    assert (really(game), game.told[-1]) == ("crypts", Interrupted())
    assert only(game.noted, EncounterRolled).text == "ghouls"


def test_one_procedure_at_a_time():
    game = draw(travel(dungeon(5, explore="players"), ANN, rolling(5, 5), "exit"), ANN, stacked("2♥"))
    assert game.party.journey is None
    with refused(Why.WATCH_OPEN):
        travel(game, ANN, Loaded(), "exit")


@pytest.mark.parametrize("seed", range(10))
def test_a_held_stage_changes_nothing_blocks_moves_and_plays_out_as_shown(seed):
    before = dungeon(2, pace="narrated", wander_chance=3)
    game = travel(before, ANN, Loaded(seed), "exit")
    assert (game.told[-1], game.party.clock, game.party.position) == (StageWaits(), 360, before.party.position)
    for move in (
        lambda: draw(game, ANN, Loaded()),
        lambda: rest(game, ANN, Loaded()),
        lambda: refereeing.let_go(game, ANN, None),
    ):
        with refused(Why.WAITING_FOR_GM):
            move()
    shown, played = held_notes(game)[0], announce(fresh(game), GM, Loaded(99)).noted[0]
    assert (played.cell, played.really_in, played.wandering) == (shown.cell, shown.really_in, shown.wandering)


def test_a_lock_stops_a_party_that_has_never_explored():
    game = travel(dungeon(18, "a - b (way: gate, locked)", "a"), ANN, rolling(3, 3), "b")
    assert (game.party.position.true.area, game.party.proposal.lock) == ("a", ("a", "b"))
