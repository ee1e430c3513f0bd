"""Quoting a file and pointing into it, in remarks that are few and short enough for a preview."""

import re
from collections.abc import Iterable, Sequence

Excerpts = Sequence[tuple[int, str]]
"""Lines or rows, each with its number. A phone's text box shows no line numbers, so the words must do."""

_MOST_REMARKS = 8
_MOST_LISTED = 5
_EXCERPT_LENGTH = 30

_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_CONTROLS = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def one_line(text: str, length: int) -> str:
    """On one line, and no longer than `length`."""
    line = " ".join(without_controls(text.strip()[: 10 * length]).split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def cited(text: str) -> str:
    return f'"{one_line(text, 60)}"'


def excerpt(text: str) -> str:
    return f'"{one_line(text, _EXCERPT_LENGTH)}"'


def at_line(number: int, text: str) -> str:
    """Such as `Line 3 ("rats")`. This and its like are the `where` that opens a message."""
    return f"Line {number} ({excerpt(text)})"


def at_row(number: int, text: str) -> str:
    return f"Row {number} ({excerpt(text)})"


def located(where: str, message: str) -> str:
    return f"{where}: {message}"


def listed_row(number: int, text: str) -> str:
    return f"row {number} ({excerpt(text)})"


def about(remark: str, items: Sequence[str]) -> tuple[str, ...]:
    """One remark, or none if there are no items. Its first line lists a few, and if that is not all, the rest does."""
    if not items:
        return ()
    shown = ", ".join(items[:_MOST_LISTED])
    if len(items) > _MOST_LISTED:
        return (f"{remark}: {shown} and {len(items) - _MOST_LISTED:,} more.\n" + "\n".join(items),)
    return (f"{remark}: {shown}.",)


def about_texts(remark: str, texts: Iterable[str]) -> tuple[str, ...]:
    return about(remark, [cited(text) for text in texts])


def about_lines(remark: str, lines: Excerpts) -> tuple[str, ...]:
    return about(remark, [f"line {number} ({excerpt(text)})" for number, text in lines])


def about_rows(remark: str, rows: Excerpts) -> tuple[str, ...]:
    return about(remark, [listed_row(number, text) for number, text in rows])


def bounded(remarks: Iterable[str]) -> tuple[str, ...]:
    """Their first lines, without repeats, and with a count in place of the rest if there are many."""
    distinct = tuple(remark.partition("\n")[0] for remark in dict.fromkeys(remarks))
    if len(distinct) <= _MOST_REMARKS + 1:
        return distinct
    return (*distinct[:_MOST_REMARKS], f"And {len(distinct) - _MOST_REMARKS:,} more.")


def in_full(remarks: Iterable[str]) -> str:
    return "".join(remark.replace("\n", "\n    ") + "\n" for remark in dict.fromkeys(remarks))


def without_controls(text: str) -> str:
    """Only newlines and tabs remain."""
    return _CONTROLS.sub("", _BREAKS.sub("\n", text))
