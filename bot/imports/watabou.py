"""Watabou's One Page Dungeon: rectangles and doors on squared paper, with no names."""

from collections.abc import Hashable, Iterator
from itertools import combinations, count, product

from pydantic import BaseModel, Field, FiniteFloat

from bot.imports.draft import Area, Draft, Link, require_site_size
from bot.imports.markup import plain
from bot.imports.reading import Reading, Unreadable
from bot.imports.remarks import about, cited
from bot.imports.upload import validated
from rules.maps.plan import Plan

_STAIRS_OUT, _SECRET, _STAIRS_DOWN = 3, 6, 8
_MOST_PARTS = 5_000
_MOST_SQUARES = 100_000

Square = tuple[int, int]


class _Point(BaseModel):
    x: int
    y: int

    @property
    def square(self) -> Square:
        return self.x, self.y


class _Rect(_Point):
    w: int = Field(ge=1)
    h: int = Field(ge=1)

    def squares(self) -> Iterator[Square]:
        return product(range(self.x, self.x + self.w), range(self.y, self.y + self.h))


class _Door(_Point):
    dir: _Point
    type: int = 0

    def sides(self) -> list[Square]:
        return [(self.x - self.dir.x, self.y - self.dir.y), (self.x + self.dir.x, self.y + self.dir.y)]


class _Position(BaseModel):
    x: FiniteFloat
    y: FiniteFloat


class _Note(BaseModel):
    text: str
    ref: str | int = ""
    pos: _Position

    @property
    def square(self) -> Square:
        return int(self.pos.x // 1), int(self.pos.y // 1)


class _Dungeon(BaseModel):
    title: str | None = None
    story: str | None = None
    rects: list[_Rect] = Field(fail_fast=True, max_length=_MOST_PARTS)
    doors: list[_Door] = Field(fail_fast=True, max_length=_MOST_PARTS)
    notes: list[_Note] = Field([], fail_fast=True, max_length=_MOST_PARTS)


def is_dungeon(value: object) -> bool:
    return isinstance(value, dict) and "rects" in value


def read(value: object) -> Reading[Plan]:
    dungeon = validated(_Dungeon, value, "a One Page Dungeon")
    if sum(rect.w * rect.h for rect in dungeon.rects) > _MOST_SQUARES:
        raise Unreadable(f"This dungeon covers more than {_MOST_SQUARES:,} squares. Export a smaller one.")
    return _Floor(dungeon).read()


class _Floor:
    def __init__(self, dungeon: _Dungeon) -> None:
        self._dungeon = dungeon
        self._draft = Draft("One Page Dungeon")
        self._floor = {square for rect in dungeon.rects for square in rect.squares()}
        self._area_at: dict[Square, Hashable] = {}
        # In a true export every door has a square of its own, which opens only the way that the door faces.
        singles = {rect.square for rect in dungeon.rects if rect.w == rect.h == 1}
        self._doors = {door.square: door for door in dungeon.doors if door.square in singles}
        self._secret = {door.square for door in dungeon.doors if door.type == _SECRET}

    def read(self) -> Reading[Plan]:
        self._add_ways_out()
        self._add_rooms()
        if any(door.square not in self._doors for door in self._dungeon.doors):
            self._draft.guesses.append(
                "The doors are not as the generator lays them, so corridors join the rooms they touch."
            )
        corridors = self._floor - self._area_at.keys()
        for secret, squares in ((False, corridors - self._secret), (True, corridors)):
            for areas in self._joined(squares):
                for a, b in combinations(areas, 2):
                    self._draft.link(Link(a, b, secret))
        for square, key in self._area_at.items():
            for side in self._beside(square) if square in self._doors else ():
                if self._area_at.get(side, key) != key:
                    self._draft.link(Link(key, self._area_at[side], square in self._secret))
        for square in [square for square in self._doors if square in self._draft.areas and square != (0, 0)]:
            self._draft.areas[square] = self._draft.areas.pop(square)  # Only the entrance precedes the rooms.
        for start in list(self._draft.areas.values())[:1]:
            start.notes[:0] = [plain(text) for text in (self._dungeon.title, self._dungeon.story) if text]
        return self._draft.finish()

    def _add_ways_out(self) -> None:
        for square, door in self._doors.items():
            if sum(side in self._floor for side in door.sides()) == 1:
                down = door.type == _STAIRS_DOWN and square != (0, 0)
                name = "Entrance" if square == (0, 0) else "Stairs down" if down else "Way out"
                self._draft.areas[square] = Area(name, way_out=not down)
                self._area_at[square] = square

    def _add_rooms(self) -> None:
        """A room is any rectangle wider than a corridor, or one with a note. It takes its note's number."""
        notes = self._dungeon.notes
        noted = {note.square for note in notes} - self._area_at.keys()
        for index, rect in sorted(enumerate(self._dungeon.rects), key=lambda r: min(r[1].w, r[1].h) == 1):
            if min(rect.w, rect.h) > 1 or noted.intersection(rect.squares()):
                self._draft.areas[index] = Area("")
                self._area_at.update(dict.fromkeys(rect.squares(), index))
                noted.difference_update(rect.squares())
        require_site_size(len(self._draft.areas), 0)
        for note in notes:
            if area := self._draft.areas.get(self._area_at.get(note.square)):
                area.label = area.label or (f"Room {note.ref}" if note.ref else "")
                area.notes.append(plain(note.text))
        for door in self._dungeon.doors:
            if door.type == _STAIRS_OUT and (area := self._draft.areas.get(self._area_at.get(door.square))):
                area.way_out = True
        taken = {area.label for area in self._draft.areas.values()}
        spare = (name for number in count(1) if (name := f"Room {number}") not in taken)
        for area in self._draft.areas.values():
            area.label = area.label or next(spare)
        self._draft.guesses.append("Rooms with a note have its number, and the other rooms the next numbers.")
        astray = [cited(note.text) for note in notes if note.square not in self._area_at]
        self._draft.warnings += about("Skipped notes that lie in no room", astray)

    def _beside(self, square: Square) -> list[Square]:
        x, y = square
        door = self._doors.get(square)
        near = door.sides() if door else [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        return [other for other in near if other not in self._doors or square in self._doors[other].sides()]

    def _joined(self, squares: set[Square]) -> Iterator[list[Hashable]]:
        """For each stretch of corridor, the areas that it reaches."""
        unseen = set(squares)
        for start in sorted(squares):
            if start not in unseen:
                continue
            unseen.remove(start)
            stretch, areas = [start], []
            for square in stretch:
                for other in self._beside(square):
                    if other in unseen:
                        unseen.remove(other)
                        stretch.append(other)
                    elif other in self._area_at:
                        areas.append(self._area_at[other])
            yield list(dict.fromkeys(areas))
