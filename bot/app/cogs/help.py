"""`/help`."""

from discord import Interaction, app_commands

from bot.app.cogs.base import Cog
from bot.session.call import Call
from bot.ui.help import TOPICS, help_text
from bot.ui.reply import Reply, private


class HelpCog(Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.choices(topic=[app_commands.Choice(name=topic, value=topic) for topic in TOPICS])
    async def help(self, interaction: Interaction, topic: str = "start") -> None:
        """First steps, and each rule, marked as the author's or ours.

        Args:
            topic: A guide, or a chapter of the rules
        """

        async def flow(_: Call) -> Reply:
            return private(help_text(topic))

        await self.run(interaction, flow, private=True)
