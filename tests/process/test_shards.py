"""Shards in separate processes share the database, the commands and Discord's limit on identifying."""

import asyncio

import pytest

from bot.storage.locks import lock
from tests.process.host import deal, needs_pgbouncer
from tests.wire import GUILD, Person, launch, until


def process(discord, url, shards, count):
    return launch(discord, shards=0, DATABASE_URL=url, SHARD_COUNT=count, SHARD_IDS=shards)


def assert_five_seconds_apart(identifies, since):
    """Counted from one moment, since a busy machine can delay an identify until it is close to the next."""
    assert all(moment - since >= 5 * turn for turn, moment in enumerate(identifies, 1))


@pytest.mark.parametrize("pooled", [False, pytest.param(True, marks=needs_pgbouncer)], ids=["direct", "pooled"])
async def test_processes_that_start_together_take_turns_and_migrate_and_sync_once(discord, store, pooled):
    url = store.url_with("", pooled=True) if pooled else store.url
    async with process(discord, url, "0,2", count=3) as first, process(discord, url, "1", count=3) as second:
        await first.connected(2)
        await second.connected()
        for guild in (GUILD + (number << 22) for number in range(3)):
            assert (await deal(Person(discord, guild=guild, channel=guild))).public
        assert [await first.stop(), await second.stop()] == [0, 0]
    assert_five_seconds_apart(discord.gateway.identifies, since=discord.gateway.greeted[0])
    assert (first.output + second.output).count("Migrated") == 1
    assert [request.kind for request in discord.rest.requests].count("sync") == 1


async def test_a_shard_waits_for_its_own_bucket_alone_and_can_be_stopped_meanwhile(discord, store):
    discord.rest.max_concurrency = 2
    async with lock(store.url, 0), process(discord, store.url, "2", count=4) as even:
        await until(lambda: discord.gateway.greeted)
        async with process(discord, store.url, "3", count=4) as odd:
            await odd.connected()
        assert len(discord.gateway.identifies) == 1
        assert not even.sessions
        assert await even.stop() == 0
    assert "Traceback" not in even.output


async def test_shards_that_lose_their_sessions_take_turns_again(discord, store):
    discord.rest.max_concurrency = 2
    async with process(discord, store.url, "0", count=2) as even, process(discord, store.url, "1", count=2) as odd:
        await asyncio.gather(even.connected(), odd.connected())
        async with lock(store.url, 1):
            await discord.gateway.drop(resumable=False)
            await even.connected()
            await deal(Person(discord))
            assert not odd.sessions
        await odd.connected()
        assert (await deal(Person(discord, guild=GUILD + (1 << 22), channel=7))).public


async def test_a_shard_connects_even_if_the_lock_cannot_be_had(discord, sqlite, tmp_path):
    (tmp_path / "orienteer.db.lock-0").mkdir()
    async with launch(discord, DATABASE_URL=sqlite.url, SHARD_COUNT=1) as bot:
        await until(lambda: "without waiting for other processes" in bot.output)
    assert_five_seconds_apart(discord.gateway.identifies, since=discord.gateway.greeted[0])
