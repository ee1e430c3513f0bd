"""A first guess at where boxes go, with no regard for their sizes or the page's."""

import cmath
import math
import random
from collections.abc import Sequence

from bot.pictures.geometry import Link
from bot.pictures.svg import Point

_ROUNDS = 20
_NEAR_PAIRS, _FAR_PAIRS = 4_000, 2_000  # In each round, which bounds the work for a large map.
_LAST_PULL = 0.1


def spread(count: int, links: Sequence[Link], rng: random.Random) -> list[Point]:
    """Points whose distances on paper are like their distances along the links, taller than they are wide.

    Pair after pair is moved towards its proper distance, ever more gently (stress, by stochastic gradient descent).
    """
    pairs = sorted(_distances(count, links), key=lambda pair: pair[2])
    near, far = pairs[:_NEAR_PAIRS], pairs[_NEAR_PAIRS:]
    points = [complex(rng.random(), rng.random()) for _ in range(count)]
    first_pull = pairs[-1][2] ** 2
    for number in range(_ROUNDS):
        pull = first_pull * (_LAST_PULL / first_pull) ** (number / (_ROUNDS - 1))
        chosen = near + rng.sample(far, min(len(far), _FAR_PAIRS))
        rng.shuffle(chosen)
        for a, b, distance in chosen:
            if apart := points[a] - points[b]:
                step = min(1, pull / distance**2) * (1 - distance / abs(apart)) * apart / 2
                points[a] -= step
                points[b] += step
    centre = sum(points) / count
    long_axis = cmath.phase(sum((point - centre) ** 2 for point in points)) / 2
    upright = [(point - centre) * cmath.rect(1, math.pi / 2 - long_axis) for point in points]
    turn = -1 if upright[0].imag > 0 else 1  # A party starts in the first box, which belongs towards the top.
    return [(turn * point.real, turn * point.imag) for point in upright]


def _distances(count: int, links: Sequence[Link]) -> list[tuple[int, int, float]]:
    """For each pair of boxes. Those that nothing joins are as far apart as the page is wide."""
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    pairs = []
    for start in range(count):
        found, queue = {start: 0}, [start]
        for box in queue:
            for neighbour in neighbours[box]:
                if neighbour not in found:
                    found[neighbour] = found[box] + 1
                    queue.append(neighbour)
        pairs += [(start, end, found.get(end, math.sqrt(count))) for end in range(start)]
    return pairs
