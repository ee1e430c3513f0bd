from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.basics import dice
from rules.basics.name_lists import find_all, quoted
from rules.basics.names import clean_name, find, fold
from rules.basics.refusal import Refusal, Why
from rules.game import Game
from rules.gm import prep
from rules.state.tables import Row, Table, roll_on
from tests.rules.games import refused, rolling

AREAS = (
    "exit",
    "outer gates",
    "crypts",
    "crypt keeper",
    "road to ruin",
    "Room 10 - Goblin town",
    "King's Tomb",
    "a, b",
)


def test_names_match_whatever_their_case_accents_spacing_or_quotes():
    assert find("king’s  tomb ", AREAS, "area") == "King's Tomb"
    assert find("ECURIE", ["Écurie"], "area") == "Écurie"
    assert find("out", AREAS, "area") == "outer gates"
    assert find("hallway", ["🕯️ Hallway", "Cellar"], "area") == "🕯️ Hallway"
    assert find_all("3 13", ["Room 13", "Room 3", "Room 30"], "area") == ("Room 3", "Room 13")
    assert fold("が") != fold("か")
    with refused(Why.AMBIGUOUS):
        find("cry", AREAS, "area")
    with refused(Why.UNKNOWN):
        find("  ", AREAS, "area")


@pytest.mark.parametrize(
    ("typed", "why"), [("a\nb", Why.NAME_NOT_ONE_LINE), ("x" * 61, Why.NAME_TOO_LONG), ("\u200b ", Why.NAME_EMPTY)]
)
def test_bad_names(typed, why):
    with refused(why):
        clean_name(typed)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("crypts exit", ("crypts", "exit")),
        ("outer gates exit", ("outer gates", "exit")),
        ("crypts>outer gates, ex", ("crypts", "outer gates", "exit")),
        ("crypts -> exit", ("crypts", "exit")),
        ("crypts - exit", ("crypts", "exit")),
        ("to road to ruin to exit", ("road to ruin", "exit")),
        ("“Room 10 - Goblin town” king’s", ("Room 10 - Goblin town", "King's Tomb")),
        ("room 10 – goblin town a, b", ("Room 10 - Goblin town", "a, b")),
        ("outer exit", ("outer gates", "exit")),
    ],
)
def test_routes(typed, found):
    assert find_all(typed, AREAS, "area") == found


@pytest.mark.parametrize(
    ("typed", "why", "blamed"),
    [
        ("exit > cyrpts > exit", Why.UNKNOWN, "cyrpts"),
        ("cry exit", Why.AMBIGUOUS, "cry"),
        ("outer gaets", Why.UNKNOWN, "outer gaets"),
        (">", Why.UNKNOWN, ">"),
    ],
)
def test_a_bad_route_blames_the_right_words(typed, why, blamed):
    with pytest.raises(Refusal) as caught:
        find_all(typed, AREAS, "area")
    assert (caught.value.why, caught.value.facts["typed"]) == (why, blamed)


NAMES = st.lists(st.sampled_from([*'ab1 ,>-"\\“é地', "to", " and "]), min_size=1, max_size=6).map("".join).filter(fold)


@settings(max_examples=500)
@given(st.lists(NAMES.map(clean_name), min_size=1, max_size=6, unique_by=fold), st.sampled_from([" > ", ", "]))
def test_any_suggested_list_of_names_reads_back(names, joiner):
    assert find_all(joiner.join(map(quoted, names)), names, "area") == tuple(names)


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("2d6+1", (3, 4), 8),
        ("D20", (17,), 17),
        ("d%", (100,), 100),
        ("3d6 × 10", (1, 2, 3), 60),
        ("4d6kh3", (1, 5, 3, 6), 14),
        ("2d20kl1-d4", (15, 7, 2), 5),
        ("d66", (2, 5), 25),
    ],
)
def test_dice(notation, faces, total):
    assert dice.roll(notation, rolling(*faces)).total == total


@pytest.mark.parametrize("notation", ["", "7", "d0", "0d6", "2d6kh3", "2d6 6", "d6++1", "fireball", "d6" + "+1" * 99])
def test_bad_dice(notation):
    with refused(Why.BAD_DICE):
        dice.parse(notation)


@pytest.mark.parametrize("notation", ["999999d999999", "101d6", "60d6+41d6", "d10001", "d6x9999999"])
def test_too_many_dice(notation):
    with refused(Why.DICE_TOO_LARGE):
        dice.parse(notation)


@given(st.text("0123456789d%khlx+- ", max_size=12))
def test_any_text_is_rolled_or_refused(typed):
    try:
        roll = dice.roll(typed, Random(1))
    except Refusal:
        return
    assert 1 <= len(roll.faces) <= 100


def test_a_table_rolls_the_dice_in_its_result_and_admits_a_gap():
    table = Table("d6", (Row(1, 2, "2d4+1 goblins at Bend6 with 999d6 gp"),))
    assert roll_on(table, rolling(2, 3, 4)).text == "8 (2d4+1) goblins at Bend6 with 999d6 gp"
    assert roll_on(table, rolling(6)).text is None


@pytest.mark.parametrize("typed", ["0304 0305", "304,305", "03.04 > 03.05", "3,4 3,5", "0304-0305", "0304 to 0305"])
def test_hexes_in_a_route(typed):
    assert prep.set_hex_route(Game(), typed).party.hex_route.hexes == ("0304", "0305")
