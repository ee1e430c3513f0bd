"""`/reach`."""

from typing import Literal

from discord import Interaction, app_commands

from bot.app.cogs import completers
from bot.app.cogs.base import Cog, Modifier
from bot.flows import country, reach
from bot.session.seats import Access


class ReachCog(Cog):
    access = Access.ANYONE
    reach = app_commands.Group(name="reach", description="Push-your-luck travel by cards", guild_only=True)

    @reach.command()
    @app_commands.autocomplete(orienteer=completers.playable)
    async def draw(
        self, interaction: Interaction, orienteer: str | None = None, modifier: Modifier | None = None
    ) -> None:
        """Deal a hand for the next reach, starting a watch if none is open. Needs no set-up.

        Args:
            orienteer: The character who leads (remembered)
            modifier: Your Int modifier, if you have no character here
        """
        await self.run(interaction, reach.draw, orienteer, modifier)

    @reach.command()
    @app_commands.rename(advisers="with")
    @app_commands.autocomplete(advisers=completers.characters, orienteer=completers.playable)
    async def consult(
        self,
        interaction: Interaction,
        advisers: str,
        orienteer: str | None = None,
        save: Literal["pass", "fail"] | None = None,
    ) -> None:
        """Open a watch by taking advice: more cards on a Charisma save, only one on a failure.

        Args:
            advisers: One or more characters
            orienteer: The character who leads (remembered)
            save: GM only: the result of a save rolled elsewhere
        """
        await self.run(interaction, reach.consult, advisers, orienteer, save)

    @reach.command()
    @app_commands.autocomplete(goal=completers.goal)
    async def toward(self, interaction: Interaction, goal: app_commands.Range[str, 1, 600]) -> None:
        """Set the party's heading, across the country or through a site.

        Args:
            goal: Known places, hexes or a compass direction; in a site, an area, exit or onward; or nowhere
        """
        await self.run(interaction, country.head_for, goal)

    @reach.command()
    async def end(self, interaction: Interaction) -> None:
        """End the watch between reaches. The rest of its time passes."""
        await self.run(interaction, reach.end_watch)

    @reach.command()
    @app_commands.rename(advisers="with")
    @app_commands.autocomplete(advisers=completers.characters, orienteer=completers.character)
    async def odds(self, interaction: Interaction, orienteer: str | None = None, advisers: str | None = None) -> None:
        """Exact odds for the next hand, and what each adviser would gain and risk.

        Args:
            orienteer: If this character were to lead
            advisers: If these characters were to advise
        """
        await self.run(interaction, reach.odds, orienteer, advisers)
