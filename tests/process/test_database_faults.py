"""The database is full, locked, gone or restarting. The user hears the truth, and the bot goes on."""

import asyncio
import os
import re
import resource
from contextlib import asynccontextmanager, closing

import pytest
from sqlalchemy import make_url

from bot.storage.sqlite_files import files_of, open_durably
from bot.ui.refusals import IN_DOUBT, NOT_SAVED
from tests.process.host import ROOT, deal, failed_start, needs_postgres, newcomer, sample_gm
from tests.process.store import Store
from tests.wire import launch, until
from tests.wire.rest import DEFERRALS


async def require_told(interaction, expected=NOT_SAVED):
    await interaction.send()
    assert re.sub(r"<(/[\w ]+):\d+>", r"`\1`", await until(lambda: interaction.private)) == expected


async def require_recovery(store, ann):
    """Ann's hand is still there, and is played once."""
    status = await ann.slash("party status").ask()
    assert (await ann.tap(status.messages[0], ":pick:").ask()).public
    assert await store.moves(ann) == 2
    await store.require_whole()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk(discord, sqlite):
    ann = newcomer(discord)
    async with launch(discord, DATABASE_URL=sqlite.url) as bot:
        hand = await deal(ann)
        room, most = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        for spare in (0, 6000):  # No room at all, and room for a part of the move.
            resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (files_of(sqlite.file)[1].stat().st_size + spare, most))
            await require_told(ann.tap(hand, ":pick:"))
        assert (await ann.slash("party status").ask()).public
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, most))
        await require_recovery(sqlite, ann)


def test_a_commit_is_synced_in_full_even_on_macos(sqlite):
    with closing(open_durably(sqlite.file, 1)) as database:
        assert [database.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")] == [(2,), (1,)]


async def test_a_locked_database(discord, store):
    ann = newcomer(discord)
    async with launch(discord, DATABASE_URL=store.url):
        hand = await deal(ann)
        async with store.locked():
            assert (await ann.slash("party status").ask()).public
            await require_told(ann.tap(hand, ":pick:"))
        await require_recovery(store, ann)


async def test_a_vanished_file(discord, sqlite, tmp_path):
    ann, aside = newcomer(discord), tmp_path / "aside"
    async with launch(discord, DATABASE_URL=sqlite.url):
        hand = await deal(ann)
        for file in files_of(sqlite.file)[:2]:
            file.rename(aside)
            await require_told(ann.tap(hand, ":pick:"))
            await require_told(ann.slash("party status"))
            aside.rename(file)
        await require_recovery(sqlite, ann)
    sqlite.file.unlink()
    assert "latest moves are still in orienteer.db-wal" in await failed_start(discord, DATABASE_URL=sqlite.url)


async def test_a_damaged_party_is_logged_without_its_contents(discord, store):
    async with launch(discord, DATABASE_URL=store.url) as bot:
        gm = await sample_gm(discord)
        await store.query("""UPDATE parties SET state = '{"hush": '""")
        reference = (await gm.slash("gm status").ask()).private.split("`")[1]
        await until(lambda: f"Reference {reference}" in bot.output)
        assert (await deal(newcomer(discord))).public
    assert "hush" not in bot.output


@asynccontextmanager
async def own_server():
    """A PostgreSQL that no other test is using, and a function to control it."""
    script = 'echo "$TEST_POSTGRES_URL" "$TEST_POSTGRES_CTL"; cat'
    pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
    keeper = await asyncio.create_subprocess_exec(ROOT / ".ci/with-postgres", "sh", "-c", script, **pipes)
    try:
        url, pg_ctl = (await keeper.stdout.readline()).decode().split()

        async def control(*arguments):
            assert await (await asyncio.create_subprocess_exec(pg_ctl, *arguments)).wait() == 0

        yield Store(url), control
    finally:
        keeper.stdin.close()
        await keeper.wait()


@pytest.mark.skipif("TEST_POSTGRES_CTL" not in os.environ, reason="needs .ci/with-postgres")
async def test_a_postgres_restart(discord):
    ann, bob = newcomer(discord), newcomer(discord)
    async with own_server() as (store, control), launch(discord, DATABASE_URL=store.url) as bot:
        hand = await deal(ann)
        await control("restart")
        await deal(bob)
        await require_recovery(store, bob)  # A restart between moves goes unnoticed.

        await control("stop", "-m", "immediate")
        await require_told(ann.tap(hand, ":pick:"))
        await control("start")
        await require_recovery(store, ann)
    assert make_url(store.url).password not in bot.output


@needs_postgres
async def test_a_connection_lost_in_a_commit_is_not_retried(discord, store):
    ann = newcomer(discord)
    async with launch(discord, DATABASE_URL=store.url):
        hand = await deal(ann)
        await store.query("""
            CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); RETURN NULL; END'""")
        await store.query("""
            CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON journal INITIALLY DEFERRED
            FOR EACH ROW EXECUTE FUNCTION hang_up()""")
        await require_told(ann.tap(hand, ":pick:"), IN_DOUBT)
        await store.query("DROP FUNCTION hang_up CASCADE")
        await require_recovery(store, ann)


async def test_two_processes_tapping_one_hand_make_one_reach(discord, store):
    async with launch(discord, DATABASE_URL=store.url) as one, launch(discord, DATABASE_URL=store.url) as other:
        for ann in [newcomer(discord) for _ in range(20)]:
            draws = await asyncio.gather(*(ann.slash("reach draw", modifier=2).ask(bot) for bot in (one, other)))
            taps = await asyncio.gather(*(ann.tap(draws[0].messages[0], ":pick:").ask(bot) for bot in (one, other)))
            await until(lambda taps=taps: all(tap.messages for tap in taps))
            assert sorted(bool(tap.public) for tap in taps) == [False, True]
            assert await store.moves(ann) == 2


async def test_an_interaction_that_reaches_two_processes_is_applied_once_and_announced(discord, store):
    async with launch(discord, DATABASE_URL=store.url) as one, launch(discord, DATABASE_URL=store.url) as other:
        for ann in [newcomer(discord) for _ in range(60)]:
            rest = ann.slash("party rest")
            await asyncio.gather(rest.send(one), rest.send(other))
            await until(lambda ann=ann: "rests for 8 hours" in discord.rest.ever_public[ann.channel])
            # After a deferral, the process that lost may take away the placeholder that the other has filled.
            assert "rests for 8 hours" in rest.public or rest.response["type"] in DEFERRALS
            assert await store.moves(ann) == 1
