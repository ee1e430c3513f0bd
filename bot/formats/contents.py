"""Whether a file is a site, a table or a key, and what it offers as each."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, islice
from typing import TypeVar

from bot.formats.choices import MOST_CHOICES, Choice
from bot.formats.keys import from_grid as key_grid
from bot.formats.keys import from_text as key_text
from bot.formats.keys import text_mapper
from bot.formats.keys.builder import Key
from bot.formats.opened_file import OpenedFile
from bot.formats.reading import Unreadable
from bot.formats.sheets.grid import Grid
from bot.formats.sites import canvas, detection, mermaid, site_text, watabou
from bot.formats.tables import foundry
from bot.formats.tables import from_grid as table_grid
from bot.formats.tables import from_text as table_text
from bot.formats.tables import line_syntax as table_syntax
from bot.formats.tables.links import Links
from bot.formats.text.lines import Lines
from bot.ui.readers import files as words
from bot.ui.readers import keys as key_words
from bot.ui.readers import sites as site_words
from bot.ui.readers.files import Appearance, Kind
from bot.ui.readers.sheets import MARKDOWN_FORMAT
from rules.maps.plan import Plan
from rules.tables import Table

T = TypeVar("T")

_MERMAID_FENCE = re.compile(r"^[ \t>]*+```mermaid", re.MULTILINE)
_SAMPLE = 300


def _first_choices(groups: Iterable[Iterable[Choice[T]]]) -> list[Choice[T]]:
    return list(islice(chain.from_iterable(groups), 10 * MOST_CHOICES))


class Contents:
    """What is plainly in a file comes first. Only then is it tried as whatever the GM asked for."""

    def __init__(self, file: OpenedFile) -> None:
        self._flowcharts = mermaid.choices(file.text)
        # What lies round a flowchart may be a table or a key, but the flowchart's own lines are neither.
        self.file = replace(file, text=mermaid.without_flowcharts(file.text))
        self._links = Links()

    def sites(self) -> list[Choice[Plan]]:
        if self._drawn_sites:
            return self._drawn_sites
        other = self._evident_kind not in ("site", None) and not detection.hangs_together(self.file.lines)
        if other or not self.file.text or _MERMAID_FENCE.search(self.file.text):
            raise self._refusal("site")
        if self._evident_kind is None and (self._is_prose or self._has_columns):
            raise self._refusal("site")
        return [Choice(site_words.SITE_CHOICE, partial(site_text.parse, self.file.text))]

    def tables(self) -> list[Choice[Table]]:
        found = self._tables()
        self._links.learn((choice.name or "" for choice in found), self.file.lines)
        return found

    def _tables(self) -> list[Choice[Table]]:
        kind = self._evident_kind
        if kind == "table" or (self._drawn_sites and self._numbered_tables):
            return self._numbered_tables
        # People put a space after a comma, and spreadsheets do not.
        exported = self._has_columns and not re.search("[,;] ", self.file.text.lstrip().partition("\n")[0])
        grids = [grid for grid in self._grids if exported or table_grid.has_headings(grid)]
        if grids and (kind is None or (self._drawn_sites and grids[0].format == MARKDOWN_FORMAT)):
            return _first_choices(table_grid.unnumbered(grid, self._links) for grid in grids)
        if kind is None and not self._is_prose and (lists := table_text.unnumbered(self.file.lines, self._links)):
            return lists
        raise self._refusal("table")

    def keys(self) -> list[Choice[Key]]:
        if not self._keys:
            raise self._refusal("key")
        return self._keys

    def likely_kind(self) -> Kind:
        if self._evident_kind:
            return self._evident_kind
        if self.file.json is not None or self._is_prose:
            raise Unreadable(words.no_known_kind(self._appearance()))
        return "site" if detection.link_share(self.file.lines) > 0.5 else "table"

    def mixed_kinds(self) -> list[Kind]:
        """What a document with a flowchart holds, the flowchart included."""
        if not self._flowcharts:
            return []
        held: list[Kind] = ["site", "key"] if self._keys else ["site"]
        with suppress(Unreadable):
            if self.tables():
                held.append("table")
        return held

    @cached_property
    def _evident_kind(self) -> Kind | None:
        if self._drawn_sites or detection.is_site_text(self.file.lines):
            return "site"
        if table_syntax.starts_at_one(self.file.lines) and self._numbered_tables:
            return "table"
        if self._keys:
            return "key"
        return "table" if self._numbered_tables else None

    @cached_property
    def _grids(self) -> list[Grid]:
        return self.file.grids[: 2 * MOST_CHOICES]

    @cached_property
    def _drawn_sites(self) -> list[Choice[Plan]]:
        value = self.file.json
        if watabou.is_dungeon(value):
            return [Choice(site_words.DUNGEON_CHOICE, partial(watabou.read, value))]
        if canvas.is_canvas(value):
            return [Choice(site_words.CANVAS_CHOICE, partial(canvas.read, value))]
        return self._flowcharts

    @cached_property
    def _numbered_tables(self) -> list[Choice[Table]]:
        lines = self.file.lines
        if table_syntax.is_typed(lines) and (typed := table_text.numbered(lines, self._links)):
            return typed
        found = _first_choices(table_grid.numbered(grid, self._links) for grid in self._grids)
        if found and self._grids[0].format != MARKDOWN_FORMAT:
            return found
        found += foundry.choices(self.file.json, self._links)
        return found + table_text.numbered(self._lines_outside_tables(), self._links)

    def _lines_outside_tables(self) -> Lines:
        if self.file.sheets and all(len(row.cells) == 1 for row in self.file.sheets[0].rows):
            return [(row.number, " ".join(cell.split())) for row in self._grids[0].rows for cell in row.cells.values()]
        return [(number, line) for number, line in self.file.lines if not line.startswith("|")]

    @cached_property
    def _keys(self) -> list[Choice[Key]]:
        lines = self.file.lines
        if table_syntax.states_die(lines):
            return []
        if text_mapper.is_map(lines):
            return text_mapper.choices(lines)
        typed = [Choice(key_words.TEXT_CHOICE, partial(key_text.read, lines))] if key_text.is_key(lines) else []
        if typed and key_text.is_key([line for line in lines[:_SAMPLE] if "\t" not in line[1]]):
            return typed
        return _first_choices(map(key_grid.choices, self._grids)) or typed

    @cached_property
    def _has_columns(self) -> bool:
        rows = [row for grid in self._grids for row in grid.rows]
        linked = detection.link_share(self.file.lines) > 0
        return not linked and sum(len(row.cells) > 1 for row in rows) > max(1, 0.8 * len(self.file.lines))

    @cached_property
    def _is_prose(self) -> bool:
        return detection.is_prose(self.file.lines)

    def _appearance(self) -> Appearance:
        if self._evident_kind:
            return self._evident_kind
        if self.file.json is not None:
            return "json"
        if _MERMAID_FENCE.search(self.file.text):
            return "mermaid"
        if self.file.sheets or self._has_columns:
            return "sheet"
        return "prose" if self._is_prose else "lines"

    def _refusal(self, wanted: Kind) -> Unreadable:
        if wanted == "site" and self._evident_kind and detection.link_share(self.file.lines) > 0.5:
            return Unreadable(words.site_needs_mark(self._appearance(), detection.SITE_MARK))
        return Unreadable(words.wrong_kind(self._appearance(), wanted))
