"""Whether a file is a site, a table or a key, and what it offers as each."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, islice
from typing import Literal

from bot.formats.choices import MOST_CHOICES, Choice
from bot.formats.keys import key_grid, key_text, text_mapper
from bot.formats.keys.entries import Key
from bot.formats.reading import Unreadable
from bot.formats.sheets.grid import Grid
from bot.formats.sites import canvas, mermaid, site_text, watabou
from bot.formats.tables import foundry, table_grid, table_syntax, table_text
from bot.formats.text import looks
from bot.formats.text.lines import Lines
from bot.formats.upload import Upload
from rules.maps.plan import Plan
from rules.tables import Table

Kind = Literal["site", "table", "key"]

_NAMES: dict[Kind, str] = {"site": "a site", "table": "a table", "key": "a hex key"}
_ADVICE: dict[Kind, str] = {
    "site": "A site is lines such as: exit - crypts - library. Mermaid, Watabou and Canvas files also work.",
    "table": "A table is lines such as: 1-2 goblins. Markdown, CSV, xlsx and Foundry tables also work.",
    "key": 'A hex key is lines such as: 0304 Ruined tower. Text Mapper and a sheet with a "Hex" column work.',
}
_MERMAID_FENCE = re.compile(r"^[ \t>]*+```mermaid", re.MULTILINE)
_SAMPLE = 300


class Contents:
    """What is plainly in an upload comes first. Only then is it tried as whatever the GM asked for."""

    def __init__(self, upload: Upload) -> None:
        self._flowcharts = mermaid.choices(upload.text)
        # What lies round a flowchart may be a table or a key, but the flowchart's own lines are neither.
        self.upload = replace(upload, text=mermaid.without_flowcharts(upload.text))

    def sites(self) -> list[Choice[Plan]]:
        if self._drawn_sites:
            return self._drawn_sites
        other = self._plain_kind not in ("site", None) and not looks.hangs_together(self.upload.lines)
        if other or not self.upload.text or _MERMAID_FENCE.search(self.upload.text):
            raise self._refusal("site")
        if self._plain_kind is None and (self._is_prose or self._has_columns):
            raise self._refusal("site")
        return [Choice("site", partial(site_text.parse, self.upload.text))]

    def tables(self) -> list[Choice[Table]]:
        kind = self._plain_kind
        if kind == "table" or (self._drawn_sites and self._numbered_tables):
            return self._numbered_tables
        # People put a space after a comma, and spreadsheets do not.
        exported = self._has_columns and not re.search("[,;] ", self.upload.text.lstrip().partition("\n")[0])
        grids = [grid for grid in self._grids if exported or table_grid.has_headings(grid)]
        if grids and (kind is None or (self._drawn_sites and grids[0].format == "Markdown table")):
            return list(islice(chain.from_iterable(map(table_grid.unnumbered, grids)), 10 * MOST_CHOICES))
        if kind is None and not self._is_prose and (lists := table_text.unnumbered(self.upload.lines)):
            return lists
        raise self._refusal("table")

    def keys(self) -> list[Choice[Key]]:
        if not self._keys:
            raise self._refusal("key")
        return self._keys

    def likely_kind(self) -> Kind:
        if self._plain_kind:
            return self._plain_kind
        if self.upload.json is not None or self._is_prose:
            raise Unreadable(f"This looks like {self._description()}, not a site, a table or a hex key.")
        return "site" if looks.link_share(self.upload.lines) > 0.5 else "table"

    def mixed_kinds(self) -> list[Kind]:
        """What a document with a flowchart holds, the flowchart included."""
        if not self._flowcharts:
            return []
        held: list[Kind] = ["site", "key"] if self._keys else ["site"]
        with suppress(Unreadable):
            held += ["table"] if self.tables() else []
        return held

    @cached_property
    def _plain_kind(self) -> Kind | None:
        if self._drawn_sites or looks.is_site_text(self.upload.lines):
            return "site"
        if table_syntax.starts_at_one(self.upload.lines) and self._numbered_tables:
            return "table"
        return "key" if self._keys else "table" if self._numbered_tables else None

    @cached_property
    def _grids(self) -> list[Grid]:
        return self.upload.grids[: 2 * MOST_CHOICES]

    @cached_property
    def _drawn_sites(self) -> list[Choice[Plan]]:
        value = self.upload.json
        if watabou.is_dungeon(value):
            return [Choice("dungeon", partial(watabou.read, value))]
        if canvas.is_canvas(value):
            return [Choice("canvas", partial(canvas.read, value))]
        return self._flowcharts

    @cached_property
    def _numbered_tables(self) -> list[Choice[Table]]:
        lines = self.upload.lines
        if table_syntax.is_typed(lines) and (typed := table_text.numbered(lines)):
            return typed
        found = list(islice(chain.from_iterable(map(table_grid.numbered, self._grids)), 10 * MOST_CHOICES))
        if found and self._grids[0].format != "Markdown table":
            return found
        return found + foundry.choices(self.upload.json) + table_text.numbered(self._lines_outside_tables())

    def _lines_outside_tables(self) -> Lines:
        if self.upload.sheets and all(len(row.cells) == 1 for row in self.upload.sheets[0].rows):
            return [(row.number, " ".join(cell.split())) for row in self._grids[0].rows for cell in row.cells.values()]
        return [(number, line) for number, line in self.upload.lines if not line.startswith("|")]

    @cached_property
    def _keys(self) -> list[Choice[Key]]:
        lines = self.upload.lines
        if table_syntax.states_die(lines):
            return []
        if text_mapper.is_map(lines):
            return text_mapper.choices(lines)
        typed = [Choice("key", partial(key_text.read, lines))] if key_text.is_key(lines) else []
        if typed and key_text.is_key([line for line in lines[:_SAMPLE] if "\t" not in line[1]]):
            return typed
        return list(islice(chain.from_iterable(map(key_grid.choices, self._grids)), 10 * MOST_CHOICES)) or typed

    @cached_property
    def _has_columns(self) -> bool:
        rows = [row for grid in self._grids for row in grid.rows]
        linked = looks.link_share(self.upload.lines) > 0
        return not linked and sum(len(row.cells) > 1 for row in rows) > max(1, 0.8 * len(self.upload.lines))

    @cached_property
    def _is_prose(self) -> bool:
        return looks.is_prose(self.upload.lines)

    def _description(self) -> str:
        if self._plain_kind:
            return _NAMES[self._plain_kind]
        if self.upload.json is not None:
            return "JSON from some other program"
        if _MERMAID_FENCE.search(self.upload.text):
            return 'a Mermaid diagram without a "flowchart" line'
        if self.upload.sheets or self._has_columns:
            return "a sheet with no column of rolls or hexes"
        return "prose" if self._is_prose else "plain lines of text"

    def _refusal(self, wanted: Kind) -> Unreadable:
        advice = _ADVICE[wanted]
        if wanted == "site" and self._plain_kind and looks.link_share(self.upload.lines) > 0.5:
            advice = f'If the numbers are names of areas, make the first line "{looks.SITE_MARK}".'
        return Unreadable(f"This looks like {self._description()}, not {_NAMES[wanted]}. {advice}")
