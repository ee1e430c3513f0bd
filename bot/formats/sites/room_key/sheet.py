"""The rows of a table as rooms."""

import re
from collections.abc import Iterator

from bot.formats.sheets.grid import NO_HEADER, Grid, GridRow
from bot.formats.sites import passages
from bot.formats.sites.naming import label_of
from bot.formats.sites.room_key import remarks as words
from bot.formats.sites.room_key.exit_lists import EXITS, by_side
from bot.formats.sites.room_key.paragraphs import Box, Paragraph
from bot.formats.sites.room_key.series import Entry, Series
from bot.formats.text.document import Line
from bot.formats.text.markup import without_markup
from rules.basics import limits

_ROOM = "room|location|place"
_COLUMNS = {
    role: re.compile(pattern)
    for role, pattern in {
        "rolls": r"\d*d[\d%]+|roll",
        "exits": rf"(?:\w+ )?(?:{EXITS}|doors)(?: ?\(.*)?",
        "name": rf"(?:(?:{_ROOM}|area) ?)?(?:#|no\.?|nr\.?|number|id|key|name|title)|{_ROOM}",
        "area": r"area|level|zone|floor|wing|section|region",
        "aloud": r"read[- _]?aloud(?: text)?",
        "quote": r"boxed(?: text)?|box text|player text",
        "secret": r"(?:secret|hidden)\??",
    }.items()
}
_YES, _NO = ("yes", "y", "true", "x", "1", "✓", "✔", "secret", "hidden"), ("no", "n", "false", "0", "-")


def in_grids(grids: list[Grid], document: list[Paragraph]) -> Iterator[Series]:
    """Tables with the same headings are one series. With no `document` round it, any table is one."""
    alike: dict[tuple[str, ...], list[tuple[Grid, int]]] = {}
    for grid in grids:
        top = next((index for index, row in enumerate(grid.rows[:5]) if is_header(row, alone=not document)), -1)
        if top >= 0 or not document:
            header = grid.rows[top] if top >= 0 else NO_HEADER
            alike.setdefault(tuple(map(header.short, header.cells)), []).append((grid, top))
    for headings, tables in list(alike.items())[:10]:
        series = Series(
            words.SHEET_FORMAT, [], [], declared=any(re.match(f"{_ROOM}|{EXITS}|area", h) for h in headings)
        )
        areas: dict[str, Entry] = {}
        for grid, top in tables:
            header = grid.rows[top] if top >= 0 else NO_HEADER
            roles = _roles(header) or {min(grid.rows[0].cells): "name"}
            for at, row in enumerate(grid.rows[: 10 * limits.AREAS]):
                named = any(
                    roles.get(column) == "name" and re.search(r"\w", cell) for column, cell in row.cells.items()
                )
                if named and at > top and row.cells != header.cells:
                    series.rooms.append(_room(row, header, roles, grid.title, areas))
                elif at != top:
                    series.others.append(Entry(", ".join(row.cells.values())))
        inside = {number for grid, _ in tables for number in (grid.title_line, *(grid.lines or ()))}
        rest = [each for each in document if each.line.number not in inside]
        series.others += (*areas.values(), Entry("", body=rest))
        if series.rooms:
            yield series


def is_header(row: GridRow, *, alone: bool = True) -> bool:
    """Unless the table is `alone` in its file, the rooms must come first, or it may be one room's exits."""
    roles = list(_roles(row).values()) if len(row.cells) <= 30 else []
    leads = roles[:1] in (["name"], ["area"]) or (alone and sum(map(bool, roles)) > 1)
    return "name" in roles and leads and "rolls" not in roles and len(roles) > 1


def _roles(header: GridRow) -> dict[int, str]:
    roles = {
        column: next((role for role, names in _COLUMNS.items() if names.fullmatch(header.short(column))), "")
        for column in header.cells
    }
    if roles and header.short(min(roles)) == "area" and "room" not in " ".join(map(header.short, roles)):
        roles[min(roles)] = "name"
    return roles


def _room(row: GridRow, header: GridRow, roles: dict[int, str], area: str, areas: dict[str, Entry]) -> Entry:
    room, line = Entry(""), Line(*row.excerpt())
    for column, cell in row.cells.items():
        role, heading = roles.get(column), header.heading(column)
        if role == "name" and len(cell) <= 200:
            _add_name(
                room,
                row.short(column) if "E+" in cell else cell,
                is_id=heading.lower().endswith("id") and list(roles.values()).count("name") > 1,
            )
        elif role == "area":
            area = f"{heading} {cell}" if cell.isdigit() else cell
        elif role == "secret" and row.short(column) in (*_YES, *_NO):
            room.secret = row.short(column) in _YES
        elif role in ("aloud", "quote"):
            room.body.insert(0, Paragraph(line, cell, Box(heading if role == "aloud" else "")))
        elif side := passages.side_of(heading):
            room.body += [Paragraph(line, f"Exits: {way}")] if (way := by_side(side, cell)) else []
        else:
            heading = re.sub("(?i)doors", "Exits", heading) if role == "exits" else heading
            room.body.append(Paragraph(line, f"{heading}: {cell}" if heading else cell))
    room.area = areas.setdefault(area, Entry(area)) if area else None
    return room


def _add_name(room: Entry, cell: str, *, is_id: bool) -> None:
    name = re.sub(r"^(\d+)\.0$", r"\1", " ".join(without_markup(cell).split()))  # As pandas saves a 1.
    if not room.label and (label := label_of(f"{name}." if len(name) < 3 else name)):
        room.label, name = label._replace(rest=""), label.rest
    if is_id and name:
        room.alias = name
        room.body.append(Paragraph(Line(0, ""), f"({name})"))
    else:
        room.title = f"{room.title} {name}".strip()
