"""Deleting a server's parties 30 days after it removes the bot."""

import logging
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.storage import retention
from bot.storage.database import Database
from bot.storage.failures import Unavailable

log = logging.getLogger(__name__)


class HousekeepingCog(commands.Cog):
    def __init__(self, bot: commands.Bot, database: Database) -> None:
        self.bot = bot
        self.database = database

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._mark([guild.id], _now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._mark([guild.id], None)

    @tasks.loop(hours=6)
    async def sweep(self) -> None:
        """Also catches removals and returns that happened while the bot was off."""
        try:
            stored = await self.database.read(retention.guilds)
            # A server in an outage is still listed, as unavailable. Other shards' servers are not ours to judge.
            ours = {guild: at for guild, at in stored.items() if self._in_touch_with(guild)}
            absent = {guild: at for guild, at in ours.items() if self.bot.get_guild(guild) is None}
            await self._mark([guild for guild, at in ours.items() if at and guild not in absent], None)
            await self._mark([guild for guild, at in absent.items() if at is None], _now())
            for guild, at in absent.items():
                if at is not None and at <= _now() - retention.GRACE_SECONDS:
                    await self.database.write(partial(retention.purge, guild=guild, now=_now()))
        except Unavailable as error:
            log.warning("Housekeeping will try again later: %s", error)

    def _in_touch_with(self, guild: int) -> bool:
        shards = getattr(self.bot, "shard_ids", None)
        return self.bot.is_ready() and (shards is None or (guild >> 22) % (self.bot.shard_count or 1) in shards)

    async def _mark(self, guilds: list[int], removed_at: int | None) -> None:
        if guilds:
            await self.database.write(partial(retention.mark, guild_ids=guilds, removed_at=removed_at))


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())
