"""Where boxes, lines and the lines' labels go. It knows their sizes and nothing of their meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.pictures.detours import paths
from bot.pictures.geometry import Cell, Group, Link, Rect, around
from bot.pictures.grid import arrange
from bot.pictures.labels import STEP, Label, place_labels
from bot.pictures.svg import Point

Size = tuple[float, float]

_GAP = 48
_OUTLINE_ROOM = 20  # Between a group's boxes and its outline; a badge on a corner fits in this.
_BETWEEN_OUTLINES = 24
_WIDENING = 24
_MOST_WIDENINGS = 5  # Any more, and the names would be too small to read on a phone.
_LINKS_LAID_AGAIN = 300  # Over all widenings, which bounds the work for a large map.


@dataclass(frozen=True)
class Layout:
    boxes: list[Rect]
    paths: dict[Link, list[Point]]
    labels: dict[Link, Rect]  # In a thicket of lines, a label may find no clear place, and is left out.
    outlines: list[Rect]  # One for each group.

    @property
    def bounds(self) -> Rect:
        points = (Rect(x, y, 0, 0) for path in self.paths.values() for x, y in path)
        outlines = (outline.grown(-_OUTLINE_ROOM / 2) for outline in self.outlines)  # They wear no badges.
        return around((*self.boxes, *self.labels.values(), *outlines, *points))


class _Tracks(NamedTuple):
    """The columns, or the rows."""

    middles: list[float]
    breadths: list[float]
    gaps: list[float]  # The middle of the gap before each, and after the last.


def lay_out(
    sizes: Sequence[Size],
    links: Sequence[Link],
    labels: Mapping[Link, Label],
    groups: Sequence[Group] = (),
    *,
    inset: bool = False,
) -> Layout:
    """While some labels have no clear place, the gaps that their lines cross are widened, if that helps."""
    # Labels between all the columns take as much of a phone's width as another column would.
    cells = arrange(len(sizes), links, groups, phone_columns=3 if 2 * len(labels) > len(links) else 4, inset=inset)
    rooms = {}
    for link, label in labels.items():
        margins = 2 * label.stub + STEP + 1
        rooms[link] = (label.width + margins, label.height + margins)

    def attempt() -> Layout:
        columns, rows = (_tracks(axis, cells, sizes, rooms, groups) for axis in (0, 1))
        boxes = [
            Rect(columns.middles[column], rows.middles[row], columns.breadths[column], height)
            for (column, row), (_, height) in zip(cells, sizes, strict=True)
        ]
        lines = paths(boxes, cells, (columns.gaps, rows.gaps), links)
        outlines = [around(boxes[box] for box in group).grown(_OUTLINE_ROOM) for group in groups]
        return Layout(boxes, lines, place_labels(boxes, lines, labels), outlines)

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


def _tracks(
    axis: int, cells: Sequence[Cell], sizes: Sequence[Size], rooms: Mapping[Link, Size], groups: Sequence[Group]
) -> _Tracks:
    """With gaps that hold the labels and outlines between them."""
    places = [cell[axis] for cell in cells]
    last_of_a_group = {max(places[box] for box in group) for group in groups}
    tracks, edge = _Tracks([], [], [-_GAP / 2]), 0.0
    for track in range(max(places) + 1):
        breadth = max(size[axis] for place, size in zip(places, sizes, strict=True) if place == track)
        crossing = [room[axis] for (a, b), room in rooms.items() if (places[a] > track) != (places[b] > track)]
        gap = max([2 * _OUTLINE_ROOM + _BETWEEN_OUTLINES if track in last_of_a_group else _GAP, *crossing])
        tracks.middles.append(edge + breadth / 2)
        tracks.breadths.append(breadth)
        tracks.gaps.append(edge + breadth + gap / 2)
        edge += breadth + gap
    return tracks
