"""`/prep`."""

from typing import Literal

from discord import Attachment, Interaction, app_commands

from bot.app.cogs import completers
from bot.app.cogs.base import GmOnlyCog, upload_of
from bot.flows.editing import edit_or_upload
from bot.flows.editors import KeyEditor, SiteEditor, TableEditor
from bot.session.call import Call
from bot.session.visit import Visit
from bot.ui.gm.prep import overview, show_site
from bot.ui.gm.status import hex_route
from bot.ui.reply import Reply, private
from rules import prep
from rules.game import Game
from rules.maps import sites
from rules.names import clean_name
from rules.tables import TableKind


class PrepCog(GmOnlyCog):
    group = app_commands.Group(name="prep", description="The GM's sites, tables and hex key", guild_only=True)

    @group.command()
    @app_commands.autocomplete(name=completers.gm_site)
    async def site(self, interaction: Interaction, name: str, file: Attachment | None = None) -> None:
        """Type, edit or upload a site: its areas and the links between them.

        Args:
            name: A new or existing site. Players never see this name
            file: Text, Mermaid, Watabou One Page Dungeon JSON or Obsidian Canvas
        """
        await self.run(
            interaction,
            lambda call: edit_or_upload(call, SiteEditor(clean_name(name)), upload_of(file) if file else None),
        )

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

        async def flow(call: Call) -> Reply:
            name = site and await call.peek(lambda visit: visit.game.atlas.find_site(site).name)
            return await edit_or_upload(call, TableEditor(kind, name), upload_of(file) if file else None)

        await self.run(interaction, flow)

    @group.command()
    async def key(self, interaction: Interaction, file: Attachment | None = None) -> None:
        """Type, edit or upload the hex key.

        Args:
            file: Text, CSV, TSV, xlsx or Text Mapper
        """
        await self.run(interaction, lambda call: edit_or_upload(call, KeyEditor(), upload_of(file) if file else None))

    @group.command()
    async def route(self, interaction: Interaction, hexes: str) -> None:
        """List the hexes ahead, so that discoveries come from your key.

        Args:
            hexes: In order of travel: 0304 0305 0405
        """

        def remark(game: Game) -> str:
            return hex_route(game.party.route) if game.party.route else ""

        await self.play(interaction, lambda v: prep.set_route(v.game, hexes), remark)

    @group.command()
    @app_commands.autocomplete(site=completers.gm_site)
    async def show(self, interaction: Interaction, site: str | None = None) -> None:
        """List all your prep, or draw a site with its secrets.

        Args:
            site: The site to draw
        """

        def show(visit: Visit) -> Reply:
            if site is None:
                return private(overview(visit.game))
            return Reply((show_site(visit.board, visit.game, visit.game.atlas.find_site(site), whole=False),))

        await self.read(interaction, show)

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
            name: The site, or the site whose table it is
        """

        def rule(visit: Visit) -> Game:
            match kind:
                case "site":
                    return sites.remove_site(visit.game, name)
                case "key":
                    return prep.save_key(visit.game, ())
                case "route":
                    return prep.remove_route(visit.game)
                case _:
                    return prep.save_table(visit.game, kind, name, None)

        await self.play(interaction, rule)
