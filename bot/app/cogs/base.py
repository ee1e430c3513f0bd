"""What every cog shares: its way to the dispatcher, and the kinds of option."""

from typing import ClassVar, ParamSpec

import aiohttp
import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.app.dispatcher import Dispatcher
from bot.session.attachment import Attachment
from bot.session.seats import Access
from bot.session.session import Flow, Session
from bot.ui.reply import Reply
from rules.invent.inventions import SEEDS

P = ParamSpec("P")

Ability = app_commands.Range[int, 1, 30]
OtherChannel = app_commands.AppCommandChannel | app_commands.AppCommandThread
Seed = app_commands.Range[int, 0, SEEDS - 1]
Modifier = app_commands.Range[int, -5, 10]


class Cog(commands.Cog):
    access: ClassVar[Access]  # No default, so that no new cog is open to anyone by oversight.

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher

    async def run(self, interaction: Interaction, flow: Flow[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        private = self.access is not Access.ANYONE
        await self.dispatcher.answer(interaction, given(flow, *args, **kwargs), self.access, private=private)

    async def run_privately(
        self, interaction: Interaction, flow: Flow[P], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """For a command that anyone may use, but whose answer is the caller's alone."""
        await self.dispatcher.answer(interaction, given(flow, *args, **kwargs), self.access, private=True)


def given(flow: Flow[P], /, *args: P.args, **kwargs: P.kwargs) -> Flow[[]]:
    """The flow with its options filled in."""

    async def filled_in(session: Session) -> Reply:
        return await flow(session, *args, **kwargs)

    return filled_in


def parent_of(channel: OtherChannel) -> int | None:
    return channel.parent_id if isinstance(channel, app_commands.AppCommandThread) else None


def attached(file: discord.Attachment) -> Attachment:
    async def fetch() -> bytes | None:
        try:
            return await file.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            return None

    return Attachment(file.size, fetch)
