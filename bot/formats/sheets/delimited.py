"""CSV and TSV, with whichever separator the file uses."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from bot.formats.reading import Unreadable
from bot.formats.sheets import remarks as words
from bot.formats.sheets.grid import Grid, GridRow, require_grid_size

_FORMATS = {"\t": words.TSV_FORMAT, ";": words.CSV_FORMAT, ",": words.CSV_FORMAT}
_SAMPLE = 50_000


def grids(text: str) -> list[Grid]:
    """One grid, or none if the text has no columns."""
    separator = max(_FORMATS, key=lambda candidate: _regularity(text[:_SAMPLE], candidate))
    if not _regularity(text[:_SAMPLE], separator):
        return []
    # A space after a closing quote is harmless, but a strict reader stops at it.
    if '"' in text:
        text = text.replace(f'" {separator}', f'"{separator}').replace('" \n', '"\n')
    with suppress(csv.Error):
        return [Grid(_FORMATS[separator], "", list(_rows(text, separator, quoted=True)))]
    # An unclosed quote would swallow the rows after it, so each line is now a row whatever its quotes.
    try:
        rows = list(_rows(text, separator, quoted=False))
    except csv.Error:
        raise Unreadable(words.CELL_TOO_LONG) from None
    return [Grid(_FORMATS[separator], "", rows, (words.UNPAIRED_QUOTES,))]


def _regularity(sample: str, separator: str) -> int:
    """How many of the first rows agree on a number of columns."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        widths.update(len(row) for row in islice(filter(None, rows), 100) if len(row) > 1)
    return max(widths.values(), default=0)


def _rows(text: str, separator: str, *, quoted: bool) -> Iterator[GridRow]:
    number, cells = 1, 0
    pieces: Iterable[Iterable[str]] = [io.StringIO(text)] if quoted else ([line] for line in text.split("\n"))
    for lines in pieces:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=quoted)
        for values in reader:
            row = GridRow.of(number, values)
            cells += len(row.cells)
            require_grid_size(cells, max(row.cells, default=0))
            if row.cells and not (number == 1 and row.cells.get(0, "").lower() == "sep="):
                yield row
            number = reader.line_num + 1 if quoted else number + 1
