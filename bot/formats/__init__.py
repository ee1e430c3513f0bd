"""A file's bytes to a site, tables, a hex key or terrain. The format is recognised from the content.

Each reader returns a `Reading` or raises `Unreadable`. `choice` is an index into `Reading.choices`, and
None picks the most likely.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.formats.accounting import completed
from bot.formats.choices import Choice, choose
from bot.formats.contents import Contents
from bot.formats.hex_keys import speeds
from bot.formats.hex_keys.builder import Key
from bot.formats.hex_keys.from_text import write as write_key
from bot.formats.hex_keys.speeds import write as write_terrain
from bot.formats.opened_file import OpenedFile, open_file
from bot.formats.reading import Reading
from bot.formats.remarks import Kind
from bot.formats.sites.amending import Amendments, amended
from bot.formats.sites.grouping import grouped
from bot.formats.tables import collection
from bot.formats.tables.from_text import write as write_table
from rules.state.hex_key import Terrain
from rules.state.site_plan import SitePlan
from rules.state.tables import Table

__all__ = [
    "Kind",
    "grouped",
    "likely_kind",
    "mixed_kinds",
    "read_key",
    "read_site",
    "read_table",
    "read_tables",
    "read_terrain",
    "write_key",
    "write_table",
    "write_terrain",
]

T = TypeVar("T")


def read_site(data: bytes, choice: int | None = None, amendments: Amendments | None = None) -> Reading[SitePlan]:
    return amended(_read(data, lambda file: Contents(file).sites(), choice), amendments or Amendments())


def read_table(data: bytes, choice: int | None = None) -> Reading[Table]:
    return _read(data, lambda file: Contents(file).tables(), choice)


def read_key(data: bytes, choice: int | None = None) -> Reading[Key]:
    return _read(data, lambda file: Contents(file).keys(), choice)


def read_tables(data: bytes) -> Reading[tuple[tuple[str, Table], ...]]:
    file = open_file(data)
    found = Contents(file).tables()
    return completed(collection.read(found), file, found, titled=True)


def read_terrain(data: bytes, choice: int | None = None) -> Reading[tuple[Terrain, ...]]:
    return _read(data, speeds.choices, choice)


def likely_kind(data: bytes) -> Kind:
    return Contents(open_file(data)).likely_kind()


def mixed_kinds(data: bytes) -> list[Kind]:
    return Contents(open_file(data)).mixed_kinds()


def _read(data: bytes, find: Callable[[OpenedFile], Sequence[Choice[T]]], choice: int | None) -> Reading[T]:
    file = open_file(data)
    found = find(file)
    return completed(choose(found, choice), file, found, titled=len(found) > 1)
