"""Deleting a server's parties 30 days after it removes the bot."""

import logging
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.storage import discards, retention
from bot.storage.database import Database
from bot.storage.failures import Unavailable

log = logging.getLogger(__name__)

_SERVERS_REMEMBERED = 10_000


class HousekeepingCog(commands.Cog):
    def __init__(self, bot: commands.Bot, database: Database) -> None:
        self.bot = bot
        self.database = database
        self._heard: set[int] = set()  # Servers that have used the app since the bot was last a member, if it ever was.

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._heard.discard(guild.id)
        await self._mark_removed([guild.id])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._heard.discard(guild.id)
        await self._keep([guild.id], has_bot=True)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Whatever it asks and however it is answered, it shows that its server still has the app."""
        guild = interaction.guild_id
        if guild is None or self._is_member(guild) or guild in self._heard:
            return
        if len(self._heard) >= _SERVERS_REMEMBERED:
            self._heard.clear()
        self._heard.add(guild)
        try:
            if await self.database.read(partial(retention.had_bot, guild=guild)):
                await self._keep([guild], has_bot=False)
        except Unavailable as error:
            log.warning("Housekeeping will try again later: %s", error)

    @tasks.loop(hours=6)
    async def sweep(self) -> None:
        """Also catches removals and returns that happened while the bot was off, or the database was."""
        try:
            stored = await self.database.read(retention.servers)
            ours = {guild: server for guild, server in stored.items() if self._in_touch_with(guild)}
            present = {guild: server for guild, server in ours.items() if self._is_member(guild)}
            left = {guild: server for guild, server in ours.items() if server.had_bot and guild not in present}
            gone = {guild: server.removed_at for guild, server in left.items() if guild not in self._heard}

            arrived = [guild for guild, server in present.items() if server.removed_at or not server.had_bot]
            await self._keep(arrived, has_bot=True)
            await self._keep([guild for guild in left if guild not in gone], has_bot=False)
            await self._mark_removed([guild for guild, at in gone.items() if at is None])
            for guild, at in gone.items():
                if at is not None and at <= _now() - retention.GRACE_SECONDS:
                    await self.database.write(partial(retention.purge, guild=guild, now=_now()))
            await discards.clear_away(self.database)
        except Unavailable as error:
            log.warning("Housekeeping will try again later: %s", error)

    def _is_member(self, guild: int) -> bool:
        """A server in an outage is still listed, as unavailable."""
        return self.bot.get_guild(guild) is not None

    def _in_touch_with(self, guild: int) -> bool:
        """Other shards' servers are not ours to judge."""
        shards = getattr(self.bot, "shard_ids", None)
        return self.bot.is_ready() and (shards is None or (guild >> 22) % (self.bot.shard_count or 1) in shards)

    async def _keep(self, guilds: list[int], *, has_bot: bool) -> None:
        if guilds:
            await self.database.write(partial(retention.keep, guilds=guilds, has_bot=has_bot))

    async def _mark_removed(self, guilds: list[int]) -> None:
        if guilds:
            await self.database.write(partial(retention.mark_removed, guilds=guilds, now=_now()))


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())
