"""The remarks that `orienteer check` prints beside what it read."""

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


def needs_the_gm(remark: str) -> str:
    return "For the GM: " + remark.replace("\n", "\n    ")


def in_full(details: str) -> tuple[str, ...]:
    return (f"In full:\n{details.rstrip()}",) if details else ()
