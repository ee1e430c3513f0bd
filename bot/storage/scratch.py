"""Folders for work in hand. They hold secrets, so one that a killed process leaves is cleared by the next.

Several processes may share the place, so each folder has a lock, which the system frees when its holder dies.
"""

import errno
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.storage.failures import NoRoom

_PREFIX, _LOCK = "orienteer-spool-", "lock"
_SETTLED_SECONDS = 60 * 60
_FULL = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


def temporary_folder() -> Path:
    """`tempfile` alone passes over a folder that is full, for one that the host never chose to hold secrets."""
    usual = (*map(os.environ.get, ("TMPDIR", "TEMP", "TMP")), "/tmp")  # noqa: S108
    chosen = next((folder for folder in usual if folder and os.access(folder, os.W_OK)), None)
    return Path(chosen or tempfile.gettempdir()).absolute()


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """Only its owner can open it, and it goes however the work ends."""
    with (
        minding_room(),
        tempfile.TemporaryDirectory(None, _PREFIX, parent or temporary_folder(), ignore_cleanup_errors=True) as name,
    ):
        folder = Path(name)
        (folder / _LOCK).touch()
        with _locked(folder):
            yield folder


@contextmanager
def minding_room() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _FULL:
            raise NoRoom(error.strerror) from error
        raise


def clear_abandoned(parent: Path | None = None) -> None:
    for folder in (parent or temporary_folder()).glob(f"{_PREFIX}*"):
        with suppress(OSError, sqlite3.Error):  # It is in use, or another user's, or has just gone.
            if _is_ours(folder) and _has_settled(folder):
                with _locked(folder):
                    pass  # Windows cannot remove a file that is open.
                shutil.rmtree(folder)


def _is_ours(folder: Path) -> bool:
    return not folder.is_symlink() and (not hasattr(os, "getuid") or folder.stat().st_uid == os.getuid())


def _has_settled(folder: Path) -> bool:
    """A new folder is without its lock for a moment, but only while it holds nothing else."""
    return {file.name for file in folder.iterdir()} > {_LOCK} or time.time() - folder.stat().st_mtime > _SETTLED_SECONDS


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The file is an empty database, since SQLite knows how to lock one on every system."""
    with closing(sqlite3.connect(folder / _LOCK, timeout=0, isolation_level=None, check_same_thread=False)) as lock:
        lock.executescript("PRAGMA journal_mode=MEMORY; BEGIN IMMEDIATE")
        yield
