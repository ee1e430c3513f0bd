"""Numbered locks, shared by every process that uses one database. A process that dies lets go of its own."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, nullcontext
from pathlib import Path

from bot.storage.database import file_of, is_sqlite, parse_url
from bot.storage.failures import Unavailable

_POLL_SECONDS = 0.1


def lock(database_url: str, number: int) -> AbstractAsyncContextManager[None]:
    """Waits for as long as it takes, or raises `Unavailable`. It holds up no move."""
    url = parse_url(database_url)
    if not is_sqlite(url):
        from bot.storage.postgres import Postgres

        return Postgres(url).lock(number)
    if file := file_of(url):
        return _file_lock(Path(f"{file}.lock-{number}"))
    return nullcontext()  # No other process can share a database in memory.


@asynccontextmanager
async def _file_lock(file: Path) -> AsyncIterator[None]:
    """The file is an empty database, since SQLite knows how to lock one on every system."""
    try:
        with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as connection:
            while not _take(connection):  # noqa: ASYNC110 - Another process has nothing to signal with.
                await asyncio.sleep(_POLL_SECONDS)
            yield
    except sqlite3.Error as error:
        raise Unavailable(str(error)) from error


def _take(connection: sqlite3.Connection) -> bool:
    try:
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
