"""The sheets of an xlsx workbook.

openpyxl is driven a row at a time, since `load_workbook` makes an object for each cell of a merged range, however
large, and in its read-only mode tells of no merged cells at all. It is slow to import, so that waits for a workbook.
"""

import io
import re
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from bot.formats import remarks as file_words
from bot.formats.reading import UPLOAD_BYTES, Unreadable
from bot.formats.sheets import remarks as words
from bot.formats.sheets.grid import Grid, GridRow, filled_down, require_grid_size
from bot.formats.text.lines import MOST_LINES
from bot.ui.citing import without_controls

_UNPACKED_BYTES = 6 * UPLOAD_BYTES
_MOST_TAGS = 500_000
_BAD_PACKING = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_BAD_CONTENT = (ParseError, LookupError, ValueError, OverflowError, TypeError, AttributeError)
_BUILT_IN_DATES = {"14": "m/d/y", "15": "d-m-y", "16": "d-m", "17": "m-y", "22": "m/d/y"}
# Excel's "Strict" format differs by these names, which openpyxl does not know.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")


class _CappedZip(ZipFile):
    """Counts a part each time that it is opened, as many sheets may name the same one."""

    unpacked = tags = 0

    def open(self, name: Any, *_: Any, **__: Any) -> IO[bytes]:  # noqa: ANN401 - as loose as what it overrides.
        if self.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(name)
        with super().open(name) as part:
            xml = part.read(_UNPACKED_BYTES - self.unpacked + 1)
        self.unpacked += len(xml) + 1_000  # Opening a part costs time too, however small it is.
        self.tags += xml.count(b"<")
        if self.unpacked > _UNPACKED_BYTES or self.tags > _MOST_TAGS:
            raise Unreadable(words.WORKBOOK_TOO_LARGE)
        if b"<!DOCTYPE" in xml or b"\0" in xml:
            raise BadZipFile(name)
        return io.BytesIO(_STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml))

    def tree(self, name: str) -> Element:
        # With no DOCTYPE there are no entities to expand.
        return fromstring(self.read(name)) if name in self.NameToInfo else Element("absent")  # noqa: S314


def grids(data: bytes) -> list[Grid]:
    try:
        with _CappedZip(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise Unreadable(_other_archive(archive.namelist()))
            return list(_grids(data, archive))
    except (*_BAD_PACKING, *_BAD_CONTENT):
        raise Unreadable(words.WORKBOOK_DAMAGED) from None


def _other_archive(names: list[str]) -> str:
    if "word/document.xml" in names:
        return file_words.WORD
    if "content.xml" in names:
        return file_words.OPEN_DOCUMENT
    return file_words.ZIP


def _grids(data: bytes, archive: _CappedZip) -> Iterator[Grid]:
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.utils.escape import unescape
    from openpyxl.worksheet._reader import WorkSheetParser

    book = ExcelReader(io.BytesIO(data), keep_links=False)
    book.archive = archive
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    formats = _number_formats(archive.tree("xl/styles.xml"))
    count = cells = letters = 0
    for sheet, link in sorted(book.parser.find_sheets(), key=lambda found: found[0].state != "visible"):
        tree, rows = archive.tree(link.target), []
        parser = WorkSheetParser(io.BytesIO(), book.shared_strings, data_only=True)
        for element in tree.iterfind("{*}sheetData/*"):
            number, values = parser.parse_row(element)  # type: ignore[arg-type]  # Its stubs are for lxml's elements.
            texts, count = {}, count + 1
            for cell in values:
                text = _shown(cell["value"], formats.get(cell["style_id"], ""), book.wb.epoch)
                letters += len(text)
                if letters > UPLOAD_BYTES:
                    break
                if text and (text := without_controls(unescape(text)).strip()):
                    texts[cell["column"] - 1] = text
            if count > MOST_LINES or letters > UPLOAD_BYTES:
                raise Unreadable(words.WORKBOOK_TOO_LARGE)
            require_grid_size(cells := cells + len(texts), max(texts, default=0))
            rows += [GridRow(number, texts)] if texts else []
        if filled := filled_down(rows, _merged(tree, [row.number for row in rows])):
            cells += sum(len(row.cells) for row in filled) - sum(len(row.cells) for row in rows)
            letters += _letters(filled) - _letters(rows)
            yield Grid(words.WORKBOOK_FORMAT, sheet.name, filled)


def _letters(rows: list[GridRow]) -> int:
    return sum(len(text) for row in rows for text in row.cells.values())


def _merged(sheet: Element, numbers: list[int]) -> Iterator[tuple[range, int]]:
    """Among the rows that hold anything, so the size of a range costs nothing."""
    from openpyxl.utils import range_boundaries

    for merged in sheet.iterfind("{*}mergeCells/*"):
        left, top, _, bottom = (edge or 0 for edge in range_boundaries(merged.attrib["ref"]))
        spanned = range(bisect_left(numbers, top), bisect_right(numbers, bottom))
        if len(spanned) > 1 and numbers[spanned.start] == top:
            yield spanned, left - 1


def _number_formats(styles: Element) -> dict[int, str]:
    """By the number of the style. openpyxl would refuse a workbook for any font or fill that it does not know."""
    codes = _BUILT_IN_DATES | {
        code.attrib["numFmtId"]: re.sub(r'"[^"]*+"|\[[^\[\]]*+\]|\\.', "", code.get("formatCode", "").lower())[:50]
        for code in styles.iterfind("{*}numFmts/*")
    }
    return dict(enumerate(codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/*")))


def _shown(value: object, code: str, epoch: datetime) -> str:
    """As near to what the sheet shows as a roll or a hex needs."""
    if isinstance(value, bool):
        return words.TRUE_CELL if value else words.FALSE_CELL
    if isinstance(value, int | float) and "m" in code and ("d" in code or "y" in code) and 0 < value < 100_000:
        value = epoch + timedelta(days=value)
    if isinstance(value, date):
        return value.strftime("%b-%y" if code and "d" not in code else "%Y-%m-%d")
    if not isinstance(value, int | float):
        return str(value or "")
    if padded := re.fullmatch(r"(0+)(?:\.(0+))?", code):
        return f"{value:0{len(code)}.{len(padded[2] or '')}f}"
    return f"{value:.15g}"
