"""`/pc`."""

from typing import cast

import discord
from discord import Interaction, app_commands

from bot.app.cogs import completers
from bot.app.cogs.base import Ability, Cog, Modifier
from bot.app.origins import user_of
from bot.flows import party
from bot.session.seats import Access
from rules.play import roster

_ABILITIES = app_commands.rename(intelligence="int", wisdom="wis", constitution="con", charisma="cha")
_DESCRIBED = app_commands.describe(
    intelligence="Intelligence",
    wisdom="Wisdom",
    constitution="Constitution",
    charisma="Charisma",
    int_modifier="Use this Int modifier, whatever the score",
    con_modifier="Use this Con modifier, whatever the score",
    player="GM only: who plays them. Choose a bot for nobody",
)


class PcCog(Cog):
    access = Access.ANYONE
    pc = app_commands.Group(name="pc", description="The party's characters", guild_only=True)

    @pc.command()
    @_ABILITIES
    @_DESCRIBED
    @app_commands.describe(name="The character's name", guide="GM only: a guide, whom only a GM runs")
    async def add(
        self,
        interaction: Interaction,
        name: str,
        intelligence: Ability,
        wisdom: Ability | None = None,
        constitution: Ability | None = None,
        charisma: Ability | None = None,
        int_modifier: Modifier | None = None,
        con_modifier: Modifier | None = None,
        player: discord.User | None = None,
        guide: bool | None = None,
    ) -> None:
        """Add a character. Only Int is needed; the other scores default to 10."""
        details = _details(intelligence, wisdom, constitution, charisma, int_modifier, con_modifier, guide=guide)
        await self.run(interaction, party.add_character, name, details, _player(player))

    @pc.command()
    @_ABILITIES
    @_DESCRIBED
    @app_commands.describe(
        name="Whom to edit",
        new_name="A new name",
        impaired="Drunk, dazed or the like, which halves map scores",
    )
    @app_commands.autocomplete(name=completers.playable)
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        new_name: str | None = None,
        intelligence: Ability | None = None,
        wisdom: Ability | None = None,
        constitution: Ability | None = None,
        charisma: Ability | None = None,
        int_modifier: Modifier | None = None,
        con_modifier: Modifier | None = None,
        impaired: bool | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Change a character. The change is announced."""
        details = _details(intelligence, wisdom, constitution, charisma, int_modifier, con_modifier, impaired=impaired)
        await self.run(interaction, party.edit_character, name, new_name, details, _player(player))

    @pc.command()
    @app_commands.describe(name="Whom to remove")
    @app_commands.autocomplete(name=completers.playable)
    async def remove(self, interaction: Interaction, name: str) -> None:
        """Remove a character. Their maps stay with the party."""
        await self.run(interaction, party.remove_character, name)


def _details(*scores: int | None, **flags: bool | None) -> roster.Details:
    """Only those that were given."""
    names = ("intelligence", "wisdom", "constitution", "charisma", "int_modifier", "con_modifier")
    options = {**dict(zip(names, scores, strict=True)), **flags}
    return cast(roster.Details, {name: value for name, value in options.items() if value is not None})


def _player(user: discord.User | None) -> party.Player:
    if user is None:
        return None
    return "nobody" if user.bot else user_of(user)
