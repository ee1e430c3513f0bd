"""`/map`."""

from discord import Interaction, app_commands

from bot.app.cogs import completers
from bot.app.cogs.base import Cog
from bot.flows import editing, moves
from bot.flows.editors import MapEditor
from bot.session.visit import Visit
from bot.ui.players.maps import show_map
from bot.ui.reply import Reply
from rules.maps import departure, drawing
from rules.view import map_view


class MapCog(Cog):
    maps = app_commands.Group(name="map", description="Finding the way by box-and-line maps", guild_only=True)

    @maps.command()
    @app_commands.rename(sheet="map")
    @app_commands.autocomplete(route=completers.route, reader=completers.playable, sheet=completers.held_map)
    async def travel(
        self, interaction: Interaction, route: str, reader: str | None = None, sheet: str | None = None
    ) -> None:
        """Follow a map, with a secret roll for each stage.

        Args:
            route: The areas to visit, in order: crypts exit
            reader: The character who reads the map (remembered)
            sheet: The map to follow (remembered)
        """
        await self.play(interaction, lambda v: departure.travel(v.game, v.caller, v.rng, route, reader, sheet))

    @maps.command()
    @app_commands.autocomplete(name=completers.held_map, maker=completers.playable)
    async def draw(self, interaction: Interaction, name: str | None = None, maker: str | None = None) -> None:
        """Start a character's own map. Where no GM has saved the site, type or edit it.

        Args:
            name: The map's name
            maker: The character who draws it
        """

        def start(visit: Visit) -> Reply:
            chosen = drawing.choose_drawing(visit.game, visit.caller, name, maker)
            if chosen.typed:
                return editing.open_editor(visit, MapEditor(chosen.name, chosen.maker.id))
            return moves.play(visit, lambda v: drawing.start_map(v.game, v.caller, chosen))

        await self.write(interaction, start)

    @maps.command()
    @app_commands.rename(sheet="map")
    @app_commands.autocomplete(sheet=completers.held_map)
    async def show(self, interaction: Interaction, sheet: str | None = None) -> None:
        """A map that the party holds, as a picture and in words.

        Args:
            sheet: Which map (the one in use unless you say)
        """
        await self.read(
            interaction,
            lambda v: Reply((show_map(v.board, map_view(v.game, sheet), whole=False, public=True),)),
        )

    @maps.command()
    @app_commands.rename(sheet="map")
    @app_commands.autocomplete(sheet=completers.held_map, to=completers.character)
    async def give(self, interaction: Interaction, sheet: str, to: str) -> None:
        """Hand a map to another character.

        Args:
            sheet: The map
            to: Who takes it
        """
        await self.play(interaction, lambda v: drawing.hand_over(v.game, v.caller, sheet, to))
