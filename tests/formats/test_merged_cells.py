"""A merged cell fills the rows that it spans, in a workbook and in HTML alike."""

import io
from datetime import date
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from bot.formats import read_key, read_table, write_key
from bot.formats.reading import Unreadable
from tests.formats import files
from tests.formats.test_tables import brief

UP = None  # Part of the cell above.
LONG = "a tinker" + ", and his mule" * 20


def spans(rows):
    """The height of each cell, by its row and column."""
    heights = {}
    for column in range(len(rows[0])):
        tops = [index for index, row in enumerate(rows) if row[column] is not UP]
        heights |= {(top, column): end - top for top, end in zip(tops, [*tops[1:], len(rows)], strict=True)}
    return heights


def as_workbook(rows):
    book, saved = Workbook(), io.BytesIO()
    for (row, column), height in spans(rows).items():
        book.active.cell(row + 3, column + 2, rows[row][column])
        book.active.merge_cells(None, row + 3, column + 2, row + 2 + height, column + 2)
    book.save(saved)
    return saved.getvalue()


def as_html(rows):
    lines = [""] * len(rows)
    for (row, column), height in spans(rows).items():
        lines[row] += f'<td rowspan="{height}">{rows[row][column]}</td>'
    return "\n".join(["<table>", *(f"<tr>{line}</tr>" for line in lines), "</table>"]).encode()


@pytest.mark.parametrize("written", [as_workbook, as_html])
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([["d4", "Meets"], [1, "elk"], [2, UP], [3, UP], [4, "dog"]], "d4 / 1: elk / 2: elk / 3: elk / 4: dog"),
        ([["Meets", "d3"], ["2d4 elk", 1], [UP, 2], ["dog", 3]], "d3 / 1: 2d4 elk / 2: 2d4 elk / 3: dog"),
        ([["d2", "Meets"], [1, LONG], [2, UP]], f"d2 / 1: {LONG} / 2: {LONG}"),
        ([["d2", "Meets"], [1, "elk"], [UP, "and calf"], [2, "dog"]], r'd2 / 1: "elk\nand calf" / 2: dog'),
        ([["d2", "Meets"], [1, "elk"], [UP, UP], [2, "dog"]], "d2 / 1: elk / 2: dog"),
        ([["d2", "Who", "HD"], [1, "elk", 3], [2, "dog", UP]], "d2 / 1: Who: elk; HD: 3 / 2: Who: dog; HD: 3"),
    ],
)
def test_a_table(written, rows, expected):
    assert brief(written(rows)) == expected
    assert not read_table(written(rows)).warnings


@pytest.mark.parametrize("written", [as_workbook, as_html])
def test_a_key(written):
    key = read_key(written([["Terrain", "Hex"], ["fen", "0101"], [UP, "0102"], ["moor", "0103"]])).value
    assert write_key(key) == "0101: (terrain) fen\n0102: (terrain) fen\n0103: (terrain) moor\n"


def test_a_cell_that_is_wide_as_well_as_tall_moves_no_other():
    text = "<table><tr><th>d2<th>A<th>B<th>C<tr><td>1<td rowspan=2 colspan=2>elk<td>x<tr><td>2<td>y</table>"
    assert brief(text) == "d2 / 1: A: elk; C: x / 2: A: elk; C: y"


def test_a_range_as_large_as_the_sheet_fills_only_rows_that_hold_something():
    rows = files.sheet([["d2", "Meets"], [1, "elk"], [2]])
    assert brief(files.xlsx({"a": rows}, merged=["B2:XFD1048576"])) == "d2 / 1: elk / 2: elk"


@pytest.mark.parametrize(
    ("text", "ranges", "cause"), [("x" * 30_000, 1, "too much text"), ("x", 200, "150,000 cells")], ids=["long", "many"]
)
def test_copies_count_towards_the_limits(text, ranges, cause):
    rows = files.sheet([[1, text], *([roll] for roll in range(2, 1_000))])
    with pytest.raises(Unreadable, match=cause):
        read_table(files.xlsx({"a": rows}, merged=["B1:B999"] * ranges))


def test_a_date_in_a_real_workbook_is_a_range():
    assert (
        brief(as_workbook([["d4", "Meets"], [date(2025, 1, 2), "elk"], ["3-4", "dog"]])) == "d4 / 1-2: elk / 3-4: dog"
    )


def test_a_strict_workbook():
    with ZipFile(io.BytesIO(as_workbook([["d2", "Meets"], [1, "elk"], [2, UP]]))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for kind in ("spreadsheetml", "officeDocument"):
        usual, strict = f"schemas.openxmlformats.org/{kind}/2006", f"purl.oclc.org/ooxml/{kind}"
        parts = {name: xml.replace(usual, strict) for name, xml in parts.items()}
    assert brief(files.zipped(parts)) == "d2 / 1: elk / 2: elk"
