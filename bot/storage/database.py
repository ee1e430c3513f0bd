"""One interface over SQLite and PostgreSQL: run a plain function inside a transaction."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from sqlalchemy import URL, Connection, make_url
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

    async def close(self) -> None: ...


def parse_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in {"sqlite", "postgres", "postgresql"}:
        raise Unusable("The database URL must look like sqlite:///orienteer.db or postgresql://user@host/name.")
    return url


def connect(text: str) -> Database:
    """Nothing is opened until it is used."""
    url = parse_url(text)
    if url.get_backend_name() == "sqlite":
        from bot.storage.sqlite import Sqlite

        return Sqlite(url.database)
    from bot.storage.postgres import Postgres

    return Postgres(url)
