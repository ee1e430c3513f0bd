"""The Discord client: the cogs, the dispatcher and the database, put together."""

from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import registration
from bot.app.cogs import COGS
from bot.app.cogs.housekeeping import HousekeepingCog
from bot.app.dispatcher import Dispatcher
from bot.session.jobs import Jobs
from bot.session.seats import Access
from bot.session.session import Resources, Session
from bot.storage.database import connect
from bot.storage.scratch import clear_abandoned
from bot.ui import refusals
from bot.ui.reply import Reply, private

_PATIENCE_SECONDS = 7  # Docker allows a process ten seconds to stop.


class Orienteer(commands.Bot):
    def __init__(
        self,
        database_url: str,
        *,
        rng: Random | None = None,
        flood_rate: int = 0,
        quota: int = 0,
        jobs: Jobs | None = None,
        **options: Any,  # noqa: ANN401
    ) -> None:
        super().__init__(
            command_prefix=[],
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **options,
        )
        self.database = connect(database_url)
        self.jobs = jobs or Jobs()
        self.dispatcher = Dispatcher(Resources(self.database, rng or SystemRandom(), self.jobs, quota), flood_rate)
        self._patience = _PATIENCE_SECONDS
        self._dropped = False
        self.tree.error(self._on_command_error)
        self._note_last_messages()

    def _note_last_messages(self) -> None:
        """discord.py drops an interaction's channel for its cached one, whose last message is stale."""
        parsers = self._connection.parsers
        parse = parsers["INTERACTION_CREATE"]

        def noting(payload: dict[str, Any]) -> None:
            if last := (channel := payload.get("channel", {})).get("last_message_id"):
                self.dispatcher.cards.heard(int(channel["id"]), int(last))
            parse(payload)

        parsers["INTERACTION_CREATE"] = noting

    async def setup_hook(self) -> None:
        await self.database.migrate()
        clear_abandoned()
        for cog in COGS:
            await self.add_cog(cog(self.dispatcher))
        await self.add_cog(HousekeepingCog(self, self.database))
        if 0 in (getattr(self, "shard_ids", None) or [0]):  # Commands belong to the application, not to a shard.
            self.dispatcher.mentions.learn(await registration.register(self.tree))
        else:
            self.dispatcher.mentions.learn(await registration.registered(self.tree) or ())

    @property
    def is_connected(self) -> bool:
        return self.is_ready() and self.ws is not None and self.ws.open

    async def on_connect(self) -> None:
        self._dropped = False

    async def on_resumed(self) -> None:
        self._dropped = False

    async def on_disconnect(self) -> None:
        """Without shards, discord.py would retry a dead resume host for ever. Its next try is at `ws.gateway`."""
        if self._dropped and self.ws is not None:
            self.ws.gateway = self.ws.DEFAULT_GATEWAY
        self._dropped = True

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons, menus and text boxes are routed by id alone, so all of them outlive a restart."""
        if interaction.type in {discord.InteractionType.component, discord.InteractionType.modal_submit}:
            await self.dispatcher.tapped(interaction)

    async def finish(self) -> None:
        """Turn new interactions away, and wait a while for those in hand."""
        patience, self._patience = self._patience, 0
        await self.dispatcher.close(patience)

    async def close(self) -> None:
        await self.finish()
        try:
            await super().close()
        finally:
            await self.release()

    async def release(self) -> None:
        await self.jobs.close()
        await self.database.close()

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """For faults outside the dispatcher, such as a command that Discord remembers from another version."""

        async def flow(_: Session) -> Reply:
            if isinstance(error, app_commands.CommandInvokeError):
                raise error.original
            return private(refusals.BAD_OPTIONS)

        if interaction.type is not discord.InteractionType.autocomplete:
            await self.dispatcher.answer(interaction, flow, Access.ANYONE, private=True)
