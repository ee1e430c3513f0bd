"""The sheets of an xlsx workbook.

The XML is read directly because spreadsheet libraries allocate the whole rectangle between the furthest
cells, and a copy of a shared string for each use: a file of a few kilobytes can exhaust the memory.
"""

import io
import re
import zlib
from collections.abc import Iterator
from datetime import date, timedelta
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from bot.formats.reading import UPLOAD_BYTES, Unreadable
from bot.formats.sheets.grid import Grid, GridRow, require_grid_size
from bot.formats.text.lines import MOST_LINES
from bot.ui.readers import files as file_words
from bot.ui.readers import sheets as words
from bot.ui.readers.characters import without_controls

_UNPACKED_BYTES = 6 * UPLOAD_BYTES
_MOST_TAGS = 500_000
_DAMAGED = (
    BadZipFile,
    ParseError,
    zlib.error,
    EOFError,
    LookupError,
    ValueError,
    OverflowError,
    RuntimeError,
)
_BUILT_IN_DATES = {"14": "m/d/y", "15": "d-m-y", "16": "d-m", "17": "m-y", "22": "m/d/y"}


def grids(data: bytes) -> list[Grid]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise Unreadable(_other_archive(archive.namelist()))
            return list(_Workbook(archive).grids())
    except _DAMAGED:
        raise Unreadable(words.WORKBOOK_DAMAGED) from None


def _other_archive(names: list[str]) -> str:
    if "word/document.xml" in names:
        return file_words.WORD
    if "content.xml" in names:
        return file_words.OPEN_DOCUMENT
    return file_words.ZIP


class _Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._bytes = self._tags = self._rows_read = self._cells = self._letters = 0
        self._book = self._part("xl/workbook.xml")
        self._strings = [_string(item) for item in self._part("xl/sharedStrings.xml")]
        styles = self._part("xl/styles.xml")
        codes = _BUILT_IN_DATES | {
            code.attrib["numFmtId"]: re.sub(r'"[^"]*+"|\[[^\[\]]*+\]|\\.', "", code.get("formatCode", "").lower())
            for code in styles.iterfind("{*}numFmts/*")
        }
        self._formats = [codes.get(style.get("numFmtId", ""), "")[:50] for style in styles.iterfind("{*}cellXfs/*")]
        from_1904 = any(item.get("date1904") in ("1", "true") for item in self._book)
        self._epoch = date(1904, 1, 1) if from_1904 else date(1899, 12, 30)

    def grids(self) -> Iterator[Grid]:
        targets = {link.get("Id"): link.attrib["Target"] for link in self._part("xl/_rels/workbook.xml.rels")}
        sheets = self._book.findall("{*}sheets/*")
        for sheet in sorted(sheets, key=lambda sheet: sheet.get("state", "visible") != "visible"):
            target = targets[next((value for key, value in sheet.items() if key.endswith("}id")), "")]
            part = self._part(target[1:] if target.startswith("/") else f"xl/{target}")
            if rows := [row for row in self._rows(part) if row.cells]:
                yield Grid(words.WORKBOOK_FORMAT, sheet.get("name", ""), rows)

    def _part(self, name: str) -> Element:
        if name not in self._archive.NameToInfo:
            return Element("absent")
        if self._archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(name)
        with self._archive.open(name) as part:
            packed = part.read(_UNPACKED_BYTES - self._bytes + 1)
        self._bytes += len(packed) + 1_000  # Opening a part costs time too, however small it is.
        self._tags += packed.count(b"<")
        if self._bytes > _UNPACKED_BYTES or self._tags > _MOST_TAGS:
            raise Unreadable(words.WORKBOOK_TOO_LARGE)
        xml = packed.decode("utf-8-sig")
        if "<!DOCTYPE" in xml or "\0" in xml:
            raise BadZipFile(name)
        return fromstring(xml)  # noqa: S314 - with no DOCTYPE there are no entities to expand.

    def _rows(self, sheet: Element) -> Iterator[GridRow]:
        number = 0
        for row in sheet.iterfind("{*}sheetData/*"):
            self._rows_read += 1
            if self._rows_read > MOST_LINES:
                raise Unreadable(words.WORKBOOK_TOO_LARGE)
            number, column, cells = int(row.get("r", number + 1)), -1, {}
            for cell in row:
                column = _column(cell.get("r", ""), default=column + 1)
                if len(cell) and (text := self._text(cell)):
                    cells[column] = text
            self._cells += len(cells)
            require_grid_size(self._cells, max(cells, default=0))
            yield GridRow(number, cells)

    def _text(self, cell: Element) -> str:
        kind = cell.get("t", "n")
        value = next((child.text or "" for child in cell if child.tag.endswith("}v")), "")
        if kind == "inlineStr":
            value = _string(cell[-1])
        elif kind == "s" and value:
            value = self._strings[int(value)]
        elif kind == "b":
            value = words.TRUE_CELL if value == "1" else words.FALSE_CELL
        elif kind == "n" and value:
            value = self._number(float(value), self._formats[int(cell.get("s", 0))] if self._formats else "")
        self._letters += len(value)
        if self._letters > UPLOAD_BYTES:
            raise Unreadable(words.WORKBOOK_TOO_LARGE)
        return without_controls(value).strip()

    def _number(self, value: float, code: str) -> str:
        """As near to what the sheet shows as a roll or a hex needs."""
        if "m" in code and ("d" in code or "y" in code) and 0 < value < 100_000:
            day = self._epoch + timedelta(days=value)
            return day.isoformat() if "d" in code else day.strftime("%b-%y")
        if padded := re.fullmatch(r"(0+)(?:\.(0+))?", code):
            return f"{value:0{len(code)}.{len(padded[2] or '')}f}"
        return f"{value:.15g}"


def _string(item: Element) -> str:
    """Plain or in runs of several styles, but without any phonetic guide."""
    parts = [part for child in item for part in (child if child.tag.endswith("}r") else [child])]
    text = "".join(part.text or "" for part in parts if part.tag.endswith("}t"))
    return re.sub(r"_x([0-9A-F]{4})_", lambda match: chr(int(match[1], 16)), text)


def _column(reference: str, default: int) -> int:
    column = 0
    for letter in reference[:4].rstrip("0123456789").upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return column - 1 if column > 0 else default
