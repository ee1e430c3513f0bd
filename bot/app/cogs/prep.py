"""`/prep`."""

from typing import Literal

from discord import Attachment, Interaction, app_commands

from bot.app.cogs import completers
from bot.app.cogs.base import Cog, OtherChannel, Seed, attached, parent_of
from bot.flows import copying, inventing, prep
from bot.session.seats import Access
from rules.invent.inventions import Kind, Size
from rules.state.tables import ScopeKind, When


class PrepCog(Cog):
    access = Access.GM_OR_FIRST_COMER
    group = app_commands.Group(name="prep", description="The GM's sites, tables and hex key", guild_only=True)

    @group.command()
    @app_commands.autocomplete(name=completers.gm_site)
    async def site(self, interaction: Interaction, name: str, file: Attachment | None = None) -> None:
        """Type, edit or upload a site: its areas and the links between them.

        Args:
            name: A new or existing site. Players never see this name
            file: Text, a room key or sheet, Mermaid, Watabou One Page Dungeon JSON or Obsidian Canvas
        """
        await self.run(interaction, prep.edit_site, name, attached(file) if file else None)

    @group.command()
    @app_commands.autocomplete(site=completers.gm_site, areas=completers.gm_mapped_areas)
    async def table(
        self,
        interaction: Interaction,
        kind: ScopeKind,
        site: str | None = None,
        file: Attachment | None = None,
        areas: str | None = None,
        terrain: str | None = None,
        when: When | None = None,
        name: str | None = None,
    ) -> None:
        """Type, edit or upload a random table.

        Args:
            kind: Rolled on a spade, on a diamond, on a wandering hit, by its name, or for all to read at dawn
            site: For this site only
            file: Text, Markdown, CSV, TSV, xlsx or Foundry RollTable JSON
            areas: For these areas of the site only
            terrain: For this terrain only; or several, with commas between
            when: For day (06:00 to 18:00) or night only
            name: For an other table: what /gm roll and {name} in a result call it
        """
        which = prep.Which(kind, site, areas, terrain, when, name)
        await self.run(interaction, prep.edit_table, which, attached(file) if file else None)

    @group.command()
    async def invent(
        self, interaction: Interaction, kind: Kind, seed: Seed | None = None, size: Size = "medium"
    ) -> None:
        """Have me make up prep, which you can then edit. Shows a preview first.

        Args:
            kind: A dungeon; a hex map with a town and dungeons; or encounter tables
            seed: The same seed and size give the same result
            size: About 8, 20 or 50 rooms in the main site (medium unless you say)
        """
        await self.run(interaction, inventing.preview, kind, size, seed)

    @group.command()
    async def terrain(self, interaction: Interaction, file: Attachment | None = None) -> None:
        """Type, edit or upload how fast each terrain is crossed.

        Args:
            file: Lines such as forest: 2/3 and sea: impassable, or a sheet of two columns
        """
        await self.run(interaction, prep.edit_terrain, attached(file) if file else None)

    @group.command()
    @app_commands.rename(source="from")
    async def copy(self, interaction: Interaction, source: OtherChannel, known: bool = False) -> None:
        """Bring the sites, tables, key and terrain of another party that you run. Shows a preview first.

        Args:
            source: That party's channel or thread
            known: Also bring what its players know and have found
        """
        await self.run(interaction, copying.preview_prep, source.id, parent_of(source), known=known)

    @group.command()
    async def key(self, interaction: Interaction, file: Attachment | None = None) -> None:
        """Type, edit or upload the hex key.

        Args:
            file: Text, CSV, TSV, xlsx or Text Mapper
        """
        await self.run(interaction, prep.edit_key, attached(file) if file else None)

    @group.command()
    async def route(self, interaction: Interaction, hexes: str) -> None:
        """List the hexes ahead, so that discoveries come from your key.

        Args:
            hexes: In order of travel: 0304 0305 0405
        """
        await self.run(interaction, prep.set_hex_route, hexes)

    @group.command()
    @app_commands.autocomplete(site=completers.gm_site)
    @app_commands.rename(hex_name="hex")
    async def show(self, interaction: Interaction, site: str | None = None, hex_name: str | None = None) -> None:
        """List all your prep, or draw a site or a hex with its secrets.

        Args:
            site: The site to draw
            hex_name: The hex to show, with the country round it
        """
        await self.run(interaction, prep.show, site, hex_name)

    @group.command()
    @app_commands.autocomplete(name=completers.gm_site, areas=completers.gm_mapped_areas)
    async def remove(
        self,
        interaction: Interaction,
        kind: Literal["site", "threat", "discovery", "wandering", "key", "route", "other", "terrain", "weather"],
        name: str | None = None,
        areas: str | None = None,
        terrain: str | None = None,
        when: When | None = None,
    ) -> None:
        """Remove a site, a table, the hex key, the route or the terrain.

        Args:
            kind: What to remove
            name: The site, the site whose table it is, an other table's name, or one hex of the key
            areas: The areas whose table it is
            terrain: The terrain whose table it is
            when: The time whose table it is
        """
        await self.run(interaction, prep.remove, kind, name, areas, terrain, when)
