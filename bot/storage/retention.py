"""Deleting the parties of servers that have removed the bot."""

from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, delete, func, select, update

from bot.storage.schema import parties

GRACE_SECONDS = 30 * 24 * 60 * 60

_IN_GUILD = parties.c.guild_id == bindparam("guild")


def guilds(connection: Connection) -> dict[int, int | None]:
    """Each server with a party, and when it removed the bot. A move in any of its parties cancels that."""
    removed = parties.c.bot_removed_at
    query = select(parties.c.guild_id, func.max(removed), func.count(removed), func.count())
    rows = connection.execute(query.group_by(parties.c.guild_id))
    return {guild: at if marked == total else None for guild, at, marked, total in rows}


def mark(connection: Connection, guild_ids: Iterable[int], removed_at: int | None) -> None:
    if rows := [{"guild": guild, "bot_removed_at": removed_at} for guild in guild_ids]:
        connection.execute(update(parties).where(_IN_GUILD), rows)


def purge(connection: Connection, guild: int, now: int) -> None:
    expired = parties.c.bot_removed_at <= now - GRACE_SECONDS
    connection.execute(delete(parties).where(_IN_GUILD, expired), {"guild": guild})
