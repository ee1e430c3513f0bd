"""The largest inputs: each is done in full, paused or refused, and what is remembered changes no answer."""

import pickle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.basics import limits
from rules.basics.map_graph import Box, Line, MapGraph
from rules.basics.name_lists import find_all
from rules.basics.refusal import Why
from rules.dungeon.maps import handouts
from rules.dungeon.travel.departure import travel
from rules.dungeon.travel.journey import press_on
from rules.events.public import Arrived, JourneyEnded
from rules.events.secret import EncounterRolled, StageRolled
from rules.gm import prep
from rules.play.encounters import roll_table
from rules.state.tables import Row, Scope, Table, roll_on
from tests.rules.games import ANN, dungeon, only, party, refused, rolling


def arrivals(game):
    return sum(isinstance(event, Arrived) for event in game.told)


def sure_footed():
    return rolling(*[6] * 2 * limits.JOURNEY_STAGES)


def test_the_longest_journey_counts_its_stages_down():
    game = travel(dungeon(18, "a - b - c", "a", wander_chance=0), ANN, rng := sure_footed(), "c a " * 100)
    for _ in range(9):
        game = press_on(game, ANN, rng)
    ahead = [event.stages_ahead for event in game.noted if isinstance(event, StageRolled)]
    assert ahead == list(range(400, 0, -1))
    assert only(game.told, JourneyEnded) == JourneyEnded("arrived", "a")


@pytest.mark.parametrize(("maps", "stages"), [(1, 40), (4, 30), (50, 6)])
def test_a_journey_with_much_to_keep_up_pauses_and_can_be_pressed_on_with(maps, stages):
    game, rng = dungeon(18, "a - b", "a", wander_chance=0), sure_footed()
    for number in range(1, maps):
        game = handouts.give_map(game, rng, f"Map {number}", "Mira", maker_name="Mira")
    game = travel(game, ANN, rng, "b a " * (stages // 2) + "b")
    assert (arrivals(game), game.party.journey.goals) == (stages, ("b",))
    game = press_on(game, ANN, rng)
    assert (arrivals(game), game.party.journey) == (stages + 1, None)


def test_the_longest_list_of_the_longest_names_is_read():
    rng, words = Random(1), ["hall", "of", "the", "old", "drowned", "saint", "upper", "stair", "by", "tomb"]
    names = [f"{' '.join(rng.choices(words, k=20))[:55].strip()} {number}" for number in range(limits.AREAS)]
    assert find_all(" ".join(names[:98]), names, "area") == tuple(names[:98])


def test_a_list_that_can_be_read_in_millions_of_ways_is_refused():
    names = ["\ufdfa" * 56 + str(number) for number in range(limits.AREAS)]
    with refused(Why.LIST_TOO_TANGLED):
        find_all(" ".join(names[:14]), names, "area")


def test_a_row_past_the_limit_is_cut_before_its_dice_are_rolled():
    table = Table("d1", (Row(1, 1, "1d1 " + "x" * 4_000_000),))
    assert roll_on(table, Random(1)).text == "1 (1d1) " + "x" * (limits.TEXT_LENGTH - 4)


@pytest.mark.parametrize(("dice", "cut_short"), [(99, False), (100, True)])
def test_tables_stop_nesting_once_they_have_rolled_a_hundred_lots_of_dice(dice, cut_short):
    game = party()
    for name, text in {"outer": "{inner} {inner}", "inner": "1d1, " * dice}.items():
        game = prep.save_table_for(game, Scope("other", name=name), Table("d1", (Row(1, 1, text),)))
    event = only(roll_table(game, Scope("other", name="outer"), Random(1), "").noted, EncounterRolled)
    assert event.cut_short == event.rolled.text.endswith("{inner}") == cut_short


NAMES = st.sampled_from(["a", "A", "b", "c", "d", "Exit"])
BOXES = st.lists(st.builds(Box, NAMES, st.booleans()))
LINES = st.lists(st.builds(Line, NAMES, NAMES, st.none() | st.integers(1, 3)))


@given(BOXES, LINES, BOXES, LINES)
def test_adding_to_a_sketch_is_the_same_as_drawing_it_all_at_once(boxes, lines, more_boxes, more_lines):
    graph = MapGraph.of(boxes, lines)
    assert graph.adding(more_boxes, more_lines) == MapGraph.of([*graph.boxes, *more_boxes], [*graph.lines, *more_lines])


def test_a_sketch_goes_to_a_worker_without_its_indexes():
    graph = MapGraph.of(map(Box, "abc"), [Line("a", "b"), Line("b", "c")])
    bare = pickle.dumps(graph)
    assert graph.route("a", "c") == ("a", "b", "c")
    assert pickle.dumps(graph) == bare
    assert pickle.loads(bare) == graph
