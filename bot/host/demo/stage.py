"""A simulated server with the real bot in it, a GM, a player and two channels."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, cast

import discord
import simcord
from discord import AppCommandOptionType as Kind
from discord.app_commands import AppCommand

from bot.app.client import Orienteer
from bot.host.demo.suggesting import Suggestion, suggest
from bot.host.demo.tour import Step, next_step
from bot.host.demo.typed import Grammar, Line, Mistyped
from bot.session.transaction import Transaction
from bot.storage.stored_party import Origin, StoredParty, read_party
from rules.basics.characters import User

Control = dict[str, Any]


class Stage:
    def __init__(self, env: simcord.Env, commands: list[AppCommand]) -> None:
        self.env = env
        guild = env.create_guild("Orienteer demo")
        self.channels = {name: guild.create_text_channel(name) for name in ("table", "second-table")}
        self.people = {
            "gm": guild.add_member(env.create_user("Referee")),
            "player": guild.add_member(env.create_user("Player")),
        }
        named: dict[Kind, dict[str, object]] = {
            Kind.user: {f"@{each.name}": each for each in self.people.values()},
            Kind.channel: {f"#{name}": each for name, each in self.channels.items()},
        }
        self.names = {str(each.id): each.name for each in self.people.values()}
        self.names |= {str(each.id): name for name, each in self.channels.items()}
        self.grammar = Grammar(commands, named)
        self.captions: dict[int, str] = {}  # By message: the command that it answers.
        self.boxes: dict[int, simcord.InteractionResult] = {}  # By user: what opened their latest text box.

    async def next_step(self, channel: str) -> Step:
        def read(stored: StoredParty) -> Step:
            board = Transaction(stored, origin, Random()).board
            seated = {each.user_id for each in board.gms}
            gm = next((view for view, person in self.people.items() if person.id in seated), None)
            return next_step(board if stored.log_length() else None, gm, has_prep=bool(stored.game.atlas.sites))

        origin = Origin(0, 0, self.channels[channel].id, None, User(0, ""), manages_server=False, at=0)
        return await read_party(cast(Orienteer, self.env.bot).database, origin, read)

    def seat(self, person: str, channel: str) -> "Seat":
        return Seat(self, self.people[person], self.channels[channel])


@dataclass(frozen=True)
class Seat:
    """One person in one channel. An action returns the text box that it opened, if any.

    The simulator takes one action at a time.
    """

    stage: Stage
    actor: simcord.MemberActor
    channel: simcord.ChannelHandle

    def messages(self) -> list[discord.Message]:
        """Only those that this person may see."""
        return self.channel.history(viewer=self.actor)

    def message(self, number: int) -> discord.Message:
        for message in self.messages():
            if message.id == number:
                return message
        raise Mistyped("That message is no longer here.")

    async def send(self, typed: str, file: tuple[str, bytes] | None = None) -> Control | None:
        line = self.stage.grammar.split(typed)
        result = await self.actor.slash(self.channel, line.command.name, **self.stage.grammar.values(line, file))
        if result.response:
            self.stage.captions[result.response.id] = f"{self.actor.name} used {typed.strip()}"
        return self._after(result)

    async def tap(self, number: int, custom_id: str, value: str | None = None) -> Control | None:
        message = self.message(number)
        if value is not None:
            return self._after(await self.actor.select(message, [value], custom_id=custom_id))
        return self._after(await self.actor.click(message, custom_id=custom_id))

    async def submit(self, texts: dict[str, str]) -> Control | None:
        if self.actor.id not in self.stage.boxes:
            raise Mistyped("That text box is closed.")
        result = await self.actor.submit_modal(self.stage.boxes[self.actor.id], texts)
        del self.stage.boxes[self.actor.id]
        return self._after(result)

    async def suggestions(self, typed: str) -> list[Suggestion]:
        return await suggest(self.stage.grammar, typed, self._ask)

    async def _ask(self, line: Line, option: str) -> list[str]:
        others = {name: text for name, text in line.texts.items() if name != option}
        typed = line.texts.get(option, "")
        choices = await self.actor.autocomplete(self.channel, line.command.name, option, typed, **others)
        return [choice["value"] for choice in choices]

    def _after(self, result: simcord.InteractionResult) -> Control | None:
        if result.modal:
            self.stage.boxes[self.actor.id] = result
        return result.modal


def parts(message: discord.Message) -> list[Control]:
    """Its components, as Discord sends them. Those of a card are taken out of its container."""
    outer: list[Control] = [dict(each.to_dict()) for each in message.components]
    return outer[0]["components"] if message.flags.components_v2 else outer


def controls(message: discord.Message) -> list[Control]:
    return [control for part in parts(message) for control in part.get("components", ())]


def words(message: discord.Message) -> str:
    return message.content or "\n".join(part["content"] for part in parts(message) if "content" in part)


@asynccontextmanager
async def open_stage(rng: Random) -> AsyncIterator[Stage]:
    bot = Orienteer("sqlite://", rng=rng)
    async with simcord.run(bot, check_errors=False, settle_timeout=600) as env:
        try:
            stage = Stage(env, await bot.tree.fetch_commands())
            await env.settle()
            await stage.seat("gm", "table").send("/help")
            yield stage
        finally:
            await bot.release()
