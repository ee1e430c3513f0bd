import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.imports import read_key, write_key
from rules.hexes import KeyEntry, hex_at
from tests.imports import files
from tests.imports.strategies import seeded, texts


def brief(data, choice=None):
    return write_key(read_key(data.encode() if isinstance(data, str) else data, choice).value).splitlines()


hexes = st.builds(hex_at, st.integers(-3, 120), st.integers(-3, 120)) | st.sampled_from(["B7", "D6", "AA12"])


@seeded
@given(st.lists(st.builds(KeyEntry, hexes, texts | st.just("(found) x"), st.booleans()), min_size=1, max_size=6))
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


def test_a_line_for_several_hexes_is_reported():
    assert "several hexes" in read_key(b"0101 Tower\n0102-0104 Moor\n0105 Well").warnings[0]


def test_bookkeeping_columns_are_left_out_unless_chosen():
    text = "Hex,Terrain,Author,Description\n0101,Moor,Ann,A cairn"
    assert brief(text) == ["0101: Terrain: Moor; Description: A cairn"]
    assert "Author" in read_key(text.encode()).guesses[0]
    assert "Ann" in brief(text, 1)[0]
    assert brief(text, 4) == ["0101: A cairn"]


def test_a_hex_that_became_a_date_is_named_as_such():
    assert "date" in read_key(b"Hex,Text\n0101,Tower\n04-Mar,Well").warnings[0]


def test_an_unclosed_quote_swallows_no_rows():
    reading = read_key(b'Hex,Text\n0101,"Tower\n0102,Well\n')
    assert [entry.text for entry in reading.value] == ["Tower", "Well"]
    assert "quotes" in reading.warnings[0]


def test_text_mapper():
    text = files.TEXT_MAPPER + '<g id="x"/>\nhill attributes fill="tan"\n-0102 sea name="Deep"\n010101 cave\n'
    assert brief(text) == ["-1.2: Deep (sea)", "0101: Café (forest village)", "0102: hill"]
    assert brief(text, 1) == ["0101: cave"]
    assert "default.txt" in read_key(text.encode()).warnings[-1]
