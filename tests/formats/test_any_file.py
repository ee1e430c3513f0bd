"""What holds for every reader, whatever the file."""

import json
import pickle
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import read_key, read_site, read_table, read_tables, read_terrain
from bot.formats.check import check
from bot.formats.reading import UPLOAD_BYTES, Unreadable
from tests.formats import files
from tests.formats.strategies import seeded

READERS = {"site": read_site, "table": read_table, "key": read_key}
every_file = pytest.mark.parametrize(
    ("kind", "text"),
    [
        pytest.param(kind, text, id=f"{kind}{n}")
        for kind, texts in files.BY_KIND.items()
        for n, text in enumerate(texts)
    ],
)


def short_id(value):
    return repr(value[:20]) if isinstance(value, str | bytes) else None


@every_file
def test_the_way_a_file_was_saved_changes_nothing(kind, text):
    encodings = ["utf-8-sig", "utf-16", "utf-32", "cp1252"]
    layouts = [text.replace("\n", end) for end in ("\r\n", "\r", "  \n", "\n\n")]
    layouts += [f"\n \n{text}\n\n", f"```\n{text}\n```\n"]
    if text in (files.TABLE_CSV, files.KEY_CSV):
        layouts += [text.replace(",", separator) for separator in (";", "\t", ", ")]
        layouts += [f"My notes\nSaved on,Monday\n,\n{text}", text.replace("Hex", "HEX").replace("d6", "D6")]
    expected = READERS[kind](text.encode()).value
    for data in [*map(text.encode, encodings), *map(str.encode, layouts)]:
        assert READERS[kind](data).value == expected, data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("word", ["elk", "café", "Müller", "Éowyn", "it’s", "£5", "½", "été à Évry"])
def test_a_short_file_keeps_its_letters(word, encoding):
    reading = read_table(f"1 {word}\n2 wolves\n".encode(encoding))
    assert reading.value.rows[0].text == word
    assert ("windows-1252" in "".join(reading.guesses)) == (encoding == "cp1252" and not word.isascii())


@pytest.mark.parametrize("text", ["1 gate→hall\n2 hall→crypt", "1 ✓\n2 ⚔", "1 狼\n2 волк"])
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert [row.text for row in read_table(text.encode()).value.rows] == text.split()[1::2]


def test_a_stray_nul_does_not_make_a_file_binary():
    assert read_table(b"1 elk\0\n2 owl").value == read_table(b"1 elk\n2 owl").value


def test_a_legacy_encoding_of_another_script_is_guessed_and_unmarked_utf_16_is_met_with_the_remedy():
    text = "0101 Старая башня на холме, где живут волки\n0102 Заброшенная деревня у реки"
    assert read_key(text.encode("cp1251")).value == read_key(text.encode()).value
    assert "save the file as UTF-8" in "".join(read_key(text.encode("cp1251")).guesses)
    with pytest.raises(Unreadable, match="Save it as UTF-8"):
        read_key(text.encode("utf-16-le"))


@every_file
def test_a_file_of_another_kind_is_refused_by_name(kind, text):
    for other in READERS.keys() - {kind, "site"}:  # Any rows may be rooms, if the GM says so.
        with pytest.raises(Unreadable, match=f"looks like a (hex )?{kind}, not"):
            READERS[other](text.encode())


@every_file
def test_check_finds_the_kind_and_prints_what_reads_back_equal(kind, text):
    checked = check(text.encode(), None)
    reading = READERS[kind](text.encode())
    assert checked.kind == kind
    assert checked.plan == (reading.value if kind == "site" else None)
    assert READERS[kind](checked.text.encode()).value == reading.value
    assert all(remark in "\n".join(checked.remarks) for remark in (reading.format, *reading.guesses, *reading.warnings))
    assert pickle.loads(pickle.dumps(reading)) == reading


def test_check_remarks_on_the_other_kind_in_a_document():
    data = f"```mermaid\n{files.MERMAID}```\n\n{files.TABLE_MARKDOWN}".encode()
    assert check(data, None).remarks[-1] == "This file also holds a table. Read it with: --as table"
    assert check(data, "table").remarks[-1] == "This file also holds a site. Read it with: --as site"
    assert "also" not in check(files.MERMAID.encode(), None).remarks[-1]


@pytest.mark.parametrize(
    "text", ["1 - 2\n2 - 3", "1 - 2 - 3", "1 Gate - 2 Hall\n2 Hall - 3 Pit", "A1 - A2 - A3", "1-2\n2-3"]
)
def test_numbered_areas_are_still_a_site(text):
    assert len(read_site(text.encode()).value.graph.lines) == 2


@pytest.mark.parametrize("kind", [*READERS, None])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n", "PNG"),
        (b"%PDF-1.7", "PDF"),
        (bytes(range(256)), "binary"),
        (b"SQLite format 3" + bytes(500), "binary"),
        (files.zipped({"word/document.xml": ""}), "Word"),
        (files.xlsx({"a": files.sheet([[1, "x"]])})[:-30], "damaged"),
        (b'{"name": "Mira", "level": 3}', "JSON from some other program"),
        (b'{\n"nodes": [', "Line 2.*broken"),
        (b"We went north. It rained all day. Nobody spoke.\n\nThen came wolves. We ran. Odo fell.", "prose"),
        (b"x" * (UPLOAD_BYTES + 1), "2 MB"),
        (b"[" * 100_000, "nested"),
        (files.xlsx({"a": " " * 13_000_000}), "too large once unpacked"),
        (
            files.xlsx({"a": '<row><c t="s"><v>0</v></c></row>' * 99}, f"<si><t>{'x' * 30_000}</t></si>"),
            "too large",
        ),
        (files.xlsx({"a": '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'}), "columns"),
    ],
    ids=short_id,
)
def test_what_is_no_prep_at_all_is_refused_by_name(data, cause, kind):
    with pytest.raises(Unreadable, match=cause):
        check(data, kind)


CROWD = " & ".join(f"n{n}" for n in range(150))


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("site", f"graph TD\n{CROWD} --> {CROWD}", "600 links"),
        ("site", "graph TD\n" + " --> ".join(f"n{n}" for n in range(201)), "200 rooms"),
        ("site", json.dumps({"rects": [{"x": 0, "y": 0, "w": 10**9, "h": 10**9}], "doors": []}), "squares"),
        ("table", "mud\n" * 1001, "1,000 rows"),
        ("table", "1: " + "x" * 4001, "Line 1.*4,000"),
        ("key", "".join(f"{n:04} mud\n" for n in range(5001)), "5,000 hexes"),
        ("key", "0101 mud\n" * 10_001, "10,000 entries"),
    ],
    ids=short_id,
)
def test_limits(kind, text, cause):
    with pytest.raises(Unreadable, match=cause):
        READERS[kind](text.encode())


def read_or_refuse(data):
    for read in (read_tables, read_terrain):
        with suppress(Unreadable):
            assert read(data).value
    for kind, read in READERS.items():
        with suppress(Unreadable):
            reading = read(data)
            text = check(data, kind).text
            assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", text + "".join(reading.choices))
            assert max(len(reading.guesses), len(reading.warnings)) < 10


@seeded
@given(st.binary() | st.text().map(str.encode))
def test_any_bytes_are_read_or_refused(data):
    read_or_refuse(data)


SPLINTERS = [
    *'\n"|,;:-[]{}()<>&#*\t\\0 ',
    "00",
    "1e999",
    "null",
    "\\ud800",
    "\\u0000",
    "\x00",
    "-->",
    "d66",
    "²",
]
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), st.sampled_from(SPLINTERS)), min_size=1, max_size=4)


def damaged(text, edits):
    for place, length, splinter in edits:
        at = int(place * len(text))
        text = text[:at] + splinter + text[at + length :]
    return text


@seeded
@given(edits)
def test_any_damaged_file_is_read_or_refused(edits):
    for texts in files.BY_KIND.values():
        for text in texts:
            read_or_refuse(damaged(text, edits).encode())
    for text in (files.MARKED_KEY, files.MARKED_SHEET, files.TERRAIN, files.TERRAIN_CSV):
        read_or_refuse(damaged(text, edits).encode())
    read_or_refuse(files.xlsx({"a": damaged(files.sheet([["Hex", "d6"], [101, (45659, files.DATE)]]), edits)}))
