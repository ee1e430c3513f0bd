import csv
import io
import re
from random import Random

import pytest

from bot import formats
from bot.formats.reading import Unreadable
from bot.formats.sites import site_text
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
    for line in plan.sketch.lines:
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
    assert links(data) == "1-2 1-3 2?4"
    assert plan.note("1. Stair Foot") == "Wet steps end at an iron gate.\nExits: north to 2, east to 3"
    assert [plan.public_name(room) for room in plan.sketch.names[:3]] == ["Room 1", "Room 2", "Room 3"]
    assert re.fullmatch("Room [A-Z]1", plan.public_name("4. Strongroom"))
    assert (plan.way("1. Stair Foot", "3. Tally Room").from_a, plan.areas) == ("east", ())
    assert [box.name for box in plan.sketch.boxes if box.way_out] == ["1. Stair Foot"]
    assert 'line 1 ("The Salt Cellar")' in remarks(data)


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
        ("[{n}] {name}: {text}", "1. Guard post"),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_ways_to_begin_a_room(form, first, gap):
    rooms = [("Guard post", "Two stools. A door leads to 2."), ("Larder", "Hams. Stairs down to 3."), ("Pit", "Mud.")]
    text = gap.join(form.format(n=n, name=name, text=text) for n, (name, text) in enumerate(rooms, 1))
    plan = read(text).value
    assert (links(text), plan.first_room, formats.likely_kind(text.encode())) == ("1-2 2-3", first, "site")
    assert plan.note(first) == "Two stools. A door leads to 2."


def test_lettered_rooms():
    text = "**A3 – Guard post.** Door to B2.\n\n**B2 – Cells.** A grate opens into B2a.\n\n**B2a – Drain.** Wet."
    assert (links(text), formats.likely_kind(text.encode())) == ("A3-B2 B2-B2a", "site")
    assert links("## A. Yard\nA gate leads to B.\n## B. Keep\nA ladder to area C.\n## C. Roof\nWind.") == "A-B B-C"
    assert links("## 1. Yard\nDoor to 2.\n## 2. Keep\nHatch to 2a.\n### 2a. Loft\nDust.") == "1-2 2-2a"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Exits: 2, 3", "1-2 1-3"),
        ("**Exits:** N 2; E 3 (locked, DC 15); down 4", "1-2 1-3 1-4"),
        ("- **Exits**: north (Well), south (the Old Vault)", "1-2 1-4"),
        ("Exits: north → 2 | east → Crypt", "1-2 1-3"),
        ("Exits:\n- North: 2\n- A rope down to the crypt\n\n4 rats nest here.", "1-2 1-3"),
        ("### Exits\n\n* 2\n* 3\n\n### Treasure\n* 4", "1-2 1-3"),
        ("Exits:\n\n| Way | Room |\n|---|---|\n| north | 2 |\n| east | 3 |", "1-2 1-3"),
        ("Dusty. Exits: 2 and 3.", "1-2 1-3"),
        ("Exits: a 3 ft crawl to 2, a door (4 in 6 to force) to 3", "1-2 1-3"),
        ("Exits: NORTH (to vault), down toward the CRYPT", "1-3 1-4"),
        ("Exits: north -> old_vault", "1-4"),
        ("Exits: S-2, E-3", "1-2 1-3"),
        ("Connections: Well, Crypt", "1-2 1-3"),
        ("Door to 4.", "1-4"),
        ("A passage north leads to area 2.", "1-2"),
        ("Stairs down to the Crypt (3).", "1-3"),
        ("Steps go down to the burial place (3).", "1-3"),
        ("The north door (area 2) is stuck.", "1-2"),
        ("East: 2", "1-2"),
        ("→ 3", "1-3"),
        ("Doors open to rooms 2, 3 and 4.", "1-2 1-3 1-4"),
        ("The south door leads to 2 while the north door leads to 4.", "1-2 1-4"),
        ("A long and winding passage leads\nto 2, and an arch to\n3.", "1-2 1-3"),
        ("A door leads to **3**.", "1-3"),
        ("On to [the well](#2-well) or [[#3. Crypt|the dead]], or [[Old Vault]].", "1-2 1-3 1-4"),
        ("Behind the door are 1 to 4 goblins.", ""),
        ("The passage takes up to 3 hours.", ""),
        ("Whoever falls down the shaft drops to 0 HP.", ""),
        ("By the door hangs the key to room 4.", ""),
        ("By the door hangs the key to [[Old Vault]].", ""),
        ("The door is guarded by goblins (3).", ""),
        ("The passage narrows to 2 feet, and the stairs lead to 2d4 rats.", ""),
        ("The door is identical to room 3's. Noise from room 2 carries here.", ""),
        ("The stairs go down to level 2.", ""),
        ("The ghouls in [[Crypt]] hear any noise.", ""),
    ],
)
def test_exits(text, expected):
    assert links(hall(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Exits: 2, 3 (secret), 4", "1-2 1-4 1?3"),
        ("Exits: north to 2, east to 3, concealed", "1-2 1?3"),
        ("Exits: 2, 3 (S)", "1-2 1?3"),
        ("Exits: 2\nSecret exits: 3, 4", "1-2 1?3 1?4"),
        ("Exits:\n- north to 2\n- east to 3\n  - hidden behind a shelf", "1-2 1?3"),
        ("A door leads to 2, and a secret door to 3.", "1-2 1?3"),
        ("Hidden doors lead to 2 and 3.", "1?2 1?3"),
        ("Concealed by a rug, under the table, a hatch drops to 3. An arch leads to 2.", "1-2 1?3"),
        ("Stairs descend to 2; a concealed panel (DC 15) opens on room 3.", "1-2 1?3"),
        ("The east wall is an illusion; beyond lies area 3.", "1?3"),
        ("Behind the tapestry is a door to 3.", "1?3"),
        ("A tapestry hides a passage to 3.", "1?3"),
        ("An arch leads to 2. There is a secret door behind the altar. It leads to 3.", "1-2 1?3"),
        ("An arch leads to 2. A door leads to 3. It is hidden behind a shelf.", "1-2 1?3"),
        ("The east door is concealed by ivy.\nExits: north to 2, east to 3", "1-2 1?3"),
        ("A hidden trapdoor lies under the straw.\nExits: arch to 2, trapdoor to 3", "1-2 1?3"),
        ("There is a secret door.\nExits: 2, 3", "1?2 1?3"),
        ("A secret door leads to 3.\nExits: 2, 3", "1-2 1?3"),
        ("Coins are hidden under the door mat.\nExits: 2, 3", "1-2 1-3"),
        ("Exits: [[Well]], [[Crypt|secret stair]]", "1-2 1?3"),
        ("The stove swings aside on a passage to 3. A door leads to 2.", "1-2 1?3"),
        ("Pulling the chain opens a way to 3. The door opens to reveal a corridor to 2.", "1-2 1?3"),
        ("A careful search finds a hatch to 3.", "1?3"),
        ("A false wall covers the tunnel to 3.", "1?3"),
        ("Exits: 2 (locked, DC 12), 3 (Perception DC 15), 4 (hatch under rug)", "1-2 1?3 1?4"),
        ("Exits: 2, ||3||, ?4", "1-2 1?3 1?4"),
        ("Exits: 2, 3 (GM only)", "1-2 1?3"),
        ("Ausgänge: 2, Geheimtür nach 3", "1-2 1?3"),
        ("Sorties : 2, porte secrète vers 3", "1-2 1?3"),
        ("### Secrets\nA passage leads to 3.\n### Features\nAn arch leads to 2.", "1-2 1?3"),
        ("**Secrets**\n- a passage to 3\n\nAn arch leads to 2.", "1-2 1?3"),
        ("***Secret door.*** It has a seam. Push it. Beyond is a passage to 3.\n\nAn arch leads to 2.", "1-2 1?3"),
        ("> [!gm]\n> A hatch leads to 3.\n\nAn arch leads to 2.", "1-2 1?3"),
        ("> [!secret]\n> A hatch leads to 3.\n\nAn arch leads to 2.", "1-2 1?3"),
        ("| Exit | Leads to | Notes |\n|-|-|-|\n| North | 2 | |\n| Down | 3 | secret |", "1-2 1?3"),
        ("| Direction | Room |\n|-|-|\n| North | Well |\n\n| d4 | Rats |\n|-|-|\n| 3 | many |", "1-2"),
    ],
)
def test_secret_exits(text, expected):
    assert links(hall(text)) == expected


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


def test_a_hidden_door_that_names_no_room_leads_to_the_one_that_the_exits_leave_out():
    text = "## 1. Hall\nA secret door is behind the altar.\nExits: 2\n## 2. Well\nDry.\n## 3. Vault\nExits: 1"
    assert links(text) == "1-2 1?3"
    assert "a hidden way: 1. Hall - 3. Vault" in remarks(text)


def test_a_hidden_entrance_is_still_the_way_in():
    assert links("## 1. Hidden Entrance\nExits: 2\n## 2. Hall\nExits: south to Hidden Entrance") == "1-2"


def test_players_read_only_the_side_and_kind_of_a_way():
    text = "Exits: a trapped north iron door (locked) to 2; stairs down to 3 (20 min); W 4"
    plan = read(hall(text)).value
    ways = [plan.way("1. Hall", room) for room in ("2. Well", "3. Crypt", "4. Old Vault")]
    assert [(way.from_a, way.from_b, way.locked) for way in ways] == [
        ("north iron door", "south iron door", True),
        ("stairs down", "stairs up", False),
        ("west", "east", False),
    ]
    assert plan.sketch.line("1. Hall", "3. Crypt").minutes == 20


def test_an_exit_to_the_outside_is_a_way_out():
    plan = read("## 1. Hall\nExits: 2, 3\n## 2. Drain\nExits: outside\n## 3. Den\nA secret door to the surface.").value
    assert [box.name for box in plan.sketch.boxes if box.way_out] == ["1. Hall", "2. Drain"]


def test_headings_with_only_names():
    text = (
        "# Mill\n## Background\nThe miller drowned.\n## Loft\nSacks. A ladder goes down to the millroom.\n"
        "## Entrance\nExits: [[Millroom]]\n## Millroom\nA hidden hatch leads to the Race.\n## The Race\nEels.\n"
        "## Rumours\n1. He lives.\n2. He does not.\n"
    )
    assert links(text) == "Entrance-Millroom Loft-Millroom Millroom?The"
    assert read(text).value.first_room == "Entrance"
    assert re.findall(r"^ +line (\d+)", remarks(text), re.MULTILINE) == ["1", "2", "3", "12", "13", "14"]


def test_bold_names():
    text = "**Gate.** An arch leads to the Yard.\n\n**Yard.** Doors lead to the Chapel and the Den.\n\n"
    text += "**Chapel.**\n\n**Den.**"
    assert links(text) == "Chapel-Yard Den-Yard Gate-Yard"


def test_numbers_with_a_level_in_them():
    assert links("## 1-1 Gate\nDoor to 1-2.\n## 1-2 Hall\nStairs to 2.1.\n## 2.1 Crypt\nCold.") == "1-1-1-2 1-2-2.1"


LEVELS = """# Barrow
## Level 1: Robbers' Camp
Smoke hangs everywhere.
### 1. Mouth
Exits: 3
### 2. Stair
Stairs down to level 2, room 1.
### 3. Camp
Exits: 2, 4 (secret)
### 4. Hoard
## Level 2: The Wight
### 1. Landing
Door to 2.
### 2. Tomb
"""


def test_higher_headings_are_areas_and_numbers_may_start_again():
    plan = read(LEVELS).value
    assert [(plan.public_name(area.name), area.rooms) for area in plan.areas] == [
        ("Area 1", ("1. Mouth", "3. Camp", "2. Stair")),
        ("Area 2", ("1. Landing", "2. Tomb")),
    ]
    assert plan.note("Level 1: Robbers' Camp") == "Smoke hangs everywhere."
    assert [plan.public_name(room) for room in ("3. Camp", "2. Stair", "2. Tomb")] == ["Room 2", "Room 3", "Room 5"]


def test_a_list_of_rolls_among_numbered_paragraphs_is_no_room():
    text = (
        "Wandering monsters (d4):\n1. Rats\n2. Bats\n\n1. Gate. A door to 2.\n\n2. Hall. Levers:\n1. opens\n2. shuts\n"
        "A passage leads to\n3. It is dark.\n\n3. Pit. Deep."
    )
    assert read(text).value.sketch.names == ("1. Gate", "2. Hall", "3. Pit")
    assert links(text) == "1-2 2-3"


@pytest.mark.parametrize(
    "quote",
    [
        "> Water *drips*\n> from the roof.",
        "> [!note]+ Read Aloud\n> Water drips from the roof.",
        "> **Read aloud:** Water drips from the roof.",
        "> [!read-aloud]\n> Water drips from the roof.",
        "*Read aloud:* Water drips from the roof.",
        "**Boxed text**: Water drips\nfrom the roof.",
        "**Read aloud:**\n> Water drips from the roof.",
    ],
)
def test_a_block_quote_is_read_aloud(quote):
    plan = read(hall(f"{quote}\nA ghoul waits.\nExits: 2")).value
    assert plan.read_aloud("1. Hall") == "Water drips from the roof."
    assert plan.note("1. Hall") == "A ghoul waits.\nExits: 2"


@pytest.mark.parametrize(
    "quote",
    [
        "> [!secret]\n> The ghoul is the king.",
        "> [!gm]- Truth\n>\n> The ghoul is the king.",
        "> **ghoul**\n> AC 12, HP 9",
        "> ### The ghoul\n> Claws twice.",
        "> **GM:** the ghoul is the king.",
        "> **Note:** the ghoul is the king.",
        "> Bones. %%a ghoul%%",
        "Read aloud: once the lid is off:\n> A ghoul sits up.",
        "If they open the lid:\n\nRead aloud: A ghoul sits up.",
        "> Bones. <!-- a ghoul -->",
        "> A ghoul is hidden here.",
        "If they open the lid, read:\n> A ghoul sits up.",
        "<!--\n> A ghoul comes.\n-->",
        "### Development\n> A ghoul comes.",
        "> **Warning:** a ghoul waits.",
        "> **Old ghoul** waits for a straggler.",
        "> A ghoul (p. 12) waits.",
        "> The ghoul attacks anyone who drinks.",
        "The box holds a letter.\n\n> Feed the ghoul.",
    ],
)
def test_a_quote_for_the_gm_is_not(quote):
    text = hall(f"> Water drips.\n\n{quote}\n\nExits: 2")
    plan = read(text).value
    assert plan.read_aloud("1. Hall") == "Water drips."
    assert "ghoul" in plan.note("1. Hall")
    assert "not read aloud" in remarks(text)


@pytest.mark.parametrize("form", ["## {}. {}\n{}\n", "**A{} – {}.** {}\n\n", "{}. {}. {}\n\n"])
def test_a_key_without_exits_is_kept_as_rooms(form):
    reading = read(form.format(1, "Gate", "It is shut.") + form.format(2, "Hall", "Rats nest here."))
    assert [note for _, note in reading.value.notes] == ["It is shut.", "Rats nest here."]
    assert '"Exits: north to 2, secret door to 4"' in reading.warnings[0]


def test_what_is_not_saved_is_named():
    long = "\n".join(f"Shelf {number} holds {'jars, ' * 160}" for number in range(5))
    said = remarks("By A. Writer\n" + hall(f"Exits: 2, west to 9\n{long}") + "## Appendix\nGhouls bite.")
    assert 'only in the notes: line 3 ("Exits: 2, west to 9")' in said
    assert re.search(r'Cut short.*: line 8 \("Shelf 4', said)
    assert 'line 1 ("By A. Writer"), line 18 ("Appendix"), line 19 ("Ghouls bite.")' in said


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
    assert [(area.name, area.rooms) for area in plan.areas] == [("Top", ("1. Gate", "2. Hall"))]


def test_a_sheet_whose_numbers_were_saved_as_decimals():
    assert links('Room,Name,Exits\n1.0,Gate,"2, 3"\n2.0,Hall,1\n3.0,Well,1') == "1-2 1-3"


def test_a_sheet_whose_exits_are_ids():
    assert links("id,name,connections\ng,Gate,mid\nmid,Hall,g|low_1\nlow_1,Crypt,") == "Crypt-Hall Gate-Hall"


def test_a_sheet_with_a_column_for_each_side():
    assert links("Room,North,South,East,West\nGate,Hall,,,\nHall,,Gate,Pit (secret),\nPit,,,,") == "Gate-Hall Hall?Pit"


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
    assert (formats.likely_kind(data), formats.mixed_kinds(data), links(data)) == ("table", ["site", "table"], "1-2")


def test_site_text_with_numbered_comments_is_still_site_text():
    text = "# 1. Upper\nexit - hall - stair\nstair: Steps lead to 2.\n# 2. Lower\nstair - crypt\n"
    assert read(text).value.sketch.names == ("exit", "hall", "stair", "crypt")


def test_a_key_over_the_limits_is_refused():
    with pytest.raises(Unreadable, match="more than 200"):
        read("".join(f"## {number}. Cell\nExits: {number + 1}\n" for number in range(1, 202)))
    with pytest.raises(Unreadable, match="Split the key"):
        read(hall("Exits: 2, 3") + "Dust.\n" * 9_000)


NAMES = [f"{a} {b}" for a in ("Old", "Salt", "North", "King’s") for b in ("Hall", "Stair", "Well", "Door", "Café")]
STARTS = ["## {}. {}\n", "### Room {}: {}\n\n", "**{} – {}.** ", "{}) {}. "]
PHRASES = ["A {}door leads to {}.", "A {}passage runs north to area {}.", "There are {}stairs down to {}."]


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
        prose = [rng.choice(PHRASES).format("secret " * secret, rooms[to][0]) for to, secret in exits[index]]
        forms = [f"Exits: {', '.join(listed(index))}", "\n  - ".join(["Exits:", *listed(index)]), " ".join(prose)]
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
    assert sorted(plan.sketch.names) == sorted(names)
    found = {
        tuple(sorted(map(names.index, (line.a, line.b)))): plan.is_secret(line.a, line.b) for line in plan.sketch.lines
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


def test_a_letter_for_a_side_and_words_after_a_number():
    text = hall("Door N to 2. A tunnel leads to 3 underwater.")
    assert links(text) == "1-2 1-3"
    assert read(text).value.way("1. Hall", "2. Well").from_a == "north door"


def test_bold_names_in_a_list():
    text = "- **Porch:** Rain drips. A dog sleeps here.\n\n- **Nave:** Pews rot. Nobody prays.\n"
    assert read(text).value.sketch.names == ("Porch", "Nave")
    assert links(text.replace("A dog sleeps here", "A door leads to the Nave")) == "Nave-Porch"


def test_the_bars_of_a_table_are_no_links():
    text = "layout: page\n\n| d4 | Range |\n| --- | --- |\n| 1-2 | far : a mile |\n| 3-4 | near : a step |\n"
    assert formats.likely_kind(text.encode()) == "table"
