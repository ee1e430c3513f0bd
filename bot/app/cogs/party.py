"""`/party`."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.app.cogs.base import Cog, Seed
from bot.flows import adventure, logs, party, seats
from bot.session.seats import Access
from rules.basics.characters import System


class PartyCog(Cog):
    access = Access.ANYONE
    party = app_commands.Group(name="party", description="This channel's party", guild_only=True)

    @party.command()
    async def start(self, interaction: Interaction, system: System | None = None, sample: bool = False) -> None:
        """Start a party here, or claim one that never had a GM. You become its GM.

        Args:
            system: How scores become modifiers (bx unless you say)
            sample: Load a small campaign: three characters, a dungeon, the country and a town
        """
        await self.run(interaction, seats.start, system, sample=sample)

    @party.command()
    async def adventure(self, interaction: Interaction, seed: Seed | None = None) -> None:
        """Play now, with no GM: I invent a town, the wilds and three dungeons, and keep their secrets.

        Args:
            seed: The number of an adventure that another table has played
        """
        await (self.run if seed is None else self.run_privately)(interaction, adventure.begin, seed)

    @party.command()
    async def status(self, interaction: Interaction) -> None:
        """The clock, characters, maps and last known area, and whatever is pending."""
        await self.run(interaction, party.status)

    @party.command()
    async def recap(self, interaction: Interaction) -> None:
        """The last sitting in one message: where you went, what you met, what is left, and the map."""
        await self.run(interaction, party.recap)

    @party.command()
    async def supplies(self, interaction: Interaction) -> None:
        """Type or edit counts that the clock and the lights spend, such as rations and torches."""
        await self.run_privately(interaction, party.edit_supplies)

    @party.command()
    async def log(self, interaction: Interaction, file: bool = False) -> None:
        """What has happened, newest first.

        Args:
            file: Post all of it as a Markdown file
        """
        if file:
            await self.run(interaction, logs.show, public=True, file=True)
        else:
            await self.run_privately(interaction, logs.show, public=True, file=False)

    @party.command()
    async def rest(self, interaction: Interaction, hours: Range[int, 1, 720] = 8) -> None:
        """Rest. Eight hours clears the risk of exhaustion.

        Args:
            hours: How long (8 unless you say)
        """
        await self.run(interaction, party.rest, hours)

    @party.command()
    async def camp(self, interaction: Interaction) -> None:
        """Rest until the next dawn. Wandering monsters may break in, except at a safe place."""
        await self.run(interaction, party.camp)

    @party.command()
    async def light(
        self,
        interaction: Interaction,
        kind: Literal["torch", "lantern", "out"],
        minutes: Range[int, 1, 43200] | None = None,
    ) -> None:
        """Light a torch or lantern, which burns on the party's clock.

        Args:
            kind: What to light, or out to put the lights out
            minutes: How long it burns (a torch 60, a lantern 240)
        """
        await self.run(interaction, party.light, kind, minutes)

    @party.command(name="forget-me")
    async def forget_me(self, interaction: Interaction) -> None:
        """Remove your Discord identity and GM seats from every party. Characters stay, with no player."""
        await self.run_privately(interaction, seats.forget)
