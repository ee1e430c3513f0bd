"""A server's parties are deleted only when it has really removed the bot."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import Engine, event, update

from bot.storage import schema
from tests.table import open_table

DAY = 24 * 3600


async def leave_guild(table, **how):
    """Interactions still arrive afterwards, as they do from a server that has the commands alone."""
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), **how})
    await table.env.settle()


async def restart_outside_the_guild(table):
    guild = table.env.backend.guilds.pop(table.guild.id)
    await table.restart()
    table.env.backend.guilds[table.guild.id] = guild


async def is_purged_after(table, days):
    await table.env.advance_time(days * DAY)
    return not any((await table.rows()).values())


async def test_parties_go_thirty_days_after_the_bot_is_removed(table):
    await table.sample()
    await leave_guild(table)
    assert not await is_purged_after(table, 29.5)
    assert await is_purged_after(table, 1)


async def test_a_removal_while_the_bot_is_off_counts_from_its_next_start(table):
    await table.sample()
    saved = ("party.json", await (await table.gm("gm export")).attachments[0].read())
    await table.gm.tap(await table.gm("gm import", file=saved), "Replace")
    await table.gm("gm import", file=saved)
    await restart_outside_the_guild(table)
    assert not await is_purged_after(table, 29.5)
    assert await is_purged_after(table, 1)


async def test_an_outage_deletes_nothing(table):
    await table.sample()
    await leave_guild(table, unavailable=True)
    assert not await is_purged_after(table, 32)


async def test_a_server_that_took_the_bot_back_while_it_was_off_keeps_its_parties(table):
    await table.sample()
    await leave_guild(table)
    await table.restart()
    assert not await is_purged_after(table, 32)


async def test_a_server_that_never_had_the_bot_keeps_its_parties_until_it_has_had_it(table):
    await restart_outside_the_guild(table)
    await table.sample()
    await restart_outside_the_guild(table)
    assert not await is_purged_after(table, 32)
    await table.restart()
    await restart_outside_the_guild(table)
    assert await is_purged_after(table, 31)


SIGNS_OF_LIFE = {
    "a read": lambda table, _: table.ann("party status"),
    "a refusal": lambda table, _: table.ann("gm status"),
    "a stale tap": lambda table, _: table.ann.send_id("o1:0:0:unheard:"),
    "suggestions": lambda table, _: table.gm.suggestions("gm place", "area"),
    "help elsewhere": lambda table, other: table.ann.at(other)("help"),
}


@pytest.mark.parametrize("sign", SIGNS_OF_LIFE)
async def test_any_interaction_after_a_removal_keeps_the_parties_for_good(table, sign):
    other = table.guild.create_text_channel("other")
    await table.sample()
    await leave_guild(table)
    await SIGNS_OF_LIFE[sign](table, other)
    await restart_outside_the_guild(table)
    assert not await is_purged_after(table, 32)


@pytest.mark.parametrize("has_bot", [True, False])
async def test_a_read_writes_nothing(table, has_bot):
    if not has_bot:
        await leave_guild(table)
    await table.sample()
    await (table.restart() if has_bot else restart_outside_the_guild(table))
    verbs = set()

    def note(_connection, _cursor, statement, *_):
        verbs.add(statement.split()[0])

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await table.ann("party status")
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert "SELECT" in verbs
    assert "UPDATE" not in verbs


async def test_a_mark_from_schema_0001_costs_no_game(tmp_path):
    database = shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-1" / "orienteer.db", tmp_path)
    with closing(sqlite3.connect(database)) as stored, stored:
        assert stored.execute("UPDATE parties SET bot_removed_at = 1").rowcount
    async with open_table(url=f"sqlite:///{database}") as table:
        assert not await is_purged_after(table, 32)


async def forum_posts(table):
    forum = table.guild.create_forum_channel("games")
    await table.env.settle()
    for name in ("one", "two"):
        await table.env.bot.get_channel(forum.id).create_thread(name=name, content="Welcome")
    await table.env.settle()
    return forum, *forum.threads


async def test_without_the_bot_each_post_has_its_own_party_and_a_thread_shares_its_parents(table):
    forum, *posts = await forum_posts(table)
    thread = await table.thread()
    await leave_guild(table)
    for place, name in zip((*posts, table.channel, thread), ("Ida", "Jon", "Kit", "Lev"), strict=True):
        await table.ann.at(place)("pc add", name=name, int=10)
    games = [await table.game(place) for place in (*posts, table.channel)]
    assert [[each.name for each in game.party.characters] for game in games] == [["Ida"], ["Jon"], ["Kit", "Lev"]]
    assert await table.game(forum) is await table.game(thread) is None


@pytest.mark.parametrize("has_bot", [True, False])
async def test_a_party_stored_under_a_forum_is_played_from_its_posts_until_they_start_their_own(table, has_bot):
    forum, first, second = await forum_posts(table)
    await table.sample()
    await table.env.bot.database.write(lambda stored: stored.execute(update(schema.parties), {"channel_id": forum.id}))
    if not has_bot:
        await leave_guild(table)
    await table.bob.at(second)("party start")
    assert "Brann" in (await table.ann.at(first)("party status")).public
    assert "Brann" not in (await table.ann.at(second)("party status")).public
