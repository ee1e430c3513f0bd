"""The many ways to write dice, rolls and chances in a table."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import likely_kind, read_table, read_tables, write_table
from bot.formats.reading import Unreadable
from bot.formats.tables.links import table_name
from rules.state.tables import roll_on
from tests.dice import Loaded
from tests.formats.files import CASES
from tests.formats.strategies import seeded
from tests.formats.test_tables import brief


def case(name):
    return (CASES / name).read_bytes()


def remarks(text, choice=None):
    reading = read_table(text.encode(), choice)
    return "\n".join((*reading.guesses, *reading.warnings))


def piped(*rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|-" * len(rows[0]) + "|", *lines[1:]])


@pytest.mark.parametrize(
    ("name", "choice", "expected"),
    [
        ("table-vanishes.md", 0, "d6 / 1: shepherd / 2-4: grouse / 5-6: reivers"),
        ("table-vanishes.md", 1, "d4 / 1-2: calm / 3-4: cross"),
        ("foreign-die-heading.md", 0, "2d6 / 2-5: Keiler / 6-8: Köhler / 9-12: Braunbär"),
        ("foreign-range-marks.md", 0, "d6 / 1: renard / 2-5: colporteur / 6: cerf"),
        ("chance-column.csv", 0, "d100 / 1-60: 1d4 goats / 61-90: 2d6 miners / 91-100: A wyvern"),
        ("roll-column-per-terrain.md", 0, "d100 / 1-40: boar / 41-100: foresters"),
        ("roll-column-per-terrain.md", 1, "d100 / 1-10: boar / 11-70: ibex / 71-100: foresters"),
        ("foundry-joint-results.json", 0, '1d4 / 1: "Pirates row out\\n{Boat Types}" / 2-4: Calm water'),
        ("roll-lists.md", 0, "d8 / 1: cairn / 2-3: spring / 4: cairn / 5-7: crows / 8: cairn"),
        ("obsidian-subtable-link.md", 0, "1d10 / 1-7: {ground} / 8-10: {air}"),
        ("fudge-die.md", 0, "2dF / -2: waste / -1: bog / 0: meadow / 1: wood / 2: peak"),
        ("dates-for-ranges.csv", 0, "d6 / 1-2: 2d4 goblins / 3-4: A pack of wolves / 5-6: An ogre asleep"),
    ],
)
def test_a_case_is_read_with_no_warning_and_reads_back(name, choice, expected):
    reading = read_table(case(name), choice)
    assert (brief(case(name), choice), reading.warnings) == (expected, ())
    assert read_table(write_table(reading.value).encode()).value == reading.value


@pytest.mark.parametrize(
    ("name", "faces", "result"),
    [
        ("foreign-dice-in-results.md", (1, 5), "5 (1W6) Füchse"),
        ("foreign-dice-in-results.md", (3, 2, 4), "7 (2W4+1) Wegelagerer"),
        ("spaced-modifier.txt", (1, 3), "2 (1d4 - 1) ogres"),
        ("spaced-modifier.txt", (4, 3, 3), "7 (2d6 +1) raiders"),
        ("fudge-die.md", (-1, -1), "waste"),
    ],
)
def test_a_case_is_rolled(name, faces, result):
    rng = Loaded()
    rng.roll(*faces)
    assert roll_on(read_table(case(name)).value, rng).text == result


@pytest.mark.parametrize(
    ("heading", "die"),
    [
        ("W8", "d8"),
        ("1к8", "1d8"),
        ("Д8", "d8"),
        ("T8", "d8"),
        ("K8", "d8"),
        ("Wurf (2W6)", "2d6"),
        ("Бросок 2к6", "2d6"),
        ("２Ｄ６", "2d6"),
        ("d8 + d12", "d8+d12"),
        ("1W8 + 1W12", "1d8+1d12"),
        ("1d10 − 1", "1d10-1"),
        ("d8 + level", "d8"),
        ("$2d6$", "2d6"),
        ("**2d6**", "2d6"),
        ("`dice: 2d6`", "2d6"),
    ],
)
def test_a_heading_names_the_die(heading, die):
    assert read_table(piped((heading, "x"), ("2-4", "mud"), ("5+", "fog")).encode()).value.die == die


@pytest.mark.parametrize(
    ("title", "die"),
    [("Gerüchte (W8)", "d8"), ("W8 Gerüchte", "d8"), ("Слухи, 1к8", "1d8"), ("Room K8", "d6"), ("T4 tomb (d8)", "d8")],
)
def test_a_title_names_the_die(title, die):
    assert read_table(f"# {title}\n1-3 mud\n4-6 fog".encode()).value.die == die


@pytest.mark.parametrize(
    ("title", "name"),
    [("Wilds (d8+d12)", "Wilds"), ("Gerüchte (W6)", "Gerüchte"), ("2к6 Слухи", "Слухи"), ("T4 tomb", "T4 tomb")],
)
def test_a_table_is_named_without_its_die(title, name):
    assert table_name(title) == name


RANGES = [
    *(f"{{}}{mark}{{}}" for mark in (" à ", " bis ", " a ", " al ", " hasta ", " до ", " do ", "〜", "～", "--", "..")),
    "${}-{}$",
    r"\({}-{}\)",
    r"${}\text{{--}}{}$",
    "**{}-{}**",
    "`{}-{}`",
]


@pytest.mark.parametrize("form", RANGES)
@pytest.mark.parametrize(
    "layout", ["d6,x\n{},mud\n{},fog", "|d6|x|\n|-|-|\n|{}|mud|\n|{}|fog|", "{}: mud\n{}: fog", "{} mud\n{} fog"]
)
def test_ranges(form, layout):
    assert brief(layout.format(form.format(1, 3), form.format(4, 6))) == "d6 / 1-3: mud / 4-6: fog"


@pytest.mark.parametrize(
    ("low", "high"),
    [
        ("3 oder weniger", "4 oder mehr"),
        ("bis 3", "ab 4"),
        ("3 ou moins", "4 et plus"),
        ("3 o menos", "4 o más"),
        ("до 3", "4 и выше"),
        ("３以下", "４以上"),
        ("de 1 a 3", "von 4 bis 6"),
        (r"$\le 3$", r"$\geq 4$"),
        ("<b>1&ndash;3</b>", "**4**-**6**"),
        ("１－３", "４～"),
        ("1, 2 or 3", "4-5, 6"),
        ("03. Jan", "06. Apr"),
        ("03-janv", "6-avr."),
        ("3-ene", "4 de junio"),
        ("03.янв", "04.июн"),
        ("1月3日", "4月6日"),
        ("1/3", "4/6"),
    ],
)
def test_rolls_in_cells(low, high):
    assert brief(piped(("d6", "x"), (low, "mud"), (high, "fog"))) == "d6 / 1-3: mud / 4-6: fog"


@pytest.mark.parametrize(
    "text",
    [
        "1,4,6: mud\n2,3: fog\n5: elk",
        "1, 4, 6 mud\n2-3 fog\n5 elk",
        "- **1, 4 or 6:** mud\n- **2 & 3:** fog\n- **5:** elk",
        "1/4/6 - mud\n2-3 - fog\n5 - elk",
        "die: d6\n1,4,6. mud\n2,3. fog\n5. elk",
        'd6,x\n"1, 4, 6+",mud\n2-3,fog\n5,elk',
        "Oči\tx\n1;4;6\tmud\n2-3\tfog\n5\telk",
        piped(("W6", "x"), ("1, 4 und 6", "mud"), ("2、3", "fog"), ("5", "elk")),
    ],
)
def test_lists_of_rolls(text):
    assert brief(text) == "d6 / 1: mud / 2-3: fog / 4: mud / 5: elk / 6: mud"
    assert likely_kind(text.encode()) == "table"


@seeded
@given(st.lists(st.sampled_from("abc"), min_size=2, max_size=12), st.sampled_from(["{}: {}", "|{}|{}|", '"{}",{}']))
def test_any_way_of_sharing_out_the_rolls(results, form):
    rolls = {name: [str(roll) for roll, each in enumerate(results, 1) if each == name] for name in results}
    head = f"die: d{len(results)}" if ":" in form else form.format(f"d{len(results)}", "x")
    table = read_table("\n".join([head, *(form.format(", ".join(rolls[name]), name) for name in rolls)]).encode()).value
    assert [row.text for row in table.rows for _ in range(row.low, row.high + 1)] == results
    assert read_table(write_table(table).encode()).value == table


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 a 10 foot pole\n2 a 3-headed dog\n3 mud", "d3 / 1: a 10 foot pole / 2: a 3-headed dog / 3: mud"),
        ("1-2,4 goblins\n3-4,6 rats\n5-6,9 bats", "d6 / 1-2: 4 goblins / 3-4: 6 rats / 5-6: 9 bats"),
        ("1. A chest with\n1,500 gp\n2. mud", "d2 / 1: A chest with 1,500 gp / 2: mud"),
        ("%,Who,No.\n1,rat,1\n2-3,elk,1d4", "d3 / 1: Who: rat; No.: 1 / 2-3: Who: elk; No.: 1d4"),
        ("1 mud\n2 and more rats", "d2 / 1: mud / 2: and more rats"),
        ("Oko\tx\n1\tto 3 places\n2\tmud", "d2 / 1: to 3 places / 2: mud"),
        ("Name,Gold\nrat,2d6x10\nelk,5", "d2 / 1: Name: rat; Gold: 2d6x10 / 2: Name: elk; Gold: 5"),
        ("+1 sword\n+2 axe", "d2 / 1: +1 sword / 2: +2 axe"),
        ("$5 bribe\n$5-$10 toll", "d2 / 1: $5 bribe / 2: $5-$10 toll"),
        ("Item,Bonus\naxe,+1\nbow,+2", "d2 / 1: Item: axe; Bonus: +1 / 2: Item: bow; Bonus: +2"),
        ("Item,Weight\naxe,2.5\nbow,4", "d2 / 1: Item: axe; Weight: 2.5 / 2: Item: bow; Weight: 4"),
        ("Name,CR\nrat,1/8\nelk,2", "d2 / 1: Name: rat; CR: 1/8 / 2: Name: elk; CR: 2"),
        ("Name,Lair\nrat,20%\nelk,5%", "d2 / 1: Name: rat; Lair: 20% / 2: Name: elk; Lair: 5%"),
        ("d4,Who,Level\n1-2,rat,1-2\n3-4,elk,3-4", "d4 / 1-2: Who: rat; Level: 1-2 / 3-4: Who: elk; Level: 3-4"),
        ("4dF,x\n-4 to -1,mud\n0,elk\n+1 to +4,fog", "4dF / -4 to -1: mud / 0: elk / 1-4: fog"),
        ("die: 2dF\n-2--1: mud\n0: elk\n+1 or more: fog", "2dF / -2 to -1: mud / 0: elk / 1-2: fog"),
        ("1 $2d6 \\times 10$ gp\n2 mud", "d2 / 1: 2d6 × 10 gp / 2: mud"),
        ("１～３：鬼\n４～６：狐", "d6 / 1-3: 鬼 / 4-6: 狐"),
    ],
)
def test_numbers_are_told_apart(text, expected):
    assert brief(text) == expected


def test_a_key_of_pairs_is_no_table():
    assert likely_kind(b"1,3: tower\n1,5: marsh\n2,4: cave") == "key"


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("Encounter,Chance (%)\nmud,75\nfog,25\nTotal,100", 100),
        ("Probability,Encounter\n0.750,mud\n0.250,fog", 100),
        ("Begegnung;Wahrscheinlichkeit\nmud;0,75\nfog;25 %", 100),
        ("Odds,What\n3 in 4,mud\n1-in-4,fog", 4),
        ("What,Frequency\nmud,3\nelk,0\nfog,1", 4),
        ("What,Chance\nmud,3/4\nfog,1/4", 4),
        ("mud,75%\nfog,25%", 100),
        (piped(("%", "What"), ("75%", "mud"), ("25%", "fog")), 100),
        ("3 in 4: mud\n1 in 4: fog", 4),
        ("75% mud\n25% fog", 100),
        ("- mud (75%)\n- fog (25%)", 100),
    ],
)
def test_chances(text, sides):
    table = read_table(text.encode()).value
    rows = [(row.low, row.high, row.text) for row in table.rows]
    assert (table.die, rows) == (f"d{sides}", [(1, sides * 3 // 4, "mud"), (sides * 3 // 4 + 1, sides, "fog")])


def test_chances_that_follow_on_are_not_rolls():
    assert brief("What,Chance\nmud,1\nfog,2\nelk,3") == "d6 / 1: mud / 2-3: fog / 4-6: elk"


def test_chances_that_fall_short_or_are_missing_are_reported():
    said = remarks("What,Chance\nmud,60%\nfog,30%\nelk,rare")
    assert "add up to 90%" in said
    assert 'Skipped, having no chance: row 4 ("elk, rare").' in said


def test_very_fine_chances_are_rounded():
    assert brief("What,Chance\nmud,0.6666667\nfog,0.3333333") == "d9000 / 1-6000: mud / 6001-9000: fog"


@pytest.mark.parametrize(
    "text",
    [
        "Day,Night,Encounter\n—,1-2,owl\n1-3,,elk\n4,3-4,rat",
        "Encounter,d4 day,d4 night\nowl,,1-2\nelk,1-3,n/a\nrat,4,3-4",
        "Encounter,d4,\n,Day,Night\nowl,-,1-2\nelk,1-3,-\nrat,4,3-4",
        piped(("Päivä", "Mikä", "Yö"), ("-", "owl", "1-2"), ("1-3", "elk", "-"), ("4", "rat", "3-4")),
    ],
)
def test_a_column_of_rolls_for_each_time(text):
    assert [brief(text, 0), brief(text, 1)] == ["d4 / 1-3: elk / 4: rat", "d4 / 1-2: owl / 3-4: rat"]
    assert read_tables(text.encode()).warnings == ()


def test_a_column_of_chances_for_each_terrain():
    tables = read_tables(b"Encounter,Forest,Hills\nboar,70,10\nibex,-,90\nelk,30,0").value
    assert [(name, [(row.high, row.text) for row in table.rows]) for name, table in tables] == [
        ("Forest", [(70, "boar"), (100, "elk")]),
        ("Hills", [(10, "boar"), (100, "ibex")]),
    ]


def foundry(formula, *results):
    return json.dumps({"formula": formula, "results": [{"range": span, "text": text} for *span, text in results]})


def test_foundry_draws_every_result_that_holds_the_roll():
    text = foundry("1d4", (1, 4, "Rain."), (1, 1, "elk"), (2, 3, "owl"))
    assert brief(text) == '1d4 / 1: "Rain.\\nelk" / 2-3: "Rain.\\nowl" / 4: Rain.'
    assert remarks(text) == "Several results are drawn together, as in Foundry, on a roll of: 1, 2-3."


def test_foundry_ranges_that_were_never_set_are_not_drawn_together():
    assert brief(foundry("1d2", (1, 1, "elk"), (1, 1, "owl"))) == "1d2 / 1: elk / 2: owl"
    assert brief(foundry("1d1", (1, 1, "elk"), (1, 1, "owl"))) == '1d1 / 1: "elk\\nowl"'


def test_too_much_drawn_together_is_refused():
    with pytest.raises(Unreadable, match=r"Result 1.*4,000"):
        brief(foundry("1d2", *[(1, 2, "x" * 3000)] * 2))
    with pytest.raises(Unreadable, match=r"Result 51.*over 50 results share a roll"):
        brief(foundry("1d2", *[(1, 2, "x")] * 51))


@pytest.mark.parametrize(
    ("link", "result"),
    [
        ("`dice: [birds](Fen%20Beasts.md#^marsh-birds)`", "{marsh birds}"),
        ("`dice: 2[](Tables/Fen%20Beasts.md#^a1b2c3)`", "2 {Fen Beasts}"),
        ("`dice: [](<Fen Beasts.md>)`", "{Fen Beasts}"),
        ("![[Fen#^air]]", "{air}"),
        ("[](Fen.md#^air)", "{air}"),
        ("[](Fen.md)", "Fen"),
        ("[[Fen#^air\\|a heron]]", "a heron"),
        ("[a heron](https://example.org/#^air)", "a heron"),
    ],
)
def test_links_to_other_tables(link, result):
    assert brief(piped(("d2", "x"), ("1", link), ("2", "mud"))) == f"d2 / 1: {result} / 2: mud"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("one\ntwo\nthree\nfour\nd2,x\n1,mud\n2,fog\n", 'row 1 ("one")'),
        ("By Odo,2024\nName,Mood\nelk,calm\nowl,cross", 'row 1 ("By Odo, 2024")'),
        ("d2,x\n1,mud\n2,![](elk.png)", 'row 3 ("2, ![](elk.png)")'),
        ("Name,Day,Night\nelk,1-3,1\nghost,-,-\nowl,4,2-4", 'row 3 ("ghost, -, -")'),
        ("Note,d2,Day,d2,Night\nwet,1,elk,1,owl\ndry,2,bees,2,bats", 'no rolls to their left: "Note"'),
        ("d2,x\n1,mud\n2,fog\nd4,y\n1,elk\ntwo,owl\nthree,bat", 'row 7 ("three, bat")'),
    ],
)
def test_what_is_left_out_of_a_grid_is_named(text, named):
    assert named in remarks(text)
