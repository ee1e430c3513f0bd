"""Moving every row between a SQLite file and PostgreSQL, in one transaction on each side."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, func, insert, select, text

from bot.storage import schema
from bot.storage.database import connect
from bot.storage.failures import Unusable
from bot.storage.migrate import revision_of, upgrade

_ROWS_AT_ONCE = 200


def to_postgres(scratch: Path, url: str) -> None:
    """`scratch` is migrated in place, so it must be a copy."""

    def fill(target: Connection) -> None:
        target.execute(text("LOCK TABLE parties IN EXCLUSIVE MODE"))
        if target.scalar(select(schema.parties.c.id).limit(1)) is not None:
            raise Unusable("That PostgreSQL database already holds parties, so nothing was copied. Use an empty one.")
        _copy(source, target)
        # The rows brought their ids with them, which the sequence has not seen.
        last = func.max(schema.parties.c.id)
        target.execute(select(func.setval(func.pg_get_serial_sequence("parties", "id"), last)))

    with _migrated(scratch) as source:
        asyncio.run(_on_postgres(url, fill, writing=True))


def from_postgres(url: str, scratch: Path) -> None:
    def dump(source: Connection) -> None:
        if (revision := revision_of(source)) != schema.REVISION:
            raise Unusable(
                f"This version copies schema {schema.REVISION}, and the database has {revision or 'no tables'}.\n"
                "Check DATABASE_URL, or back it up with pg_dump."
            )
        with _migrated(scratch) as target:
            _copy(source, target)

    asyncio.run(_on_postgres(url, dump, writing=False))


@contextmanager
def _migrated(file: Path) -> Iterator[Connection]:
    engine = create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool, hide_parameters=True)
    with engine.begin() as connection:
        upgrade(connection)
        yield connection


async def _on_postgres(url: str, work: Callable[[Connection], None], *, writing: bool) -> None:
    database = connect(url)
    try:
        if writing:
            await database.migrate()
        await (database.write if writing else database.read)(work)
    finally:
        await database.close()


def _copy(source: Connection, target: Connection) -> None:
    for table in schema.metadata.sorted_tables:
        rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for batch in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in batch])
