"""Deleting the parties of servers that have removed the bot.

A server can use the commands without the bot as a member, so absence proves nothing unless the bot was once there.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, exists, func, select, update

from bot.storage.discards import discard
from bot.storage.schema import parties

GRACE_SECONDS = 30 * 24 * 60 * 60

_IN_GUILD = parties.c.guild_id == bindparam("guild")
_sibling = parties.alias()
_HAD_BOT = exists().where(_sibling.c.guild_id == bindparam("guild"), _sibling.c.had_bot)


@dataclass(frozen=True)
class Server:
    had_bot: bool
    removed_at: int | None


def servers(connection: Connection) -> dict[int, Server]:
    """Each server with a party. It counts as removed only while every one of its parties is marked."""
    removed = parties.c.bot_removed_at
    with_bot = func.count().filter(parties.c.had_bot)
    query = select(parties.c.guild_id, with_bot, func.max(removed), func.count(removed), func.count())
    rows = connection.execute(query.group_by(parties.c.guild_id))
    return {guild: Server(bool(had), at if marked == total else None) for guild, had, at, marked, total in rows}


def had_bot(connection: Connection, guild: int) -> bool:
    return bool(connection.scalar(select(_HAD_BOT), {"guild": guild}))


def keep(connection: Connection, guilds: Iterable[int], *, has_bot: bool) -> None:
    """These servers have the app, with the bot as a member or without."""
    if rows := [{"guild": guild} for guild in guilds]:
        connection.execute(update(parties).where(_IN_GUILD).values(had_bot=has_bot, bot_removed_at=None), rows)


def mark_removed(connection: Connection, guilds: Iterable[int], now: int) -> None:
    """Those that never had the bot are left alone."""
    if rows := [{"guild": guild} for guild in guilds]:
        connection.execute(update(parties).where(_IN_GUILD, _HAD_BOT).values(bot_removed_at=now), rows)


def purge(connection: Connection, guild: int, now: int) -> None:
    expired = parties.c.bot_removed_at <= now - GRACE_SECONDS
    discard(connection, parties.c.guild_id == guild, expired)
