"""A file's bytes to a site, a table or a hex key. The format is recognised from the content.

Each reader returns a `Reading` or raises `Unreadable`. `choice` is an index into `Reading.choices`, and
None picks the most likely.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.formats.choices import Choice, choose
from bot.formats.contents import Contents
from bot.formats.keys.builder import Key
from bot.formats.keys.from_text import write as write_key
from bot.formats.opened_file import open_file
from bot.formats.reading import Reading
from bot.formats.sites.grouping import grouped
from bot.formats.tables.from_text import write as write_table
from bot.ui.readers.citing import bounded
from bot.ui.readers.files import Kind
from rules.maps.plan import Plan
from rules.tables import Table

__all__ = [
    "Kind",
    "grouped",
    "likely_kind",
    "mixed_kinds",
    "read_key",
    "read_site",
    "read_table",
    "write_key",
    "write_table",
]

T = TypeVar("T")


def read_site(data: bytes, choice: int | None = None) -> Reading[Plan]:
    return _read(data, Contents.sites, choice)


def read_table(data: bytes, choice: int | None = None) -> Reading[Table]:
    return _read(data, Contents.tables, choice)


def read_key(data: bytes, choice: int | None = None) -> Reading[Key]:
    return _read(data, Contents.keys, choice)


def likely_kind(data: bytes) -> Kind:
    return Contents(open_file(data)).likely_kind()


def mixed_kinds(data: bytes) -> list[Kind]:
    return Contents(open_file(data)).mixed_kinds()


def _read(data: bytes, find: Callable[[Contents], Sequence[Choice[T]]], choice: int | None) -> Reading[T]:
    file = open_file(data)
    reading = choose(find(Contents(file)), choice)
    return replace(reading, guesses=bounded(file.guesses + reading.guesses), warnings=bounded(reading.warnings))
