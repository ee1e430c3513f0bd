"""The latest of the players' notes, to go under the chart. The message that holds the picture lists them all."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.pictures import lettering, symbols
from bot.pictures.svg import Drawing, moved

_MOST_LINES = 9
_LONGEST = 120
_SIZE = 24
_INDENT = 58  # Holds a mark of three digits.
_SPACING = 8


class Note(NamedTuple):
    number: int
    area: str
    text: str


def note_list(notes: Sequence[Note], width: float) -> tuple[Drawing, int]:
    """The list, and how many of the notes it has."""
    rows: list[tuple[int, Drawing]] = []
    for note in reversed(notes):
        text = note.text if len(note.text) <= _LONGEST else note.text[: _LONGEST - 1].rstrip() + "…"
        words = lettering.passage(f"{note.area}: {text}", _SIZE, width - _INDENT)
        if rows and words.height + sum(each.height for _, each in rows) > _MOST_LINES * _SIZE * lettering.LEADING + 1:
            break
        rows.insert(0, (note.number, words))
    parts, top = [], float(_SPACING)
    for number, words in rows:
        parts += [moved(_INDENT - 24, top + 15, symbols.note(str(number))), moved(_INDENT, top, words.svg)]
        top += words.height + _SPACING
    return Drawing("".join(parts), _INDENT + max(words.width for _, words in rows), top), len(rows)
