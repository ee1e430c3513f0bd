"""Planning a way across the country, by what the party knows of it."""

import heapq
import math
from functools import cache
from itertools import takewhile

from rules.basics import hex_grid, limits
from rules.basics.hex_grid import Cell
from rules.basics.names import fold
from rules.country.land import cell, speeds
from rules.game import Game
from rules.state.country import Extent, Goal

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")

_FULL_SPEED_COST = 720_720_000  # Divisible by what speeds usually are, so that equal ways tie exactly.


def plan_path(game: Game, start: str, goals: tuple[Goal, ...]) -> tuple[str, ...] | None:
    """The hexes after `start`, by each goal in turn. None if there is no way, or it is too long."""
    planner, path = _Planner(game), [cell(start)]
    for goal in goals:
        room = limits.ROUTE_HEXES + 1 - len(path)
        if goal.hex:
            leg = planner.quickest(path[-1], cell(goal.hex))
        else:
            line = list(takewhile(planner.seems_passable, bearing(game, path[-1], goal.name, room)))
            leg = list(takewhile(game.extent.__contains__, line)) or line  # To the edge, and only from there past it.
        if leg is None or len(leg) > room:
            return None
        path += leg
    return tuple(map(hex_grid.name_of, path[1:])) or None


def bearing(game: Game, start: Cell, direction: str, steps: int) -> list[Cell]:
    """As straight as hexes allow, on the map where there is a choice, and no farther than the edge of the grid."""
    layout, extent = game.party.settings.hex_layout, game.extent
    angle = COMPASS.index(direction) * math.pi / 4
    east, south = math.sin(angle), -math.cos(angle)
    x, y = hex_grid.centre(start, layout)

    def along_and_aside(place: Cell) -> tuple[float, float]:
        to_x, to_y = hex_grid.centre(place, layout)
        return (to_x - x) * east + (to_y - y) * south, abs((to_x - x) * south - (to_y - y) * east)

    path = [start]
    for _ in range(steps):
        passed = along_and_aside(path[-1])[0]
        ahead = [near for near in hex_grid.neighbours(path[-1], layout) if along_and_aside(near)[0] > passed + 0.6]
        if not ahead:
            break
        path.append(min(ahead, key=lambda near: (near not in extent, round(along_and_aside(near)[1], 6), near)))
    return path[1:]


class _Planner:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._costs = {name: int(_FULL_SPEED_COST / speed) if speed else None for name, speed in speeds(game).items()}
        costs = [_FULL_SPEED_COST, *(cost for cost in self._costs.values() if cost is not None)]
        # What each hex still to go is taken to cost, and how many hexes may be weighed that way, over all the goals.
        self._guesses = min(costs), _FULL_SPEED_COST, 2 * max(costs)
        self._budgets = [limits.PATH_SEARCH // len(self._guesses)] * len(self._guesses)
        self._column = cache(self._load_column)
        self.layout = game.party.settings.hex_layout

    def quickest(self, start: Cell, goal: Cell) -> list[Cell] | None:
        """The first guess finds the very quickest way. Where that is too much work, the later ones find a good one."""
        if not self.seems_passable(goal) or hex_grid.distance(start, goal, self.layout) > limits.ROUTE_HEXES:
            return None
        extent = self._game.extent.reaching(start, goal)
        for attempt in range(len(self._guesses)):
            path = self._search(start, goal, extent, attempt)
            if path is not None or self._budgets[attempt]:
                return path
        return None

    def _search(self, start: Cell, goal: Cell, extent: Extent, attempt: int) -> list[Cell] | None:
        """A*. Of equally quick ways, it keeps to the one nearest the straight line."""
        layout, column_costs = self.layout, self._column
        (x, y), (to_x, to_y) = hex_grid.centre(start, layout), hex_grid.centre(goal, layout)
        target, came_from, costs = hex_grid.axial(goal, layout), {start: start}, {start: 0}
        queue = [(0, 0, 0, start)]
        while queue and self._budgets[attempt]:
            here = heapq.heappop(queue)[-1]
            if here == goal:
                return self._traced(came_from, goal)
            self._budgets[attempt] -= 1
            so_far = costs[here]
            for near in hex_grid.neighbours(here, layout):
                known = costs.get(near, math.inf)
                step = column_costs(near[0]).get(near[1], _FULL_SPEED_COST) if so_far < known else None
                if step is not None and so_far + step < known and near in extent:
                    came_from[near], costs[near] = here, so_far + step
                    left = hex_grid.steps_between(hex_grid.axial(near, layout), target)
                    near_x, near_y = hex_grid.centre(near, layout)
                    aside = round(1e6 * abs((near_x - x) * (to_y - y) - (near_y - y) * (to_x - x)))
                    heapq.heappush(queue, (so_far + step + left * self._guesses[attempt], left, aside, near))
        return None

    def seems_passable(self, place: Cell) -> bool:
        return self._column(place[0]).get(place[1], _FULL_SPEED_COST) is not None

    def _load_column(self, column: int) -> dict[int, int | None]:
        """The cost of each row that the party has seen, or None where it is impassable."""
        seen = self._game.land(hex_grid.name_of((column, 0))).rows
        return {row: self._costs.get(fold(terrain), _FULL_SPEED_COST) for row, terrain in seen}

    @staticmethod
    def _traced(came_from: dict[Cell, Cell], goal: Cell) -> list[Cell]:
        path = [goal]
        while came_from[path[-1]] != path[-1]:
            path.append(came_from[path[-1]])
        return path[-2::-1]
