"""Where boxes, lines and the lines' labels go. It knows their sizes and nothing of their meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from bot.pictures import graphviz
from bot.pictures.geometry import Link, Rect
from bot.pictures.grid import Cell, arrange
from bot.pictures.labels import STEP, Label, place_labels
from bot.pictures.svg import Point

Size = tuple[float, float]

_GAP = 48
_CLEARANCE = 17  # Between a box and a line that is not its own; a badge on its corner fits in this.
_WIDENING = 24
_MOST_WIDENINGS = 5  # Any more, and the names would be too small to read on a phone.
_LINKS_LAID_AGAIN = 300  # Over all widenings, which bounds the work for a large map.


@dataclass(frozen=True)
class Layout:
    boxes: list[Rect]
    paths: dict[Link, list[Point]]
    labels: dict[Link, Rect]  # In a thicket of lines, a label may find no clear place, and is left out.

    @property
    def bounds(self) -> Rect:
        corners = [point for path in self.paths.values() for point in path]
        for rect, side in product((*self.boxes, *self.labels.values()), (-0.5, 0.5)):
            corners.append((rect.x + side * rect.width, rect.y + side * rect.height))
        xs, ys = zip(*corners, strict=True)
        return Rect((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(xs) - min(xs), max(ys) - min(ys))


def lay_out(sizes: Sequence[Size], links: Sequence[Link], labels: Mapping[Link, Label]) -> Layout:
    """While some labels have no clear place, the gaps that their lines cross are widened, if that helps."""
    cells = arrange(len(sizes), links)
    rooms = {}
    for link, label in labels.items():
        margins = 2 * label.stub + STEP + 1
        rooms[link] = (label.width + margins, label.height + margins)

    def attempt() -> Layout:
        boxes = _boxes(cells, sizes, rooms)
        paths = _paths(boxes, links)
        return Layout(boxes, paths, place_labels(boxes, paths, labels))

    best = latest = attempt()
    for _ in range(min(_MOST_WIDENINGS, _LINKS_LAID_AGAIN // max(1, len(links)))):
        if len(best.labels) == len(labels):
            break
        for link in labels.keys() - latest.labels.keys():
            width, height = rooms[link]
            rooms[link] = (width + _WIDENING, height + _WIDENING)
        latest = attempt()
        if len(latest.labels) > len(best.labels):
            best = latest
    return best


def _boxes(cells: Sequence[Cell], sizes: Sequence[Size], rooms: Mapping[Link, Size]) -> list[Rect]:
    columns, rows = (
        _tracks(
            [cell[axis] for cell in cells],
            [size[axis] for size in sizes],
            {link: room[axis] for link, room in rooms.items()},
        )
        for axis in (0, 1)
    )
    return [
        Rect(columns[column][0], rows[row][0], columns[column][1], height)
        for (column, row), (_, height) in zip(cells, sizes, strict=True)
    ]


def _tracks(places: list[int], sizes: list[float], rooms: Mapping[Link, float]) -> list[tuple[float, float]]:
    """The middle and breadth of each column, or each row, with gaps that hold the labels between them."""
    tracks, edge = [], 0.0
    for track in range(max(places) + 1):
        breadth = max(size for place, size in zip(places, sizes, strict=True) if place == track)
        tracks.append((edge + breadth / 2, breadth))
        crossing = [room for (a, b), room in rooms.items() if (places[a] > track) != (places[b] > track)]
        edge += breadth + max([_GAP, *crossing])
    return tracks


def _paths(boxes: list[Rect], links: Sequence[Link]) -> dict[Link, list[Point]]:
    """Straight where the way is clear. A line that went behind a box would seem to end there."""
    paths = {(a, b): [boxes[a][:2], boxes[b][:2]] for a, b in links}
    obstacles = [box.grown(_CLEARANCE - 5) for box in boxes]
    blocked = [
        link
        for link, path in paths.items()
        if any(box.meets(*path) for number, box in enumerate(obstacles) if number not in link)
    ]
    if blocked:
        for link, curve in graphviz.detours(boxes, blocked, _CLEARANCE).items():
            paths[link][1:1] = curve  # Still from centre to centre, or it would stop short of a round corner.
    return paths
