"""Where boxes, lines and the lines' labels go. It knows their sizes and nothing of their meaning."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from bot.pictures import graphviz
from bot.pictures.geometry import Link, Rect, along
from bot.pictures.grid import arrange
from bot.pictures.svg import Point

Size = tuple[float, float]

_GAP = 48
_LINE_BESIDE_LABEL = 17  # How much of a line shows on each side of its label.
_CLEARANCE = 17  # Between a box and a line that is not its own; a badge on its corner fits in this.
_BADGE = 10
_ELBOW_ROOM = 12  # A label any closer to another line might be that line's.
_TILE = 5  # Labels look for room on a raster this fine.


@dataclass(frozen=True)
class Layout:
    boxes: list[Rect]
    paths: dict[Link, list[Point]]
    labels: dict[Link, Rect]  # In a thicket of lines, a label that would cover something is left out.

    @property
    def bounds(self) -> Rect:
        corners = [point for path in self.paths.values() for point in path]
        for rect, side in product((*self.boxes, *self.labels.values()), (-0.5, 0.5)):
            corners.append((rect.x + side * rect.width, rect.y + side * rect.height))
        xs, ys = zip(*corners, strict=True)
        return Rect((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(xs) - min(xs), max(ys) - min(ys))


def lay_out(sizes: Sequence[Size], links: Sequence[Link], labels: Mapping[Link, Size]) -> Layout:
    cells = arrange(len(sizes), links)
    columns, rows = (
        _tracks(
            [cell[axis] for cell in cells],
            [size[axis] for size in sizes],
            {link: size[axis] for link, size in labels.items()},
        )
        for axis in (0, 1)
    )
    boxes = [
        Rect(columns[column][0], rows[row][0], columns[column][1], height)
        for (column, row), (_, height) in zip(cells, sizes, strict=True)
    ]
    paths = _paths(boxes, links)
    return Layout(boxes, paths, _place_labels(boxes, paths, labels))


def _tracks(places: list[int], sizes: list[float], labels: Mapping[Link, float]) -> list[tuple[float, float]]:
    """The middle and breadth of each column, or each row, with gaps that hold the labels between them."""
    tracks, edge = [], 0.0
    for track in range(max(places) + 1):
        breadth = max(size for place, size in zip(places, sizes, strict=True) if place == track)
        tracks.append((edge + breadth / 2, breadth))
        crossing = [size for link, size in labels.items() if (places[link[0]] > track) != (places[link[1]] > track)]
        edge += breadth + max(_GAP, max(crossing, default=0) + 2 * _LINE_BESIDE_LABEL)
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


def _place_labels(boxes: list[Rect], paths: Mapping[Link, list[Point]], sizes: Mapping[Link, Size]) -> dict[Link, Rect]:
    """Each on its own line, clear of boxes and labels, touching few other lines, and near the middle."""
    if not sizes:
        return {}
    points = {link: list(along(path, _TILE)) for link, path in paths.items()}
    trails = {link: {_tile(point) for point in points[link]} for link in paths}
    traffic = Counter(tile for trail in trails.values() for tile in trail)
    for box, across, down in product(boxes, (-0.5, 0.5), (-0.5, 0.5)):  # A corner may wear a badge.
        traffic.update(_tiles(Rect(box.x + across * box.width, box.y + down * box.height, _BADGE, _BADGE)))
    taken = {tile for box in boxes for tile in _tiles(box)}
    placed = {}
    for link in sorted(sizes, key=lambda link: len(points[link])):  # Short lines have the fewest choices.
        visible = [point for point in points[link] if not any(boxes[end].holds(point) for end in link)]
        choices = sorted(range(len(visible)), key=lambda index: abs(2 * index + 1 - len(visible)))
        best, fewest = None, 0
        for index in choices[:: 1 + len(choices) // 25]:
            rect = Rect(*visible[index], *sizes[link])
            if taken.isdisjoint(_tiles(rect)):
                around = _tiles(rect.grown(_ELBOW_ROOM))
                others = sum(traffic.get(tile, 0) - (tile in trails[link]) for tile in around)
                if best is None or others < fewest:
                    best, fewest = rect, others
                if not others:
                    break
        if best:
            placed[link] = best
            taken.update(_tiles(best))
            traffic.update(_tiles(best))
    return placed


def _tile(point: Point) -> tuple[int, int]:
    return int(point[0] // _TILE), int(point[1] // _TILE)


def _tiles(rect: Rect) -> Iterable[tuple[int, int]]:
    left, top = _tile((rect.x - rect.width / 2, rect.y - rect.height / 2))
    right, bottom = _tile((rect.x + rect.width / 2, rect.y + rect.height / 2))
    return product(range(left, right + 1), range(top, bottom + 1))
