"""Watabou's One Page Dungeon: rectangles and doors on squared paper, with no names."""

from collections import Counter

from bot.formats.reading import Reading, Unreadable
from bot.formats.remarks import about, cited
from bot.formats.sites.draft import Area, Draft, Link, require_site_size
from bot.formats.sites.watabou_floor import (
    BARRED,
    LOCKED,
    PORTCULLIS,
    SECRET,
    STAIRS_DOWN,
    STAIRS_OUT,
    Dungeon,
    Floor,
    Rect,
    Square,
)
from bot.formats.text.markup import plain
from bot.formats.upload import validated
from rules.maps.plan import Plan

_MOST_SQUARES = 100_000
_ENTRANCE = (0, 0)
_OBSTACLES = {PORTCULLIS: "portcullis", LOCKED: "locked door", BARRED: "barred door"}


def is_dungeon(value: object) -> bool:
    return isinstance(value, dict) and "rects" in value


def read(value: object) -> Reading[Plan]:
    dungeon = validated(Dungeon, value, "a One Page Dungeon")
    if sum(rect.w * rect.h for rect in dungeon.rects) > _MOST_SQUARES:
        raise Unreadable(f"This dungeon covers more than {_MOST_SQUARES:,} squares. Export a smaller one.")
    return _Survey(dungeon).read()


class _Survey:
    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self._floor = Floor(dungeon)
        self._draft = Draft("One Page Dungeon")
        self._areas: dict[Square, Area] = {}
        self._rooms: dict[Square, Rect] = {}

    def read(self) -> Reading[Plan]:
        self._add_ways_out()
        self._add_rooms()
        for squares in list(self._floor.junctions()):
            self._add(squares, Area("Junction"))
        ways = list(dict.fromkeys(self._floor.ways()))
        self._name(self._walking_order(ways))
        self._add_notes()
        for a, b, doors in sorted(ways, key=lambda way: way[:2]):
            label = ", ".join(words for kind, words in _OBSTACLES.items() if kind in doors)
            self._draft.link(Link(a, b, SECRET in doors, label))
        if any(door.square not in self._floor.doors for door in self._dungeon.doors):
            self._draft.guesses.append(
                "The doors are not as the generator lays them, so corridors join the rooms they touch."
            )
        self._draft.guesses.append("Rooms are numbered in walking order. Your notes give the printed numbers.")
        return self._draft.finish()

    def _add(self, squares: list[Square], area: Area) -> None:
        self._areas[squares[0]] = area
        self._floor.area_at.update(dict.fromkeys(squares, squares[0]))
        require_site_size(len(self._areas), 0)

    def _add_ways_out(self) -> None:
        for square, door in self._floor.doors.items():
            if sum(side in self._floor.squares for side in door.sides()) == 1:
                down = door.type == STAIRS_DOWN and square != _ENTRANCE
                name = "Entrance" if square == _ENTRANCE else "Stairs down" if down else "Way out"
                self._add([square], Area(name, way_out=not down))

    def _add_rooms(self) -> None:
        """A room is any rectangle wider than a corridor, or one with a note."""
        noted = {note.square for note in self._dungeon.notes} - self._floor.area_at.keys()
        for rect in sorted(self._dungeon.rects, key=lambda rect: min(rect.w, rect.h) == 1):
            squares = [square for square in rect.squares() if square not in self._floor.area_at]
            if squares and (min(rect.w, rect.h) > 1 or noted.intersection(squares)):
                self._add(squares, Area("Room"))
                self._rooms[squares[0]] = rect
        for door in self._dungeon.doors:
            if door.type == STAIRS_OUT and door.square in self._floor.area_at:
                self._areas[self._floor.area_at[door.square]].way_out = True

    def _walking_order(self, ways: list[tuple[Square, Square, frozenset[int]]]) -> list[Square]:
        """All that is in plain sight comes first, so that no gap in the numbers betrays a secret room."""
        onward: dict[tuple[Square, bool], list[Square]] = {}
        for a, b, doors in sorted(ways, key=lambda way: way[1]):
            onward.setdefault((a, SECRET in doors), []).append(b)
        starts = [*([_ENTRANCE] if _ENTRANCE in self._areas else []), *self._rooms, *self._areas]
        order: list[Square] = []
        while len(order) < len(self._areas):
            seen = set(order)
            hidden = [b for a in order for b in onward.get((a, True), ())]
            walk = [next(area for area in hidden + starts if area not in seen)]
            for area in walk:
                walk += [b for b in dict.fromkeys(onward.get((area, False), ())) if b not in walk and b not in seen]
            order += walk
        return order

    def _name(self, order: list[Square]) -> None:
        """Each note begins with what the GM needs to find the area on the printed map."""
        counts: Counter[str] = Counter()
        for key in order:
            area = self._draft.areas[key] = self._areas[key]
            counts[area.label] += 1
            if area.label in ("Room", "Junction") or counts[area.label] > 1:
                area.label += f" {counts[area.label]}"
            if key == order[0]:
                area.notes += [plain(text) for text in (self._dungeon.title, self._dungeon.story) if text]
            facts = [_shape(self._rooms[key])] if key in self._rooms else []
            if key != order[0]:
                facts.append(f"{_bearing(self._middle(order[0]), self._middle(key))} of the start")
            area.notes += [", ".join(facts) + "."] if facts else []

    def _middle(self, key: Square) -> Square:
        room = self._rooms.get(key)
        return (room.x + room.w // 2, room.y + room.h // 2) if room else key

    def _add_notes(self) -> None:
        astray = []
        for note in self._dungeon.notes:
            if key := self._floor.area_at.get(note.square):
                self._areas[key].notes.append(f"Printed as {note.ref}: " * bool(note.ref) + plain(note.text))
            else:
                astray.append(cited(note.text))
        self._draft.warnings += about("Skipped notes that lie in no room", astray)


def _shape(room: Rect) -> str:
    if room.rotunda:
        return f"Round, {room.w} squares across"
    return f"{room.w} by {room.h} squares"


def _bearing(start: Square, end: Square) -> str:
    east, south = end[0] - start[0], end[1] - start[1]
    legs = ((south, "south"), (-south, "north"), (east, "east"), (-east, "west"))
    return " and ".join(f"{squares} {way}" for squares, way in legs if squares > 0) or "in the middle"
