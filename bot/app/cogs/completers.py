"""Autocomplete callbacks, each with the seat that it needs."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, cast

from discord import Interaction
from discord.app_commands import Choice

from bot.app.cogs.base import Cog
from bot.flows import elsewhere, suggestions
from bot.session.seats import Access
from bot.session.transaction import Transaction

_Names = Callable[[Transaction, suggestions.Given], Iterable[str]]
_Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _completer(access: Access, names: _Names, joiner: str = "") -> _Completer:
    """With a `joiner`, the option is a list of names."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        given = {name: str(getattr(value, "id", value)) for name, value in interaction.namespace if value}

        def offer(tx: Transaction) -> list[str]:
            known = names(tx, given)
            return suggestions.continuing(typed, known, joiner) if joiner else suggestions.matching(typed, known)

        cog: Cog = cast(Any, interaction.command).binding
        return await cog.dispatcher.suggest(interaction, access, offer)

    return complete


async def own_party(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """It lists only the caller's own parties, so it needs no seat here."""

    def name_of(channel: int) -> str | None:
        found = interaction.guild.get_channel_or_thread(channel) if interaction.guild else None
        return found.name if found else None

    cog: Cog = cast(Any, interaction.command).binding
    return await cog.dispatcher.suggest(interaction, Access.ANYONE, lambda tx: elsewhere.parties(tx, typed, name_of))


character = _completer(Access.ANYONE, suggestions.characters)
characters = _completer(Access.ANYONE, suggestions.characters, ", ")
playable = _completer(Access.ANYONE, suggestions.playable)
held_map = _completer(Access.ANYONE, suggestions.held_maps)
known_area = _completer(Access.ANYONE, suggestions.known_areas)
goal = _completer(Access.ANYONE, suggestions.goals)
route = _completer(Access.ANYONE, suggestions.mapped_areas, " > ")

gm_character = _completer(Access.GM, suggestions.characters)
gm_map = _completer(Access.GM, suggestions.held_maps)
gm_site = _completer(Access.GM, suggestions.sites)
gm_area = _completer(Access.GM, suggestions.true_areas)
gm_areas = _completer(Access.GM, suggestions.true_areas, ", ")
gm_mapped_areas = _completer(Access.GM, suggestions.mapped_areas_of_a_site, ", ")
gm_other_map = _completer(Access.GM, suggestions.other_partys_maps)
gm_place = _completer(Access.GM, suggestions.places)
gm_table = _completer(Access.GM, suggestions.tables)
