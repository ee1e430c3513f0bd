"""donjon's dungeon JSON. Rooms list their doors, but corridors exist only in the grid of cells."""

from collections.abc import Hashable, Iterator
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from bot.formats.json_models import validated
from bot.formats.reading import Reading
from bot.formats.sites.builder import Link, Room, SiteBuilder, require_site_size
from bot.formats.sites.donjon import remarks as words
from bot.formats.sites.passages import Passage
from bot.formats.sites.remarks import room_name
from rules.basics import limits
from rules.state.site_plan import SitePlan

_ROOM, _CORRIDOR, _DOORS = 2, 4, 0x3F0000
_LABEL_SHIFT = 24
_STEPS = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}
_MOST_ROWS, _MOST_DOORS = 400, 100

_Cell = tuple[int, int]


class _Spot(BaseModel):
    row: int
    col: int


class _Door(_Spot):
    type: str = "door"
    desc: str | None = None
    trap: str | None = None
    secret: str | None = None
    out_id: int | None = None


class _Contents(BaseModel):
    summary: str = ""
    detail: dict[str, str | list[str]] = {}


class _Room(BaseModel):
    id: int
    width: int = 0
    height: int = 0
    contents: _Contents = _Contents()
    doors: dict[str, Annotated[list[_Door], Field(fail_fast=True, max_length=_MOST_DOORS)]] = {}


class _Exit(_Spot):
    key: str = ""  # Of stairs: "up" or "down".
    room_id: int | None = None


class _Feature(BaseModel):
    summary: str = ""
    detail: str = ""


class _Settings(BaseModel):
    name: str = ""
    n_rows: int | None = None


class _Dungeon(BaseModel):
    cells: list[Annotated[list[int], Field(fail_fast=True, max_length=_MOST_ROWS)]] = Field(
        fail_fast=True, max_length=_MOST_ROWS
    )
    rooms: list[_Room | None] = Field(fail_fast=True, max_length=10 * limits.AREAS)
    stairs: list[_Exit] | None = Field(None, max_length=limits.AREAS)
    egress: list[_Exit] | None = Field(None, max_length=limits.AREAS)
    corridor_features: dict[str, _Feature] | None = None
    wandering_monsters: dict[str, str] | None = None
    details: dict[str, str | None] = {}
    settings: _Settings = _Settings()


class _Doorway(NamedTuple):
    room: Hashable
    beyond: Hashable  # A room's number, or the first cell of a corridor.
    passage: Passage


def is_dungeon(value: object) -> bool:
    return isinstance(value, dict) and {"cells", "rooms"} <= value.keys()


def read(value: object) -> Reading[SitePlan]:
    return _Survey(validated(_Dungeon, value, "donjon")).read()


class _Survey:
    """Each corridor is a place of its own. So each door keeps its kind, and a secret one hides only its own room."""

    def __init__(self, dungeon: _Dungeon) -> None:
        self._dungeon = dungeon
        self._margin = (len(dungeon.cells) - (dungeon.settings.n_rows or len(dungeon.cells))) // 2
        self._corridor_at = _corridors(dungeon.cells)
        self._site = SiteBuilder(words.FORMAT, numbered=True)

    def read(self) -> Reading[SitePlan]:
        dungeon, site = self._dungeon, self._site
        rooms = [room for room in dungeon.rooms if room]
        require_site_size(len(rooms), 0)
        doorways = list(self._ways_in_and_out())
        for room in rooms:
            site.rooms[room.id] = Room(room_name(str(room.id), ""), notes=_contents(room))
        doorways += (doorway for room in rooms for doorway in self._doors_of(room))
        doorways = self._with_corridors(doorways)
        easiest: dict[frozenset[Hashable], tuple[bool, bool]] = {}
        for key, beyond, passage in sorted(doorways, key=lambda each: (each.passage.secret, each.passage.locked)):
            hardness = passage.secret, passage.locked
            if beyond in site.rooms and easiest.setdefault(frozenset((key, beyond)), hardness) == hardness:
                site.link(Link(key, beyond, passage))
        site.about += words.about(dungeon.settings.name, dungeon.details, dungeon.wandering_monsters or {})
        return site.finish()

    def _cell(self, spot: _Spot, step: _Cell = (0, 0)) -> _Cell:
        return spot.row + self._margin + step[0], spot.col + self._margin + step[1]

    def _ways_in_and_out(self) -> Iterator[_Doorway]:
        """Nothing says which is the entrance, so it is a stair up, else a way off the map, else a stair down."""
        exits = [*(self._dungeon.stairs or ()), *(self._dungeon.egress or ())]
        for each in sorted(exits, key=lambda each: (each.key != "up", each.key == "down")):
            key = f"exit {len(self._site.rooms)}"
            self._site.rooms[key] = Room(words.EXITS.get(each.key, words.WAY_OUT), way_out=each.key != "down")
            beyond = self._corridor_at.get(self._cell(each), each.room_id)
            yield _Doorway(key, beyond, Passage(words.exit_label(each.key)))

    def _doors_of(self, room: _Room) -> Iterator[_Doorway]:
        for side, step in _STEPS.items():
            for door in room.doors.get(side, ()):
                beyond = door.out_id or self._corridor_at.get(self._cell(door, step))
                told = filter(None, (door.desc or door.type, door.secret, door.trap))
                self._site.rooms[room.id].notes.append(words.door_note(side, door.out_id, map(_flat, told)))
                locked = door.type in ("locked", "portcullis") or "Locked" in (door.desc or "")
                yield _Doorway(
                    room.id, beyond, Passage(words.door_label(side, door.type), locked, secret=door.type == "secret")
                )

    def _with_corridors(self, doorways: list[_Doorway]) -> list[_Doorway]:
        """Where a site could not hold them all, a corridor with two doors is only a link, and a dead end is none."""
        ends: dict[Hashable, list[_Doorway]] = {}
        for doorway in doorways:
            if isinstance(doorway.beyond, tuple):
                ends.setdefault(doorway.beyond, []).append(doorway)
        crowded, features = len(self._site.rooms) + len(ends) > limits.AREAS, self._features()
        for number, (corridor, doors) in enumerate(ends.items(), 1):
            if not crowded or len(doors) > 2:
                self._site.rooms[corridor] = Room(words.corridor(number), notes=features.get(corridor, []))
                continue
            for near, far in zip(doors, reversed(doors), strict=True):
                locked, secret = near.passage.locked or far.passage.locked, near.passage.secret or far.passage.secret
                doorways.append(_Doorway(near.room, far.room, Passage(near.passage.label, locked, secret=secret)))
                self._site.rooms[near.room].notes += map(words.in_the_corridor, features.get(corridor, ()))
        return doorways

    def _features(self) -> dict[Hashable, list[str]]:
        """By the letters in the cells, since a feature's own `marks` have another origin in some exports."""
        known = self._dungeon.corridor_features or {}
        found: dict[Hashable, list[str]] = {}
        for (row, col), corridor in self._corridor_at.items():
            letter = chr(self._dungeon.cells[row][col] >> _LABEL_SHIFT & 0xFF)
            if feature := known.get(letter):
                found.setdefault(corridor, []).append(f"({letter}) {_flat(feature.detail or feature.summary)}")
        return found


def _corridors(cells: list[list[int]]) -> dict[_Cell, _Cell]:
    """For each cell of corridor, the first of those that it joins."""
    floor = {
        (row, col): None
        for row, line in enumerate(cells)
        for col, bits in enumerate(line)
        if bits & _CORRIDOR and not bits & (_ROOM | _DOORS)
    }
    first_of: dict[_Cell, _Cell] = {}
    for start in floor:
        walk = [start] * (start not in first_of)
        first_of.setdefault(start, start)
        for row, col in walk:
            for cell in ((row + down, col + right) for down, right in _STEPS.values()):
                if cell in floor and cell not in first_of:
                    first_of[cell] = start
                    walk.append(cell)
    return first_of


def _contents(room: _Room) -> list[str]:
    notes = [words.size(room.width, room.height)] * bool(room.width)
    for kind, told in room.contents.detail.items():
        texts = [told] if isinstance(told, str) else [text for text in told if text != "--"]
        notes.append(words.detail(kind, map(_flat, texts)))
    return [_flat(room.contents.summary), *notes]


def _flat(text: str) -> str:
    return " ".join(text.split())
