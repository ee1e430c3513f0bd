"""Where on its line a label goes, so that it can belong to no other."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from bot.pictures.geometry import Link, Rect, along
from bot.pictures.svg import Point

STEP = 4  # Between the places that are tried.
_MOST_TRIES = 60
_ELBOW_ROOM = 10  # A label any closer to another line might be that line's.
_AMPLE_ROOM = 24  # Better, where it can be had.
_BADGE_ROOM = 20  # Around every box, since its corners may wear badges.
_TILE = 64

Segment = tuple[Link, Point, Point]
Tile = tuple[int, int]


class Label(NamedTuple):
    width: float
    height: float
    stub: float  # How much of its line must show between it and each of the line's boxes.


def place_labels(
    boxes: Sequence[Rect], paths: Mapping[Link, list[Point]], labels: Mapping[Link, Label]
) -> dict[Link, Rect]:
    """Each in the clear place nearest to the middle of its line. One with no clear place is left out."""
    if not labels:
        return {}
    ground = _Ground(boxes, paths)
    placed = {}
    # Short lines have the fewest choices, so they choose first.
    for link in sorted(labels, key=lambda link: math.dist(paths[link][0], paths[link][-1])):
        choices = _choices(labels[link], paths[link], [boxes[end] for end in link])
        for room, rect in product((_AMPLE_ROOM, _ELBOW_ROOM), choices):
            if ground.is_clear(rect, link, room):
                placed[link] = rect
                ground.take(rect.grown(_ELBOW_ROOM))
                break
    return placed


def _choices(label: Label, path: list[Point], ends: list[Rect]) -> list[Rect]:
    first, last = (box.grown(label.stub) for box in ends)
    rects = [Rect(x, y, label.width, label.height) for x, y in along(path, STEP)]
    rects = [rect for rect in rects if not (rect.overlaps(first) or rect.overlaps(last))]
    middle = (len(rects) - 1) / 2
    tried = range(0, len(rects), 1 + len(rects) // _MOST_TRIES)
    return [rects[index] for index in sorted(tried, key=lambda index: abs(index - middle))]


class _Ground:
    """What is on the page, filed by tile, so that a place is compared only with what is near it."""

    def __init__(self, boxes: Iterable[Rect], paths: Mapping[Link, list[Point]]) -> None:
        self._taken: dict[Tile, list[Rect]] = defaultdict(list)
        self._segments: dict[Tile, set[Segment]] = defaultdict(set)
        for box in boxes:
            self.take(box.grown(_BADGE_ROOM))
        for link, path in paths.items():
            for start, end in pairwise(path):
                # Every point of the segment is within half a tile of one of these.
                for x, y in (*along((start, end), _TILE), end):
                    for tile in _tiles(Rect(x, y, _TILE, _TILE)):
                        self._segments[tile].add((link, start, end))

    def take(self, rect: Rect) -> None:
        for tile in _tiles(rect):
            self._taken[tile].append(rect)

    def is_clear(self, rect: Rect, own: Link, room: float) -> bool:
        around = rect.grown(room)
        for tile in _tiles(around):
            if any(rect.overlaps(taken) for taken in self._taken[tile]):
                return False
            if any(link != own and around.meets(start, end) for link, start, end in self._segments[tile]):
                return False
        return True


def _tiles(rect: Rect) -> Iterator[Tile]:
    left, right = int((rect.x - rect.width / 2) // _TILE), int((rect.x + rect.width / 2) // _TILE)
    top, bottom = int((rect.y - rect.height / 2) // _TILE), int((rect.y + rect.height / 2) // _TILE)
    return product(range(left, right + 1), range(top, bottom + 1))
