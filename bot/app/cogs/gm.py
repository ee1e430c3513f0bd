"""`/gm`."""

from dataclasses import replace
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.app.cogs import completers
from bot.app.cogs.base import Ability, upload_of
from bot.app.cogs.gm_maps import GmMapsCog
from bot.app.dispatcher import user_of
from bot.flows import custody, logs, moves, seats
from bot.session.call import Call
from bot.session.service import Access
from bot.session.visit import Visit
from bot.ui.denial import Denial, Denied
from bot.ui.gm.prep import ways_on
from bot.ui.gm.status import settings_text
from bot.ui.reply import Reply, private
from bot.ui.text import moment
from rules import refereeing, timekeeping
from rules.game import Game
from rules.maps import placing
from rules.maps.score import Score
from rules.settings import MapCheck, Pace, Progress, Randomiser, Scale, System


class GmCog(GmMapsCog):
    gm = GmMapsCog.gm

    @gm.command()
    async def status(self, interaction: Interaction) -> None:
        """The truth beside what the players believe, and whatever waits for you."""
        await self.read(interaction, moves.gm_status)

    @gm.command()
    async def log(self, interaction: Interaction, file: bool = False) -> None:
        """The log with every secret, newest first.

        Args:
            file: All of it as a Markdown file
        """
        await self.run(interaction, lambda call: logs.show(call, public=False, as_file=file))

    @gm.command()
    @app_commands.autocomplete(dice=completers.gm_table)
    async def roll(self, interaction: Interaction, dice: str, reason: Range[str, 1, 200] = "") -> None:
        """Roll in secret.

        Args:
            dice: 2d6+1, d20, d%, 3d6x10, 4d6kh3, d66; or a table: threat, discovery, wandering
            reason: What it is for, for your log
        """
        await self.play(interaction, lambda v: refereeing.roll(v.game, v.rng, dice, " ".join(reason.split())))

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
        await self.play(interaction, lambda v: refereeing.roll_map_alone(v.game, v.rng, score, roll))

    @gm.command()
    @app_commands.autocomplete(area=completers.gm_area, site=completers.gm_site)
    async def place(
        self,
        interaction: Interaction,
        area: str | None = None,
        site: str | None = None,
        announce: bool = True,
    ) -> None:
        """Move the party. With no area or site, out into the open.

        Args:
            area: Where (the site's first area unless you say)
            site: Which site (the present one unless you say)
            announce: Tell the players (true unless you say)
        """
        await self.play(interaction, lambda v: placing.place(v.game, area, site, announce=announce), ways_on)

    @gm.command()
    @app_commands.rename(to="set")
    async def time(self, interaction: Interaction, add: str | None = None, to: str | None = None) -> None:
        """Move the clock. With no option, show it.

        Args:
            add: Time that passes: 20m, 1h30, 2d
            to: The new time: day 12 14:00
        """
        if add is None and to is None:
            await self.read(interaction, lambda v: private(f"It is {moment(v.game.party.clock)}."))
        else:
            await self.play(interaction, lambda v: timekeeping.set_time(v.game, to=to, add=add))

    @gm.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last change, at least 50 deep."""
        await self.write(interaction, custody.undo)

    @gm.command()
    async def settings(
        self,
        interaction: Interaction,
        system: System | None = None,
        pace: Pace | None = None,
        scale: Scale | None = None,
        randomiser: Randomiser | None = None,
        progress: Progress | None = None,
        speed: Range[float, 0.1, 100.0] | None = None,
        map_check: MapCheck | None = None,
        stage_minutes: Range[int, 1, 1440] | None = None,
        wander_chance: Range[int, 0, 6] | None = None,
        wander_minutes: Range[int, 1, 1440] | None = None,
    ) -> None:
        """Change the party's settings. With no option, show them.

        Args:
            system: How scores become modifiers (bx)
            pace: Announce results at once, or hold them for you to narrate (automatic)
            scale: A card's value is hours overland, and 15-minute turns elsewhere (overland)
            randomiser: The deck, or a pool of eight d8 (cards)
            progress: Count miles, or one hex a reach (miles)
            speed: Miles an hour (3)
            map_check: What picks success or failure: the same 2d6, or a separate d20 (2d6)
            stage_minutes: A stage's normal time (30)
            wander_chance: The chance in 6 of a wandering monster; 0 is off (1)
            wander_minutes: Minutes of map travel for each wandering roll (20)
        """
        options = {
            "system": system,
            "pace": pace,
            "scale": scale,
            "randomiser": randomiser,
            "progress": progress,
            "speed": speed and float(speed),
            "map_check": map_check,
            "stage_minutes": stage_minutes,
            "wander_chance": wander_chance,
            "wander_minutes": wander_minutes,
        }
        given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}

        def rule(visit: Visit) -> Game:
            return refereeing.configure(
                visit.game, visit.caller, visit.rng, replace(visit.game.party.settings, **given)
            )

        await self.play(interaction, rule, lambda game: settings_text(game.party.settings))

    @gm.command()
    async def seat(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        """Add or remove a GM, in public. Manage Server may use this too.

        Args:
            user: The person
            remove: Take the seat away
        """

        async def flow(call: Call) -> Reply:
            if user.bot:
                raise Denied(Denial.BOT_CANNOT_SIT)
            return await call.write(lambda visit: seats.seat(visit, user_of(user), seated=not remove))

        await self.bot.desk.answer(interaction, flow, Access.GM_OR_MANAGER, private=True)

    @gm.command()
    async def export(self, interaction: Interaction) -> None:
        """The whole party as a file, secrets included."""
        await self.run(interaction, custody.export)

    @gm.command(name="import")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Load an exported party here. Asks before replacing one.

        Args:
            file: A file from /gm export
        """
        await self.run(interaction, lambda call: custody.receive_import(call, upload_of(file)))

    @gm.command()
    async def delete(self, interaction: Interaction) -> None:
        """Delete this party for good. Asks first."""
        await self.read(interaction, custody.delete)
