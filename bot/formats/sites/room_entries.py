"""Cutting a document or a sheet into rooms. There are several ways to do it, and the exits show which is right."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.formats.sheets.grid import Grid, GridRow
from bot.formats.sites.room_exits import DIRECTION, EXITS, NUMBER, ROOM_WORD, Finder, Place, runs_on
from bot.formats.text.document import Document, Line
from bot.formats.text.markup import without_markup
from bot.ui.readers import rooms as words
from rules import limits

MOST_LINES = 8_000

_LEAD = re.compile(
    rf"[*_\[\u2600-\U0001faff]{{0,4}}+ ?(?P<word>{ROOM_WORD} ?)?[#§(\[]?(?P<number>{NUMBER})(?![.:,]\d)[*_]{{0,3}}+"
    r"(?P<stop>[.):\]]++|\s*+[-–—|](?!\d)|(?=\s|$))[*_]{0,3}+(?:\s++[-–—])?\s*+",
    re.IGNORECASE,
)
_LAST_NUMBER = re.compile(rf" \((?:{ROOM_WORD} |#)?(?=.?.?\d)(?P<number>{NUMBER})\)$", re.IGNORECASE)
_BOLD = re.compile(r"(\*\*|__)(.{1,120}?)\1[\s.:–—-]*+")
_TITLE = re.compile(r"(.{1,50}?)(?:[.:](?:\s++|$)|\s[-–—]\s|$)")
_EXIT_IN_NAME = re.compile(rf"\bto \w?\d|\[|^{EXITS}$", re.IGNORECASE)
_EXITS_IN_TITLE = re.compile(r"\bexits?:|→|->", re.IGNORECASE)
_ROLLED = re.compile(r"\b(?:wandering|random|encounters|rumou?rs|hooks|contents|\d?d\d++)\b", re.IGNORECASE)
_COLUMNS = {
    role: re.compile(pattern)
    for role, pattern in {
        "rolls": r"\d*d[\d%]+|roll|hex",
        "exits": rf"(?:{EXITS}|doors|to)(?: ?\(.*)?",
        "side": DIRECTION,
        "name": rf"(?:{ROOM_WORD} ?)?(?:#|no\.?|nr\.?|number|id|key|name|title)|room|location|place",
        "area": r"area|level|zone|floor|wing|section|region",
        "aloud": r".*\b(?:aloud|boxed|box text|player text)\b.*",
        "secret": r"(?:secret|hidden)\??",
    }.items()
}
_YES = ("yes", "y", "true", "x", "1", "✓", "✔", "secret", "hidden")


@dataclass(eq=False)
class Entry:
    """A room, or a heading above rooms."""

    line: Line
    title: str
    number: str = ""
    area: "Entry | None" = None
    body: Document = field(default_factory=list)
    secret: bool = False
    alias: str = ""  # Its id in a sheet.


@dataclass
class Layout:
    format: str
    rooms: list[Entry] = field(default_factory=list)
    others: list[Entry] = field(default_factory=list)  # Headings and whatever else is in no room.
    plain: bool = False  # Numbered lines, which may as well be the rows of a table.

    def finder(self, most_phrases: int) -> Finder:
        rooms = self.rooms[: limits.AREAS]
        places = [
            Place(room.number, room.title, room.alias, room.area.title[:200] if room.area else "") for room in rooms
        ]
        return Finder(places, most_phrases)


def in_document(document: Document) -> Iterator[Layout]:
    """By numbered headings, by bold numbers, by plain numbers, by the headings of each level, then by bold names."""
    lines = [line for line in document if not (line.fenced or line.quoted)]
    leads = {line.number: lead for line in lines if (lead := _lead(line.words))}
    # Letters number the rooms of some keys. In the others they are sides, as in "N: 2", or things in a room.
    letters = [lead["number"] for lead in leads.values() if lead["number"].isalpha()]
    if "A" not in letters or not next(iter(leads.values()))["number"].isalpha():
        leads = {number: lead for number, lead in leads.items() if not lead["number"].isalpha()}
    numbered = [line for line in lines if line.number in leads]
    paragraphs = [line for line in numbered if not line.heading and line.depth < 2]
    bulleted = any(line.text != line.words for line in paragraphs[:1])
    # Bullets below rooms that have none are exits or contents.
    paragraphs = [line for line in paragraphs if line.text == line.words or bulleted]
    bold = {line.number for line in paragraphs if "**" in line.words[:12] or "__" in line.words[:12]}
    marked = {line.number for line in paragraphs if _is_marked(leads[line.number])}
    ways = [_room_headings([line for line in numbered if line.heading], leads), bold, marked | bold]
    levels = Counter(line.heading for line in lines if line.heading)
    ways += [{line.number for line in lines if line.heading == level} for level, _ in levels.most_common(3)]
    prose = [line for line in lines if not line.heading]
    for depth in (0, 1):
        names = {line.number: name[2] for line in prose if line.depth == depth and (name := _BOLD.match(line.words))}
        uses = Counter(names.values())
        ways.append({n for n, name in names.items() if uses[name] == 1 and not re.match(EXITS, name.lower())})
    for index, starts in enumerate(ways):
        if 1 < len(starts) <= 10 * limits.AREAS and starts not in ways[:index]:
            layout = _cut(document, starts, leads)
            layout.plain = index == 2
            yield layout


def _lead(text: str) -> re.Match[str] | None:
    lead = _LEAD.match(text[:200])
    return lead if lead and (lead["word"] or lead["stop"] or not lead["number"].isalpha()) else None


def _is_marked(lead: re.Match[str]) -> bool:
    """Without a stop or a word such as "Room", it takes a name alone on its line: "2 goblins" is none."""
    return bool(lead["stop"] or lead["word"] or re.fullmatch(r"[A-Z][\w'’ -]{2,40}", lead.string[lead.end() :]))


def _room_headings(headings: Document, leads: dict[int, re.Match[str]]) -> set[int]:
    """Those of the commonest level, and any other with a number of its own, such as 2a below 2."""
    levels = Counter(line.heading for line in headings if not re.search(r"\d[a-z]", leads[line.number]["number"]))
    level = max(levels, key=lambda each: (levels[each], each), default=0)
    taken = {leads[line.number]["number"] for line in headings if line.heading == level}
    taken |= {re.split("[.-]", number)[0] for number in taken}
    return {line.number for line in headings if line.heading == level or leads[line.number]["number"] not in taken}


def _cut(document: Document, starts: set[int], leads: dict[int, re.Match[str]]) -> Layout:
    layout = Layout(words.KEY_FORMAT)
    above: list[Entry] = []
    current: Entry | None = None
    seen: set[str] = set()  # The numbers under this heading. One that comes again is a list within a room.
    row = 0  # The next row of a random table, while in one.
    for before, line in zip([Line(0, ""), *document], document, strict=False):
        starting = line.number in starts
        if starting and not line.heading and line.number in leads:
            number = leads[line.number]["number"]
            caption = before.number not in starts and (before.heading or before.text.rstrip("*_").endswith((":", ")")))
            row = 1 if caption and _ROLLED.search(before.text[:200]) else row
            row = row + 1 if row and number == str(row) else 0
            starting = not (row or number in seen or runs_on(before, line))
            seen.update([number] * starting)
        if line.heading:
            above = [entry for entry in above if entry.line.heading < line.heading]
        inside = current and layout.rooms[-1:] == [current] and 0 < current.line.heading < line.heading
        if starting:
            current = _room(line, above[-1] if above else None)
            layout.rooms.append(current)
        elif current is None or (line.heading and not inside and not re.match(EXITS, line.words.lower())):
            current, seen = Entry(line, line.words), set()
            layout.others.append(current)
            above += [current] * bool(line.heading)
        else:
            current.body.append(line)
    return layout


def _room(line: Line, area: Entry | None) -> Entry:
    """What follows the name on its line is the first line of the room's text."""
    text = line.words
    bold = None if line.heading else _BOLD.match(text)
    whole = bool(line.heading or bold)
    head, rest = (bold[2], text[bold.end() :]) if bold else (text, "")
    lead = _lead(head)
    head = head[lead.end() :] if lead else head
    if bold and not head:
        head, rest, whole = rest, "", False
    if not whole or len(head) > 200:
        name = _BOLD.match(head) or _TITLE.match(head)
        named = name and (name.re is _BOLD or (len(name[1].split()) <= 4 and not _EXIT_IN_NAME.search(name[1])))
        head, rest = (name[name.re.groups], head[name.end() :]) if name and named else ("", head)
    elif way := _EXITS_IN_TITLE.search(head):
        head, rest = head[: way.start()].rstrip("( "), f"{head[way.start() :]}\n{rest}".strip()
    title = " ".join(without_markup(re.sub(r"\{#.*", "", head)).split()).strip("#*_ .:–—-").removesuffix("]]")
    if not lead and (lead := _LAST_NUMBER.search(title[:200])):
        title = title[: lead.start()]
    body = [Line(line.number, rest)] if rest.strip("*_ .:") else []
    return Entry(line, title if title or lead else "?", lead["number"] if lead else "", area, body)


def in_sheets(grids: list[Grid], document: Document) -> Iterator[Layout]:
    """The rows of every grid that has a column of exits."""
    layout = Layout(words.SHEET_FORMAT)
    unused: list[GridRow] = []
    areas: dict[str, Entry] = {}
    inside: set[int] = set()  # The lines of a document that these grids stand on.
    for grid in grids:
        top = next((index for index, row in enumerate(grid.rows[:5]) if _roles(row)), len(grid.rows))
        roles = _roles(grid.rows[top]) if grid.rows[top:] else {}
        inside.update(grid.lines if grid.lines and roles else ())
        unused += grid.rows[:top] if roles or not grid.lines else []
        for row in grid.rows[top + 1 : MOST_LINES]:
            if len(layout.rooms) <= limits.AREAS and any(roles.get(column) == "name" for column in row.cells):
                layout.rooms.append(_row(row, grid.rows[top], roles, grid, areas))
            else:
                unused.append(row)
    if layout.rooms:
        inside |= {area.line.number for area in areas.values()}
        outside = [line for line in document if grids[0].lines and line.number not in inside]
        outside += [Line(*row.excerpt()) for row in unused[:MOST_LINES]]
        layout.others = [*areas.values(), *(Entry(line, "") for line in outside)]
        yield layout


def _roles(header: GridRow) -> dict[int, str]:
    """What each column is for, or nothing if this is not the heading of a sheet of rooms."""
    if len(header.cells) > 30:
        return {}
    roles = {
        column: next((role for role, names in _COLUMNS.items() if names.fullmatch(header.short(column))), "")
        for column in header.cells
    }
    first = min(roles)
    if header.short(first) == "area" and "room" not in " ".join(map(header.short, roles)):
        roles[first] = "name"
    found = list(roles.values())
    return roles if "name" in found and "rolls" not in found and ("exits" in found or found.count("side") > 3) else {}


def _row(row: GridRow, header: GridRow, roles: dict[int, str], grid: Grid, areas: dict[str, Entry]) -> Entry:
    room, area = Entry(Line(*row.excerpt()), ""), Line(grid.title_line or row.number, grid.title)
    for column, cell in row.cells.items():
        role, heading = roles.get(column), header.heading(column)
        if role == "name" and len(cell) <= 200:
            name = re.sub(r"^(\d+)\.0$", r"\1", " ".join(without_markup(cell).split()))  # As pandas saves a 1.
            lead = None if room.number else _LEAD.match(name)
            if lead and (lead.end() == len(name) or _lead(name)):
                room.number, name = lead["number"], name[lead.end() :]
            if heading.lower().endswith("id") and list(roles.values()).count("name") > 1:
                room.alias, name = name, ""
                room.body += [Line(row.number, f"{heading}: {room.alias}")] * bool(room.alias)
            room.title = f"{room.title} {name}".strip()
        elif role == "area":
            area = Line(row.number, f"{heading} {cell}" if cell.isdigit() else cell)
        elif role == "secret" and row.short(column) in (*_YES, "no", "n", "false", "0", "-"):
            room.secret = row.short(column) in _YES
        elif role == "aloud":
            room.body.append(Line(row.number, f"> {cell}", quoted=True))
        else:
            text = f"Exits: {heading} to {cell}" if role == "side" else f"{heading}: {cell}" if heading else cell
            text = f"Exits: {cell}" if role == "exits" and not re.match(EXITS, heading.lower()) else text
            room.body.append(Line(row.number, text.replace("\n", "; ") if role == "exits" else text))
    room.title = room.title if room.title or room.number else "?"
    room.area = areas.setdefault(area.text, Entry(area, area.text)) if area.text else None
    return room
