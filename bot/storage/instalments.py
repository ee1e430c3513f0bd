"""Bulk, in pieces so small that nobody notices the event loop or the writer being busy with one."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

ROWS = 500
_CHARACTERS = 300_000


def instalments(rows: Iterable[T], characters: Callable[[T], int]) -> Iterator[list[T]]:
    """A row that is too large to share an instalment gets one of its own."""
    taken: list[T] = []
    room = _CHARACTERS
    for row in rows:
        size = characters(row)
        if taken and (size > room or len(taken) == ROWS):
            yield taken
            taken, room = [], _CHARACTERS
        taken.append(row)
        room -= size
    if taken:
        yield taken
