"""`/pc`."""

from typing import cast

import discord
from discord import Interaction, app_commands

from bot.app.cogs import completers
from bot.app.cogs.base import Ability, Cog, Modifier
from bot.app.dispatcher import user_of
from bot.session.visit import Visit
from rules import roster
from rules.game import Game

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
        scores = _scores(intelligence, wisdom, constitution, charisma, int_modifier, con_modifier) | {"guide": guide}

        def rule(visit: Visit) -> Game:
            details = _details(visit, scores, player)
            return roster.add(visit.game, visit.caller, name, **details)

        await self.play(interaction, rule)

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
        scores = _scores(intelligence, wisdom, constitution, charisma, int_modifier, con_modifier) | {
            "impaired": impaired
        }

        def rule(visit: Visit) -> Game:
            details = _details(visit, scores, player)
            return roster.edit(visit.game, visit.caller, name, new_name, **details)

        await self.play(interaction, rule)

    @pc.command()
    @app_commands.describe(name="Whom to remove")
    @app_commands.autocomplete(name=completers.playable)
    async def remove(self, interaction: Interaction, name: str) -> None:
        """Remove a character. Their maps stay with the party."""
        await self.play(interaction, lambda v: roster.remove(v.game, v.caller, name))


def _scores(*values: int | None) -> dict[str, int | None]:
    names = ("intelligence", "wisdom", "constitution", "charisma", "int_modifier", "con_modifier")
    return dict(zip(names, values, strict=True))


def _details(visit: Visit, options: dict[str, int | None], player: discord.User | None) -> roster.Details:
    details = cast(roster.Details, {name: value for name, value in options.items() if value is not None})
    if player:
        details["player"] = None if player.bot else visit.enrol(user_of(player)).number
    return details
