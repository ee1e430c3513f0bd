"""`/map`."""

from discord import Interaction, app_commands

from bot.app.cogs import completers
from bot.app.cogs.base import Cog
from bot.flows import exploring, maps
from bot.session.seats import Access
from rules.basics.limits import MAP_NOTE_LENGTH


class MapCog(Cog):
    access = Access.ANYONE
    maps = app_commands.Group(name="map", description="Finding the way by box-and-line maps", guild_only=True)

    @maps.command()
    @app_commands.rename(held_map="map")
    @app_commands.autocomplete(route=completers.route, reader=completers.playable, held_map=completers.held_map)
    async def travel(
        self, interaction: Interaction, route: str, reader: str | None = None, held_map: str | None = None
    ) -> None:
        """Follow a map, with a secret roll for each stage.

        Args:
            route: The areas to visit, in order: crypts exit. Exit is the nearest way out
            reader: The character who reads the map (remembered)
            held_map: The map to follow (remembered), or memory
        """
        await self.run(interaction, maps.travel, route, reader, held_map)

    @maps.command()
    async def explore(self, interaction: Interaction) -> None:
        """Show the party's room and its ways, and explore from there by taps."""
        await self.run(interaction, exploring.explore)

    @maps.command()
    @app_commands.autocomplete(area=completers.known_area)
    async def note(
        self, interaction: Interaction, text: app_commands.Range[str, 1, MAP_NOTE_LENGTH], area: str | None = None
    ) -> None:
        """Write on the players' map.

        Args:
            text: The note, or a lone - to rub out the notes there
            area: An area; or in the open, a hex or a known place (here unless you say)
        """
        await self.run(interaction, exploring.note_on_the_map, text, area)

    @maps.command()
    @app_commands.autocomplete(name=completers.held_map, maker=completers.playable)
    async def draw(self, interaction: Interaction, name: str | None = None, maker: str | None = None) -> None:
        """Start a character's own map. Where no GM has saved the site, type or edit it.

        Args:
            name: The map's name
            maker: The character who draws it
        """
        await self.run(interaction, maps.draw, name, maker)

    @maps.command()
    @app_commands.rename(held_map="map")
    @app_commands.autocomplete(held_map=completers.held_map)
    async def show(self, interaction: Interaction, held_map: str | None = None) -> None:
        """A map that the party holds, or in the open the country that it knows, as a picture and in words.

        Args:
            held_map: Which map (the one in use unless you say)
        """
        await self.run(interaction, maps.show, held_map)

    @maps.command()
    @app_commands.rename(held_map="map")
    @app_commands.autocomplete(held_map=completers.held_map, to=completers.character)
    async def give(self, interaction: Interaction, held_map: str, to: str) -> None:
        """Hand a map to another character.

        Args:
            held_map: The map
            to: Who takes it
        """
        await self.run(interaction, maps.hand_over, held_map, to)
