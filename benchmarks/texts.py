"""Prep as a GM would upload it. `share` is of the limits, and 0 gives what a small campaign has."""

from itertools import pairwise
from math import ceil, sqrt
from random import Random

from rules.basics import limits

CORRIDOR = [f"gallery {number}" for number in range(11)]

_WORDS = (
    *("ruined", "tower", "ford", "goblins", "shrine", "of", "the", "drowned", "saint", "with", "2d6", "wolves"),
    *("and", "a", "ferryman", "who", "sells", "false", "maps", "under", "ivy", "bones", "old", "coins"),
)
_ROOMS_IN_AN_AREA = 5


def prose(rng: Random, length: int, mark: str = "") -> str:
    return (mark + " ".join(rng.choices(_WORDS, k=length // 3)))[:length].strip()


def links(names: list[str], most: int = limits.LINKS) -> list[str]:
    return [f"{a} - {b}" for step in (1, 7, 14, 15) for a, b in zip(names, names[step:], strict=False)][:most]


def site(share: float, mark: str = "") -> bytes:
    """Each room is an area of its own, and among them are those that a `Table` travels through."""
    rng, names = Random(1), ["treasure vaults", "crypts", "outer gates"]
    names += (f"{rng.choice(_WORDS)} room {number}" for number in range(int(limits.AREAS * share) - len(names)))
    return "\n".join([*links(names), *(f"{name}: {prose(rng, 100, mark)}" for name in names)]).encode()


def room_key(share: float) -> bytes:
    """As a module has it: a heading, a boxed text, three paragraphs and no exits."""
    rng = Random(5)
    rooms = (
        f"### {number}. {prose(rng, 20).title()}\n> {prose(rng, 300)}.\n\n" + f"{prose(rng, 400)}.\n\n" * 3
        for number in range(1, int(limits.AREAS * share) + 1)
    )
    return "".join(rooms).encode()


def delve(share: float) -> bytes:
    """Rooms in areas: the corridor that an `Explorer` walks, and a maze behind its first room."""
    rng, maze = Random(4), [f"cell {number}" for number in range(int(limits.AREAS * share) - len(CORRIDOR))]
    ways = [f"{a} - {b} (way: north door / south door)" for a, b in pairwise(CORRIDOR)]
    ways += (f"{link} (way: arch)" for link in links([CORRIDOR[0], *maze], limits.LINKS - len(ways)))
    areas = [
        each[n : n + _ROOMS_IN_AN_AREA] for each in (CORRIDOR, maze) for n in range(0, len(each), _ROOMS_IN_AN_AREA)
    ]
    lines = [f"!{CORRIDOR[0]}", *ways, *(f"Level {n}: (rooms) {', '.join(rooms)}" for n, rooms in enumerate(areas))]
    lines += (f"{room}: {mark}{prose(rng, 100)}" for room in CORRIDOR + maze for mark in ("", "(aloud) "))
    return "\n".join(lines).encode()


def terrain_names(share: float) -> list[str]:
    return [f"moor {number}" for number in range(max(4, int(limits.TERRAINS * share)))]


def terrain(share: float) -> bytes:
    return "\n".join(f"{name}: {2 + n % 2}/3" for n, name in enumerate(terrain_names(share))).encode()


def hexes(share: float) -> list[str]:
    """A square, of at least 10 by 10."""
    count = max(100, int(limits.HEXES * share))
    side = ceil(sqrt(count))
    return [f"{1 + n // side:02}{1 + n % side:02}" for n in range(count)]


def key(share: float, mark: str = "") -> bytes:
    """Every hex has its terrain and an entry."""
    rng, kinds, lines = Random(2), terrain_names(share), []
    for number, name in enumerate(hexes(share)):
        known = "" if number % (limits.HEXES // limits.PLACES) else f"(known) (name: Hamlet {number}) "
        lines += (f"{name}: (terrain) {rng.choice(kinds)}", f"{name}: {known}{prose(rng, 350, mark)}")
    return "\n".join(lines).encode()
