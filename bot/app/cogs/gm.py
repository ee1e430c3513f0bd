"""`/gm`."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.app.cogs import completers
from bot.app.cogs.base import Ability, attached, given
from bot.app.cogs.gm_maps import GmMapsCog
from bot.app.cogs.settings import with_every_setting
from bot.app.origins import user_of
from bot.flows import country, elsewhere, exploring, logs, rulings, seats, transfer
from bot.session.seats import Access
from rules.basics.limits import GM_NOTE_LENGTH
from rules.state.map_roll import Score


class GmCog(GmMapsCog):
    gm = GmMapsCog.gm

    @gm.command()
    async def status(self, interaction: Interaction) -> None:
        """The truth beside what the players believe, and whatever waits for you."""
        await self.run(interaction, rulings.status)

    @gm.command()
    async def log(self, interaction: Interaction, file: bool = False) -> None:
        """The log with every secret, newest first.

        Args:
            file: All of it as a Markdown file
        """
        await self.run(interaction, logs.show, public=False, file=file)

    @gm.command()
    @app_commands.autocomplete(dice=completers.gm_table)
    async def roll(self, interaction: Interaction, dice: str, reason: Range[str, 1, 200] = "") -> None:
        """Roll in secret.

        Args:
            dice: 2d6+1, d20, d%, 3d6x10, 4d6kh3, d66; or a table's kind or name
            reason: What it is for, for your log
        """
        flow = given(rulings.roll, dice, reason)
        await self.dispatcher.answer(interaction, flow, Access.GM_IF_EVER_THERE_WAS_ONE, private=True)

    @gm.command()
    @app_commands.rename(intelligence="int", wisdom="wis")
    async def maproll(
        self,
        interaction: Interaction,
        intelligence: Ability,
        wisdom: Ability | None = None,
        maker_int: Ability | None = None,
        halved: bool = False,
        roll: Range[int, 2, 12] | None = None,
    ) -> None:
        """One map roll, with no site, map or character.

        Args:
            intelligence: The reader's Int
            wisdom: The reader's Wis, which counts only on another's map
            maker_int: The maker's Int, if the reader did not make the map
            halved: The map is damaged, incomplete or a lie, or the reader is impaired
            roll: A 2d6 total from real dice
        """
        score = Score(intelligence, wisdom or intelligence, maker_int, ("ruling",) if halved else ())
        await self.run(interaction, rulings.roll_map, score, roll)

    @gm.command()
    @app_commands.rename(hex_name="hex")
    @app_commands.autocomplete(area=completers.gm_area, site=completers.gm_site, hex_name=completers.gm_place)
    async def place(
        self,
        interaction: Interaction,
        area: str | None = None,
        site: str | None = None,
        announce: bool = True,
        hex_name: str | None = None,
    ) -> None:
        """Move the party. With no area or site, out into the open.

        Args:
            area: Where (the site's first area unless you say)
            site: Which site (the present one unless you say)
            announce: Tell the players (true unless you say)
            hex_name: Or a hex, such as 0304, or a place's name. From then on I track the party across the country
        """
        await self.run(interaction, rulings.place, area, site, hex_name, announce=announce)

    @gm.command()
    @app_commands.rename(hex_name="hex")
    async def reveal(self, interaction: Interaction, hex_name: str, name: str | None = None) -> None:
        """Put a place on the players' map of the country.

        Args:
            hex_name: Where it is
            name: What they will call it (its name in your key unless you say), or - to rub it out
        """
        await self.run(interaction, country.reveal, hex_name, name)

    @gm.command()
    async def inbox(self, interaction: Interaction) -> None:
        """What waits for you, and what was met, in every party that you run in this server."""
        # It shows only the caller's own parties, so it needs no seat here, and takes none.
        await self.dispatcher.answer(interaction, given(rulings.inbox), Access.ANYONE, private=True)

    @gm.command()
    @app_commands.rename(hex_name="hex")
    @app_commands.autocomplete(area=completers.gm_area)
    async def note(
        self,
        interaction: Interaction,
        text: Range[str, 1, GM_NOTE_LENGTH],
        area: str | None = None,
        hex_name: str | None = None,
    ) -> None:
        """Record what happened somewhere. You are shown it on the party's next visit.

        Args:
            text: What to remember, or a lone - to rub out your notes there
            area: A room or area (the party's room unless you say)
            hex_name: Or a hex
        """
        await self.run(interaction, exploring.note_for_the_gm, text, area, hex_name)

    @gm.command()
    @app_commands.rename(to="set")
    async def time(self, interaction: Interaction, add: str | None = None, to: str | None = None) -> None:
        """Move the clock. With no option, show it.

        Args:
            add: Time that passes: 20m, 1h30, 2d, 1 turn; or -5m to go back
            to: The new time: day 12 14:00
        """
        if add is None and to is None:
            await self.run(interaction, rulings.show_time)
        else:
            await self.run(interaction, rulings.set_time, add, to)

    @gm.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last change, at least 50 deep."""
        await self.run(interaction, transfer.undo)

    @gm.command()
    @with_every_setting
    async def settings(self, interaction: Interaction, **options: object) -> None:
        """Change the party's settings. With no option, show them."""
        changes = {name: value for name, value in options.items() if value is not None}
        await self.run(interaction, rulings.configure, changes)

    @gm.command()
    async def seat(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        """Add or remove a GM, in public. Manage Server may use this too.

        Args:
            user: The person
            remove: Take the seat away
        """
        await self.dispatcher.answer(
            interaction,
            given(seats.seat, user_of(user), is_bot=user.bot, seated=not remove),
            Access.GM_OR_MANAGER,
            private=True,
        )

    @gm.command()
    @app_commands.autocomplete(party=completers.own_party)
    async def export(self, interaction: Interaction, party: str | None = None) -> None:
        """The whole party as a file, secrets included.

        Args:
            party: Another party that you run, such as one whose channel was deleted
        """
        if party is None:
            await self.run(interaction, transfer.export)
        else:
            await self.run(interaction, elsewhere.export, party)

    @gm.command(name="import")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Load an exported party here. Asks before replacing one.

        Args:
            file: A file from /gm export
        """
        await self.run(interaction, transfer.receive_import, attached(file))

    @gm.command()
    @app_commands.autocomplete(party=completers.own_party)
    async def delete(self, interaction: Interaction, party: str | None = None) -> None:
        """Delete this party for good. Asks first.

        Args:
            party: Another party that you run, such as one whose channel was deleted
        """
        if party is None:
            await self.run(interaction, transfer.ask_to_delete)
        else:
            await self.run(interaction, elsewhere.ask_to_delete, party)
