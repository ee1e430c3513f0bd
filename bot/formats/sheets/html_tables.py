"""HTML tables inside a note. The standard library's parser takes minutes over some broken markup."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.formats.sheets.grid import MOST_COLUMNS, GridRow, filled_down, require_grid_size
from bot.formats.text.lines import Lines

_START = re.compile(r"<table[\s>]", re.IGNORECASE)
_PART = re.compile(r"<(/?(?:table|tr|t[dh]|caption))(\s[^<>]*+)?>", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|p|li|div)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*+>", re.IGNORECASE)
_SPAN = re.compile(r"(col|row)span ?= ?[\"']?([1-9]\d{0,2})", re.IGNORECASE)


@dataclass
class _Table:
    first: int
    rows: list[tuple[int, dict[int, str]]] = field(default_factory=list)
    column: int = 0
    merged: list[tuple[range, int]] = field(default_factory=list)
    tall: dict[int, int] = field(default_factory=dict)  # By column: how many rows there are when its cell ends.

    def begin_row(self, number: int) -> None:
        self.tall = {column: end for column, end in self.tall.items() if end > len(self.rows)}
        self.rows.append((number, {}))
        self.column = 0

    def add(self, attributes: str, text: str) -> None:
        spans = {way.lower(): int(count) for way, count in _SPAN.findall(attributes[:500])}
        while self.column in self.tall:
            self.column += 1
        require_grid_size(0, self.column)
        if text:
            self.rows[-1][1][self.column] = text
        right = self.column + spans.get("col", 1)
        if spans.get("row", 1) > 1:
            spanned = range(len(self.rows) - 1, len(self.rows) - 1 + spans["row"])
            self.merged.append((spanned, self.column))
            self.tall |= dict.fromkeys(range(self.column, min(right, MOST_COLUMNS)), spanned.stop)
        self.column = right

    def finish(self, last: int) -> Iterator[tuple[range, list[GridRow]]]:
        if rows := filled_down([GridRow(number, cells) for number, cells in self.rows], self.merged):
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
