"""Watabou's One Page Dungeon: rectangles and doors on squared paper, with no names."""

from collections import Counter
from itertools import count

from bot.formats.json_models import validated
from bot.formats.reading import Reading, Unreadable
from bot.formats.sites.builder import Link, Room, SiteBuilder, require_site_size
from bot.formats.sites.passages import Passage
from bot.formats.sites.remarks import link_note, room_name
from bot.formats.sites.watabou import remarks as words
from bot.formats.sites.watabou.floor import (
    SECRET,
    STAIRS_DOWN,
    STAIRS_OUT,
    Dungeon,
    Floor,
    Rect,
    Route,
    Square,
    easiest,
    labelled,
    obstacles,
    passed_over,
)
from bot.formats.text.markup import without_markup
from rules.state.site_plan import SitePlan

_MOST_SQUARES = 100_000
_ENTRANCE = (0, 0)


def is_dungeon(value: object) -> bool:
    return isinstance(value, dict) and "rects" in value


def read(value: object) -> Reading[SitePlan]:
    dungeon = validated(Dungeon, value, "watabou")
    if sum(rect.w * rect.h for rect in dungeon.rects) > _MOST_SQUARES:
        raise Unreadable(words.too_large(_MOST_SQUARES))
    return _Survey(dungeon).read()


class _Survey:
    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self._floor = Floor(dungeon)
        self._site = SiteBuilder(words.FORMAT, numbered=True)
        self._areas: dict[Square, Room] = {}
        self._rooms: dict[Square, Rect] = {}

    def read(self) -> Reading[SitePlan]:
        self._add_ways_out()
        self._add_rooms()
        for squares in list(self._floor.junctions()):
            self._add(squares, Room(words.JUNCTION))
        every_way = list(self._floor.ways())
        ways = easiest(every_way)
        order = self._walking_order(ways)
        self._name(order)
        self._add_bearings(order)
        self._add_notes()
        self._add_links(ways)
        for way, label in passed_over(every_way, ways):
            self._areas[way.a].notes.append(words.other_way_note(self._areas[way.b].label, label))
        self._site.guesses += words.scenery_skipped(self._dungeon.columns, self._dungeon.water)
        self._site.about += (without_markup(text) for text in (self._dungeon.title, self._dungeon.story) if text)
        if any(door.square not in self._floor.doors for door in self._dungeon.doors):
            self._site.guesses.append(words.IRREGULAR_DOORS)
        return self._site.finish()

    def _add(self, squares: list[Square], area: Room) -> None:
        self._areas[squares[0]] = area
        self._floor.area_at.update(dict.fromkeys(squares, squares[0]))
        require_site_size(len(self._areas), 0)

    def _add_ways_out(self) -> None:
        for square, door in self._floor.doors.items():
            if sum(side in self._floor.squares for side in door.sides()) == 1:
                if square == _ENTRANCE:
                    self._add([square], Room(words.ENTRANCE, way_out=True))
                elif door.type == STAIRS_DOWN:
                    self._add([square], Room(words.STAIRS_DOWN))
                else:
                    self._add([square], Room(words.WAY_OUT, way_out=True))

    def _add_rooms(self) -> None:
        """A room is any rectangle wider than a corridor, or one with a note."""
        noted = {note.square for note in self._dungeon.notes} - self._floor.area_at.keys()
        for rect in sorted(self._dungeon.rects, key=lambda rect: min(rect.w, rect.h) == 1):
            squares = [square for square in rect.squares() if square not in self._floor.area_at]
            if squares and (min(rect.w, rect.h) > 1 or noted.intersection(squares)):
                self._add(squares, Room(words.ROOM))
                self._rooms[squares[0]] = rect
        for door in self._dungeon.doors:
            if door.type == STAIRS_OUT and door.square in self._floor.area_at:
                self._areas[self._floor.area_at[door.square]].way_out = True

    def _walking_order(self, ways: list[Route]) -> list[Square]:
        onward: dict[Square, list[Square]] = {}
        for way in ways:
            onward.setdefault(way.a, []).append(way.b)
        starts = [*sorted(self._rooms, key=lambda key: not self._areas[key].way_out), *self._areas]
        order: list[Square] = []
        for start in [_ENTRANCE] * (_ENTRANCE in self._areas) + starts:
            walk = [start] * (start not in order)
            for key in walk:
                walk += [beyond for beyond in onward.get(key, ()) if beyond not in walk]
            order += walk
        return order

    def _name(self, order: list[Square]) -> None:
        """A room has the number that the map prints in it, or else one that the map does not use."""
        refs = {self._floor.area_at.get(note.square): str(note.ref) for note in reversed(self._dungeon.notes)}
        printed = {key: ref for ref, key in {ref: key for key, ref in refs.items() if ref.isdecimal()}.items()}
        spare = (number for number in map(str, count(1)) if number not in printed.values())
        counts: Counter[str] = Counter()
        for key in order:
            area = self._site.rooms[key] = self._areas[key]
            counts[area.label] += 1
            if area.label == words.ROOM:
                area.label = room_name(printed.get(key) or next(spare), "")
            elif area.label == words.JUNCTION or counts[area.label] > 1:
                area.label = words.numbered(area.label, counts[area.label])

    def _add_links(self, ways: list[Route]) -> None:
        for way, label in labelled(ways):
            shut = obstacles(way)
            self._site.link(Link(way.a, way.b, Passage(label, bool(shut), secret=SECRET in way.doors)))
            if shut:
                self._areas[way.a].notes.append(link_note(self._areas[way.b].label, ", ".join(shut)))

    def _add_bearings(self, order: list[Square]) -> None:
        """Each note begins with what the GM needs to find the area on the printed map."""
        for key in order:
            area = self._areas[key]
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
