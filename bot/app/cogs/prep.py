"""`/prep`."""

from typing import Literal

from discord import Attachment, Interaction, app_commands

from bot.app.cogs import completers
from bot.app.cogs.base import Cog, attached
from bot.flows import prep
from bot.session.seats import Access
from rules.tables import TableKind


class PrepCog(Cog):
    access = Access.GM_OR_FIRST_COMER
    group = app_commands.Group(name="prep", description="The GM's sites, tables and hex key", guild_only=True)

    @group.command()
    @app_commands.autocomplete(name=completers.gm_site)
    async def site(self, interaction: Interaction, name: str, file: Attachment | None = None) -> None:
        """Type, edit or upload a site: its areas and the links between them.

        Args:
            name: A new or existing site. Players never see this name
            file: Text, Mermaid, Watabou One Page Dungeon JSON or Obsidian Canvas
        """
        await self.run(interaction, prep.edit_site, name, attached(file) if file else None)

    @group.command()
    @app_commands.autocomplete(site=completers.gm_site)
    async def table(
        self,
        interaction: Interaction,
        kind: TableKind,
        site: str | None = None,
        file: Attachment | None = None,
    ) -> None:
        """Type, edit or upload a random table.

        Args:
            kind: Rolled on a spade, on a diamond, or on a wandering hit
            site: For this site only
            file: Text, Markdown, CSV, TSV, xlsx or Foundry RollTable JSON
        """
        await self.run(interaction, prep.edit_table, kind, site, attached(file) if file else None)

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
        await self.run(interaction, prep.set_route, hexes)

    @group.command()
    @app_commands.autocomplete(site=completers.gm_site)
    async def show(self, interaction: Interaction, site: str | None = None) -> None:
        """List all your prep, or draw a site with its secrets.

        Args:
            site: The site to draw
        """
        await self.run(interaction, prep.show, site)

    @group.command()
    @app_commands.autocomplete(name=completers.gm_site)
    async def remove(
        self,
        interaction: Interaction,
        kind: Literal["site", "threat", "discovery", "wandering", "key", "route"],
        name: str | None = None,
    ) -> None:
        """Remove a site, a table, the hex key or the route.

        Args:
            kind: What to remove
            name: The site, the site whose table it is, or one hex of the key
        """
        await self.run(interaction, prep.remove, kind, name)
