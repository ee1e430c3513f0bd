"""A file may hold several diagrams, tables or columns. Only the one chosen is read in full."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.formats.reading import Reading, Unreadable
from bot.formats.remarks import cited, shortened

T = TypeVar("T")

MOST_CHOICES = 100
_LABEL_LENGTH = 100
_ATTEMPTS = 3


@dataclass(frozen=True)
class Choice(Generic[T]):
    label: str
    read: Callable[[], Reading[T]]
    # Another way to read the same rows, such as one column of them. It is read only when asked for.
    variant: bool = False


def choose(found: Sequence[Choice[T]], wanted: int | None) -> Reading[T]:
    """`found` comes most likely first. Unasked, a broken diagram or table does not hide the next one."""
    offered = sorted(found, key=lambda choice: choice.variant)[:MOST_CHOICES]
    if wanted is not None and not 0 <= wanted < len(offered):
        raise Unreadable(f"There is no such choice: this file offers 0 to {len(offered) - 1}.")
    likely = [index for index, choice in enumerate(offered[:_ATTEMPTS]) if not choice.variant]
    failures: list[tuple[str, Unreadable]] = []
    for index in likely if wanted is None else [wanted]:
        try:
            reading = offered[index].read()
        except Unreadable as error:
            failures.append((offered[index].label, error))
            continue
        warnings = [f"Could not read {cited(label)}. {error}" for label, error in failures]
        if len(found) > MOST_CHOICES:
            warnings.append(f"Only {MOST_CHOICES} choices are offered. Split the file to reach the others.")
        labels = tuple(shortened(choice.label, _LABEL_LENGTH) for choice in offered)
        return replace(
            reading,
            warnings=(*warnings, *reading.warnings),
            choices=labels if len(labels) > 1 else (),
            chosen=index,
        )
    raise failures[0][1]
