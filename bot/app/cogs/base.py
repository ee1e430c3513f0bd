"""What every cog shares: its way to the desk, and the kinds of option."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, cast

import aiohttp
import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.flows import moves
from bot.session.call import Flow, Upload
from bot.session.service import Access
from bot.session.visit import Visit
from bot.ui.reply import Reply

if TYPE_CHECKING:
    from bot.app.client import Orienteer

Ability = app_commands.Range[int, 1, 30]
Modifier = app_commands.Range[int, -5, 10]


class Cog(commands.Cog):
    access: ClassVar[Access] = Access.ANYONE

    def __init__(self, bot: commands.Bot) -> None:
        self.bot = cast("Orienteer", bot)

    async def run(self, interaction: Interaction, flow: Flow, *, private: bool = False) -> None:
        private = private or self.access is not Access.ANYONE
        await self.bot.desk.answer(interaction, flow, self.access, private=private)

    async def read(self, interaction: Interaction, work: Callable[[Visit], Reply]) -> None:
        await self.run(interaction, lambda call: call.read(work))

    async def write(self, interaction: Interaction, work: Callable[[Visit], Reply]) -> None:
        await self.run(interaction, lambda call: call.write(work))

    async def play(self, interaction: Interaction, rule: moves.Rule) -> None:
        await self.write(interaction, lambda visit: moves.play(visit, rule))


class GmOnlyCog(Cog):
    access = Access.GM_OR_FIRST_COMER

    async def play(self, interaction: Interaction, rule: moves.Rule, remark: moves.Remark | None = None) -> None:
        await self.write(interaction, lambda visit: moves.rule_on(visit, rule, remark))


def upload_of(attachment: discord.Attachment) -> Upload:
    async def fetch() -> bytes | None:
        try:
            return await attachment.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            return None

    return Upload(attachment.size, fetch)
