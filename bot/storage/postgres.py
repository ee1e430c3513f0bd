"""PostgreSQL, which several processes may share. A party's row lock puts its moves in order."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import URL, Connection, exc, func, select
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.failures import Unavailable, Unusable
from bot.storage.migrate import upgrade

T = TypeVar("T")

_PATIENCE_SECONDS = 10
_MIGRATION_LOCK = int.from_bytes(b"orient")
# SQLSTATE classes: connection, login, missing database, rollback, resources, locks, shutdown, system.
_OUTAGES = ("08", "25", "28", "3D", "40", "53", "55", "57", "58")


class Postgres:
    def __init__(self, url: URL) -> None:
        try:
            import asyncpg  # type: ignore[import-untyped]
        except ImportError:
            raise Unusable(
                'PostgreSQL needs the postgres extra: pip install -c constraints.txt -e ".[postgres]"'
            ) from None
        self._failures: tuple[type[Exception], ...] = (
            OSError,
            exc.TimeoutError,
            asyncpg.PostgresError,
            asyncpg.InterfaceError,
            asyncpg.InternalClientError,
        )
        self._shown = url.set(query={}).render_as_string(hide_password=True)
        # The driver reads the URL itself, so that libpq's options, such as sslmode, work.
        dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)

        def engine(size: int, isolation: str, patience: float | None) -> AsyncEngine:
            return create_async_engine(
                "postgresql+asyncpg://",
                async_creator=lambda: asyncpg.connect(dsn, timeout=5, command_timeout=patience),
                pool_size=size,
                max_overflow=0,
                pool_timeout=_PATIENCE_SECONDS,
                isolation_level=isolation,
                hide_parameters=True,
            )

        self._writers = engine(8, "READ COMMITTED", _PATIENCE_SECONDS)
        self._readers = engine(4, "REPEATABLE READ", _PATIENCE_SECONDS)
        self._migrator = engine(1, "READ COMMITTED", None)  # A migration takes as long as it takes.

    async def migrate(self) -> None:
        def locked_upgrade(connection: Connection) -> None:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            upgrade(connection)

        try:
            await self._run(self._migrator, locked_upgrade)
        except (Unavailable, exc.DBAPIError, ValueError) as error:
            raise Unusable(
                f"Cannot use {self._shown}: {getattr(error, 'orig', error)}\n"
                "Check that the server is up, that the database exists, and that this user may create tables in it."
            ) from error
        finally:
            await self._migrator.dispose()

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._readers, work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._writers, work)

    async def scrub(self) -> None:
        """That is left to the server's own vacuuming."""

    async def close(self) -> None:
        await self._writers.dispose()
        await self._readers.dispose()

    async def _run(self, engine: AsyncEngine, work: Callable[[Connection], T], *, retry: bool = True) -> T:
        committing = False
        try:
            async with engine.connect() as connection:
                result = await connection.run_sync(work)
                committing = engine is not self._readers
                await connection.commit()
                return result
        except exc.DBAPIError as error:
            # After a server restart the pooled connections are dead, and nothing has been stored yet.
            if error.connection_invalidated and retry and not committing:
                return await self._run(engine, work, retry=False)
            if error.connection_invalidated or str(getattr(error.orig, "sqlstate", "")).startswith(_OUTAGES):
                raise Unavailable(str(error.orig), in_doubt=committing) from error
            raise
        except self._failures as error:
            raise Unavailable(str(error) or type(error).__name__, in_doubt=committing) from error
