"""The bot's database, seen from outside its process."""

import asyncio
import os
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

from sqlalchemy import make_url

from bot.storage import codec, schema
from tests.wire import PATIENCE


class Store:
    def __init__(self, url):
        self.url = url
        self.file = Path(url.removeprefix("sqlite:///")) if url.startswith("sqlite") else None

    def url_with(self, options, *, pooled=False):
        """A pooled URL leads through the PgBouncer that `.ci/with-postgres` starts."""
        url = make_url(self.url).update_query_string(options)
        if pooled:
            url = url.set(port=int(os.environ["TEST_PGBOUNCER_PORT"]))
        return url.render_as_string(hide_password=False)

    async def query(self, sql):
        async with self._connect() as run:
            return await run(sql)

    @asynccontextmanager
    async def locked(self):
        """Keeps every writer waiting."""
        async with self._connect() as run:
            for sql in ["BEGIN IMMEDIATE"] if self.file else ["BEGIN", "LOCK TABLE parties IN EXCLUSIVE MODE"]:
                await run(sql)
            yield

    async def moves(self, person):
        sql = f"SELECT count(*) FROM journal JOIN parties ON id = party_id WHERE channel_id = {person.channel}"
        return (await self.query(sql))[0][0]

    async def reaches(self, person, moves):
        async with asyncio.timeout(PATIENCE):
            while await self.moves(person) < moves:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def everything(self):
        tables = schema.metadata.sorted_tables
        return {table.name: sorted(await self.query(f"SELECT * FROM {table.name}")) for table in tables}

    async def require_whole(self):
        """No move is half stored: each party's state, journal and undo images agree."""
        if self.file:
            assert await self.query("PRAGMA integrity_check") == [("ok",)]
            assert await self.query("PRAGMA foreign_key_check") == []
        rows = await self.query("""
            SELECT state, entries,
                (SELECT count(*) FROM journal WHERE party_id = id),
                (SELECT max(number) FROM journal WHERE party_id = id),
                (SELECT max(number) FROM undo_images WHERE party_id = id)
            FROM parties""")
        for state, *counts in rows:
            codec.PARTY.load(state)
            assert len(set(counts)) == 1, counts

    @asynccontextmanager
    async def _connect(self):
        if self.file:
            with closing(sqlite3.connect(self.file, timeout=PATIENCE, isolation_level=None)) as database:

                async def run(sql):
                    return database.execute(sql).fetchall()

                yield run
            return
        import asyncpg

        async def run(sql):
            return [tuple(row) for row in await server.fetch(sql)]

        server = await asyncpg.connect(self.url)
        try:
            yield run
        finally:
            await server.close()
