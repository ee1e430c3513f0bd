import csv
import io
import re
from random import Random

import pytest

from bot import formats
from bot.formats.reading import Unreadable
from bot.formats.sites.amending import Amendments
from bot.formats.sites.text import reader as site_text
from tests.formats.files import CASES, sheet, xlsx


def read(text):
    """Whatever is read must also survive the editor."""
    reading = formats.read_site(text.encode() if isinstance(text, str) else text)
    reading.value.require_sound()
    assert formats.read_site(site_text.write(reading.value).encode()).value == reading.value
    return reading


def links(text):
    """Such as `1-2 2?4`, by each room's first word."""
    plan = read(text).value
    found = []
    for line in plan.graph.lines:
        a, b = sorted(name.removeprefix("No. ").split()[0].rstrip(".") for name in (line.a, line.b))
        found.append(f"{a}{'?' if plan.is_secret(line.a, line.b) else '-'}{b}")
    return " ".join(sorted(found))


def remarks(text):
    reading = read(text)
    return reading.details or "\n".join((*reading.guesses, *reading.warnings))


def hall(text):
    """A key in which only the hall has any text."""
    return f"## 1. Hall\n{text}\n\n## 2. Well\nDry.\n\n## 3. Crypt\nCold.\n\n## 4. Old Vault\nBare.\n"


def test_the_salt_cellar():
    data = (CASES / "room-key.md").read_bytes()
    plan = read(data).value
    assert formats.likely_kind(data) == "site"
    assert plan.note("1. Stair Foot") == "Wet steps end at an iron gate.\nExits: north to 2, east to 3"
    assert (plan.way("1. Stair Foot", "3. Tally Room").from_a, plan.areas) == ("east", ())
    assert (plan.graph.ways_out, plan.about, plan.numbered) == (
        ("1. Stair Foot",),
        "The Salt Cellar",
        ("rooms", "areas"),
    )


@pytest.mark.parametrize(
    ("name", "rooms", "linked"),
    [
        ("found-way-open", "Net Loft, Smokehouse, Smugglers' Nook, Ledger Closet", ""),
        ("exit-with-condition", "Chantry, Robing Room, True Tomb", "1-2 1?3"),
        ("requires-key", "Counting Room, Bullion Cage, Porter's Lodge", "1-3 1?2"),
        ("gm-quote-aloud", "Ferry Stage, Toll Room, Sump", "1-2 2-3"),
        ("found-text-aloud", "Muniment Room, Seal Closet", ""),
        ("overview-room", "Overview, Yard, Lime Pits, Drying Shed", ""),
        ("cross-reference-door", "Gatehouse, Kennels, Mess, Kitchen", ""),
        ("floor-heading-room", "Hall, Parlour, Landing, Nursery, Box Room", ""),
        ("count-line-rooms", "Sea Gate, Barracks, Chart Tower", ""),
        ("numbered-list-rooms", "Pump House, Cistern, Valve Gallery", ""),
        ("bold-run-in-rooms", "Narthex, Nave, Vestry", ""),
        ("double-letter-rooms", "Sluice, Weir, Eel Loft, Salting Room, Brine Tank", ""),
        ("unlinked-room-dropped", "Pit Head, Gallery, Lamp Store, Rope Shaft", ""),
        ("heading-no-space", "Sawdust Porch, Block Store, Melt Well", ""),
        ("exits-small-table", "Kiln Yard, Glaze Room, Clay Store", "1-2 1-3"),
        ("prefixed-heading-refused", "The First Landing, The Prism, The Lens", ""),
        ("three-digit-rooms", "501, 502, 503, 504", ""),
        ("rooms-as-table-rows", "Ramp, Weighing Room, White Gallery", ""),
        ("lazy-quote-cut", "Dye Works, Cloth Store", "1-2"),
        ("boxed-text", "Tollgate, Hut", ""),
    ],
)
def test_kinds_of_key_that_gms_write(name, rooms, linked):
    data = (CASES / f"{name}.md").read_bytes()
    plan = read(data).value
    assert ", ".join(room.partition(" ")[2] for room in plan.graph.names) == rooms
    assert (links(data), plan.aloud) == (linked, ())
    assert not re.search(r"[{}<\\]", "".join(text for _, text in plan.notes))


@pytest.mark.parametrize(
    ("form", "first"),
    [
        ("## {n}. {name}\n{text}", "1. Guard post"),
        ("### Room {n}: {name}\n\n{text}", "1. Guard post"),
        ("# Area {n} - {name}\n{text}", "1. Guard post"),
        ("#### **{n}) {name}**\n{text}", "1. Guard post"),
        ("## {n} {name}\n{text}", "1. Guard post"),
        ("### {n}\n- {text}", "No. 1"),
        ("**{n}. {name}.** {text}", "1. Guard post"),
        ("**{n}.** {name}. {text}", "1. Guard post"),
        ("- **{n} – {name}:** {text}", "1. Guard post"),
        ("{n}. **{name}** - {text}", "1. Guard post"),
        ("{n}) {name}. {text}", "1. Guard post"),
        ("{n}. {name}\n{text}", "1. Guard post"),
        ("Room {n}: {name}\n{text}", "1. Guard post"),
        ("{n} {name}\n{text}", "1. Guard post"),
        ("## 🚪 {n}. {name}\n{text}", "1. Guard post"),
        ("## {name} ({n})\n{text}", "1. Guard post"),
        ("###{n}. {name}\n{text}", "1. Guard post"),
        ("## Raum {n}: {name}\n{text}", "1. Guard post"),
        ("## {n}.\\ {name} {{#a}}\n{text}", "1. Guard post"),
        ("## #{n} {name}\n{text}", "1. Guard post"),
        ("[{n}] {name}: {text}", "1. Guard post"),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_ways_to_begin_a_room(form, first, gap):
    rooms = [("Guard post", "Two stools. Exits: door to 2."), ("Larder", "Hams. Exits: down to 3."), ("Pit", "Mud.")]
    text = gap.join(form.format(n=n, name=name, text=text) for n, (name, text) in enumerate(rooms, 1))
    plan = read(text).value
    assert (links(text), plan.first_room, formats.likely_kind(text.encode())) == ("1-2 2-3", first, "site")
    assert plan.note(first) == "Two stools. Exits: door to 2."


def test_lettered_rooms():
    text = "**A3 – Guard post.** Exits: B2.\n\n**B2 – Cells.** Exits: a grate into B2a.\n\n**B2a – Drain.** Wet."
    assert (links(text), formats.likely_kind(text.encode())) == ("A3-B2 B2-B2a", "site")
    assert links("## A. Yard\nExits: A gate to B.\n## B. Keep\nExits: E to area C.\n## C. Roof\nWind.") == "A-B B-C"
    assert links("## 1. Yard\nExits: 2\n## 2. Keep\nExits: hatch to 2a.\n### 2a. Loft\nDust.") == "1-2 2-2a"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Exits: 2, 3", "1-2 1-3"),
        ("**Exits:** N 2; E 3 (locked); down 4", "1-2 1-3 1-4"),
        ("- **Exits**: north (Well), south (the Old Vault)", "1-2 1-4"),
        ("Exits: north → 2 | east → Crypt", "1-2 1-3"),
        ("Exits:\n- North: 2\n- A rope down to the crypt\n\n4 rats nest here.", "1-2 1-3"),
        ("Exits:\nNorth: 2\nEast: 3\nTreasure: 4 gp", "1-2 1-3"),
        ("### Exits\n\n* 2\n* 3\n\n### Treasure\n* 4", "1-2 1-3"),
        ("Exits:\n\n| Exit | Room |\n|---|---|\n| north | 2 |\n| east | 3 |", "1-2 1-3"),
        ("| N | E | S | W |\n|-|-|-|-|\n| 2 | | 3 (locked) | — |", "1-2 1-3"),
        ("| Direction | Room |\n|-|-|\n| North | Well |\n\n| d4 | Rats |\n|-|-|\n| 3 | many |", "1-2"),
        ("Dusty. Exits: 2 and 3.", "1-2 1-3"),
        ("Exits: North to 2. East to 3. Crypt.", "1-2 1-3"),
        ("Exits: a 3 ft crawl to 2", "1-2"),
        ("Exits: NORTH (to vault), down toward the CRYPT", "1-3 1-4"),
        ("Exits: north -> old_vault", "1-4"),
        ("Exits: S-2, E-3, S: 4", "1-2 1-3 1-4"),
        ("Exits: north to 2 (Well), west to the forest", "1-2"),
        ("Exits: [the well](#2-well), [[#3. Crypt|east door]], [[Old Vault]].", "1-2 1-3 1-4"),
        ("Connections: Well, Crypt", "1-2 1-3"),
        ("Exits: none", ""),
        ("A door leads north to 2. Stairs go down to the [[Crypt]].", ""),
        ("East: 2", ""),
        ("They flee by the exits to 2 and 3.", ""),
    ],
)
def test_open_exits(text, expected):
    assert links(hall(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected", "sure"),
    [
        ("Exits: 2, 3 (secret), 4", "1-2 1-4 1?3", True),
        ("Exits: north to 2, east to 3, concealed", "1-2 1?3", True),
        ("Exits: north to 2, secret doors to 3 and 4", "1-2 1?3 1?4", True),
        ("Exits: 2; 3 and 4 (both hidden)", "1-2 1?3 1?4", True),
        ("Exits: 2, 3. Both are hidden.", "1?2 1?3", True),
        ("Exits: 2\nSecret exits: 3, 4", "1-2 1?3 1?4", True),
        ("Exits:\n- north to 2\n- east to 3\n  - hidden behind a shelf", "1-2 1?3", True),
        ("Exits: [[Well]], [[Crypt|secret stair]]", "1-2 1?3", True),
        ("Exits: 2, 3 (GM only)", "1-2 1?3", True),
        ("Ausgänge: 2, Geheimtür nach 3", "1-2 1?3", True),
        ("Exits: 2\n### Secrets\nExits: 3", "1-2 1?3", True),
        ("| Exit | Leads to | Notes |\n|-|-|-|\n| North | 2 | |\n| Down | 3 | secret |", "1-2 1?3", True),
        ("| Exit | Room | Hidden |\n|-|-|-|\n| North | 2 | no |\n| Down | 3 | yes |", "1-2 1?3", True),
        ("Exits: 2, 3 (S)", "1-2 1?3", False),
        ("Exits: 2, door (S) to 3", "1-2 1?3", False),
        ("Exits: 2, 3 behind the altar", "1-2 1?3", False),
        ("Exits: north to 2; behind the altar, a door to 3", "1-2 1?3", False),
        ("Exits: north to 2; east to 3, DC 4 to spot", "1-2 1?3", False),
        ("Exits: north to 2, east to 3 (the key is in 4)", "1-2 1?3", False),
        ("Exits: north to 2, east to 3\nif the lever is pulled", "1-2 1?3", False),
        ("Exits: 2, a door (4 in 6 to force) to 3", "1-2 1?3", False),
        ("Exits: 2, ||3||, ?4", "1-2 1?3 1?4", False),
        ("Exits: 2, ~~3~~, 4*", "1-2 1?3 1?4", False),
        ("Exits: 2 <!-- , 3 -->", "1?2 1?3", False),
        ("Exits: 2\n\nExits (at low tide): 3", "1-2 1?3", False),
        ("Exits: 2\n\n> [!gm]\n> Exits: 3", "1-2 1?3", False),
        ("Exits: 2\n\nIf they drain the pool:\n\nExits: 3", "1-2 1?3", False),
        ("Sorties : 2, porte vers 3", "1-2 1?3", False),
        ("| North | East |\n|-|-|\n| 2 | 3, under the rug |", "1-2 1?3", False),
    ],
)
def test_a_way_with_any_word_that_is_not_plain_is_secret(text, expected, sure):
    """Only one that does not say that it is secret is offered to be opened."""
    assert (links(hall(text)), not read(hall(text)).doubts) == (expected, sure)


@pytest.mark.parametrize(
    "vault",
    [
        "Vault\nExits: 2 (secret), 4 (hidden)",
        "Vault (secret)\nExits: 2, 4",
        "Hidden Vault\nExits: 4",
        "Vault\nThis room is hidden.\nExits: 2, 4",
    ],
)
def test_the_far_end_can_make_a_link_secret(vault):
    text = f"## 1. Hall\nExits: 2\n## 2. Well\nExits: 1, 3\n## 3. {vault}\n## 4. Cave\nExits: 1"
    assert links(text) == "1-2 1-4 2?3 3?4"


def test_a_secret_in_the_prose_beside_a_plain_list_is_pointed_out():
    assert "speaks of something secret" in remarks(
        hall("The east door is hidden by ivy.\nExits: north to 2, east to 3")
    )


def test_a_hidden_entrance_is_still_the_way_in():
    assert links("## 1. Hidden Entrance\nExits: 2\n## 2. Hall\nExits: south to Hidden Entrance") == "1-2"


def test_players_read_only_the_side_and_kind_of_a_way():
    text = "Exits: a north iron door (locked) to 2; stairs down to 3 (20 min); W 4"
    plan = read(hall(text)).value
    ways = [plan.way("1. Hall", room) for room in ("2. Well", "3. Crypt", "4. Old Vault")]
    assert [(way.from_a, way.from_b, way.locked) for way in ways] == [
        ("north iron door", "south iron door", True),
        ("stairs down", "stairs up", False),
        ("west", "east", False),
    ]
    assert plan.graph.line("1. Hall", "3. Crypt").minutes == 20


def test_an_exit_to_the_outside_is_a_way_out():
    plan = read(
        "## 1. Hall\nExits: 2, 3\n## 2. Drain\nExits: outside\n## 3. Den\nExits: a secret door to the surface."
    ).value
    assert [box.name for box in plan.graph.boxes if box.way_out] == ["1. Hall", "2. Drain"]


def test_rooms_with_no_label_are_numbered_and_a_party_starts_in_the_first_that_is_linked():
    text = "# Mill\n## Background\nThe miller drowned.\n## Loft\nExits: down to the millroom\n## Millroom\nEels."
    assert (links(text), read(text).value.first_room) == ("2-3", "2. Loft")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("## Level 1\n### Gate\nx\n### Hall\nx\n## Level 2\n### Pit\nx\n### Den\nx", "1. Gate"),
        ("## 1. Start\nx\n## 2. Rooms\n### 1. Gate\nx\n### 2. Hall\nx\n### 3. Pit\nx", "1. Gate"),
        ("## Room 1: Gate\n### Lock\nx\n### Bell\nx\n## Room 2: Hall\n### Rug\nx\n### Urn\nx", "1. Gate"),
        ("## Area 1: Top\n**1** Gate. x\n\n**2** Hall. x\n## Area 2: Low\n**3** Pit. x\n\n**4** Den. x", "1. Gate"),
        ("## Gate\nx\n## Hall\nx\n## 3 Pits\nx\n## 4 Ogres\nx\n## Den\nx", "1. Gate"),
        ("## Gate - Area 9\nx\n## Hall - Area 2\nx", "9. Gate"),
        ("## Gate\n### Traps\nx\n### Loot\nx\n## Hall\n### Traps\nx\n### Loot\nx", "1. Gate"),
        ("## Gate\n**Lock.** Stiff.\n\n**Bell.** Loud.\n## Hall\n**Rug.** Red.\n\n**Urn.** Old.", "1. Gate"),
        (
            "## Rumours\n1. Lies.\n2. More.\n3. Yet.\n## Key\n1. Gate. " + "Rust. " * 9 + "\n2. Hall. " + "Rats. " * 9,
            "1. Gate",
        ),
        ("## Gate\nRust.\n\n| d4 | Rats |\n|-|-|\n| 1 | a |\n| 2 | b |\n| 3 | c |\n## Hall\nMud.", "1. Gate"),
        ("## 1. Gate\n{{monster,frame\n## 2. Ogre\n}}\n<!--\n## 3. Cut\n-->\n## 4. Hall\nx", "1. Gate"),
    ],
)
def test_the_likeliest_series_is_the_rooms(text, first):
    names = read(text).value.graph.names
    assert (names[0], names[1].partition(" ")[2]) == (first, "Hall")


def test_the_other_series_are_choices():
    data = (CASES / "floor-heading-room.md").read_bytes()
    reading = formats.read_site(data)
    assert reading.choices == ("5 rooms: Hall, Parlour, Landing", "3 rooms: Ground Floor, First Floor, Attic")
    assert [area.name for area in reading.value.areas] == ["Ground Floor", "First Floor", "Attic"]
    assert "Hall\nMuddy boots" in formats.read_site(data, 1).value.note("1. Ground Floor")


def test_numbers_with_a_level_in_them():
    assert links("## 1-1 Gate\nExits: 1-2\n## 1-2 Hall\nExits: stairs to 2.1\n## 2.1 Crypt\nCold.") == "1.1-1.2 1.2-2.1"


LEVELS = """# Barrow
## Level 1: Robbers' Camp
Smoke hangs everywhere.
### 1. Mouth
Exits: 3
### 2. Stair
Exits: stairs down to level 2, room 1.
### 3. Camp
Exits: 2, 4 (secret)
### 4. Hoard
## Level 2: The Wight
### 1. Landing
Exits: door to 2.
### 2. Tomb
"""


def test_higher_headings_are_areas_and_numbers_may_start_again():
    plan = read(LEVELS).value
    assert [area.rooms for area in plan.joined_up.areas] == [
        ("1.1. Mouth", "1.2. Stair", "1.3. Camp"),
        ("2.1. Landing", "2.2. Tomb"),
    ]
    assert plan.note("Level 1: Robbers' Camp") == "Smoke hangs everywhere."
    assert links(LEVELS) == "1.1-1.3 1.2-1.3 1.2-2.1 1.3?1.4 2.1-2.2"


def test_a_list_of_rolls_among_numbered_paragraphs_is_no_room():
    text = (
        "Wandering monsters (d4):\n1. Rats\n2. Bats\n\n1. Gate. A door to 2.\n\n2. Hall. Levers:\n1. opens\n2. shuts\n"
        "3. jams\n\n3. Pit. Deep."
    )
    assert read(text).value.graph.names == ("1. Gate", "2. Hall", "3. Pit")


@pytest.mark.parametrize(
    "labelled",
    [
        "> [!note]+ Read Aloud\n> Water *drips*\n> from the roof.",
        "> **Read aloud:** Water drips from the roof.",
        "> [!read-aloud]\n> Water drips from the roof.",
        "*Read aloud:* Water drips from the roof.",
        "**Read-aloud**: Water drips\nfrom the roof.",
        "**Read aloud:**\n> Water drips from the roof.",
        "#### Read aloud\nWater drips from the roof.\n",
        "{{read-aloud\nWater drips from the roof.\n}}",
        '<div class="readaloud">Water drips from the roof.</div>',
        "::: read-aloud\nWater drips from the roof.\n:::",
    ],
)
def test_only_what_is_labelled_is_read_aloud(labelled):
    plan = read(hall(f"{labelled}\nA ghoul waits.\nExits: 2")).value
    assert plan.read_aloud("1. Hall") == "Water drips from the roof."
    assert plan.note("1. Hall") == "A ghoul waits.\nExits: 2"


@pytest.mark.parametrize(
    "more",
    [
        "\n\n> The ghoul is the king.",
        " %%a ghoul%%",
        " <!-- a ghoul -->",
        " ||a ghoul||",
        " (DC 12 to spot the ghoul)",
        " ![ghoul](a.png)",
        ' <span class="secret">A ghoul.</span>',
        " GM: a ghoul waits.",
        " **Trap.** A ghoul.",
        "\n>\n> **Tactics:** the ghoul waits.",
        "\n>> [!gm]\n>> A ghoul.",
        "\nA ghoul waits.",
        "\n\nIf they open the lid:\n\nRead aloud: A ghoul sits up.",
        "\n\nRead aloud when the lid is off: A ghoul sits up.",
        "\n### Development\nRead aloud: A ghoul comes.",
        "\n\n<!--\nRead aloud: A ghoul comes.\n-->",
    ],
)
def test_what_stands_beside_it_is_the_gms(more):
    plan = read(hall(f"> Read aloud: Water drips.{more}")).value
    assert plan.read_aloud("1. Hall") == "Water drips."
    assert "ghoul" in plan.note("1. Hall")


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("> Water drips\nfrom the roof.\nIt is cold.\n\nA ghoul.", "Water drips from the roof. It is cold."),
        ("> Water drips.\n>\n> It is cold.\n\n> A ghoul.", "Water drips.\nIt is cold."),
        ("> Water drips.\nExits: 2 (ghoul)", "Water drips."),
        ("{{descriptive\nWater drips.\n\nIt is cold.\n}}\nA ghoul.", "Water drips.\nIt is cold."),
        ("<div class='descriptive'>\nWater drips.\n</div>\nA ghoul.", "Water drips."),
        ("**Boxed text:** Water drips.\n\nA ghoul.", "Water drips."),
        ("> [!quote]\n> Water drips.\n\nA ghoul.", "Water drips."),
        ("Bare.\n\n> A ghoul.", ""),
        ("> [!warning]\n> A ghoul.", ""),
        ("> **GM:** A ghoul.", ""),
        ("> ## Ghoul\n> A ghoul claws twice.", ""),
        ("{{note\nA ghoul.\n}}", ""),
    ],
)
def test_an_opening_quote_is_read_whole_once_the_gm_asks(text, quote):
    reading = read(hall(text))
    plan = formats.read_site(hall(text).encode(), None, Amendments(quotes=True)).value
    assert (reading.value.aloud, plan.read_aloud("1. Hall")) == ((), quote)
    assert "ghoul" in plan.note("1. Hall")


@pytest.mark.parametrize("form", ["## {}. {}\n{}\n", "**A{} – {}.** {}\n\n", "{}. {}. {}\n\n"])
def test_a_key_without_exits_is_kept_as_rooms(form):
    reading = read(form.format(1, "Gate", "It is shut.") + form.format(2, "Hall", "Rats nest here."))
    assert [note for _, note in reading.value.notes] == ["It is shut.", "Rats nest here."]


def test_what_is_not_saved_is_named():
    long = "\n".join(f"Shelf {number} holds {'jars, ' * 160}" for number in range(5))
    text = "By A. Writer\n" + hall(f"Exits: 2, west to 9\n{long}") + "## Appendix\nGhouls bite."
    assert 'only in the notes: line 3 ("Exits: 2, west to 9")' in remarks(text)
    assert 'that of "1. Hall" ends before "' in remarks(text)
    assert read(text).value.about == "By A. Writer\nAppendix\nGhouls bite."


ROWS = [
    ["#", "Name", "Level", "Read aloud", "Contents", "Exits", "Secret"],
    ["1", "Gate", "Top", "Rust.", "Rats", "north to 2", ""],
    ["2", "Hall", "Top", "", "", "1, 3, Vault", "no"],
    ["3", "Pit", "Deep", "", "", "", ""],
    ["4", "Vault", "Deep", "", "Gold", "2", "yes"],
]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def as_markdown(rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])).encode()


def as_workbook(rows):
    return xlsx({"Rooms": sheet(rows)})


@pytest.mark.parametrize("written", [as_csv, as_markdown, as_workbook])
def test_a_sheet_of_rooms(written):
    data = written(ROWS)
    plan = read(data).value
    assert (links(data), formats.likely_kind(data)) == ("1-2 2-3 2?4", "site")
    assert (plan.read_aloud("1. Gate"), plan.note("1. Gate")) == ("Rust.", "Contents: Rats\nExits: north to 2")
    assert [area.rooms for area in plan.joined_up.areas] == [("1. Gate", "2. Hall"), ("3. Pit",)]


def test_a_sheet_whose_numbers_were_saved_as_decimals():
    assert links('Room,Name,Exits\n1.0,Gate,"2, 3"\n2.0,Hall,1\n3.0,Well,1') == "1-2 1-3"


def test_a_sheet_whose_exits_are_ids():
    assert links("id,name,connections\ng,Gate,mid\nmid,Hall,g|low_1\nlow_1,Crypt,") == "1-2 2-3"


def test_a_sheet_with_a_column_for_each_side():
    assert links("Room,North,South,East,West\nGate,Hall,,,\nHall,,Gate,Pit (secret),\nPit,,,,") == "1-2 2?3"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("1. Rats\n2. A door to 3 cells\n3. Bats\n4. Roll again, and add 1 to 2", "table"),
        ("d4,Room,Exits\n1,Cell,2\n2,Hall,3\n3,Pit,1\n4,Well,2", "table"),
        ("## 0101 Tower\nA path leads to 0102.\n## 0102 Ford\nA path leads to 0101.", "key"),
        ("## B7 Tower\nA path leads north to B8.\n## B8 Ford\nA road goes south to B7.", "key"),
    ],
)
def test_tables_and_hex_keys_are_not_taken_for_room_keys(text, kind):
    assert formats.likely_kind(text.encode()) == kind


def test_a_short_key_among_tables_is_read_only_when_asked_for():
    rows = "".join(f"| {roll} | Omen {roll} |\n" for roll in range(1, 21))
    data = f"# Omens\n| d20 | Omen |\n|---|---|\n{rows}# Example\n## 1. Hall\nDoor to 2.\n## 2. Well\nDry.".encode()
    assert (formats.likely_kind(data), read(data).value.graph.names) == ("table", ("1. Hall", "2. Well"))


def test_site_text_with_numbered_comments_is_still_site_text():
    text = "# 1. Upper\nexit - hall - stair\nstair: Steps lead to 2.\n# 2. Lower\nstair - crypt\n"
    assert read(text).value.graph.names == ("exit", "hall", "stair", "crypt")


def test_a_key_over_the_limits_is_refused():
    with pytest.raises(Unreadable, match="more than 200"):
        read("".join(f"## {number}. Cell\nExits: {number + 1}\n" for number in range(1, 202)))
    with pytest.raises(Unreadable, match="Split the key"):
        read(hall("Exits: 2, 3") + "Dust.\n\n" * 9_000)


NAMES = [f"{a} {b}" for a in ("Old", "Salt", "North", "King’s") for b in ("Hall", "Stair", "Well", "Door", "Café")]
STARTS = ["## {}. {}\n", "### Room {}: {}\n\n", "**{} – {}.** ", "{}) {}. "]


def written_somehow(rng, rooms, exits):
    def target(room):
        number, name = rooms[room]
        return rng.choice([number, f"room {number}", name, f"[[{name}]]", f"[{name}](#{number})", f"{name} ({number})"])

    def listed(room):
        forms = [["{}", "east to {}", "N: {}", "arch → {}"], ["{} (secret)", "hidden door to {}"]]
        return [rng.choice(forms[secret]).format(target(to)) for to, secret in exits[room]]

    if rng.random() < 0.3:
        rows = [[*room, "1 to 4 rats", ", ".join(listed(index))] for index, room in enumerate(rooms)]
        return rng.choice([as_csv, as_markdown, as_workbook])([["No.", "Room", "Notes", "Exits"], *rows])
    start, text = rng.choice(STARTS), ""
    for index, room in enumerate(rooms):
        forms = [f"Exits: {', '.join(listed(index))}", "\n  - ".join(["Exits:", *listed(index)])]
        text += f"{start.format(*room)}Up to 3 rats.\n{rng.choice(forms)}\n\n"
    return text.encode()


@pytest.mark.parametrize("seed", range(60))
def test_any_site_reads_back_from_a_key_or_a_sheet(seed):
    rng = Random(seed)
    prefix = rng.choice(["", "", "B"])
    rooms = [(f"{prefix}{n}", name) for n, name in enumerate(rng.sample(NAMES, rng.randint(2, 20)), 1)]
    pairs = {(rng.randrange(b), b): rng.random() < 0.3 for b in range(1, len(rooms)) for _ in range(2)}
    exits = [[] for _ in rooms]
    for pair, secret in pairs.items():
        a, b = rng.sample(pair, 2)
        exits[a].append((b, secret))
        exits[b] += [(a, secret and rng.random() < 0.5)] * rng.randrange(2)
    plan = read(written_somehow(rng, rooms, exits)).value
    names = [f"{number}. {name}" for number, name in rooms]
    assert sorted(plan.graph.names) == sorted(names)
    found = {
        tuple(sorted(map(names.index, (line.a, line.b)))): plan.is_secret(line.a, line.b) for line in plan.graph.lines
    }
    assert found == pairs


LINES = [
    "", "", "# {w}", "## {w}", "### {w}", "## {n}. {w}", "### Room {n}: {w}", "**{n}. {w}.** Dust.", "{n}) {w}. Mud.",
    "{w} lies here.", "- {w}", "  - {w}", "> {w}", "> [!gm] {w}", "Exits: {n}, {w}", "A door by {w} leads to {n}.",
    "Exits:", "![]({w}.png)", "| {w} | {n} |", "```", "**{w}.** A secret door.", "[[{w}]] → {n}", "---",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(60))
def test_every_line_of_a_key_is_saved_or_named(seed):
    rng = Random(seed)
    lines = [rng.choice(LINES).format(n=rng.randint(1, 9), w=f"Word{index}x") for index in range(40)]
    lines[rng.randrange(20) : 0] = ["", "## 11. Gate", "Exits: 12", "", "## 12. Hall", "Exits: 11"]
    try:
        reading = read("\n".join(lines))
    except Unreadable:
        return
    saved, said = site_text.write(reading.value), remarks("\n".join(lines))
    for number, line in enumerate(lines, 1):
        if reading.format == "room key" and (word := re.search(r"Word\d+x", line)):
            assert word[0] in saved or f"line {number} (" in said, line


@pytest.mark.parametrize("mark", ["Tags: #secret", "- **Secret:** yes"])
def test_a_tag_or_a_field_marks_a_secret_room(mark):
    assert links(hall("Exits: 2, 3").replace("Cold.", mark)) == "1-2 1?3"


def test_bold_names_in_a_list():
    text = "- **Porch:** Rain drips. A dog sleeps here.\n\n- **Nave:** Pews rot. Nobody prays.\n"
    assert read(text).value.graph.names == ("1. Porch", "2. Nave")


def test_the_bars_of_a_table_are_no_links():
    text = "layout: page\n\n| d4 | Range |\n| --- | --- |\n| 1-2 | far : a mile |\n| 3-4 | near : a step |\n"
    assert formats.likely_kind(text.encode()) == "table"
