"""Marks, terrain, names and layout, from each format of key."""

import pytest

from bot.formats import read_key, write_key
from bot.formats.reading import Unreadable
from rules.basics import limits
from rules.state.hex_key import KeyEntry
from tests.formats import files


def key(text):
    return read_key(text.encode()).value


def terrain(text):
    return [entry.text for entry in key(text) if entry.terrain_only]


def test_typed_marks():
    assert key(files.MARKED_KEY) == (
        KeyEntry("0303", "Three doors in a cliff.", name="Old tombs", site="Barrow Halls"),
        KeyEntry("0701", "Café town. Its reeve is a traitor.", known=True, safe=True, name="Café town"),
        KeyEntry("0701", "fields", terrain_only=True),
    )
    assert sorted(write_key(key(files.MARKED_KEY)).splitlines()) == sorted(files.MARKED_KEY.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        "0101 (SAFE)(Site:Pit (upper)) Gate",
        '0101: (safe) "Gate" (site: "Pit (upper)")',
        "0101: ( safe ) Gate (site: “Pit (upper)”).",
        "## 0101\n(safe) Gate\n(site: Pit (upper))",
    ],
)
def test_ways_to_type_marks(text):
    assert key(text) == (KeyEntry("0101", "Gate", safe=True, site="Pit (upper)"),)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Ashby, whose reeve is a traitor", "Ashby"),
        ("**Ashby** - a den of spies", "Ashby"),
        ("St. Anne's well (poisoned)", "St. Anne's well"),
        ("Stow-on-Sea\nA den of spies", "Stow-on-Sea"),
        ("(name: Ashby) A den of spies", "Ashby"),
    ],
)
def test_a_known_place_is_named_by_no_more_than_its_first_phrase(text, name):
    assert key(f"0101: (known) {text}")[0].name == name


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("(known) " + "long " * 13, "short name"),
        ("(known, safe) Ashby", "own pair of brackets"),
        ("(terrain: forest)", "own pair of brackets"),
        ("Tombs (site: Barrow Halls", "own pair of brackets"),
        ("Tombs (site:)", "1 to 60"),
        (f"(name: {'x' * 61}) Tombs", "1 to 60"),
        ("(site: a) Tombs (site: b)", "only one"),
        ("(known) (site: Barrow Halls)", "no text"),
    ],
)
def test_a_malformed_mark_is_refused_with_its_line(text, advice):
    with pytest.raises(Unreadable, match=f"^Line 2 .*{advice}"):
        key(f"0101: Well\n0102: {text}")


@pytest.mark.parametrize(
    ("typed", "warnings"),
    [
        ('"(known) Ashby (site: Pit)"', 0),
        ("(known to elves) A field (site of a battle)", 0),
        ("A spy (name: Odo) lives here", 1),
        ("A cellar (safe)", 1),
    ],
)
def test_what_is_no_mark_stays_text(typed, warnings):
    reading = read_key(f"0101: {typed}".encode())
    assert reading.value == (KeyEntry("0101", typed.strip('"')),)
    assert len(reading.warnings) == warnings


def test_a_note_below_terrain_is_not_for_players():
    assert key("0101: (terrain) forest\nAn ambush") == (
        KeyEntry("0101", "forest", terrain_only=True),
        KeyEntry("0101", "An ambush"),
    )
    assert "put a comma" in read_key(b"0101: (terrain) forest where the reeve's men lie in wait").warnings[0]


def test_a_note_beside_terrain_stays_in_its_entry():
    data = (files.CASES / "terrain-with-secret.txt").read_bytes()
    reading = read_key(data)
    assert reading.value == (KeyEntry("0601", "forest, where the bandits have their camp", terrain_only=True),)
    assert reading.guesses[0].endswith('for you alone: "forest" in 0601.')
    assert write_key(reading.value) == data.decode()


def test_a_sheet_gives_marks_in_columns():
    reading = read_key(files.MARKED_SHEET.encode())
    assert write_key(reading.value).splitlines() == [
        "0303: (name: Old tombs) Old tombs. Three doors (site: Barrow Halls)",
        "0303: (terrain) Hills",
        "0601: (terrain) Forest",
        "0701: (known) (safe) Café town. Its reeve is a traitor",
        "0701: (terrain) Fields",
    ]
    assert (reading.layout, reading.warnings) == (None, ())


def test_a_sheet_is_not_refused_for_its_marks():
    reading = read_key(f"Hex,Known,Text\n0101,x,Ashby. Spies\n0102,by elves,Well\n0103,x,{'long ' * 13}".encode())
    assert [(entry.known, entry.name) for entry in reading.value] == [(True, "Ashby"), (False, ""), (False, "")]
    assert "by elves" in reading.value[1].text
    assert "row 3" in reading.warnings[0]
    assert "row 4" in reading.warnings[1]


def test_a_description_never_stands_in_for_a_name_that_was_given():
    text = f'Hex,Name,Known,Text\n0101,"Ashby\nCross",x,Spies\n0102,{"x" * 61},x,Spies'
    assert [(entry.known, entry.name) for entry in key(text)] == [(True, "Ashby Cross"), (False, "")]


def test_a_feature_is_a_name_unless_it_is_a_sentence():
    assert [entry.name for entry in key("Hex,Feature\n0101,Ashby\n0102,Bandits; the reeve leads them")] == ["Ashby", ""]


@pytest.mark.parametrize(
    ("cell", "seen"),
    [
        ("Plains, old highway", ["Plains"]),
        ("Hills (ambush)", ["Hills"]),
        ("Forest temple", ["Forest"]),
        ("Marsh with a hag", ["Marsh"]),
        ("Deep forest in which the reeve's men wait", ["forest"]),
        ("Ruins", []),
    ],
)
def test_the_rest_of_a_terrain_cell_stays_the_gms(cell, seen):
    text = f'Hex,Terrain\n0101,"{cell}"'
    assert terrain(text) == seen
    assert key(text)[0] == KeyEntry("0101", cell)


def test_notes_on_terrain_are_not_terrain():
    assert key("Hex,Terrain notes\n0101,Quicksand") == (KeyEntry("0101", "Quicksand"),)


@pytest.mark.parametrize(
    ("types", "seen"),
    [
        ('light-green village forest "Ashby"', ["forest"]),
        ("dark-grey swamp2", ["swamp"]),
        ("lava dragon", ["lava"]),
        ('tower dragon "Black hills"', []),
    ],
)
def test_text_mapper_terrain(types, seen):
    assert terrain(f"0101 {types}\ninclude default.txt") == seen


@pytest.mark.parametrize(
    ("options", "layout"),
    [
        ("", "even-columns-low"),
        ("option swap-even-odd", "odd-columns-low"),
        ("option horizontal", "even-rows-right"),
        ("option horizontal\noption swap-even-odd", "odd-rows-right"),
    ],
)
def test_text_mapper_layout(options, layout):
    assert read_key(f"{files.TEXT_MAPPER}{options}".encode()).layout == layout


def test_terrain_gives_way_to_places_in_a_full_key():
    rows = "".join(f"{n % 100 + 100:04},Moor,Cairn\n" for n in range(limits.KEY_ENTRIES - 10))
    reading = read_key(f"Hex,Terrain,Text\n{rows}".encode())
    assert len(reading.value) == limits.KEY_ENTRIES
    assert sum(entry.terrain_only for entry in reading.value) == 10
    assert "no room for the terrain of: 0110" in reading.warnings[0]
