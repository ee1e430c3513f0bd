"""`/party`."""

from dataclasses import replace
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.app.cogs.base import Cog
from bot.flows import custody, logs, moves, seats
from bot.session.call import Call
from bot.ui.reply import Reply
from rules import timekeeping
from rules.reach import watches
from rules.settings import System


class PartyCog(Cog):
    party = app_commands.Group(name="party", description="This channel's party", guild_only=True)

    @party.command()
    async def start(self, interaction: Interaction, system: System | None = None, sample: bool = False) -> None:
        """Start a party here, or claim one that never had a GM. You become its GM.

        Args:
            system: How scores become modifiers (bx unless you say)
            sample: Load a small dungeon with three characters, ready to play
        """

        async def flow(call: Call) -> Reply:
            # In a thread, this starts the thread's own party.
            parent, call.origin = call.origin.parent, replace(call.origin, parent=None)
            return await call.write(lambda visit: seats.start(visit, system, parent, sample=sample))

        await self.run(interaction, flow)

    @party.command()
    async def status(self, interaction: Interaction) -> None:
        """The clock, characters, maps and last known area, and whatever is pending."""
        await self.read(interaction, moves.party_status)

    @party.command()
    async def log(self, interaction: Interaction, file: bool = False) -> None:
        """What has happened, newest first.

        Args:
            file: Post all of it as a Markdown file
        """
        await self.run(interaction, lambda call: logs.show(call, public=True, as_file=file), private=not file)

    @party.command()
    async def rest(self, interaction: Interaction, hours: Range[int, 1, 720] = 8) -> None:
        """Rest. Eight hours clears the risk of exhaustion.

        Args:
            hours: How long (8 unless you say)
        """
        await self.play(interaction, lambda v: watches.rest(v.game, v.caller, hours))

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
        await self.play(
            interaction,
            lambda v: timekeeping.put_out(v.game) if kind == "out" else timekeeping.light(v.game, kind, minutes),
        )

    @party.command(name="forget-me")
    async def forget_me(self, interaction: Interaction) -> None:
        """Remove your Discord identity and GM seats from every party. Characters stay, with no player."""
        await self.run(interaction, custody.forget, private=True)
