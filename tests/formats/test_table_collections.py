"""Every table of a file, and links between tables."""

import json

import pytest

from bot.formats import read_table, read_tables, write_table
from bot.formats.reading import Unreadable
from rules.basics import limits

LOOT = "\n## Loot (d2)\n| d2 | Result |\n|-|-|\n| 1 | gold |\n| 2 | gems |\n\n^shiny\n"


def results(text):
    return {name: [row.text for row in table.rows] for name, table in read_tables(text.encode()).value}


@pytest.mark.parametrize(
    "text",
    [
        "# Rumours\n1. war\n2. plague\n\n## **Loot** (d2)\n1. gold\n2. gems\n^shiny",
        "Rumours:\n- war\n- plague\nLoot:\n- gold\n- gems",
        f"## Rumours\n| d2 | Result |\n|-|-|\n| 1 | war |\n| 2 | plague |\n{LOOT}",
        "Rumours\nd2,Result\n1,war\n2,plague\nLoot\nd2,Result\n1,gold\n2,gems",
        "d2,Rumours,d2,Loot\n1,war,1,gold\n2,plague,2,gems",
    ],
)
def test_tables_are_named_by_their_headings(text):
    assert results(text) == {"Rumours": ["war", "plague"], "Loot": ["gold", "gems"]}


@pytest.mark.parametrize(
    "text",
    [
        "## Encounters\n| d2 | Forest | Salt marsh |\n|-|-|-|\n| 1 | elf | hag |\n| 2 | bear | elf |",
        "Forest,Salt marsh\nelf,hag\nbear,elf",
        "Forest (d2),Salt marsh (d2),Monster\n,1,hag\n1,2,elf\n2,,bear",
    ],
)
def test_a_column_for_each_terrain_is_a_table_for_each(text):
    assert results(text) == {"Forest": ["elf", "bear"], "Salt marsh": ["hag", "elf"]}


def test_other_columns_stay_together():
    assert results("d2,Who,Mood\n1,elf,sad\n2,hag,sly") == {"Table": ["Who: elf; Mood: sad", "Who: hag; Mood: sly"]}


def test_names_are_short_and_distinct():
    text = "".join(f"# {title}\n1. a\n2. b\n" for title in ("{Loot}", "LOOT", "x" * 70, "x" * 71))
    assert list(results(text)) == ["Loot", "LOOT 2", "x" * 60, "x" * 58 + " 2"]


def test_a_broken_table_is_named_and_hides_no_other():
    broken = "# Bad\n1. a\n2. b\n9-3. c\n"
    reading = read_tables(f"{broken}# Good\n1. a\n2. b".encode())
    assert [name for name, _ in reading.value] == ["Good"]
    assert reading.warnings[0].startswith('Could not read "Bad". Line 4')
    with pytest.raises(Unreadable, match="backwards"):
        read_tables(broken.encode())


def test_tables_beyond_the_limit_are_named():
    reading = read_tables("".join(f"# T{n}x\n1. a\n2. b\n" for n in range(limits.SCOPED_TABLES + 1)).encode())
    assert len(reading.value) == limits.SCOPED_TABLES
    assert reading.warnings[0].endswith('"T100x".')


@pytest.mark.parametrize(
    "layout", ["# Main\n1. {}\n2. rats\n", "# Main\n| d2 | Result |\n|-|-|\n| 1 | {} |\n| 2 | rats |\n"]
)
@pytest.mark.parametrize(
    ("link", "text"),
    [
        ("[[loot]]", "{Loot}"),
        ("a box of [[Prep#Loot (d2)|things]]", "a box of {Loot}"),
        ("[[Tables/Wild#Weather]]", "{Weather}"),
        ("[[Treasure table]]", "{Treasure table}"),
        ("`dice: [[Prep^shiny]]`", "{Loot}"),
        ("`dice: 1d4[[Prep#^rare-herbs]]`", "1d4 {rare herbs}"),
        ("dice: [[Weather^a1b2c3]] at dusk", "{Weather} at dusk"),
        ("@UUID[Compendium.a.b.RollTable.x]{Gems}", "{Gems}"),
        ("@RollTable[Gems]", "{Gems}"),
        ("{gems}", "{gems}"),
        ("[[Goblin]] and [[Bestiary#Orc|orcs]]", "Goblin and orcs"),
        ("@UUID[Actor.x]{Loot}", "Loot"),
    ],
)
def test_only_a_link_to_a_table_becomes_its_name(layout, link, text):
    file = layout.format(link) + LOOT
    assert results(file)["Main"][0] == text
    labels = read_table(file.encode()).choices
    main = next(index for index, label in enumerate(labels) if label.startswith("Main"))
    assert read_table(file.encode(), main).value.rows[0].text == text


def test_a_quoted_link_stays_as_typed():
    text = 'die: d2\n1: "[[Treasure table]]"\n2: {Loot}\n'
    assert write_table(read_table(text.encode()).value) == text


def test_foundry_results_that_are_tables():
    rows = [
        {"text": "Gems", "documentCollection": "RollTable"},
        {"name": "Herbs", "description": "dried", "documentUuid": "Compendium.a.b.RollTable.x"},
        {"text": "Old name", "documentCollection": "world.tables", "documentId": "abc"},
        {"text": "@UUID[RollTable.abc]{roll again}"},
        {"text": "Goblin", "documentCollection": "Actor"},
    ]
    tables = [
        {"name": "Main", "formula": "1d5", "results": rows},
        {"name": "Loot", "_id": "abc", "formula": "1d1", "results": [{"text": "gold"}]},
    ]
    assert results(json.dumps(tables))["Main"] == ["{Gems}", "{Herbs}: dried", "{Loot}", "{Loot}", "Goblin"]
