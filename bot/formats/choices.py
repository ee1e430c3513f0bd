"""A file may hold several diagrams, tables or columns. Only the one chosen is read in full."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Generic, TypeVar

from bot.formats import remarks as words
from bot.formats.reading import Reading, Unreadable
from bot.formats.sheets.grid import Grid
from bot.ui.citing import one_line

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

MOST_CHOICES = 100
_LABEL_LENGTH = 100
_ATTEMPTS = 3


@dataclass(frozen=True)
class Choice(Generic[T_co]):
    label: str
    read: Callable[[], Reading[T_co]]
    # Another way to read the same rows, such as one column of them. It is read only when asked for.
    variant: bool = False
    # For a table that is saved with the whole file: its name, which is blank if the file gives it none.
    name: str | None = None
    # The part of the file that it answers for: some lines, or a grid. With neither, it answers for the whole.
    lines: Collection[int] | None = None
    grid: Grid | None = None


def in_grids(grids: Iterable[Grid], find: Callable[[Grid], Iterable[Choice[T]]]) -> list[Choice[T]]:
    every = (replace(choice, grid=grid) for grid in grids for choice in find(grid))
    return list(islice(every, 10 * MOST_CHOICES))


def choose(found: Sequence[Choice[T]], wanted: int | None) -> Reading[T]:
    """`found` comes most likely first. Unasked, a broken diagram or table does not hide the next one."""
    offered = sorted(found, key=lambda choice: choice.variant)[:MOST_CHOICES]
    if wanted is not None and not 0 <= wanted < len(offered):
        raise Unreadable(words.no_such_choice(len(offered) - 1))
    likely = [index for index, choice in enumerate(offered[:_ATTEMPTS]) if not choice.variant]
    failures: list[tuple[str, Unreadable]] = []
    attempts = likely if wanted is None else [wanted]
    for index in attempts:
        try:
            reading = offered[index].read()
        except Unreadable as error:
            failures.append((offered[index].label, error))
            continue
        warnings = [words.choice_failed(label, str(error)) for label, error in failures]
        if len(found) > MOST_CHOICES:
            warnings.append(words.too_many_choices(MOST_CHOICES))
        labels = tuple(one_line(choice.label, _LABEL_LENGTH) for choice in offered)
        return replace(
            reading,
            warnings=(*warnings, *reading.warnings),
            choices=labels if len(labels) > 1 else (),
            chosen=index,
        )
    raise failures[0][1]
