"""Naming what no choice reads. Within a choice, its reader names what it skips."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from bot.formats import remarks as words
from bot.formats.choices import MOST_CHOICES, Choice
from bot.formats.opened_file import OpenedFile
from bot.formats.reading import Reading, Unreadable
from bot.formats.sheets.grid import Grid
from bot.formats.text.lines import has_content

T = TypeVar("T")


def completed(reading: Reading[T], file: OpenedFile, found: Sequence[Choice[object]], *, titled: bool) -> Reading[T]:
    """With remarks on the rest of the file. `titled` is whether the GM is shown the titles of the choices."""
    used = {id(choice.grid): choice.grid for choice in found if choice.grid}
    extents = [choice.lines for choice in found if not choice.grid] + [grid.lines for grid in used.values()]
    guesses = file.guesses
    warnings: tuple[str, ...] = ()
    if file.sheets or None not in extents:
        read = {number for extent in extents for number in extent or ()}
        read |= {grid.title_line for grid in used.values() if titled}
        unread = [
            grid
            for grid in _tables(file)
            if (id(grid) not in used and bool(used) if file.sheets else grid.rows[0].number not in read)
        ]
        read |= {number for grid in unread[:MOST_CHOICES] for number in (grid.title_line, *(grid.lines or ()))}
        guesses += words.rest_skipped([line for line in file.lines if line[0] not in read and has_content(line[1])])
        for grid in unread[:MOST_CHOICES]:
            warnings += words.table_skipped(grid.title, [row.excerpt() for row in grid.rows])
    return replace(reading, guesses=guesses + reading.guesses, warnings=warnings + reading.warnings).shortened()


def _tables(file: OpenedFile) -> list[Grid]:
    with suppress(Unreadable):  # Too large to be a table, so its lines are named one by one.
        return [grid for grid in file.sheets or file.tables if grid.rows]
    return []
