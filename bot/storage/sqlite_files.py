"""A SQLite database as files on a disk. Its newest moves are in the -wal file, so the two belong together."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.storage.failures import Unusable
from bot.storage.scratch import scratch_folder

# On macOS, only `fullfsync` gets a commit past the drive's cache. Elsewhere it does nothing.
_PRAGMAS = "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"


def files_of(path: Path) -> tuple[Path, Path, Path]:
    """The database, its log and the log's index. SQLite keeps the last two beside a link's target."""
    real = path.resolve()
    return real, Path(f"{real}-wal"), Path(f"{real}-shm")


def open_durably(path: Path, patience: float) -> sqlite3.Connection:
    """Creates the file if need be. The caller begins and ends transactions, on any one thread at a time."""
    _, log, _ = files_of(path)
    if log.exists() and not path.exists():  # SQLite would start afresh, and delete the log.
        raise Unusable(
            f"{path} is missing, but its latest moves are still in {log.name}.\n"
            f"Put the file back, or use `orienteer restore`. To start afresh, delete {log.name} too."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)  # It holds every GM's secrets, and its log takes the same mode.
    driver = sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)
    deadline = time.monotonic() + patience
    while True:
        try:
            driver.executescript(_PRAGMAS)
        except sqlite3.Error as error:  # The switch to WAL does not wait for a lock by itself.
            if not is_busy(error) or time.monotonic() > deadline:
                driver.close()
                raise
            time.sleep(0.05)
        else:
            return driver


def open_existing(path: Path, patience: float = 5) -> closing[sqlite3.Connection]:
    return closing(
        sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", timeout=patience, isolation_level=None, uri=True)
    )


def is_busy(error: sqlite3.Error) -> bool:
    return error.sqlite_errorname.startswith("SQLITE_BUSY")


def snapshot(source: Path, target: Path) -> None:
    """Copy one moment of a database that may be in use to a single file, which appears whole or not at all."""
    with scratch_folder(target.absolute().parent) as folder:
        staged = folder / "partial"
        staged.touch(0o600)
        with staged.open("wb") as file, open_existing(source) as database:
            database.execute("VACUUM INTO ?", (str(staged),))
            os.fsync(file)
        staged.replace(target)
