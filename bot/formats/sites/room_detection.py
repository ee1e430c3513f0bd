"""Whether a file is a room key, going by its first rooms."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.formats.opened_file import OpenedFile
from bot.formats.reading import Unreadable
from bot.formats.sites import detection, room_entries
from bot.formats.sites.room_entries import MOST_LINES, Layout
from bot.formats.sites.room_exits import OUTSIDE, Exit
from bot.ui.readers.rooms import SHEET_FORMAT

_ROOMS, _LINES, _CHARACTERS, _PHRASES = 12, 30, 1_500, 1_000
_INDOORS = re.compile("door|arch|passage|corridor|stair|tunnel|ladder")


@dataclass(frozen=True)
class Found:
    layout: Layout
    evident: bool  # Its exits show that it is no table or hex key.
    aside: bool = False  # It is a small part of a document with tables.


def find(file: OpenedFile, *, has_hexes: bool) -> Found | None:
    """Of the ways to cut the file into rooms, the one that finds the most exits."""
    layouts = list(room_entries.in_document(file.document[:MOST_LINES]))
    with suppress(Unreadable):  # Long paragraphs have too many commas to be a sheet.
        layouts[:0] = room_entries.in_sheets(file.grids[: _ROOMS * 10], file.document[:MOST_LINES])
    samples = [(layout, _sample(layout)) for layout in layouts if layout.rooms]
    if not samples or detection.is_marked(file.lines):
        return None
    layout, exits = max(samples, key=lambda sample: len({(room, way.to) for room, way in sample[1]}))
    joined = 2 * len({end for room, way in exits for end in (room, way.to)}) > len(layout.rooms[:_ROOMS])
    listed = any(way.listed for _, way in exits)
    if detection.is_site_text(file.lines) and not (joined and (listed or all(way.side for _, way in exits))):
        return None
    indoors = listed or any(_INDOORS.search(way.kind) for _, way in exits)
    if joined and (indoors or not has_hexes):
        share = sum(1 + len(room.body) for room in layout.rooms) / max(1, len(file.document))
        return Found(layout, evident=True, aside=share < 1 / 3 and bool(file.tables) and layout.format != SHEET_FORMAT)
    return Found(layout, evident=False) if _reads_like_rooms(layout, file, has_hexes=has_hexes) else None


def _sample(layout: Layout) -> list[tuple[int, Exit]]:
    """The exits of the first rooms that lead to other rooms. Only the ends of a long text are searched."""
    finder = layout.finder(_PHRASES)
    exits: list[tuple[int, Exit]] = []
    for index, room in enumerate(layout.rooms[:_ROOMS]):
        lines = room.body[:_LINES] + room.body[_LINES:][-5:]
        length = max(150, _CHARACTERS // max(1, len(lines)))
        short = [replace(line, text=line.text[:length] + line.text[length:][-length:]) for line in lines]
        try:
            exits += [(index, way) for way in finder.exits(index, short)[0] if way.to not in (None, OUTSIDE)]
        except Unreadable:
            break
    return exits


def _reads_like_rooms(layout: Layout, file: OpenedFile, *, has_hexes: bool) -> bool:
    """Without exits to go by, it takes more than a numbered list: names with text under them."""
    rooms, lines = layout.rooms[:_ROOMS], file.lines
    if layout.format == SHEET_FORMAT:
        return True
    if detection.hangs_together(lines) or (has_hexes and not any(re.match(r"[A-Z]", room.number) for room in rooms)):
        return False
    if layout.plain:
        return 2 * sum(bool(room.title and room.body) for room in rooms) > len(rooms) and not has_hexes
    sentences = sum(any(line.text.endswith((".", "!")) for line in room.body[:_LINES]) for room in rooms)
    if all(room.number for room in rooms):
        return 2 * sentences > len(rooms) or detection.link_share(lines) < 0.3
    # Site text has bold names too, but links with them and shorter notes.
    paragraphs = not detection.link_share(lines) and all(any(". " in line.text for line in room.body) for room in rooms)
    return 2 * sentences > len(rooms) and not file.tables and (bool(rooms[0].line.heading) or paragraphs)
