"""`/help`."""

from discord import Interaction, app_commands

from bot.app.cogs.base import Cog
from bot.flows import guides
from bot.session.seats import Access
from bot.ui.help import TOPICS


class HelpCog(Cog):
    access = Access.ANYONE

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.choices(topic=[app_commands.Choice(name=topic, value=topic) for topic in TOPICS])
    async def help(self, interaction: Interaction, topic: str = "start") -> None:
        """First steps, and each rule, marked as the author's or ours.

        Args:
            topic: A guide, or a chapter of the rules
        """
        await self.run_privately(interaction, guides.show, topic)
