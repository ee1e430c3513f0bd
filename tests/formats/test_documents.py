"""Headings, nested lists, wrapped lines, and the three ways to draw a table."""

import pytest

from bot.formats import read_key, read_table, read_tables, write_table
from bot.formats.reading import Unreadable
from bot.formats.text.document import parse
from tests.formats.files import CASES


def rows(text, choice=None):
    table = read_table(text.encode(), choice).value
    return table.die, [(row.low, row.high, row.text) for row in table.rows]


def results(text):
    return [text for *_, text in rows(text)[1]]


def case(name):
    return (CASES / name).read_text()


def test_each_line_is_given_its_place_in_the_document():
    text = "Caves\n=====\n\n1-2 rats\nin heaps\n    - big\n\n> Dark.\nCold.\n\n```\n# code\n```\n## Deep\n"
    shapes = [(x.number, x.words, x.heading, x.depth, x.item, x.quoted, x.fenced, x.wrapped) for x in parse(text)]
    assert shapes == [
        (1, "Caves", 1, 0, False, False, False, False),
        (4, "1-2 rats", 0, 1, True, False, False, False),
        (5, "in heaps", 0, 1, False, False, False, True),
        (6, "big", 0, 2, True, False, False, False),
        (8, "Dark.", 0, 0, False, True, False, False),
        (9, "Cold.", 0, 0, False, True, False, True),
        (11, "```", 0, 0, False, False, True, False),
        (12, "# code", 0, 0, False, False, True, False),
        (13, "```", 0, 0, False, False, True, False),
        (14, "Deep", 2, 0, False, False, False, False),
    ]


def test_an_underlined_heading_names_its_table():
    text = "Marsh\n-----\n1 eel\n2 hag\n\nHills\n=====\n1 goat\n2 ogre\n"
    assert [name for name, _ in read_tables(text.encode()).value] == ["Marsh", "Hills"]


def test_a_sub_list_stays_inside_its_row():
    travellers = "Travellers (d4):\n1. pedlar\n2. monk\n3. knight\n4. thief"
    assert rows(case("nested-list.md")) == (
        "d4",
        [(1, 1, "Wolves"), (2, 2, travellers), (3, 3, "Bear"), (4, 4, "Storm")],
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 Folk\n\t1-3 monk\n\t4-6 thief\n2 Bear", ["Folk\n1-3 monk\n4-6 thief", "Bear"]),
        ("1. Bear\n2. Folk\n\n   1. monk\n\n   2. thief", ["Bear", "Folk\n1. monk\n2. thief"]),
        ("1: Folk\n  2: monk\n  3: thief\n2: Bear", ["Folk\n2: monk\n3: thief", "Bear"]),
        ("1. Folk\n   1. monk\n      1. drunk\n   2. thief\n2. Bear", ["Folk\n1. monk\n1. drunk\n2. thief", "Bear"]),
        ("1. Folk\n   1. monk\n   1. thief\n1. Bear\n1. Owl", ["Folk\n1. monk\n1. thief", "Bear", "Owl"]),
        ("1. Folk\n\n   They are lost.\n2. Bear", ["Folk They are lost.", "Bear"]),
        ("- Bear\n- Folk:\n  - monk\n  - thief\n- Owl", ["Bear", "Folk:\n- monk\n- thief", "Owl"]),
        (
            "- A bear that has\n  Lost its cub\n- An owl that is\nasleep",
            ["A bear that has Lost its cub", "An owl that is asleep"],
        ),
        ("- Beasts\n  - bear\n  - owl", ["Beasts", "bear", "owl"]),
        ("1-3 rats\n  4 bats\n  5 cats\n6-8 owls", ["rats", "bats", "cats", "owls"]),
        ("> [!tip] Beasts\n> 1. bear\n> 2. owl", ["bear", "owl"]),
    ],
)
def test_indented_lines(text, expected):
    assert results(text) == expected


def test_a_sub_list_in_the_last_row_is_no_title_of_the_next_table():
    text = "# Road\n1. Bear\n2. Folk\n   1. monk\n   2. thief\n# Sea\n1. Eel\n2. Ship"
    tables = {name: [row.text for row in table.rows] for name, table in read_tables(text.encode()).value}
    assert tables == {"Road": ["Bear", "Folk\n1. monk\n2. thief"], "Sea": ["Eel", "Ship"]}


def test_a_wrapped_line_that_begins_with_a_number_goes_on_with_its_row():
    assert rows(case("wrapped-line-number.txt")) == (
        "d4",
        [
            (1, 1, "A brass tube that hums within 3 feet of water."),
            (2, 2, "A cracked lens."),
            (3, 3, "A tin bird that sings for 10 minutes each dawn."),
            (4, 4, "A cold coal."),
        ],
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "1 A lens that sees for\n2 miles.\n2 A coal.\n3 A bird.",
            ["A lens that sees for 2 miles.", "A coal.", "A bird."],
        ),
        ("1 A coal.\n2 A lens that sees for\n30 miles.", ["A coal.", "A lens that sees for 30 miles."]),
        ("1. Worth\n200 GP.\n2. Junk", ["Worth 200 GP.", "Junk"]),
        ("1 a purse that holds\n20 coins\n2 a coal\n3 a lens", ["a purse that holds 20 coins", "a coal", "a lens"]),
        (
            "1 one of four\n3 three of four\n2 two of four\n4 all",
            ["one of four", "three of four", "two of four", "all"],
        ),
        ("1 rats\n2 bats\n2 cats\n3 owls", ["rats", "bats", "cats", "owls"]),
    ],
)
def test_numbers_out_of_sequence(text, expected):
    assert results(text) == expected


def test_an_html_table():
    assert rows(case("html-table.md")) == ("d4", [(1, 2, "boar"), (3, 3, "monk"), (4, 4, "owl")])


def test_html_cells_may_span_hold_markup_and_lack_their_ends():
    text = (
        '## Fen\n<div><TABLE class="a"><caption>By night</caption><thead><tr><th>d4<th>Who<th>Mood</thead>\n'
        '<tr><td><b>1&ndash;2</b><td>a <a href="x">hag</a>\n&amp; cat<td rowspan="2">cross\n'
        '<tr><td>3<td>eels<br>toads<tr><td>4<td colspan="2">mist</table></div>'
    )
    expected = [(1, 2, "Who: a hag & cat; Mood: cross"), (3, 3, "Who: eels\ntoads; Mood: cross"), (4, 4, "Who: mist")]
    assert rows(text) == ("d4", expected)


def test_a_grid_table():
    assert rows(case("grid-table.md")) == ("d6", [(1, 3, "2d4 rats"), (4, 5, "1d6 bandits"), (6, 6, "ooze")])


@pytest.mark.parametrize(
    "text",
    [
        "+--+-----+\n|d4|Who  |\n+:=+=====+\n|1 |a big|\n|  |hag  |\n+--+-----+\n|2+|eels |\n+--+-----+",
        "+--+--+\n| d4 | Who |\n+--+--+\n| 1 | a big hag |\n| 2+ | eels |\n+--+--+",
        "┌──┬──┐\n│ d4 │ Who │\n├──┼──┤\n│ 1 │ a big hag │\n│ 2+ │ eels │\n└──┴──┘",
        "| d4 | Who |\n|----+-----|\n| 1 | a big hag |\n| 2+ | eels |",
    ],
)
def test_other_drawn_grids(text):
    assert rows(text) == ("d4", [(1, 1, "a big hag"), (2, 4, "eels")])


def test_a_drawn_table_is_offered_beside_a_longer_typed_one():
    text = (
        "".join(f"{n} beast\n" for n in range(1, 21)) + "\n## Mood\n| d2 | Mood |\n|-|-|\n| 1 | calm |\n| 2 | cross |"
    )
    assert rows(text)[0] == "d20"
    assert rows(text, 1) == ("d2", [(1, 1, "calm"), (2, 2, "cross")])


def test_text_under_a_later_heading_is_no_part_of_the_last_hex():
    reading = read_key(case("key-trailing-section.md").encode())
    assert [entry.text for entry in reading.value] == ["Old Mill\nA miller lives here.", "Barrow\nSealed."]
    assert reading.warnings == ('Skipped, having no hex: line 8 ("The Red Hand wants the mill.").',)


def test_a_hex_keeps_the_text_under_its_own_subheadings():
    text = "## 0101 Mill\n### Loot\nFlour.\n## Rumours\nLies.\n### More\nWorse.\n## 0102 Barrow\nSealed."
    assert [entry.text for entry in read_key(text.encode()).value] == ["Mill\nFlour.", "Barrow\nSealed."]


def test_a_border_below_the_last_row_is_no_part_of_it():
    table = read_table(b"===  =====\nd4   Beast\n===  =====\n1-2  rats\n3-4  toads\n===  =====\n").value
    assert write_table(table).endswith("3-4: toads\n")


def test_a_long_file_is_known_by_its_opening_but_searched_for_tables_to_its_end():
    notes = "".join(f"Note {'x' * (number % 9)}\n\n" for number in range(2000))
    table = "## Rain\n1-3: drizzle\n4-6: hail\n"
    assert [row.text for row in read_table((notes + table).encode()).value.rows] == ["drizzle", "hail"]
    with pytest.raises(Unreadable, match="looks like a table"):
        read_key((table + notes).encode())
