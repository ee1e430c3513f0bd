"""What is said of hex keys, and of their marks."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.ui.citing import Excerpts, about, about_lines, about_rows, about_texts, cited, listed_row

NO_ENTRIES = "No hex here has any text. Write what is in each, as in: 0304 Ruined tower"
_BLANK = "Skipped, having a hex but no text"

_EXAMPLE = "0303: (known) (safe) Lakeside. A walled town. (site: Sewers)"
MALFORMED = (
    f'this is nearly a mark. Give each mark its own pair of brackets, as in "{_EXAMPLE}" or "0601: (terrain) forest". '
    "If it is no mark, put the text in quotes."
)
NO_TEXT = f"there are marks here, but no text. Say what the place is, as in: {_EXAMPLE}"


def too_many_entries(limit: int) -> str:
    return f"This key has more than {limit:,} entries, the most allowed. Trim it."


def too_many_hexes(limit: int) -> str:
    return f"This key has more than {limit:,} hexes, the most allowed. Trim it."


# Terrain

UNKNOWN_TERRAIN = "unknown"
_SECOND_TERRAIN = "Skipped the terrain, as the hex has one already"


def terrain_read(kinds: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Read as terrain, which players see and which is never a discovery", dict.fromkeys(kinds))


def only_terrain_kept(hexes: Sequence[str]) -> tuple[str, ...]:
    return about("Only the terrain was kept, as there seems to be no place in", hexes)


def hex_saying(place: str, text: str) -> str:
    return f"{place} ({cited(text)})"


def second_terrain_lines(lines: Excerpts) -> tuple[str, ...]:
    return about_lines(_SECOND_TERRAIN, lines)


def second_terrain_rows(rows: Excerpts) -> tuple[str, ...]:
    return about_rows(_SECOND_TERRAIN, rows)


def terrain_dropped(hexes: Sequence[str], limit: int) -> tuple[str, ...]:
    return about(f"A key has at most {limit:,} entries, so there was no room for the terrain of", hexes)


# Typed text

TEXT_FORMAT = "key text"
TEXT_CHOICE = "key"


def lines_added_above(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Added to the entry above, having no hex", lines)


def long_terrain(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Players read the first phrase of a (terrain) entry, so put a comma before any note", lines)


def terrain_cut(terrains: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    known = [f"{cited(terrain)} in {place}" for place, terrain in terrains]
    return about("The terrain is only an entry's first phrase, and the rest is for you alone", known)


def marks_out_of_place(lines: Excerpts) -> tuple[str, ...]:
    return about_lines(
        "Kept as text, since marks come straight after the hex, and only (name: …) and (site: …) may end a line", lines
    )


def titles_skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Skipped as titles", lines)


def three_digit_hexes(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Three digits were read as a hex", lines)


def amounts_added_above(lines: Excerpts) -> tuple[str, ...]:
    return about_lines(
        "Added to the entry above, as the number seems no hex (if it is one, put a colon after it)", lines
    )


def several_hexes_skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Skipped, as several hexes need a line each", lines)


def blank_lines_skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines(_BLANK, lines)


# Sheets

UNLABELLED_CHOICE = "hexes"


class UnreadRow(NamedTuple):
    number: int
    text: str
    was_date: bool


def hexes_taken_from(columns: Iterable[str]) -> str:
    return f"The hexes are taken from {' and '.join(map(cited, columns))}."


def rows_skipped_above(rows: Excerpts) -> tuple[str, ...]:
    return about_rows("Skipped above the key", rows)


def columns_left_out(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Columns left out", names)


def hexes_restored(mended: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    readings = [f"{cell} as {place}" for cell, place in mended]
    return about("Hexes that a spreadsheet took for numbers were read", readings)


def rows_given_hex_above(rows: Excerpts) -> tuple[str, ...]:
    return about_rows("Given the hex above, having none", rows)


def unread_rows_skipped(rows: Iterable[UnreadRow]) -> tuple[str, ...]:
    return about("Skipped, as the hex cannot be read", [_unread_row(row) for row in rows])


def _unread_row(row: UnreadRow) -> str:
    listed = listed_row(row.number, row.text)
    return f"{listed} which a spreadsheet made a date" if row.was_date else listed


def neither_yes_nor_no(rows: Excerpts) -> tuple[str, ...]:
    return about_rows('Not marked, as "Known" and "Safe" take only yes or no', rows)


def known_rows_without_name(rows: Excerpts) -> tuple[str, ...]:
    return about_rows('Not marked (known), for want of a short name (give it in a "Name" column)', rows)


def marks_in_cells(rows: Excerpts) -> tuple[str, ...]:
    return about_rows('Kept as text, since a sheet gives marks in columns such as "Known", "Safe" and "Site"', rows)


def blank_rows_skipped(rows: Excerpts) -> tuple[str, ...]:
    return about_rows(_BLANK, rows)


# Text Mapper

TEXT_MAPPER_FORMAT = "Text Mapper"


def level(number: int) -> str:
    return f"Level {number}"


def lines_without_hex_skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Skipped, having no hex", lines)


def paths_skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Skipped roads, rivers and other paths", lines)


def drawing_skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Skipped drawing instructions", lines)


def includes_not_opened(files: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Included files are not opened", files)


def known_without_name(limit: int) -> str:
    return (
        f"players call a (known) place by its first phrase, which must have 1 to {limit} characters. "
        "Start with a short name and a full stop, or add one, as in: (name: Old tower)"
    )


def given_twice(mark: str) -> str:
    return f"an entry has only one ({mark}: …). Remove the other, or give it a line of its own with the same hex."


def not_a_name(mark: str, text: str, limit: int) -> str:
    return f"{cited(text)} is not a name of 1 to {limit} characters. Write it as in: ({mark}: Old tower)"
