"""`/gm map`. A group cannot be spread over two cogs, so `GmCog` inherits these commands."""

from discord import Interaction, app_commands

from bot.app.cogs import completers
from bot.app.cogs.base import Ability, Cog, OtherChannel, parent_of
from bot.flows import copying, maps
from bot.session.seats import Access
from rules.dungeon.maps.handouts import Order
from rules.state.map_roll import Seller


class GmMapsCog(Cog):
    access = Access.GM_OR_FIRST_COMER
    gm = app_commands.Group(name="gm", description="For the party's GM; replies are private", guild_only=True)
    maps = app_commands.Group(name="map", description="The maps that the party holds", parent=gm)

    @maps.command(name="give")
    @app_commands.autocomplete(
        to=completers.gm_character,
        site=completers.gm_site,
        maker=completers.gm_character,
        areas=completers.gm_areas,
    )
    async def give_map(
        self,
        interaction: Interaction,
        name: str,
        to: str,
        site: str | None = None,
        seller: Seller | None = None,
        maker: str | None = None,
        maker_int: Ability | None = None,
        areas: str | None = None,
        edit: bool = False,
    ) -> None:
        """Make a map of a site and hand it to a character.

        Args:
            name: What the players will call it
            to: Who holds it
            site: Which site (the present one unless you say)
            seller: It is bought from such a seller, and may be a lie
            maker: The character who drew it
            maker_int: Its maker's Int (a secret 3d6 unless you say)
            areas: The areas to show (all that can be reached without a secret link unless you say)
            edit: See whether it lies, and edit its lines, before the players hear of it
        """
        order = Order(site_name=site, seller=seller, maker_name=maker, maker_int=maker_int, areas=areas)
        await self.run(interaction, maps.give, name, to, order, edit=edit)

    @maps.command(name="copy")
    @app_commands.rename(source="from", held_map="map")
    @app_commands.autocomplete(held_map=completers.gm_other_map, to=completers.gm_character)
    async def copy_map(self, interaction: Interaction, source: OtherChannel, held_map: str, to: str) -> None:
        """Hand a character a copy of another party's map, with its notes and flaws.

        Args:
            source: The channel or thread of another party that you run
            held_map: Which of its maps
            to: Who holds the copy
        """
        await self.run(interaction, copying.copy_map, source.id, parent_of(source), held_map, to)

    @maps.command(name="set")
    @app_commands.rename(held_map="map")
    @app_commands.autocomplete(held_map=completers.gm_map)
    async def set_map(
        self,
        interaction: Interaction,
        held_map: str,
        damaged: bool | None = None,
        incomplete: bool | None = None,
        lie: bool | None = None,
        maker_int: Ability | None = None,
    ) -> None:
        """Change a held map. Only damage is announced.

        Args:
            held_map: The map
            damaged: Halves the score; the players know
            incomplete: Halves the score; secret
            lie: Halves the score; secret
            maker_int: Its maker's Int; secret
        """
        await self.run(
            interaction, maps.alter, held_map, damaged=damaged, incomplete=incomplete, lie=lie, maker_int=maker_int
        )

    @maps.command(name="edit")
    @app_commands.rename(held_map="map")
    @app_commands.describe(held_map="The map")
    @app_commands.autocomplete(held_map=completers.gm_map)
    async def edit_map(self, interaction: Interaction, held_map: str) -> None:
        """Edit a held map's lines, unannounced. False lines are allowed."""
        await self.run(interaction, maps.edit_lines, held_map)

    @maps.command(name="remove")
    @app_commands.rename(held_map="map")
    @app_commands.describe(held_map="The map")
    @app_commands.autocomplete(held_map=completers.gm_map)
    async def remove_map(self, interaction: Interaction, held_map: str) -> None:
        """Take a map away from the party."""
        await self.run(interaction, maps.take_away, held_map)
