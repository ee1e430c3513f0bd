"""SQLite: one writing connection on a thread of its own, and a pool of readers.

A transaction costs one trip to that thread. Those that queue up meanwhile share a commit, each in its own
savepoint, so a slow disk syncs once for all of them.
"""

import asyncio
import sqlite3
import tempfile
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from sqlalchemy import URL, Connection, NullPool, create_engine, exc
from sqlalchemy.ext.asyncio import create_async_engine

from bot.storage.failures import Unavailable, Unusable
from bot.storage.migrate import upgrade

T = TypeVar("T")

_LOCK_SECONDS = 5
_MOST_IN_A_COMMIT = 64
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


@dataclass
class _Job(Generic[T]):
    work: Callable[[Connection], T]
    outcome: tuple[T] | Exception | None = None


class Sqlite:
    def __init__(self, file: str | None) -> None:
        # Several connections cannot share SQLite's own in-memory database, so a scratch file stands in.
        self._scratch = tempfile.TemporaryDirectory() if file in {None, "", ":memory:"} else None
        self.path = Path(f"{self._scratch.name}/scratch.db" if self._scratch else file or "").expanduser().absolute()
        self._inode: int | None = None
        self._jobs: deque[_Job[Any]] = deque()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._writer: Connection | None = None
        self._readers = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(self.path)),
            pool_size=3,
            max_overflow=0,
            hide_parameters=True,
            connect_args={"timeout": _LOCK_SECONDS},
        )

    async def migrate(self) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._open)
            await self.write(lambda connection: upgrade(connection, self._back_up))
        except (OSError, sqlite3.Error, Unavailable) as error:
            raise Unusable(f"Cannot use the SQLite file {self.path}: {error}") from error

    async def read(self, work: Callable[[Connection], T]) -> T:
        self._require_file()
        try:
            async with self._readers.connect() as connection:
                await connection.exec_driver_sql("BEGIN")
                return await connection.run_sync(work)
        except (exc.OperationalError, exc.TimeoutError) as error:
            raise Unavailable(str(getattr(error, "orig", "no connection is free"))) from error

    async def write(self, work: Callable[[Connection], T]) -> T:
        job = _Job(work)
        self._jobs.append(job)
        await asyncio.get_running_loop().run_in_executor(self._thread, self._work_up_to, job)
        if isinstance(job.outcome, tuple):
            return job.outcome[0]
        raise job.outcome or Unavailable("the writer stopped")

    async def close(self) -> None:
        await self._readers.dispose()
        if writer := self._writer:
            self._writer = None
            await asyncio.get_running_loop().run_in_executor(self._thread, writer.close)
        self._thread.shutdown(wait=False)
        if self._scratch:
            self._scratch.cleanup()

    def _open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        driver = sqlite3.connect(self.path, _LOCK_SECONDS, isolation_level=None, check_same_thread=False)
        deadline = time.monotonic() + _LOCK_SECONDS
        while True:
            try:
                driver.executescript(";".join(f"PRAGMA {pragma}" for pragma in _PRAGMAS))
                break
            except sqlite3.OperationalError:  # The switch to WAL ignores the lock timeout.
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.05)
        engine = create_engine(
            "sqlite://",
            creator=lambda: driver,
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
        )
        self._writer, self._driver, self._inode = engine.connect(), driver, self.path.stat().st_ino

    def _back_up(self, revision: str) -> None:
        copy = self.path.with_name(f"{self.path.name}.schema-{revision}.{int(time.time())}.backup")
        with closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)

    def _require_file(self) -> None:
        """SQLite goes on writing to a file that has been deleted, and every such move would be lost."""
        with suppress(OSError):
            if self.path.stat().st_ino == self._inode:
                return
        raise Unavailable(f"{self.path} was removed or replaced; put it back, or restart the bot")

    def _work_up_to(self, job: _Job[Any]) -> None:
        while job.outcome is None:
            self._commit([self._jobs.popleft() for _ in range(min(len(self._jobs), _MOST_IN_A_COMMIT))])

    def _commit(self, batch: list[_Job[Any]]) -> None:
        committing = False
        try:
            self._require_file()
            self._driver.execute("BEGIN IMMEDIATE")
            outcomes = [self._attempt(job) for job in batch]
            committing = True
            self._driver.execute("COMMIT")
        except (sqlite3.Error, Unavailable) as error:
            with suppress(sqlite3.Error):
                self._driver.rollback()
            in_doubt = committing and getattr(error, "sqlite_errorname", "") == "SQLITE_IOERR_FSYNC"
            outcomes = [Unavailable(str(error), in_doubt=in_doubt) for _ in batch]
        for job, outcome in zip(batch, outcomes, strict=True):
            job.outcome = outcome

    def _attempt(self, job: _Job[T]) -> tuple[T] | Exception:
        if self._writer is None:
            raise Unavailable("the database is closed")
        self._driver.execute("SAVEPOINT job")
        outcome: tuple[T] | Exception
        try:
            outcome = (job.work(self._writer),)
        except exc.OperationalError as error:  # A full disk, say, which may have ended the whole transaction.
            raise Unavailable(str(error.orig)) from error
        except Exception as error:  # noqa: BLE001  Raised again in the caller's task.
            outcome = error
            self._driver.execute("ROLLBACK TO job")
        self._driver.execute("RELEASE job")
        return outcome
