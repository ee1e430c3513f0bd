"""A table's die comes from its own heading or its own rolls."""

import pytest

from bot.formats import read_table, read_tables
from tests.formats import files
from tests.formats.test_tables import brief


def delimited(separator):
    return lambda rows: "\n".join(separator.join(row) for row in rows).encode()


def piped(rows):
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join(["## Strangers (d8)", head, "|-|-|", *body]).encode()


def html(rows):
    return "\n".join(["<table>", *("<tr><td>" + "<td>".join(row) for row in rows), "</table>"]).encode()


def workbook(rows):
    return files.xlsx({"Folk": files.sheet([["Strangers"], *rows])})


def every(data):
    tables = read_tables(data.encode() if isinstance(data, str) else data).value
    return {name: (table.die.removeprefix("1"), [row.text for row in table.rows]) for name, table in tables}


def dice(text):
    return {rows[0]: die for die, rows in every(text).values()}


def test_columns_with_dice_of_their_own():
    data = (files.CASES / "columns-own-die.md").read_bytes()
    assert {name: die for name, (die, _) in every(data).items()} == {"Who": "d6", "Mood": "d4", "Carrying": "d3"}
    assert brief(data, 2) == "d3 / 1: eels / 2: a letter / 3: nothing"
    assert not read_tables(data).warnings


@pytest.mark.parametrize("written", [delimited(","), delimited(", "), delimited("\t"), piped, html, workbook])
@pytest.mark.parametrize("heading", ["{} ({})", "{1} {0}", "{} (1{})", "{} {}", "{} [{}]", "**{}** - {}"])
@pytest.mark.parametrize("numbers", [None, "#", "d4", "Roll"])
@pytest.mark.parametrize("blank", ["", "—"])
def test_every_way_to_write_such_columns(written, heading, numbers, blank):
    rows = [[heading.format("Who", "d4"), heading.format("Mood", "d3")]]
    rows += [["elf", "sad"], ["hag", "sly"], ["elk", "shy"], ["owl", blank]]
    if numbers:
        rows = [[str(index or numbers), *row] for index, row in enumerate(rows)]
    assert every(written(rows)) == {"Who": ("d4", ["elf", "hag", "elk", "owl"]), "Mood": ("d3", ["sad", "sly", "shy"])}
    assert not read_tables(written(rows)).warnings


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("Who (d2),Mood (d2)\nelf,sad\nhag,sly", "d2 / 1: sad / 2: sly"),
        ("Who (d2),Mood (2d2)\nelf,sad\nhag,sly\n,shy", "2d2 / 2: sad / 3: sly / 4: shy"),
        ("Who (d3),Loot (d2)\nelf,gold\nhag,-\nelk,-", "d2 / 1: gold / 2: -"),
        ("Who (d3),Age (d2)\nelf,20\nhag,60\nelk,", "d2 / 1: 20 / 2: 60"),
        ("Who (d3),Coins (d2)\nelf,1\nhag,2\nelk,", "d2 / 1: 1 / 2: 2"),
        ("Who (d6),Mood (d4)\nelf,sad\nhag,sly\nelk,", "d2 / 1: sad / 2: sly"),
        ("Who,Mood (d2)\nelf,sad\nhag,sly\nelk,", "d2 / 1: sad / 2: sly"),
        (
            "Who (d3),Mood (d2),Why\nelf,sad,rain\nhag,sly,\nelk,,",
            "d2 / 1: Mood (d2): sad; Why: rain / 2: Mood (d2): sly",
        ),
        ("| Who (d6) | Mood (d4) |\n|-|-|\n| 1-4 elf | 1 sad |\n| 5-6 hag | 2-4 sly |", "d4 / 1: sad / 2-4: sly"),
        ("d6,Who (d6),Mood (d4)\n1-2,elf,sad\n3-4,hag,sly\n5-6,elk,", "d4 / 1-2: sad / 3-4: sly"),
    ],
)
def test_the_second_column(text, second):
    assert brief(text, 1) == second


@pytest.mark.parametrize("headings", ["Who,Damage (d8),HD (d6)", "Who,Mood,Number (d2)"])
def test_dice_that_a_column_is_not_rolled_on_part_nothing(headings):
    assert len(every(f"d2,{headings}\n1,elf,low,few\n2,hag,high,many")) == 1


def test_a_list_below_a_table():
    data = (files.CASES / "list-takes-earlier-die.md").read_bytes()
    assert read_table(data).value.die == "d6"
    assert read_table(data, 1).value.die == "d4"
    assert not read_table(data, 1).warnings


GRID = "| Roll | Meets |\n|-|-|\n| 1-3 | elk |\n| 4-6 | owl |\n"
SHORT_GRID = "| Roll | Says |\n|-|-|\n| 1 | war |\n| 2 | flood |\n"
LIST = "1. war\n2. flood\n"


@pytest.mark.parametrize(
    "text",
    [
        f"## Fen (d6)\n{GRID}\n{LIST}",
        f"## Fen (d6)\n{GRID}## Rumours\n{LIST}",
        f"**d6 encounters**\n\n{GRID}\nRumours:\n{LIST}",
        f"## Fen (d6)\n\n<table><tr><td>Roll<td>Meets<tr><td>1-3<td>elk<tr><td>4-6<td>owl</table>\n\n{LIST}",
        f"## Fen (d6)\n{GRID}\nAt the inn:\n\n{SHORT_GRID}",
        f"## Fen (d6)\n1-3: elk\n4-6: owl\n\n{SHORT_GRID}",
        f"## Fen (d6)\n1-3: elk\n4-6: owl\n\n## Loot (d8)\nTo be written\n## Rumours\n{LIST}",
        "Roll,Meets\n1-3,elk\n4-6,d8 owls\nRoll,Says\n1,war\n2,flood",
        "Fen (d6),,Rumours (d2),\nRoll,Meets,Roll,Says\n1-3,elk,1,war\n4-6,owl,2,flood",
        "Fen (d6),,Rumours,\nRoll,Meets,Roll,Says\n1-3,elk,1,war\n4-6,owl,2,flood",
        "Fen (d6),,,\nRoll,Meets,Roll,Says\n1-3,elk,1,war\n4-6,owl,2,flood",
        files.xlsx(
            {
                "Fen (d6)": files.sheet(
                    [["Roll", "A"], ["1-3", "elk"], ["4-6", "owl"], ["Roll", "B"], [1, "war"], [2, "x"]]
                )
            }
        ),
    ],
    ids=lambda text: repr(text[:60]),
)
def test_no_table_takes_the_die_of_another(text):
    assert dice(text) == {"elk": "d6", "war": "d2"}


def test_a_title_is_not_said_to_be_skipped():
    assert read_table(f"## Rumours (d2)\n{LIST}".encode()).guesses == ('Its title is "Rumours (d2)".',)


@pytest.mark.parametrize(
    "text",
    [
        "Monster,Forest,Hills,Total\nelf,50,25,75\nhag,50,75,125\nTotal,100,100,200",
        "Monster,Forest,Hills,Gesamt\nelf,50%,25%,75%\nhag,50%,75%,125%\nGesamt,100%,100%,200%",
        "Monster,Forest,Hills,Total (%)\nelf,50%,25%,40%\nhag,50%,75%,60%",
        "Monster,Forest (d6),Hills (d4)\nelf,1-3,1\nhag,4-6,2-4\n**Total**,6,4",
        "d2,Forest,Hills,Totals\n1,elf,elf,2\n2,hag,hag,2",
    ],
)
def test_a_total_is_neither_a_terrain_nor_a_result(text):
    assert {name: rows for name, (_, rows) in every(text).items()} == {
        "Forest": ["elf", "hag"],
        "Hills": ["elf", "hag"],
    }
    assert "Skipped as totals" in read_tables(text.encode()).warnings[0]


def test_a_last_result_as_likely_as_all_the_others_is_no_total():
    assert every("Monster,Forest,Hills\nelf,25,25\nhag,25,25\nelk,50,50")["Hills"][1] == ["elf", "hag", "elk"]
