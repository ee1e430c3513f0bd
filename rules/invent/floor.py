"""The shape of a site, with its rooms as numbers: rings of rooms, joined into wings that locks keep apart."""

from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import TypeVar

T = TypeVar("T")
Pair = tuple[int, int]

_ROOMS_IN_AN_AREA = 4.5
_ROOMS_FOR_A_LOCK = 17


@dataclass(frozen=True)
class Floor:
    """Room 0 is the way in. The last area is a row of rooms behind the last lock, and its last room has the prize."""

    areas: list[list[int]]
    links: list[Pair]
    locks: list[Pair]
    keys: list[int]  # For each lock, a room of the wing before it.
    clue: int
    secret_door: int  # Like the clue, in the last wing, so that what is behind it gets round only the last lock.


def lay_out(rooms: int, rng: Random) -> Floor:
    inner = list(range(rooms))[-2 if rooms < _ROOMS_FOR_A_LOCK else -3 :]
    outer = _parted(list(range(inner[0])), round(inner[0] / _ROOMS_IN_AN_AREA))
    wings = _parted(outer, 1 + rooms // _ROOMS_FOR_A_LOCK)
    links, locks, keys = list(pairwise(inner)), [], []
    for wing, beyond in pairwise([*wings, [inner]]):
        for area in wing:
            ring = rng.randint(3, len(area))
            links += [*pairwise(area[:ring]), (area[0], area[ring - 1])]
            links += ((rng.choice(area[:ring]), room) for room in area[ring:])
        links += ((rng.choice(before[1:]), after[0]) for before, after in pairwise(wing))
        links += [(rng.choice(wing[0][1:]), wing[-1][-1])] if len(wing) > 1 else []
        locks.append((rng.choice(wing[-1][1:]), beyond[0][0]))
        within = [room for area in wing for room in area][1:]
        keys.append(rng.choice([room for room in within if room != locks[-1][0]]))
    clue, secret_door = rng.sample([room for room in within if room != keys[-1]], 2)
    return Floor([*outer, inner], links, locks, keys, clue, secret_door)


def _parted(items: list[T], parts: int) -> list[list[T]]:
    return [items[len(items) * part // parts : len(items) * (part + 1) // parts] for part in range(parts)]
