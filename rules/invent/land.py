"""Terrain that lies as land does: water and marsh in the hollows, hills round the peaks, and woods where it is damp."""

import math
from collections.abc import Sequence
from random import Random

from rules.basics import hex_grid
from rules.basics.hex_grid import Cell
from rules.basics.settings import Settings
from rules.country.paths import COMPASS
from rules.state.hex_key import Terrain

LAYOUT = Settings().hex_layout
WATER = "lake"
TERRAINS = (
    Terrain("plains", 1),
    Terrain("forest", 3, 4),
    Terrain("hills", 3, 4),
    Terrain("marsh", 1, 2),
    Terrain("mountains", 1, 2),
    Terrain(WATER, 0),
)
_BY_HEIGHT = ((0.07, WATER), (0.19, "marsh"), (0.72, ""), (0.9, "hills"), (1, "mountains"))  # Up to each share.


def lie_of_the_land(columns: int, rows: int, rng: Random) -> tuple[dict[Cell, str], Cell]:
    """Also returns a hex for a town, from which all the dry land can be reached."""
    cells = [(column, row) for column in range(1, columns + 1) for row in range(1, rows + 1)]
    height, damp = _ranks(cells, rng), _ranks(cells, rng)
    land = {
        cell: next(kind for top, kind in _BY_HEIGHT if height[cell] < top)
        or ("forest" if damp[cell] > 0.5 else "plains")
        for cell in cells
    }
    middle = (columns + 1) // 2, (rows + 1) // 2
    lowland = sorted((cell for cell in cells if land[cell] in {"plains", "forest"}), key=lambda at: apart(at, middle))
    town = next(cell for cell in lowland if 2 * len(walks(land, cell)) > len(cells))
    dry = walks(land, town)
    return {cell: kind if cell in dry else WATER for cell, kind in land.items()} | {town: "plains"}, town


def _ranks(cells: Sequence[Cell], rng: Random) -> dict[Cell, float]:
    """From 0 to 1, on a slope with a few broad humps and hollows."""
    centres = {cell: hex_grid.centre(cell, LAYOUT) for cell in cells}
    width, tilt = math.sqrt(len(cells)), rng.uniform(0, math.tau)
    humps = [(centres[rng.choice(cells)], rng.uniform(-1, 1)) for _ in range(5)]

    def level(cell: Cell) -> float:
        x, y = centres[cell]
        slope = (x * math.cos(tilt) + y * math.sin(tilt)) / width
        return slope + sum(rise * math.exp(-((3.5 * math.dist((x, y), top) / width) ** 2)) for top, rise in humps)

    return {cell: rank / len(cells) for rank, cell in enumerate(sorted(cells, key=level))}


def walks(land: dict[Cell, str], start: Cell) -> dict[Cell, int]:
    """The steps to each hex, over dry land."""
    steps, queue = {start: 0}, [start]
    for cell in queue:
        for near in hex_grid.neighbours(cell, LAYOUT):
            if near not in steps and land.get(near, WATER) != WATER:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def spread_out(land: dict[Cell, str], town: Cell, count: int, rng: Random) -> list[Cell]:
    """Hexes for sites, apart where there is room. The first is about a day from the town."""
    steps, chosen = walks(land, town), [town]
    cells = rng.sample(list(steps), len(steps))
    for wanted in (4, 2, 3, 5, 6, 4)[:count]:
        room = {cell: min(2, *(apart(cell, other) for other in chosen)) for cell in cells}
        chosen.append(min((-room[cell], abs(steps[cell] - wanted), n, cell) for n, cell in enumerate(cells))[-1])
    return chosen[1:]


def apart(a: Cell, b: Cell) -> int:
    return hex_grid.distance(a, b, LAYOUT)


def direction(start: Cell, goal: Cell) -> str:
    (x, y), (to_x, to_y) = hex_grid.centre(start, LAYOUT), hex_grid.centre(goal, LAYOUT)
    eighths_from_east = round(math.atan2(to_y - y, to_x - x) / math.tau * 8)
    return COMPASS[(COMPASS.index("east") + eighths_from_east) % 8]
