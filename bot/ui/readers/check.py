"""The remarks that `orienteer check` prints beside what it read."""

from collections.abc import Iterable

from bot.ui.readers.citing import about_texts
from bot.ui.readers.files import Kind


def read_as(kind: Kind, format_name: str) -> str:
    return f"Read as a {kind}: {format_name}"


def also_holds(kind: Kind) -> str:
    return f"This file also holds a {kind}. Read it with: --as {kind}"


def choice(index: int, label: str, *, was_read: bool) -> str:
    if was_read:
        return f"Choice {index} (read): {label}"
    return f"Choice {index}: {label}"


def renamed(old: str, new: str) -> str:
    return f"Renamed: {old} = {new}"


def guess(remark: str) -> str:
    return f"Guess: {remark}"


def warning(remark: str) -> str:
    return f"Warning: {remark}"


def cut_off(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Warning: Cut off from the first area", names)


def in_full(details: str) -> tuple[str, ...]:
    return (f"In full:\n{details.rstrip()}",) if details else ()
