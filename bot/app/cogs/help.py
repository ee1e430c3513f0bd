"""`/help` and `/roll`, the commands in no group."""

from discord import Interaction, app_commands

from bot.app.cogs.base import Cog
from bot.flows import guides, rulings
from bot.session.seats import Access
from bot.ui.help import TOPICS


class HelpCog(Cog):
    access = Access.ANYONE

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.choices(topic=[app_commands.Choice(name=topic, value=topic) for topic in TOPICS])
    async def help(self, interaction: Interaction, topic: str = "start") -> None:
        """First steps, guides and the rules.

        Args:
            topic: A guide, or a chapter of the rules
        """
        await self.run_privately(interaction, guides.show, topic)

    @app_commands.command()
    @app_commands.guild_only()
    async def roll(self, interaction: Interaction, dice: str, reason: app_commands.Range[str, 1, 200] = "") -> None:
        """Roll in public.

        Args:
            dice: 2d6+1, d20, d%, 3d6x10, 4d6kh3, d66
            reason: What it is for
        """
        await self.run(interaction, rulings.roll_in_public, dice, reason)
