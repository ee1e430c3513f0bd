"""What is and is not dice in a sentence."""

import pytest

from rules.basics import dice
from tests.dice import Loaded


def rolled(text, is_hex=None):
    rng = Loaded()
    rng.roll(*[2] * 9)
    return dice.roll_in_text(text, rng, is_hex)


@pytest.mark.parametrize(
    ("before", "notation", "after", "total"),
    [
        ("", "2W6", " Wölfe", 4),
        ("", "W6", " alte Wölfe", 2),
        ("Ein Händler mit ", "W6", " Wachen", 2),
        ("und ", "W6+1", "", 3),
        ("стая из ", "2к6", " волков", 4),
        ("", "Д6", " волков", 2),
        ("", "2К6х10", " монет", 40),
        ("", "1T6", " vargar", 2),
        ("oraz ", "k6", " wilków", 2),
        ("", "3k6+2", " monet", 8),
        ("狼が", "２Ｄ６＋１", "体", 5),
        ("狼が", "2d6", "体", 4),
        ("", "d8 + d12", " rats", 4),
        ("", "1d4 - 1", " ogres", 1),
        ("", "1d4 – 1", " ogres", 1),
        ("", "1d4−1", " ogres", 1),
        ("", "1d4 -1", " ogres", 1),
        ("", "2d6 +1", " raiders", 5),
        ("", "2d6+ 1", " raiders", 5),
        ("", "d100 - 10", " feet", -8),
        ("", "3d6 x 1,000", " gp", 6000),
        ("", "4d6k3", " Str", 6),
        ("Orcs, ", "1d6", " - 3 of them wounded", 2),
        ("Orcs, ", "1d6", " - 2 gp each", 2),
        ("Orcs, ", "1d6", " - 50% asleep", 2),
        ("Orcs, ", "1d6", " - 30 feet away", 2),
        ("Orcs, ", "1d6", " — 3 wounded", 2),
        ("", "2d4", " +1 arrows", 4),
    ],
)
def test_dice_are_rolled_and_then_left_out_for_players(before, notation, after, total):
    text = rolled(before + notation + after)
    assert text == f"{before}{total} ({notation}){after}"
    assert dice.without_notation(text) == f"{before}{total}{after}"


@pytest.mark.parametrize(
    "text",
    [
        "W2",
        "50k gp",
        "2 w 6",
        "a door to W6",
        "Room W6 Armoury",
        "see K10 for more",
        "T4 is shut",
        "блок6",
        "5k2",
        "df",
    ],
)
def test_words_are_not_dice(text):
    assert rolled(text) == text


def test_a_hex_is_not_a_die_in_any_language():
    assert rolled("W6 holds a well", lambda name: name == "W6") == "W6 holds a well"


@pytest.mark.parametrize(
    ("typed", "plain"),
    [("2W6 × 10", "2d6x10"), ("4k6k3", "4d6k3"), ("T20", "d20"), ("４ｄｆ＋１", "4dF+1"), ("к8 + К12", "d8+d12")],
)
def test_plain_notation_rolls_the_same(typed, plain):
    assert dice.plain(typed) == plain
    assert dice.parse(typed) == dice.parse(plain)


@pytest.mark.parametrize("typed", ["2 w 6", "2 k 6", "50k", "K7", "T1"])
def test_names_are_not_notation(typed):
    assert not dice.is_notation(typed)


def test_fudge_dice_run_from_minus_one_to_one():
    assert set(dice.roll("100dF", Loaded()).faces) == {-1, 0, 1}
