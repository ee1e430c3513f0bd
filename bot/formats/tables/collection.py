"""Every table of a file, each under a name of its own."""

from collections.abc import Sequence

from bot.formats.choices import Choice
from bot.formats.reading import UPLOAD_BYTES, Reading, Unreadable
from bot.formats.remarks import choice_failed
from bot.formats.tables import remarks as words
from rules.basics import limits
from rules.basics.names import numbered_name
from rules.state.tables import Table

NamedTables = tuple[tuple[str, Table], ...]

_MOST_FAILURES = 20


def read(found: Sequence[Choice[Table]]) -> Reading[NamedTables]:
    """Tables may share their results, so the size of the file does not by itself bound the work."""
    named = [(choice.name, choice) for choice in found if choice.name is not None]
    readings: dict[str, Reading[Table]] = {}
    failures: list[tuple[str, Unreadable]] = []
    letters = 0
    for wanted, choice in named:
        if len(readings) == limits.SCOPED_TABLES or len(failures) == _MOST_FAILURES or letters > UPLOAD_BYTES:
            break
        name = numbered_name(wanted or words.UNTITLED_TABLE, readings)
        try:
            readings[name] = choice.read()
        except Unreadable as error:
            failures.append((name, error))
        else:
            letters += sum(len(row.text) for row in readings[name].value.rows)
    if not readings:
        raise failures[0][1] if failures else Unreadable(words.NO_RESULTS)
    left = [name or words.UNTITLED_TABLE for name, _ in named[len(readings) + len(failures) :]]
    return Reading(
        tuple((name, reading.value) for name, reading in readings.items()),
        next(iter(readings.values())).format,
        tuple(words.in_table(name, guess) for name, reading in readings.items() for guess in reading.guesses),
        (
            *words.tables_left_out(left, limits.SCOPED_TABLES),
            *(choice_failed(name, str(error)) for name, error in failures),
            *(words.in_table(name, warning) for name, reading in readings.items() for warning in reading.warnings),
        ),
    )
