"""Rows and columns, whether from CSV, a workbook or Markdown, and those that only add up the others."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from math import isclose

from bot.formats.reading import UPLOAD_BYTES, Unreadable
from bot.formats.sheets import remarks as words
from bot.formats.text.markup import without_markup
from bot.ui.citing import at_row
from rules.basics.names import fold

MOST_CELLS = 150_000
MOST_COLUMNS = 200
_SHORT = 40
_SHORT_WITH_MARKUP = 100
_MARKUP = re.compile(r"[$\\&*`]|</|\[\[/")
_LETTER = re.compile(r"[^\W\d_]")
_SCIENTIFIC = re.compile(r"-?\d(?:\.\d+)?E[-+]0\d")

_WORD = re.compile(r"(?:grand |sub-?)?(?:totals?|sum)(?: ?[(%].*)?:?")


@dataclass(frozen=True)
class GridRow:
    number: int
    cells: Mapping[int, str]  # By column. Blank cells are absent.

    @classmethod
    def of(cls, number: int, cells: Iterable[str]) -> "GridRow":
        return cls(number, {column: text for column, cell in enumerate(cells) if (text := cell.strip())})

    def short(self, column: int) -> str:
        """A cell as a heading, a roll or a hex: folded, and blank if it is too long to be one."""
        cell = self.cells.get(column, "")
        return _short(cell) if 0 < len(cell) <= _SHORT_WITH_MARKUP else ""

    def excerpt(self) -> tuple[int, str]:
        """Its number and first cells, for a remark to point at."""
        return self.number, ", ".join(islice(self.cells.values(), 5))

    def where(self) -> str:
        return at_row(*self.excerpt())

    def heading(self, column: int) -> str:
        return " ".join(without_markup(self.cells.get(column, "")[:100]).split()).rstrip(":")


@lru_cache(maxsize=4096)
def _short(cell: str) -> str:
    if _MARKUP.search(cell):
        cell = without_markup(cell)
    if len(cell) > _SHORT:
        return ""
    return f"{float(cell):.15g}" if _SCIENTIFIC.fullmatch(cell) else fold(cell).strip("*_`[] ")


NO_HEADER = GridRow(0, {})


@dataclass(frozen=True)
class Grid:
    format: str
    title: str
    rows: Sequence[GridRow]  # None is blank.
    warnings: tuple[str, ...] = ()
    # For a table inside a document: the lines that it stands on, and the line of its title.
    lines: range | None = None
    title_line: int = 0


def require_grid_size(cells: int, columns: int) -> None:
    if cells > MOST_CELLS or columns > MOST_COLUMNS:
        raise Unreadable(words.too_large(MOST_CELLS, MOST_COLUMNS))


def filled_down(rows: Sequence[GridRow], merged: Iterable[tuple[range, int]]) -> list[GridRow]:
    """Each merged cell, given as the indexes of its rows and its first column, is repeated in those rows.

    A roll or a hex that opens its row is not repeated: it heads the rows below as one entry. Blank rows are left out.
    """
    filled = [dict(row.cells) for row in rows]
    cells, letters = sum(map(len, filled)), 0
    for spanned, column in merged:
        top = rows[spanned.start].cells
        text = top.get(column, "")
        if not text or (column == next(iter(top)) and not _LETTER.search(text[:_SHORT])):
            continue
        below = filled[spanned.start + 1 : spanned.stop]
        cells, letters = cells + len(below), letters + len(below) * len(text)
        require_grid_size(cells, 0)
        if letters > UPLOAD_BYTES:
            raise Unreadable(words.MERGED_TOO_LARGE)
        for each in below:
            each[column] = text
    return [GridRow(row.number, dict(sorted(own.items()))) for row, own in zip(rows, filled, strict=True) if row.cells]


def used_columns(rows: Iterable[GridRow]) -> list[int]:
    return sorted({column for row in rows for column in row.cells})


def column_label(header: GridRow, column: int) -> str:
    return header.heading(column) or words.unheaded_column(column + 1)


def joined(row: GridRow, headings: Mapping[int, str]) -> str:
    """The cells under `headings` as one text. Where there are several columns, each cell says which it is."""
    cells = [(headings[column], cell) for column, cell in row.cells.items() if column in headings]
    return without_markup("; ".join(f"{name}: {cell}" if name and len(headings) > 1 else cell for name, cell in cells))


def is_named_total(label: str) -> bool:
    return bool(_WORD.fullmatch(fold(label[:40]).strip("*_ ")))


def adds_up(total: float, others: Sequence[float]) -> bool:
    """Give or take what a sheet rounds away."""
    return len(others) > 1 and isclose(total, sum(others), rel_tol=0.011)
