"""Backing up, restoring and moving house. Whichever database is in use, a backup is one SQLite file."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import exc

from bot.storage import copying
from bot.storage.database import file_of, is_sqlite, parse_url
from bot.storage.failures import NoRoom, Unavailable, Unusable
from bot.storage.scratch import clear_abandoned, scratch_folder
from bot.storage.sqlite_files import files_of, is_busy, open_existing, snapshot


def back_up(url: str, target: Path, *, force: bool) -> int:
    """Returns the number of parties, as the others do."""
    live = _sqlite_file(url)
    if live and target.resolve() in files_of(live):
        raise Unusable(f"{target} is part of the database itself. Choose another name.")
    if target.is_dir() or not target.parent.is_dir():
        raise Unusable(f"Cannot write {target}. Name a file in a folder that exists.")
    if target.exists() and not force:
        raise Unusable(f"{target} already exists. Choose another name, or add --force to replace it.")
    if (log := files_of(target)[1]).exists():  # SQLite would apply it to the backup.
        raise Unusable(f"There is a {log.name}, so {target} is in use as a database. Choose another name.")
    with _scratch("back up", target.parent) as staged:
        if live:
            parties = _checked_copy(live, staged)
        else:
            dump = staged.with_name("dump.db")
            copying.from_postgres(url, dump)
            parties = _checked_copy(dump, staged)
        staged.replace(target)
    return parties


def restore(backup: Path, url: str) -> tuple[int, Path | None]:
    """Also returns where the database that it replaced has been put."""
    if (live := _sqlite_file(url)) is None:
        return copy(str(backup), url), None
    live = live.resolve()
    with _scratch("restore", live.parent) as restored:
        parties = _checked_copy(backup, restored)
        _require_idle(live)
        former = Path(f"{live}.replaced-{time.strftime('%Y%m%d-%H%M%S')}")
        if former.exists():
            raise Unusable(f"{former} is in the way. Try again in a moment.")
        # A log left behind would be applied to the restored file, and corrupt it.
        for file, aside in zip(files_of(live), files_of(former), strict=True):
            if file.exists():
                file.rename(aside)
        restored.replace(live)
    return parties, former if former.exists() else None


def copy(source: str, target: str) -> int:
    file = _sqlite_file(source) if "://" in source else Path(source).expanduser()
    if file is None or is_sqlite(parse_url(target)):
        raise Unusable(
            "This copies from SQLite to PostgreSQL: orienteer copy-db orienteer.db postgresql://user@host/name"
        )
    with _scratch("copy") as scratch:
        parties = _checked_copy(file, scratch)
        copying.to_postgres(scratch, target)
    return parties


def _sqlite_file(text: str) -> Path | None:
    """None for PostgreSQL."""
    if not is_sqlite(url := parse_url(text)):
        return None
    if file := file_of(url):
        return file
    raise Unusable("That SQLite URL names no file. It must look like sqlite:///orienteer.db.")


def _checked_copy(source: Path, target: Path) -> int:
    if not source.is_file():
        raise Unusable(f"There is no file {source}. Check the working folder, the name and DATABASE_URL.")
    snapshot(source, target)
    with open_existing(target) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if not {"alembic_version", "parties"} <= tables:
            raise Unusable(f"{source} is not an Orienteer database.")
        if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise Unusable(f"{source} is damaged. Use an earlier backup.")
        parties: int = database.execute("SELECT count(*) FROM parties WHERE standing = 'live'").fetchone()[0]
    return parties


def _require_idle(live: Path) -> None:
    try:
        with open_existing(live, patience=0) as database:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:  # Any other fault means that it is missing or damaged, as is to be expected.
        if is_busy(error):
            raise Unusable(f"{live} is in use, so nothing was changed. Stop the bot first.") from None


@contextmanager
def _scratch(doing: str, folder: Path | None = None) -> Iterator[Path]:
    """A file to work in, which is gone afterwards. Whatever fails meanwhile is explained."""
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        clear_abandoned(folder)
        with scratch_folder(folder) as scratch:
            yield scratch / "copy.db"
    except (OSError, NoRoom, ValueError, sqlite3.Error, exc.DBAPIError, Unavailable) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]  # Later lines may quote a row.
        raise Unusable(f"Could not {doing}: {cause}") from None
