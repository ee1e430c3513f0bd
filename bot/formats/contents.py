"""Whether a file is a site, a table or a key, and what it offers as each."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from bot.formats import remarks as words
from bot.formats.choices import MOST_CHOICES, Choice, in_grids
from bot.formats.hex_keys import from_grid as key_grid
from bot.formats.hex_keys import from_text as key_text
from bot.formats.hex_keys import remarks as key_words
from bot.formats.hex_keys import text_mapper
from bot.formats.hex_keys.builder import Key
from bot.formats.opened_file import OpenedFile
from bot.formats.reading import Unreadable
from bot.formats.remarks import Appearance, Kind
from bot.formats.sheets import delimited
from bot.formats.sheets.grid import Grid
from bot.formats.sheets.remarks import MARKDOWN_FORMAT
from bot.formats.sites import canvas
from bot.formats.sites import remarks as site_words
from bot.formats.sites.donjon import reader as donjon
from bot.formats.sites.mermaid import reader as mermaid
from bot.formats.sites.room_key import reader as room_key
from bot.formats.sites.room_key.series import Series
from bot.formats.sites.room_key.sheet import is_header
from bot.formats.sites.text import detection
from bot.formats.sites.text import reader as site_text
from bot.formats.sites.watabou import reader as watabou
from bot.formats.tables import foundry
from bot.formats.tables import from_grid as table_grid
from bot.formats.tables import from_text as table_text
from bot.formats.tables import line_syntax as table_syntax
from bot.formats.tables.links import Links
from bot.formats.text.document import Document, Line
from rules.state.site_plan import SitePlan
from rules.state.tables import Table

_MERMAID_FENCE = re.compile(r"^[ \t>]*+```mermaid", re.MULTILINE)
_FRAME = re.compile(r"[> ]*+[|│┃║]|.{0,200}<table", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_SAMPLE = 300
_OPENING = 3_000


class Contents:
    """What is plainly in a file comes first. Only then is it tried as whatever the GM asked for."""

    def __init__(self, file: OpenedFile) -> None:
        self._flowcharts = mermaid.choices(file.text)
        # What lies round a flowchart may be a table or a key, but the flowchart's own lines are neither.
        self.file = replace(file, text=mermaid.without_flowcharts(file.text)) if self._flowcharts else file
        self._links = Links()

    def sites(self) -> list[Choice[SitePlan]]:
        if self._drawn_sites:
            return self._drawn_sites
        if self._series:
            return [Choice(room_key.label(each), partial(room_key.read, self.file, each)) for each in self._series]
        if not (detection.is_site_text(self.file.lines) or self._may_be_site_text):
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
        grids = [grid for grid in self._grids if self._is_exported or table_grid.has_headings(grid)]
        if grids and (kind is None or (self._drawn_sites and grids[0].format == MARKDOWN_FORMAT)):
            return in_grids(grids, partial(table_grid.unnumbered, links=self._links))
        if kind is None and not self._is_prose and (lists := table_text.unnumbered(self.file.document, self._links)):
            return lists
        raise self._refusal("table")

    def keys(self) -> list[Choice[Key]]:
        if not self._keys:
            raise self._refusal("key")
        return self._keys

    def likely_kind(self) -> Kind:
        if self._is_plainly_a_room_key:
            return "site"
        if self._evident_kind:
            return self._evident_kind
        if self._series and any(room.body for room in self._series[0].rooms) and not self._has_columns:
            return "site"
        if self.file.json is not None or self._is_prose:
            raise Unreadable(words.no_known_kind(self._appearance()))
        return "site" if detection.link_share(self.file.lines) > 0.5 else "table"

    def mixed_kinds(self) -> list[Kind]:
        """What a document holds besides a flowchart, and that site too."""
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
    def _opening_kind(self) -> Kind | None:
        """Enough to tell a site from what is none, or to word a refusal, without seeking tables all through a file."""
        lines = self.file.text.split("\n", _OPENING)
        if len(lines) <= _OPENING or self._drawn_sites:
            return self._evident_kind
        return Contents(OpenedFile("\n".join(lines[:_OPENING])))._evident_kind

    @cached_property
    def _grids(self) -> list[Grid]:
        return self.file.grids[: 2 * MOST_CHOICES]

    @cached_property
    def _drawn_sites(self) -> list[Choice[SitePlan]]:
        value = self.file.json
        if watabou.is_dungeon(value):
            return [Choice(site_words.DUNGEON_CHOICE, partial(watabou.read, value))]
        if donjon.is_dungeon(value):
            return [Choice(site_words.DUNGEON_CHOICE, partial(donjon.read, value))]
        if canvas.is_canvas(value):
            return [Choice(site_words.CANVAS_CHOICE, partial(canvas.read, value))]
        return self._flowcharts

    @cached_property
    def _series(self) -> list[Series]:
        """The ways to read it as a room key. Site text has none, though it may have headings and numbers."""
        file = self.file
        if self._drawn_sites or file.json is not None or detection.is_marked(file.lines):
            return []
        found = room_key.series_in(file, file.sheets or self._delimited())
        if found and len(found[0].rooms) == 1 and detection.link_share(file.lines):
            return []
        if not found or room_key.has_exits(found[0]) or detection.prose_share(file.lines) > 0.3:
            return found
        if detection.is_site_text(file.lines) or detection.hangs_together(file.lines):
            return []
        linked = detection.link_share(file.lines)  # A note of site text may begin with a bold name too.
        return found if found[0].in_order or not linked or (found[0].level and linked < 0.5) else []

    @property
    def _may_be_site_text(self) -> bool:
        lines = self.file.lines
        if not lines or _MERMAID_FENCE.search(self.file.text):
            return False
        if self._opening_kind:
            return detection.hangs_together(lines)
        return not (self._is_prose or self._has_columns or (len(lines) > 5 and detection.prose_share(lines) > 0.5))

    def _delimited(self) -> list[Grid]:
        """The text as a sheet, if that is all it is."""
        with suppress(Unreadable):  # Long paragraphs have too many commas to be one.
            grids = delimited.grids(self.file.text)
            if any(is_header(row) for grid in grids for row in grid.rows[:5]) or (
                self._is_exported and not self.file.tables
            ):
                return grids
        return []

    @property
    def _is_exported(self) -> bool:
        """People put a space after a comma, and spreadsheets do not."""
        return self._has_columns and not re.search("[,;] ", self.file.text.lstrip().partition("\n")[0])

    @cached_property
    def _is_plainly_a_room_key(self) -> bool:
        """For a file that nobody has said is a site."""
        if not self._series or table_syntax.states_die(self.file.lines[:1]):
            return False
        series = self._series[0]
        if room_key.has_exits(series):
            return True
        size = sum(len(each.text) for room in series.rooms for each in room.body if each.text[0] != "|")
        prose = size > len(self.file.text) / 3 and all(room.title or series.level for room in series.rooms)
        return (series.declared or (series.in_order and prose and series.rooms[0].body != [])) and not self._keys

    @cached_property
    def _numbered_tables(self) -> list[Choice[Table]]:
        in_grid = partial(table_grid.numbered, links=self._links)
        if table_syntax.is_typed(self.file.lines) and self._listed_tables:
            return self._listed_tables + in_grids(self._framed_tables, in_grid)
        found = in_grids(self._grids, in_grid)
        if found and self._grids[0].format != MARKDOWN_FORMAT:
            return found
        found += foundry.choices(self.file.json, self._links)
        listed = self._listed_tables
        return found + [replace(choice, grid=self._grids[0]) if self.file.sheets else choice for choice in listed]

    @cached_property
    def _listed_tables(self) -> list[Choice[Table]]:
        return table_text.numbered(self._outside_tables(), self._links)

    @cached_property
    def _framed_tables(self) -> list[Grid]:
        """Rows that are typed may have bars in them too, but do not begin with one."""
        framed = {number for number, line in self.file.lines if _FRAME.match(line)}
        tables = self.file.tables[: 2 * MOST_CHOICES] if framed else []
        return [grid for grid in tables if grid.lines and grid.lines.start in framed]

    def _outside_tables(self) -> Document:
        if self.file.sheets and all(len(row.cells) == 1 for row in self.file.sheets[0].rows):
            rows = self._grids[0].rows
            return [Line(row.number, " ".join(cell.split())) for row in rows for cell in row.cells.values()]
        inside = {number for grid in self._framed_tables for number in grid.lines or ()}
        outside = {number for number, line in self.file.lines if number not in inside and not line.startswith("|")}
        if not any(_DIGIT.search(line) for number, line in self.file.lines if number in outside):
            return []  # There is no roll to find, so the document need not be parsed.
        return [line for line in self.file.document if line.number in outside]

    @cached_property
    def _keys(self) -> list[Choice[Key]]:
        lines = self.file.lines
        if table_syntax.states_die(lines):
            return []
        if text_mapper.is_map(lines):
            return text_mapper.choices(lines)
        text = Choice(key_words.TEXT_CHOICE, partial(key_text.read, lines), lines=dict(lines).keys())
        typed = [text] if key_text.is_key(lines) else []
        if typed and key_text.is_key([line for line in lines[:_SAMPLE] if "\t" not in line[1]]):
            return typed
        return in_grids(self._grids, key_grid.choices) or typed

    @cached_property
    def _has_columns(self) -> bool:
        rows = [row for grid in self._grids for row in grid.rows]
        linked = detection.link_share(self.file.lines) > 0
        return not linked and sum(len(row.cells) > 1 for row in rows) > max(1, 0.8 * len(self.file.lines))

    @cached_property
    def _is_prose(self) -> bool:
        return detection.is_prose(self.file.lines)

    def _appearance(self) -> Appearance:
        if self._opening_kind:
            return self._opening_kind
        if self.file.json is not None:
            return "json"
        if _MERMAID_FENCE.search(self.file.text):
            return "mermaid"
        if self.file.sheets or self._has_columns:
            return "sheet"
        return "prose" if self._is_prose else "lines"

    def _refusal(self, wanted: Kind) -> Unreadable:
        if wanted == "site" and self.file.text and self._appearance() not in ("mermaid", "prose"):
            return Unreadable(words.NO_ROOMS)
        return Unreadable(words.wrong_kind(self._appearance(), wanted))
