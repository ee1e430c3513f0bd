"""SQLite: one writing connection on a thread of its own, and a pool of readers.

A transaction costs one trip to that thread. Those that queue up meanwhile share a commit, each in its own
savepoint, so a slow disk syncs once for all of them.
"""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from sqlalchemy import URL, Connection, NullPool, create_engine, exc
from sqlalchemy.ext.asyncio import create_async_engine

from bot.storage.failures import NoRoom, Unavailable, Unusable
from bot.storage.migrate import upgrade
from bot.storage.scratch import clear_abandoned, scratch_folder
from bot.storage.sqlite_files import files_of, open_durably, snapshot

T = TypeVar("T")

_LOCK_SECONDS = 5
_MIGRATION_SECONDS = 60
_MOST_IN_A_COMMIT = 64
# A commit that fails in any other way may have reached the disk, and come back after a crash.
_NOT_WRITTEN = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_BUSY}


@dataclass
class _Job(Generic[T]):
    work: Callable[[Connection], T]
    outcome: tuple[T] | Exception | None = None


class Sqlite:
    def __init__(self, path: Path | None) -> None:
        # Several connections cannot share SQLite's own in-memory database, so a scratch file stands in.
        self._scratch = ExitStack()
        self.path = path or self._scratch.enter_context(scratch_folder()) / "scratch.db"
        self._inodes: dict[Path, int] = {}
        self._jobs: deque[_Job[Any]] = deque()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._writer: Connection | None = None
        self._readers = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(self.path)),
            pool_size=4,  # One is for a long read.
            max_overflow=0,
            hide_parameters=True,
            connect_args={"timeout": _LOCK_SECONDS},
        )

    async def migrate(self) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._migrate)
        except (OSError, NoRoom, sqlite3.Error, exc.DBAPIError) as error:
            raise Unusable(
                f"Cannot use the SQLite file {self.path}: {getattr(error, 'orig', error)}.\n"
                "Check DATABASE_URL, that this user may write to the file and its folder, and that the disk has room."
            ) from error

    async def read(self, work: Callable[[Connection], T]) -> T:
        self._require_files()
        try:
            async with self._readers.connect() as connection:
                await connection.exec_driver_sql("BEGIN")
                return await connection.run_sync(work)
        except (exc.OperationalError, exc.TimeoutError) as error:
            raise Unavailable(str(getattr(error, "orig", "no connection is free"))) from error

    async def write(self, work: Callable[[Connection], T]) -> T:
        if self._writer is None:
            raise Unavailable("the database is closed")
        job = _Job(work)
        self._jobs.append(job)
        await asyncio.get_running_loop().run_in_executor(self._thread, self._work_up_to, job)
        if isinstance(job.outcome, tuple):
            return job.outcome[0]
        raise job.outcome or Unavailable("the writer stopped")

    async def scrub(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._empty_the_log)

    async def close(self) -> None:
        writer, self._writer = self._writer, None
        await self._readers.dispose()
        if writer:
            await asyncio.get_running_loop().run_in_executor(self._thread, writer.close)
        self._thread.shutdown(wait=False)
        self._scratch.close()

    def _migrate(self) -> None:
        writer = self._writer or self._open()
        clear_abandoned(self.path.resolve().parent)  # Of a restore, or of the backup before a migration.
        # Altering a table means dropping it, which would cascade. Another process may be migrating too.
        self._driver.executescript(f"PRAGMA foreign_keys=OFF; PRAGMA busy_timeout={_MIGRATION_SECONDS * 1000}")
        with self._driver:
            self._driver.execute("BEGIN IMMEDIATE")
            upgrade(writer, lambda old: snapshot(self.path, Path(f"{self.path}.schema-{old}.backup")))
        self._driver.executescript(f"PRAGMA foreign_keys=ON; PRAGMA busy_timeout={_LOCK_SECONDS * 1000}")
        self._inodes = {file: file.stat().st_ino for file in files_of(self.path)[:2]}

    def _empty_the_log(self) -> None:
        """A long read prevents it, and is not worth holding up every table for."""
        with suppress(sqlite3.Error):
            self._driver.execute("PRAGMA busy_timeout=200")
            try:
                self._driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                self._driver.execute(f"PRAGMA busy_timeout={_LOCK_SECONDS * 1000}")

    def _open(self) -> Connection:
        self._driver = open_durably(self.path, _LOCK_SECONDS)
        self._writer = create_engine(
            "sqlite://",
            creator=lambda: self._driver,
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
        ).connect()
        return self._writer

    def _require_files(self) -> Connection:
        """SQLite goes on writing to a file that has been deleted, and every such move would be lost."""
        if (writer := self._writer) is None:
            raise Unavailable("the database is closed")
        with suppress(OSError):
            if all(file.stat().st_ino == inode for file, inode in self._inodes.items()):
                return writer
        raise Unavailable(f"{self.path} or its -wal file was removed or replaced; put it back, or restore a backup")

    def _work_up_to(self, job: _Job[Any]) -> None:
        while job.outcome is None:
            self._commit([self._jobs.popleft() for _ in range(min(len(self._jobs), _MOST_IN_A_COMMIT))])

    def _commit(self, batch: list[_Job[Any]]) -> None:
        committing = False
        try:
            writer = self._require_files()
            self._driver.execute("BEGIN IMMEDIATE")
            outcomes = [self._attempt(job, writer) for job in batch]
            committing = True
            self._driver.execute("COMMIT")
        except (sqlite3.Error, Unavailable) as error:
            with suppress(sqlite3.Error):
                self._driver.rollback()
            in_doubt = committing and getattr(error, "sqlite_errorcode", None) not in _NOT_WRITTEN
            outcomes = [Unavailable(str(error), in_doubt=in_doubt) for _ in batch]
        for job, outcome in zip(batch, outcomes, strict=True):
            job.outcome = outcome

    def _attempt(self, job: _Job[T], writer: Connection) -> tuple[T] | Exception:
        self._driver.execute("SAVEPOINT job")
        outcome: tuple[T] | Exception
        try:
            outcome = (job.work(writer),)
        except exc.OperationalError as error:  # A full disk, say, which may have ended the whole transaction.
            raise Unavailable(str(error.orig)) from error
        except Exception as error:  # noqa: BLE001  Raised again in the caller's task.
            outcome = error
            self._driver.execute("ROLLBACK TO job")
        self._driver.execute("RELEASE job")
        return outcome
