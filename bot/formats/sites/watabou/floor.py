"""A One Page Dungeon's squares, the ways that its corridors make between areas, and the doors on them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from pydantic import BaseModel, Field, FiniteFloat

from bot.formats.sites.watabou import remarks as words

# The generator's types of door.
OPENING, DOOR, ARCH, STAIRS_OUT, PORTCULLIS, LOCKED, SECRET, BARRED, STAIRS_DOWN, STEPS = range(10)
_MOST_PARTS = 5_000

Square = tuple[int, int]

_OBSTACLES = {PORTCULLIS: words.PORTCULLIS, LOCKED: words.LOCKED_DOOR, BARRED: words.BARRED_DOOR}
# A lock does not show until the door is tried.
_LOOKS = {
    OPENING: words.PASSAGE,
    ARCH: words.ARCHWAY,
    STAIRS_OUT: words.STAIRS,
    PORTCULLIS: words.PORTCULLIS,
    BARRED: words.BARRED_DOOR,
    STAIRS_DOWN: words.STAIRS,
    STEPS: words.STEPS,
}


class _Point(BaseModel):
    x: int
    y: int

    @property
    def square(self) -> Square:
        return self.x, self.y


class Rect(_Point):
    w: int = Field(ge=1)
    h: int = Field(ge=1)
    rotunda: bool | None = False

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


class Dungeon(BaseModel):
    title: str | None = None
    story: str | None = None
    rects: list[Rect] = Field(fail_fast=True, max_length=_MOST_PARTS)
    doors: list[_Door] = Field(fail_fast=True, max_length=_MOST_PARTS)
    notes: list[_Note] = Field([], fail_fast=True, max_length=_MOST_PARTS)
    columns: object = None
    water: object = None


class Exit(NamedTuple):
    """Where a way leaves an area, and what is seen there."""

    square: Square
    step: Square
    door: int


class Route(NamedTuple):
    a: Square
    b: Square
    doors: frozenset[int]  # The types of all that are between the two.
    from_a: Exit
    from_b: Exit


class Floor:
    """An area goes by one of its squares. The squares in no area are corridors."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.squares = {square for rect in dungeon.rects for square in rect.squares()}
        self.area_at: dict[Square, Square] = {}
        # In a true export every door has a square of its own, which opens only the way that the door faces.
        singles = {rect.square for rect in dungeon.rects if rect.w == rect.h == 1}
        self.doors = {door.square: door for door in dungeon.doors if door.square in singles}
        self._types = {door.square: door.type for door in dungeon.doors}
        self._secret = {door.square for door in dungeon.doors if door.type == SECRET}

    def junctions(self) -> Iterator[list[Square]]:
        """Where three or more open ways meet. A fork that only a secret door makes would betray the door."""
        live = self.squares - self._secret
        corridors = live - self.area_at.keys()
        ways = {square: live.intersection(self._beside(square)) for square in corridors}
        dead_ends = [square for square in corridors if len(ways[square]) == 1]
        for square in dead_ends:
            for other in ways[square] & corridors:
                ways[other].discard(square)
                if len(ways[other]) == 1:
                    dead_ends.append(other)
        for stretch in self._stretches(corridors):
            if len({self.area_at[way] for square in stretch for way in ways[square] - corridors}) > 2:
                yield from self._stretches({square for square in stretch if len(ways[square]) > 2})

    def ways(self) -> Iterator[Route]:
        """Each from both of its ends.

        Each square of corridor goes to its nearest area, so a secret door makes one link, not one to every room.
        """
        reached = {
            square: (area, frozenset([self._types[square]] if square in self.doors else []))
            for square, area in self.area_at.items()
        }
        exits: dict[Square, Exit] = {}  # By which each square of corridor is reached.

        def exit_by(square: Square, other: Square) -> Exit:
            return exits.get(square) or self._exit(square, other)

        for shut in (self._secret, set()):
            queue = [square for square in reached if square not in shut]
            for square in queue:
                area, doors = reached[square]
                for other in self._beside(square):
                    if other not in reached and other not in shut:
                        reached[other] = area, doors | {self._types.get(other, OPENING)}
                        exits[other] = exit_by(square, other)
                        queue.append(other)
        for square, (area, doors) in reached.items():
            for other in self._beside(square):
                far, more = reached[other]
                if far != area:
                    yield Route(area, far, doors | more, exit_by(square, other), exit_by(other, square))

    def _exit(self, square: Square, other: Square) -> Exit:
        """A flight of stairs is both a door and an area."""
        door = self._types[square] if square in self.doors else self._types.get(other, OPENING)
        return Exit(other, (other[0] - square[0], other[1] - square[1]), door)

    def _beside(self, square: Square) -> list[Square]:
        x, y = square
        door = self.doors.get(square)
        near = door.sides() if door else [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        return [s for s in near if s in self.squares and (s not in self.doors or square in self.doors[s].sides())]

    def _stretches(self, squares: set[Square]) -> Iterator[list[Square]]:
        unseen = set(squares)
        for start in sorted(squares):
            if start in unseen:
                unseen.remove(start)
                stretch = [start]
                for square in stretch:
                    onward = [other for other in self._beside(square) if other in unseen]
                    unseen.difference_update(onward)
                    stretch += onward
                yield stretch


def obstacles(way: Route) -> list[str]:
    return [obstacle for kind, obstacle in _OBSTACLES.items() if kind in way.doors]


def easiest(ways: Iterable[Route]) -> list[Route]:
    """A site has one link between two areas. Both of its ends settle on the same way."""
    best: dict[tuple[Square, Square], Route] = {}
    for way in sorted(ways, key=_difficulty):
        best.setdefault((way.a, way.b), way)
    return [best[pair] for pair in sorted(best)]


def passed_over(ways: Iterable[Route], kept: Iterable[Route]) -> Iterator[tuple[Route, str]]:
    """The ways through a door that lost to an easier one, each with its words for the GM."""
    best = {(way.a, way.b): way for way in kept}
    for way in ways:
        if way.from_a != best[way.a, way.b].from_a and way.doors - {OPENING}:
            kinds = [words.HIDDEN_DOOR] if SECRET in way.doors else obstacles(way)
            yield way, words.way_label(way.from_a.step, ", ".join(kinds) or _LOOKS.get(way.from_a.door, words.DOOR))


def _difficulty(way: Route) -> tuple[bool, bool, list[Exit]]:
    return SECRET in way.doors, bool(obstacles(way)), sorted((way.from_a, way.from_b))


def labelled(ways: Iterable[Route]) -> Iterator[tuple[Route, str]]:
    """Open ways that look alike are numbered from the west or north. Secret ones take no part in that."""
    alike: dict[tuple[Square, str], list[Route]] = defaultdict(list)
    for way in sorted(ways, key=lambda way: way.from_a):
        if SECRET in way.doors:
            yield way, words.way_label(way.from_a.step, words.PANEL)
        else:
            alike[way.a, words.way_label(way.from_a.step, _LOOKS.get(way.from_a.door, words.DOOR))].append(way)
    for (_, label), group in alike.items():
        for number, way in enumerate(group, 1):
            yield way, words.numbered(label, number) if len(group) > 1 else label
