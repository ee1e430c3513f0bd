"""The path of each line. One that went behind a box would seem to end there, so it goes round by the gaps."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from bot.pictures.geometry import Cell, Link, Rect
from bot.pictures.svg import Point

_CLEARANCE = 12  # Between a box and a line that is not its own.
_LANES = (0, 10, -10)  # From the middle of a gap, so that lines which share it can be told apart.
_BEND = 32  # How far from a corner its curve begins. The curve strays by a quarter of this, within the clearance.
_BEND_STEPS = 6


def paths(
    boxes: Sequence[Rect], cells: Sequence[Cell], gaps: Sequence[Sequence[float]], links: Sequence[Link]
) -> dict[Link, list[Point]]:
    """From centre to centre. `gaps` has the middle of the gap before each column and after the last; then for rows."""
    obstacles = {cell: box.grown(_CLEARANCE) for cell, box in zip(cells, boxes, strict=True)}
    found: dict[Link, list[Point]] = {}
    traffic: dict[Cell, int] = {}
    for a, b in links:
        # No path leaves the rectangle of cells between its ends by more than a gap.
        spans = (range(min(ends), max(ends) + 1) for ends in zip(cells[a], cells[b], strict=True))
        between = [
            obstacles[column, row]
            for column, row in product(*spans)
            if (column, row) in obstacles and (column, row) not in (cells[a], cells[b])
        ]
        path = [boxes[a][:2], boxes[b][:2]]
        if _blocked(path[0], path[-1], between):
            corners = min(_staircases(cells[a], cells[b]), key=lambda each: sum(traffic.get(at, 0) for at in each))
            lane = _LANES[max(traffic.get(corner, 0) for corner in corners) % len(_LANES)]
            traffic.update((corner, traffic.get(corner, 0) + 1) for corner in corners)
            path[1:1] = [(gaps[0][column] + lane, gaps[1][row] + lane) for column, row in corners]
            path = _rounded(_pulled_tight(path, between))
        found[a, b] = path
    return found


def _blocked(start: Point, end: Point, obstacles: Sequence[Rect]) -> bool:
    return any(obstacle.meets(start, end) for obstacle in obstacles)


def _staircases(start: Cell, end: Cell) -> Iterator[list[Cell]]:
    """The places where gaps cross, from one cell to another. In a single row or column, either side will do."""
    for (left, right), (top, bottom) in product(*map(_facing, start, end)):
        across, down = right - left, bottom - top
        steps = abs(across) + abs(down)
        corners = [(left, top)]
        for step in range(1, steps + 1):
            sideways = round(abs(across) * step / steps)
            corners.append(
                (left + int(math.copysign(sideways, across)), top + int(math.copysign(step - sideways, down)))
            )
        yield corners


def _facing(start: int, end: int) -> list[tuple[int, int]]:
    """The gap to leave by and the gap to arrive by."""
    if start == end:
        return [(start, end), (start + 1, end + 1)]
    return [(start + 1, end)] if start < end else [(start, end + 1)]


def _pulled_tight(path: list[Point], obstacles: Sequence[Rect]) -> list[Point]:
    kept = [path[0]]
    for point, following in pairwise(path[1:]):
        if _blocked(kept[-1], following, obstacles):
            kept.append(point)
    return [*kept, path[-1]]


def _rounded(path: list[Point]) -> list[Point]:
    points = [complex(*point) for point in path]
    curve = [points[0]]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        back, on = ((end - corner) * min(0.5, _BEND / abs(end - corner)) for end in (before, after))
        shares = (step / _BEND_STEPS for step in range(_BEND_STEPS + 1))
        curve += [corner + back * (1 - share) ** 2 + on * share**2 for share in shares]
    return [(point.real, point.imag) for point in (*curve, points[-1])]
