"""One interface over SQLite and PostgreSQL: run a plain function inside a transaction."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from sqlalchemy import URL, Connection, make_url, select
from sqlalchemy.exc import ArgumentError

from bot.storage.failures import Unusable

T = TypeVar("T")


class Database(Protocol):
    async def migrate(self) -> None:
        """Create or upgrade the tables, or raise `Unusable`."""

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Run `work` on a snapshot, without waiting for any writer."""

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Run `work`, and return once all of it is durable. If it raises, none of it is stored."""

    async def scrub(self) -> None:
        """Try to rid the files of what has been deleted, now rather than in due course."""

    async def close(self) -> None: ...


def parse_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in {"sqlite", "postgres", "postgresql"}:
        raise Unusable("The database URL must look like sqlite:///orienteer.db or postgresql://user@host/name.")
    if is_sqlite(url) and url.host:  # It would name no file, and so lose every game at the next stop.
        raise Unusable("A SQLite URL has three slashes before the file's path, as in sqlite:///orienteer.db.")
    if not is_sqlite(url) and "@" in f"{url.host}{url.database}":  # Part of the password would pass for the host.
        raise Unusable("The database URL has more than one @. In a password, write it as %40.")
    if not f"{url.database}".isprintable():
        raise Unusable("The database URL holds a control character. Write a path with / rather than \\.")
    return url


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def file_of(url: URL) -> Path | None:
    """The file that a SQLite URL names, if it names one."""
    return Path(url.database).expanduser().absolute() if url.database and url.database != ":memory:" else None


def connect(text: str) -> Database:
    """Nothing is opened until it is used."""
    url = parse_url(text)
    if is_sqlite(url):
        from bot.storage.sqlite import Sqlite

        return Sqlite(file_of(url))
    from bot.storage.postgres import Postgres

    return Postgres(url)


async def ping(database: Database) -> None:
    """Raises `Unavailable` unless a move could be started."""
    await database.write(lambda connection: connection.scalar(select(1)))
