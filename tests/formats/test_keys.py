import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import read_key, write_key
from bot.formats.reading import Unreadable
from rules.state.hex_key import KeyEntry, hex_at
from tests.formats import files
from tests.formats.strategies import names, seeded, texts


def brief(data, choice=None):
    return write_key(read_key(data.encode() if isinstance(data, str) else data, choice).value).splitlines()


hexes = st.builds(hex_at, st.integers(-3, 120), st.integers(-3, 120)) | st.sampled_from(["B7", "D6", "AA12"])
lookalikes = st.sampled_from(
    [
        "(found) x",
        "(Terrain) x",
        "(terrain)",
        "(known) x",
        "(safe",
        "x (site: y)",
        "x (name: y",
        "x\n(site: y)",
        "(known, safe)",
    ]
)
any_name = names | lookalikes.filter(lambda text: "\n" not in text)
any_entry = st.builds(
    KeyEntry, hexes, texts | lookalikes, *[st.booleans()] * 4, st.just("") | any_name, st.just("") | any_name
).filter(lambda entry: entry.name or not entry.known)


@seeded
@given(st.lists(any_entry, min_size=1, max_size=6))
def test_any_key_reads_back_equal(entries):
    key = tuple(sorted(entries, key=lambda entry: entry.hex))
    assert read_key(write_key(key).encode()).value == key


@pytest.mark.parametrize(
    "text",
    [
        "0310 Tower\n0304 Well\n0310 Wolves",
        "The Marches\n\nHex 03.10 — Tower\n- **304:** Well\n#0310\tWolves",
        "# Key\n## 0310\nTower\n## 0304 Well\n## 0310\nWolves",
        "Do not sort this sheet.,,\n,HEX #,\n,0310,Tower\n,304,Well\n,0310,Wolves",
        "id;Y;X;Text\n7;10;3;Tower\n8;4;3;Well\n9;10;3;Wolves",
        "Hex\tText\n3.1\tTower\n\tWolves\n3.04\tWell",
        "hex,text\n310.0,Tower\n304.0,Well\n310.0,Wolves",
        "0310,Tower\n0304,Well\n0310,Wolves",
        "| Hex | Text |\n|--|--|\n| (3, 10) | Tower |\n| [[0304]] | Well |\n| 03-10 | Wolves |",
        files.xlsx(
            {"a": files.sheet([["Hex", "Text"], [(3.1, files.TWO_PLACES), "Tower"], [304, "Well"], [310, "Wolves"]])}
        ),
    ],
    ids=lambda text: repr(text[:24]),
)
def test_one_key_in_many_layouts(text):
    assert brief(text) == ["0304: Well", "0310: Tower", "0310: Wolves"]


def test_a_line_without_a_hex_continues_the_entry():
    assert brief("0101 Tower\nd6 ghouls\n12 rats\n0102 Well") == [
        '0101: "Tower\\nd6 ghouls\\n12 rats"',
        "0102: Well",
    ]


@pytest.mark.parametrize("line", ["200 gp under the stairs", "1,200 sp in a chest", "1200 gp", "300 orcs", "1/2 a map"])
def test_an_amount_is_no_hex(line):
    reading = read_key(f"0304 Tower\n{line}\n1205 Well".encode())
    assert reading.value == (KeyEntry("0304", f"Tower\n{line}"), KeyEntry("1205", "Well"))
    assert f'line 2 ("{line}")' in reading.warnings[0]


def test_a_no_break_space_does_not_make_an_amount_a_hex():
    assert brief("0304\xa0Tower\n200\xa0gp") == ['0304: "Tower\\n200 gp"']


def test_hexes_without_their_zeros_are_still_hexes():
    assert brief("304 Tower\n910 Well\n1001 Cairn") == ["0304: Tower", "0910: Well", "1001: Cairn"]


@pytest.mark.parametrize(
    "text",
    [
        '0101 jungle\n0102 dark-green fir-forest\n0103 mountain cave\n0104 hill "Ashby"',
        "Hex,Name,Terrain\n0101,,Glass flats\n0102,Unnamed,Unexplored\n0103,,Ruins\n0104,Ashby,Marsh",
        "Hex,Text\n0101,Jungle\n0102,(empty)\n0103,Forest troll\n0104,Ashby",
    ],
)
def test_bare_terrain_is_no_discovery(text):
    reading = read_key(text.encode())
    assert [entry.hex for entry in reading.value if not entry.terrain_only] == ["0103", "0104"]
    assert [entry.hex for entry in reading.value if entry.terrain_only][:2] == ["0101", "0102"]
    assert "never a discovery" in reading.guesses[0]


def test_a_line_for_several_hexes_is_reported():
    assert "several hexes" in read_key(b"0101 Tower\n0102-0104 Moor\n0105 Well").warnings[0]


def test_bookkeeping_columns_are_left_out_unless_chosen():
    text = "Hex,Terrain,Author,Description\n0101,Moor,Ann,A cairn"
    assert brief(text) == ["0101: A cairn", "0101: (terrain) Moor"]
    assert "Author" in read_key(text.encode()).guesses[1]
    assert "Ann" in brief(text, 1)[0]
    assert brief(text, 3) == ["0101: Ann", "0101: (terrain) Moor"]


def test_a_hex_that_became_a_date_is_named_as_such():
    assert "date" in read_key(b"Hex,Text\n0101,Tower\n04-Mar,Well").warnings[0]


def test_an_unclosed_quote_swallows_no_rows():
    reading = read_key(b'Hex,Text\n0101,"Tower\n0102,Well\n')
    assert [entry.text for entry in reading.value] == ["Tower", "Well"]
    assert "quotes" in reading.warnings[0]


def test_a_map_of_endless_repeats_is_refused():
    with pytest.raises(Unreadable, match="more than 10,000 entries"):
        read_key(b"include a.txt\n" + b"0101 hill\n" * 15_001)


def test_text_mapper():
    text = files.TEXT_MAPPER + '<g id="x"/>\nhill attributes fill="tan"\n-0102 sea name="Deep"\n010101 cave\n'
    assert brief(text) == [
        "-1.2: (name: Deep) Deep (sea)",
        "-1.2: (terrain) sea",
        "0101: (name: Café) Café (forest village)",
        "0101: (terrain) forest",
        "0102: (terrain) hill",
    ]
    assert brief(text, 1) == ["0101: cave"]
    assert "default.txt" in read_key(text.encode()).warnings[-1]


def test_an_escaped_dash_is_a_separator():
    assert brief((files.CASES / "escaped-dash-key.md").read_bytes()) == [
        "0203: Ruined dovecote",
        "0204: Peat cutters' camp",
        "0305: A standing stone that hums",
    ]


@pytest.mark.parametrize("place", ["{}", "- **{}**", "### Hex {}"])
@pytest.mark.parametrize(
    "separator",
    [
        *(r" \- ", r"\-", r" \-\- ", r" \– ", r"\. ", r"\: ", r"\) ", r" \= ", r" \-\> ", ": - ", r": \- "),
        *(" &ndash; ", "&mdash;", " &#8212; ", " **-** ", " *—* ", " <b>:</b> ", " -> ", " => ", " → ", " • ", " ~ "),
    ],
)
def test_no_entry_begins_with_its_separator(place, separator):
    text = f"{place.format('0203')}{separator}Dovecote\n{place.format('0204')}{separator}(terrain) fen"
    assert brief(text) == ["0203: Dovecote", "0204: (terrain) fen"]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        (r"(safe) \- Dovecote", "Dovecote"),
        (r"\-2 to morale\!", "-2 to morale!"),
        ("~40 huts", "~40 huts"),
        ('"- a dash"', "- a dash"),
        ('(safe) "→ north"', "→ north"),
    ],
)
def test_a_sign_that_is_part_of_an_entry_stays(typed, text):
    key = read_key(f"0203: {typed}".encode()).value
    assert key[0].text == text
    assert read_key(write_key(key).encode()).value == key
