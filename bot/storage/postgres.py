"""PostgreSQL, which several processes may share. A party's row lock puts its moves in order."""

import socket
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from sqlalchemy import URL, Connection, exc, func, select
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.failures import Unavailable, Unusable
from bot.storage.migrate import upgrade
from bot.storage.postgres_tls import UNVERIFIED
from bot.storage.postgres_url import Options, options_of

T = TypeVar("T")

_MIGRATION_LOCK = int.from_bytes(b"orient")
_NUMBERED_LOCKS = int.from_bytes(b"orie")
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
        options = options_of(url)

        def engine(size: int, isolation: str, patience: float | None) -> AsyncEngine:
            return create_async_engine(
                "postgresql+asyncpg://",
                async_creator=lambda: _connect(options, patience),
                pool_size=size,
                max_overflow=0,
                pool_timeout=options.pool_timeout,
                isolation_level=isolation,
                hide_parameters=True,
            )

        # One more is for a long read, unless that would leave no writer.
        readers = max(1, options.connections // 3) + (options.connections > 2)
        self._writers = engine(max(1, options.connections - readers), "READ COMMITTED", options.command_timeout)
        self._readers = engine(readers, "REPEATABLE READ", options.command_timeout)
        self._unhurried = engine(1, "READ COMMITTED", None)  # A migration or a lock takes as long as it takes.

    async def migrate(self) -> None:
        def locked_upgrade(connection: Connection) -> None:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            upgrade(connection)

        try:
            await self._run(self._unhurried, locked_upgrade)
        except (Unavailable, exc.DBAPIError, ValueError) as error:
            raise Unusable(f"Cannot use {self._shown}: {getattr(error, 'orig', error)}\n{_advice(error)}") from error
        finally:
            await self._unhurried.dispose()

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._readers, work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._writers, work)

    @asynccontextmanager
    async def lock(self, number: int) -> AsyncIterator[None]:
        """It belongs to a transaction, since behind PgBouncer a session is not ours to keep."""
        try:
            async with self._unhurried.begin() as connection:
                await connection.execute(select(func.pg_advisory_xact_lock(_NUMBERED_LOCKS, number)))
                yield
        except exc.DBAPIError as error:
            raise Unavailable(str(error.orig)) from error
        except self._failures as error:
            raise Unavailable(str(error) or type(error).__name__) from error
        finally:
            await self._unhurried.dispose()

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


async def _connect(options: Options, patience: float | None) -> object:
    import asyncpg

    # With no cache, statements are unnamed and are parsed at each use. A named one would be left behind when
    # PgBouncer gives the next transaction another of the server's connections.
    connection = await asyncpg.connect(
        options.dsn, timeout=options.connect_timeout, command_timeout=patience, statement_cache_size=0
    )
    line = connection._transport.get_extra_info("socket")  # asyncpg has no public way to its socket.
    if line.family in {socket.AF_INET, socket.AF_INET6}:
        try:
            for setting in options.socket_settings:
                line.setsockopt(*setting)
        except OSError as error:
            connection.terminate()
            raise Unusable("This system refuses the database URL's keepalives settings. Use smaller ones.") from error
    return connection


def _advice(error: Exception) -> str:
    if isinstance(error.__cause__, ssl.SSLCertVerificationError):
        return UNVERIFIED
    if "unrecognized configuration parameter" in str(error):
        return "Neither Orienteer nor the server knows that option. Correct it in the URL, or take it out."
    if "unsupported startup parameter" in str(error):
        return "The pooler refuses that setting. Take it out of the URL, and give it to the user with ALTER ROLE."
    return "Check that the server is up, that the database exists, and that this user may create tables in it."
