"""One row of a key sheet, whose columns may give the hex's terrain and a place's marks."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.formats.hex_keys import marks, terrain
from bot.formats.hex_keys import remarks as words
from bot.formats.hex_keys.builder import KeyBuilder, name_in
from bot.formats.sheets.grid import GridRow
from bot.formats.text.markup import without_markup
from rules.state.hex_key import KeyEntry, first_phrase
from rules.state.key_text import DESCRIPTION, row_text

# For each role, the likeliest headings come first.
_ROLES = {
    "terrain": (r"(?:(?:hex|main|primary|base)[ _])?terrain(?:[ _](?:type|1))?", "biome|landscape|vegetation"),
    "name": (r"(?:(?:hex|place|location)[ _])?name", "place|title|label|landmark|settlement|location|features?"),
    "known": ("known",),
    "safe": ("safe",),
    "site": (r"site(?:[ _]name)?",),
}
_YES = {"yes", "y", "true", "1", "x", "✓", "✔", "✅", "known", "safe"}
_NO = {"no", "n", "false", "0", "-"}
_PROSE_WORDS = 4  # In the average cell. Anything shorter, such as a number, needs its heading to make sense.
_SAMPLE = 200


class Columns:
    """Terrain and marks are read whichever columns were chosen for the text."""

    def __init__(self, header: GridRow, chosen: Sequence[int], body: Sequence[GridRow]) -> None:
        self._folded = {column: header.short(column).rstrip(":?") for column in (*header.cells, *chosen)}
        self._roles: dict[str, int] = {}
        for role, patterns in _ROLES.items():
            found = [c for pattern in patterns for c in header.cells if re.fullmatch(pattern, self._folded[c])]
            if found:
                self._roles[role] = found[0]
        self._headings = {column: header.heading(column) for column in chosen}
        self._description = self._describing([c for c in chosen if c not in self._roles.values()], body)
        self._unclear: list[tuple[int, str]] = []
        self._nameless: list[tuple[int, str]] = []
        self._second_terrain: list[tuple[int, str]] = []
        self._lookalikes: list[tuple[int, str]] = []

    def add(self, key: KeyBuilder, row: GridRow, place: str) -> bool:
        """Whether the row had anything to add."""
        ground = terrain.in_text(self._cell(row, "terrain"))
        known, safe = self._ticked(row, "known"), self._ticked(row, "safe")
        name, site = self._name(row, "name"), self._name(row, "site")
        # A cell that says more than was taken from it stays in the text.
        spent = {"terrain": ground == self._cell(row, "terrain"), "known": known is not None, "safe": safe is not None}
        spent["site"] = bool(site)
        taken = {self._roles.get(role) for role, is_spent in spent.items() if is_spent}
        headings = {column: heading for column, heading in self._headings.items() if column not in taken}
        rest = [column for column in row.cells if column in headings]
        # What is left over from the terrain column may be a note, whatever the heading says.
        bare = all(
            terrain.is_bare("" if c == self._roles.get("terrain") else self._folded[c], row.short(c)) for c in rest
        )
        text = "" if bare and not (site or (known and name)) else self._text(row, headings, name) or name or site
        if known and not name:
            prose = [row.cells[column] for column in rest if text and column not in self._roles.values()]
            name = "" if self._cell(row, "name") else name_in(first_phrase(without_markup("".join(prose[:1]))))
            if not name:
                self._nameless.append(row.excerpt())
        if marks.has_lookalike(text):
            self._lookalikes.append(row.excerpt())
        if text:
            entry = KeyEntry(place, text, name=name, site=site)
            key.add(row.where(), replace(entry, known=bool(known and name), safe=bool(safe)))
        elif bare and rest:
            said = [without_markup(row.cells[c]) for c in rest if not terrain.is_placeholder(row.short(c))]
            ground = ground or terrain.in_text(next(filter(terrain.has_terrain, said), "")) or words.UNKNOWN_TERRAIN
            if more := [cell for cell in said if cell != ground]:
                key.trimmed.append(words.hex_saying(place, ", ".join(more)))
        if ground:
            key.add_terrain(place, ground, safe=bool(safe and not text))
            if ground not in (key.terrain[place].text, words.UNKNOWN_TERRAIN):
                self._second_terrain.append(row.excerpt())
        return bool(text or ground)

    def warnings(self) -> tuple[str, ...]:
        return (
            *words.neither_yes_nor_no(self._unclear),
            *words.known_rows_without_name(self._nameless),
            *words.second_terrain_rows(self._second_terrain),
            *words.marks_in_cells(self._lookalikes),
        )

    def _describing(self, columns: Sequence[int], body: Sequence[GridRow]) -> int | None:
        """The column that is headed as the description, else the one with the most prose."""
        prose = {}
        for column in columns:
            counts = [len(row.cells[column].split()) for row in body[:_SAMPLE] if column in row.cells]
            headed = bool(DESCRIPTION.fullmatch(self._folded[column]))
            if headed or sum(counts) >= _PROSE_WORDS * max(1, len(counts)):
                prose[column] = headed, sum(counts)
        return max(prose, key=prose.__getitem__, default=None)

    def _text(self, row: GridRow, headings: Mapping[int, str], name: str) -> str:
        cells = {column: without_markup(cell) for column, cell in row.cells.items() if column in headings}
        name = name if name and cells.pop(self._roles["name"], "") else ""
        description = "" if self._description is None else cells.pop(self._description, "")
        others = (f"{headings[c]}: {cell}" if headings[c] and len(headings) > 1 else cell for c, cell in cells.items())
        return row_text(name, description, others)

    def _cell(self, row: GridRow, role: str) -> str:
        return without_markup(row.cells.get(self._roles.get(role, -1), ""))

    def _name(self, row: GridRow, role: str) -> str:
        """Under a heading such as "Feature", a sentence is the GM's note and no name."""
        name = name_in(self._cell(row, role).replace("\n", " "))
        if role == "name" and name != first_phrase(name) and not self._folded[self._roles[role]].endswith("name"):
            return ""
        return "" if terrain.is_placeholder(name.lower()) or name.lower() in (*_NO, "yes", "true") else name

    def _ticked(self, row: GridRow, role: str) -> bool | None:
        cell = self._cell(row, role).lower().removesuffix(".0").removesuffix("\ufe0f")
        if cell in _YES or cell in _NO or not cell or terrain.is_placeholder(cell):
            return cell in _YES
        self._unclear.append(row.excerpt())
        return None
