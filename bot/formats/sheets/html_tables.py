"""HTML tables inside a note. The standard library's parser takes minutes over some broken markup."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.formats.sheets.grid import GridRow, require_grid_size
from bot.formats.text.lines import Lines

_START = re.compile(r"<table[\s>]", re.IGNORECASE)
_PART = re.compile(r"<(/?(?:table|tr|t[dh]|caption))(\s[^<>]*+)?>", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|p|li|div)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*+>", re.IGNORECASE)
_SPAN = re.compile(r"(col|row)span ?= ?[\"']?([1-9]\d{0,2})", re.IGNORECASE)
_REPEATED_LENGTH = 100


@dataclass
class _Table:
    first: int
    rows: list[tuple[int, dict[int, str]]] = field(default_factory=list)
    column: int = 0
    tall: dict[int, tuple[int, str]] = field(default_factory=dict)  # By column: a cell's last row, and its text.

    def begin_row(self, number: int) -> None:
        self.tall = {column: cell for column, cell in self.tall.items() if cell[0] > len(self.rows)}
        self.rows.append((number, {column: text for column, (_, text) in self.tall.items()}))
        self.column = 0

    def add(self, attributes: str, text: str) -> None:
        """A short cell that spans rows is repeated in each, unless it is the first: that one heads them all."""
        spans = {way.lower(): int(count) for way, count in _SPAN.findall(attributes[:500])}
        while self.column in self.tall:
            self.column += 1
        require_grid_size(0, self.column)
        self.rows[-1][1][self.column] = text
        if spans.get("row", 1) > 1:
            repeated = text if self.column and len(text) <= _REPEATED_LENGTH else ""
            self.tall[self.column] = len(self.rows) + spans["row"] - 1, repeated
        self.column += spans.get("col", 1)

    def finish(self, last: int) -> Iterator[tuple[range, list[GridRow]]]:
        rows = [GridRow(number, {c: cells[c] for c in sorted(cells) if cells[c]}) for number, cells in self.rows]
        if rows := [row for row in rows if row.cells]:
            yield range(self.first, last + 1), rows


def tables(lines: Lines) -> Iterator[tuple[range, list[GridRow]]]:
    """Each with the lines that it stands on. Text that is in no cell is given a row of its own."""
    if not any(_START.search(line) for _, line in lines):
        return
    before, *parts = _PART.split("\n".join(line for _, line in lines))
    require_grid_size(len(parts) // 6, 0)
    at, cells, depth, table = before.count("\n"), 0, 0, _Table(0)
    for name, attributes, following in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        tag, number = name.lower(), lines[at][0]
        at += (attributes or "").count("\n") + following.count("\n")
        depth = max(0, depth + (tag == "table") - (tag == "/table")) if depth or tag == "table" else -1
        if depth == 1 and tag == "table":
            table = _Table(number)
        if depth == 0:
            yield from table.finish(number)
        elif depth > 0:
            is_cell, text = tag in {"td", "th"}, _plain(following)
            if tag == "tr" or (text and not is_cell) or (is_cell and not table.rows):
                table.begin_row(number)
                cells += len(table.tall)
                require_grid_size(cells, 0)
            if is_cell or text:
                table.add(attributes or "", text)
        depth = max(0, depth)
    if depth:
        yield from table.finish(lines[-1][0])


def _plain(markup: str) -> str:
    if not markup.strip():
        return ""
    return html.unescape(_TAG.sub("", _BREAK.sub("\n", markup.replace("\n", " ")))).strip()
