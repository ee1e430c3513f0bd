"""Scratch files, by which a whole party passes between the database and the worker without being held in memory."""

import asyncio
import pickle
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Generic, TypeVar

from bot.storage.event_log import EntryRow
from bot.storage.scratch import minding_room, scratch_folder
from rules.basics.characters import Member

T = TypeVar("T")

PartRow = tuple[str, str]
"""A part's path and its stored text."""


@dataclass(frozen=True)
class Head:
    """All of a party but its parts and its log."""

    state: str
    members: list[Member]
    members_ever: int
    entries: int
    entries_told: int


@dataclass(frozen=True)
class Rows(Generic[T]):
    """Written and read an instalment at a time."""

    path: Path

    @property
    def size(self) -> int:
        return self.path.stat().st_size

    def write(self, instalments: Iterable[list[T]]) -> None:
        # Inside a read, any other `OSError` is taken for the database's.
        with minding_room(), self.path.open("wb") as file:
            for rows in instalments:
                pickle.dump(rows, file)

    def instalments(self) -> Iterator[list[T]]:
        with self.path.open("rb") as file:
            while file.peek():
                yield pickle.load(file)  # noqa: S301 - We wrote it, in a folder that only we can open.

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self.instalments())


@dataclass(frozen=True)
class Spool:
    folder: Path

    @property
    def parts(self) -> Rows[PartRow]:
        return Rows(self.folder / "parts")

    @property
    def log(self) -> Rows[EntryRow]:
        return Rows(self.folder / "log")

    @property
    def file(self) -> Path:
        """What came from Discord, or is to go there."""
        return self.folder / "file"

    async def put_file(self, data: bytes) -> None:
        await asyncio.to_thread(self.file.write_bytes, data)

    async def take_file(self) -> bytes:
        return await asyncio.to_thread(self.file.read_bytes)


@contextmanager
def spooling() -> Iterator[Spool]:
    with scratch_folder() as folder:
        yield Spool(folder)
