"""Watabou's One Page Dungeon: rectangles and doors on squared paper, with no names."""

from collections import Counter

from bot.formats.json_models import validated
from bot.formats.reading import Reading, Unreadable
from bot.formats.sites.builder import Area, Link, SiteBuilder, require_site_size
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
from bot.formats.text.markup import without_markup
from bot.ui.readers import watabou as words
from rules.maps.plan import Plan

_MOST_SQUARES = 100_000
_ENTRANCE = (0, 0)
_OBSTACLES = {PORTCULLIS: words.PORTCULLIS, LOCKED: words.LOCKED_DOOR, BARRED: words.BARRED_DOOR}


def is_dungeon(value: object) -> bool:
    return isinstance(value, dict) and "rects" in value


def read(value: object) -> Reading[Plan]:
    dungeon = validated(Dungeon, value, "watabou")
    if sum(rect.w * rect.h for rect in dungeon.rects) > _MOST_SQUARES:
        raise Unreadable(words.too_large(_MOST_SQUARES))
    return _Survey(dungeon).read()


class _Survey:
    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self._floor = Floor(dungeon)
        self._site = SiteBuilder(words.FORMAT)
        self._areas: dict[Square, Area] = {}
        self._rooms: dict[Square, Rect] = {}

    def read(self) -> Reading[Plan]:
        self._add_ways_out()
        self._add_rooms()
        for squares in list(self._floor.junctions()):
            self._add(squares, Area(words.JUNCTION))
        ways = list(dict.fromkeys(self._floor.ways()))
        self._name(self._walking_order(ways))
        self._add_notes()
        for a, b, doors in sorted(ways, key=lambda way: way[:2]):
            label = ", ".join(obstacle for kind, obstacle in _OBSTACLES.items() if kind in doors)
            self._site.link(Link(a, b, SECRET in doors, label))
        if any(door.square not in self._floor.doors for door in self._dungeon.doors):
            self._site.guesses.append(words.IRREGULAR_DOORS)
        self._site.guesses.append(words.WALKING_ORDER)
        return self._site.finish()

    def _add(self, squares: list[Square], area: Area) -> None:
        self._areas[squares[0]] = area
        self._floor.area_at.update(dict.fromkeys(squares, squares[0]))
        require_site_size(len(self._areas), 0)

    def _add_ways_out(self) -> None:
        for square, door in self._floor.doors.items():
            if sum(side in self._floor.squares for side in door.sides()) == 1:
                if square == _ENTRANCE:
                    self._add([square], Area(words.ENTRANCE, way_out=True))
                elif door.type == STAIRS_DOWN:
                    self._add([square], Area(words.STAIRS_DOWN))
                else:
                    self._add([square], Area(words.WAY_OUT, way_out=True))

    def _add_rooms(self) -> None:
        """A room is any rectangle wider than a corridor, or one with a note."""
        noted = {note.square for note in self._dungeon.notes} - self._floor.area_at.keys()
        for rect in sorted(self._dungeon.rects, key=lambda rect: min(rect.w, rect.h) == 1):
            squares = [square for square in rect.squares() if square not in self._floor.area_at]
            if squares and (min(rect.w, rect.h) > 1 or noted.intersection(squares)):
                self._add(squares, Area(words.ROOM))
                self._rooms[squares[0]] = rect
        for door in self._dungeon.doors:
            if door.type == STAIRS_OUT and door.square in self._floor.area_at:
                self._areas[self._floor.area_at[door.square]].way_out = True

    def _walking_order(self, ways: list[tuple[Square, Square, frozenset[int]]]) -> list[Square]:
        """All that is in plain sight comes first, so that no gap in the numbers betrays a secret room."""
        onward: dict[tuple[Square, bool], list[Square]] = {}
        for a, b, doors in sorted(ways, key=lambda way: way[1]):
            onward.setdefault((a, SECRET in doors), []).append(b)
        starts = [*self._rooms, *self._areas]
        if _ENTRANCE in self._areas:
            starts.insert(0, _ENTRANCE)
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
            area = self._site.areas[key] = self._areas[key]
            counts[area.label] += 1
            if area.label in (words.ROOM, words.JUNCTION) or counts[area.label] > 1:
                area.label += f" {counts[area.label]}"
            if key == order[0]:
                area.notes += [without_markup(text) for text in (self._dungeon.title, self._dungeon.story) if text]
            facts = [_shape(self._rooms[key])] if key in self._rooms else []
            if key != order[0]:
                facts.append(_bearing(self._middle(order[0]), self._middle(key)))
            if facts:
                area.notes.append(words.finding_note(facts))

    def _middle(self, key: Square) -> Square:
        room = self._rooms.get(key)
        return (room.x + room.w // 2, room.y + room.h // 2) if room else key

    def _add_notes(self) -> None:
        astray = []
        for note in self._dungeon.notes:
            if key := self._floor.area_at.get(note.square):
                self._areas[key].notes.append(words.printed_note(note.ref, without_markup(note.text)))
            else:
                astray.append(note.text)
        self._site.warnings += words.notes_skipped(astray)


def _shape(room: Rect) -> str:
    if room.rotunda:
        return words.round_room(room.w)
    return words.square_room(room.w, room.h)


def _bearing(start: Square, end: Square) -> str:
    return words.bearing(east=end[0] - start[0], south=end[1] - start[1])
