"""Guesses and warnings, kept few and short enough for a preview."""

from collections.abc import Iterable, Sequence

from bot.formats.text.lines import Lines, without_controls

_MOST_REMARKS = 8
_MOST_LISTED = 5


def shortened(text: str, length: int) -> str:
    """On one line, and no longer than `length`."""
    line = " ".join(without_controls(text.strip()[: 10 * length]).split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def cited(text: str) -> str:
    return f'"{shortened(text, 60)}"'


def located(unit: str, number: int, text: str, length: int = 30) -> str:
    """Such as `line 3 ("rats")`. A phone's text box shows no line numbers, so the words must do."""
    return f'{unit} {number} ("{shortened(text, length)}")'


def listed(items: Sequence[str]) -> str:
    shown = ", ".join(items[:_MOST_LISTED])
    return shown if len(items) <= _MOST_LISTED else f"{shown} and {len(items) - _MOST_LISTED:,} more"


def bounded(remarks: Iterable[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(remarks))
    if len(distinct) <= _MOST_REMARKS + 1:
        return distinct
    return (*distinct[:_MOST_REMARKS], f"And {len(distinct) - _MOST_REMARKS:,} more.")


def about(remark: str, items: Sequence[str]) -> tuple[str, ...]:
    """One remark that lists the items, or none if there are none."""
    return (f"{remark}: {listed(items)}.",) if items else ()


def about_lines(remark: str, numbers: Sequence[int], lines: Lines) -> tuple[str, ...]:
    texts = dict(lines) if numbers else {}
    return about(remark, [located("line", number, texts[number]) for number in numbers])
