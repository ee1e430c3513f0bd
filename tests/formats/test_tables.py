import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import read_table, write_table
from bot.formats.reading import Unreadable
from bot.formats.tables import die
from rules.state.tables import Row, Table
from tests.formats import files
from tests.formats.strategies import seeded, texts


def brief(data, choice=None):
    table = read_table(data.encode() if isinstance(data, str) else data, choice).value
    return " / ".join(write_table(table).removeprefix("die: ").splitlines())


rows = st.builds(lambda low, more, text: Row(low, low + more, text), st.integers(-3, 120), st.integers(0, 9), texts)
dice = st.sampled_from(["d6", "2d6", "d66", "d100-1", "d8+d12", "4d6kh3", "d%"])


@seeded
@given(st.builds(Table, dice, st.lists(rows, min_size=1, max_size=6).map(tuple)))
def test_any_table_reads_back_equal(table):
    assert read_table(write_table(table).encode()).value == table


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "1-2 goblins\n3: rats\n4) bats\n5. elk\n6+ owl",
            "d6 / 1-2: goblins / 3: rats / 4: bats / 5: elk / 6: owl",
        ),
        ("01 – 50 mud, deep\n51—00 fog, cold", "d100 / 1-50: mud, deep / 51-100: fog, cold"),
        ("1-99 mud\n00 gold", "d100 / 1-99: mud / 100: gold"),
        ("00-49 mud\n50-99 fog", "d100-1 / 0-49: mud / 50-99: fog"),
        ("1-9 mud\n0 fog", "d10 / 1-9: mud / 10: fog"),
        ("2-6 mud\n7 to 12 fog", "2d6 / 2-6: mud / 7-12: fog"),
        ("11-36 mud\n41-66 fog", "d66 / 11-36: mud / 41-66: fog"),
        ("111-366 mud\n411-666 fog", "d6x100+d6x10+d6 / 111-366: mud / 411-666: fog"),
        ("1 - 3 rats\n2 - a troll\n3 - 2d6 bats", "d3 / 1: 3 rats / 2: a troll / 3: 2d6 bats"),
        ("Reaction (2d6)\n5 or less: war\n6-8: talk\n9+: gifts", "2d6 / 2-5: war / 6-8: talk / 9-12: gifts"),
        ("DIE: d8+d12\n2-20 mud", "d8+d12 / 2-20: mud"),
        ("- **1.** a wrapped\nline\n- **2:** *fog*", "d2 / 1: a wrapped line / 2: fog"),
        ("1 2d6*10 gold, 1d4*5 gems\n2 mud", "d2 / 1: 2d6*10 gold, 1d4*5 gems / 2: mud"),
        ("1\tmud\n2 fog", "d2 / 1: mud / 2: fog"),
        ("1. mud\n1. fog", "d2 / 1: mud / 2: fog"),
        ("rats, hungry\n2d4 bats, asleep", "d2 / 1: rats, hungry / 2: 2d4 bats, asleep"),
        ("7 rats\n2 ghouls\na troll", "d3 / 1: 7 rats / 2: 2 ghouls / 3: a troll"),
        ("# Marsh\nRoll daily.\n* mud\n* fog", "d2 / 1: mud / 2: fog"),
        ("die: 2d2\nmud\nfog\nelk", "2d2 / 2: mud / 3: fog / 4: elk"),
    ],
)
def test_typed_tables(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "1-2,mud\n3-4,fog",
        "1,2: mud\n3, 4: fog",
        "1-2\nmud\n3-4\nfog",
        "1–2 | mud\n3–4 | fog",
        "Marsh,,\n,,\nResult,ROLL ,\nmud,1-2,\n,,\nfog,3-4,",
        'sep=;\nd4;Result\n"1-2" ; mud\n3-4;fog',
        "min,max,text\n1,2,mud\n3,4,fog",
        "Weight,Result\n2,mud\n2,fog",
        "| | |\n|-|-|\n| **d4** | **Result** |\n| 1, 2 | [mud](mud.md) |\n| 3-4 | [[Weather|fog]] |",
        "d4 | Result\n:-: | ---\n≤2 | mud\n3+ | fog",
        "| d4 | Result | d4 | Result |\n|-|-|-|-|\n| 1-2 | mud | 3-4 | fog |",
        "d4,Result\n2-Jan,mud\nMar-04,fog",
        "d4,Result\n01/02/2025,mud\n2025-04-03,fog",
        files.xlsx({"a": files.sheet([["d4", "Result"], [(45659, files.DATE), "mud"], ["3-4", "fog"]])}),
        files.xlsx({"a": files.sheet([["1-2 mud"], ["3-4 fog"]])}),
    ],
    ids=lambda text: repr(text[:24]),
)
def test_one_table_in_many_layouts(text):
    assert brief(text) == "d4 / 1-2: mud / 3-4: fog"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d6,d6,Result\n1,1-6,mud\n6,1-6,fog", "d66 / 11-16: mud / 61-66: fog"),
        (
            "Monster,Number\nrats,1d6\nowl,1",
            "d2 / 1: Monster: rats; Number: 1d6 / 2: Monster: owl; Number: 1",
        ),
        ("Moor,Fen\nelk,toad\nowl,eel", "d2 / 1: Moor: elk; Fen: toad / 2: Moor: owl; Fen: eel"),
    ],
)
def test_columns_of_numbers_are_told_apart(text, expected):
    assert brief(text) == expected


def test_a_long_table_is_not_taken_for_hexes():
    assert read_table("".join(f"{roll} mud\n" for roll in range(1, 1001)).encode()).value.die == "d1000"


def test_a_range_that_became_a_month_and_year_is_restored():
    data = files.xlsx({"a": files.sheet([["d40", "Result"], ["1-10", "mud"], [(14916, files.MONTH), "fog"]])})
    assert brief(data) == "d40 / 1-10: mud / 11-40: fog"
    assert "dates" in read_table(data).guesses[0]


def test_columns_are_read_together_or_one_at_a_time():
    text = "d2,Who,Doing\n1,rats,eating\n2,bats,"
    assert read_table(text.encode()).choices == ("Who + Doing", "only Who", "only Doing")
    assert brief(text) == "d2 / 1: Who: rats; Doing: eating / 2: Who: bats"
    assert brief(text, 1) == "d2 / 1: rats / 2: bats"


@pytest.mark.parametrize(
    "text",
    [
        "Day\n1 elk\n2 bees\nNight\n1 owl\n2 bats",
        "## Day\n- elk\n- bees\n## Night\n- owl\n- bats",
        "d2,Day\n1,elk\n2,bees\n\nd2,Night\n1,owl\n2,bats",
        "d2,Day,d2,Night\n1,elk,1,owl\n2,bees,2,bats",
        "Day (d2),Night (d2),Result\n1-2,-,elk\n,1,owl\n-,2,bats",
        "# Day\n|d2|x|\n|-|-|\n|1|elk|\n|2|bees|\n\n# Night\n|d2|x|\n|-|-|\n|1|owl|\n|2|bats|",
        files.xlsx({"Day": files.sheet([[1, "elk"], [2, "bees"]]), "Night": files.sheet([[1, "owl"], [2, "bats"]])}),
    ],
    ids=lambda text: repr(text[:24]),
)
def test_several_tables_in_one_file(text):
    assert "elk" in brief(text)
    assert brief(text, 1) == "d2 / 1: owl / 2: bats"


def test_at_most_a_hundred_choices_are_offered():
    reading = read_table((f"# {'Long ' * 40}\n1 elk\n2 owl\n" * 120).encode())
    assert len(reading.choices) == 100
    assert max(map(len, reading.choices)) <= 100
    assert "100 choices" in reading.warnings[0]


def test_gaps_overlaps_and_skipped_rows_are_reported():
    warnings = read_table(b"d8,Result\n1-3,mud\n3-4,fog\nfive,elk\n7-8,owl\n9,bat").warnings
    assert [warning.rpartition(": ")[2] for warning in warnings] == ['row 4 ("five, elk").', "5-6.", "3.", "9."]


def test_a_skipped_line_is_quoted():
    assert read_table(b"1 mud\n2 fog\n\nSee page 9").warnings == (
        'Skipped, lacking a roll or a result: line 4 ("See page 9").',
    )


@pytest.mark.parametrize(
    ("title", "notation"), [("d8", "d8"), ("Rumours (d8)", "d8"), ("d4", "d6"), ("Lasts d8 days.", "d6")]
)
def test_a_titles_die_wins_if_it_covers_the_rows(title, notation):
    reading = read_table(f"{title}\n1-3 mud\n4-6 fog".encode())
    assert reading.value.die == notation
    assert reading.warnings == (("Gaps, with no result for a roll of: 7-8.",) if notation == "d8" else ())


@pytest.mark.parametrize(
    ("text", "guess"),
    [("1-3 mud\n4-6 fog", "The die is d6."), ("mud", "There is only one row, so it is always the result.")],
)
def test_an_easy_guess_is_short(text, guess):
    assert read_table(text.encode()).guesses == (guess,)


def test_a_headings_colon_is_not_doubled():
    assert read_table(b"## Travel:\n|d2|Event|Sky|\n|-|-|-|\n|1|elk|rain|").choices[0] == "Travel: Event + Sky"


def test_a_long_list_of_gaps_is_summarised():
    text = "die: d100\n" + "".join(f"{roll}: mud\n" for roll in range(2, 101, 2))
    assert read_table(text.encode()).warnings[0].endswith("and 45 more.")


def test_sixty_six_rows_are_not_rolled_with_a_d66():
    assert die.totals(read_table(b"mud\n" * 66).value.die) == list(range(1, 67))


def test_foundry_ranges_outrank_a_formula_that_does_not_fit():
    assert brief(files.FOUNDRY) == 'd4 / 1-3: 2d4 toads & a hag / 4: "Mist: Cold.\\nWet."'
    fitting = json.loads(files.FOUNDRY) | {"formula": "2d4kh1"}
    assert brief(json.dumps([json.loads(files.FOUNDRY), fitting]), 1).startswith("2d4kh1 /")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 mud\n2 999999d999999 rats", "Line 2.*too large to roll"),
        ("die: banana\n1: mud", "Line 1.*not a die"),
        ("die: d6\nmud\nfog", "Number the rows"),
        ("1-2: mud\n6-3: fog", "Line 2.*backwards"),
        ("d6,Result\n1,mud\n45691,fog", "Row 3.*date"),
        ("d6,Result\n1,\n2,", "no results"),
    ],
)
def test_errors_name_their_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_table(text.encode())
