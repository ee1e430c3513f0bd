"""`/gm map`. A group cannot be spread over two cogs, so `GmCog` inherits these commands."""

from discord import Interaction, app_commands

from bot.app.cogs import completers
from bot.app.cogs.base import Ability, GmOnlyCog
from bot.flows import editing
from bot.flows.editors import MapEditor
from bot.session.visit import Visit
from bot.ui.gm.status import map_truth
from rules.game import Game
from rules.maps import handouts
from rules.maps.score import Seller


class GmMapsCog(GmOnlyCog):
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
        """

        def rule(v: Visit) -> Game:
            return handouts.give_map(
                v.game,
                v.rng,
                name,
                to,
                site_name=site,
                seller=seller,
                maker_name=maker,
                maker_int=maker_int,
                areas=areas,
            )

        await self.play(interaction, rule, lambda game: map_truth(game, game.atlas.maps[-1]))

    @maps.command(name="set")
    @app_commands.rename(sheet="map")
    @app_commands.autocomplete(sheet=completers.gm_map)
    async def set_map(
        self,
        interaction: Interaction,
        sheet: str,
        damaged: bool | None = None,
        incomplete: bool | None = None,
        lie: bool | None = None,
        maker_int: Ability | None = None,
    ) -> None:
        """Change a held map. Only damage is announced.

        Args:
            sheet: The map
            damaged: Halves the score; the players know
            incomplete: Halves the score; secret
            lie: Halves the score; secret
            maker_int: Its maker's Int; secret
        """

        def rule(v: Visit) -> Game:
            return handouts.set_map(v.game, sheet, damaged=damaged, incomplete=incomplete, lie=lie, maker_int=maker_int)

        await self.play(interaction, rule, lambda game: map_truth(game, game.atlas.find_map(sheet)))

    @maps.command(name="edit")
    @app_commands.rename(sheet="map")
    @app_commands.describe(sheet="The map")
    @app_commands.autocomplete(sheet=completers.gm_map)
    async def edit_map(self, interaction: Interaction, sheet: str) -> None:
        """Edit a held map's lines, unannounced. False lines are allowed."""
        await self.read(interaction, lambda v: editing.open_editor(v, MapEditor(v.game.atlas.find_map(sheet).name)))

    @maps.command(name="remove")
    @app_commands.rename(sheet="map")
    @app_commands.describe(sheet="The map")
    @app_commands.autocomplete(sheet=completers.gm_map)
    async def remove_map(self, interaction: Interaction, sheet: str) -> None:
        """Take a map away from the party."""
        await self.play(interaction, lambda v: handouts.remove_map(v.game, sheet))
