"""Where every interaction comes in: commands, buttons, menus, text boxes and autocomplete."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from dataclasses import replace

import discord

from bot import pictures
from bot.app import incidents, rendering
from bot.app.flood import FloodGate
from bot.app.live_buttons import Offers
from bot.app.responder import Responder
from bot.flows.taps import HANDLERS, Tap
from bot.formats.reading import Unreadable
from bot.session.call import Call, Flow
from bot.session.service import Access, Repeated, Service
from bot.session.visit import Origin, User, Visit
from bot.storage.failures import Unavailable
from bot.ui import ids, refusals
from bot.ui.denial import Denial, Denied
from bot.ui.reply import Answer, File, Message, Reply, private
from bot.ui.text import plain, shortened
from bot.worker import Worker
from rules.refusal import Refusal

log = logging.getLogger(__name__)

_ANSWERS_REMEMBERED = 1000


class Desk:
    def __init__(self, service: Service, worker: Worker, gate: FloodGate) -> None:
        self._service, self._worker, self._gate = service, worker, gate
        self._in_hand: set[int] = set()
        self._answered: deque[int] = deque(maxlen=_ANSWERS_REMEMBERED)
        self._offers = Offers()
        self._importing = asyncio.Lock()
        self._suggesting = FloodGate()
        self._closing = False

    async def answer(self, interaction: discord.Interaction, flow: Flow, access: Access, *, private: bool) -> None:
        # Delivered twice. Storage would catch a move, but not one that was refused the first time.
        if interaction.id in self._in_hand or interaction.id in self._answered:
            return
        self._in_hand.add(interaction.id)
        try:
            responder = Responder(interaction, self._offers, private=private)
            await responder.send(await self._reply(interaction, flow, access))
        except Exception as error:  # noqa: BLE001
            incidents.record(error, "sending a reply")
        finally:
            self._in_hand.discard(interaction.id)
            self._answered.append(interaction.id)

    async def tapped(self, interaction: discord.Interaction) -> None:
        address = ids.parse(interaction.custom_id or "")
        tap = Tap(address, rendering.submitted(interaction.data)) if address else None

        async def flow(call: Call) -> Reply:
            if tap is None:
                raise Denied(Denial.UNKNOWN_BUTTON)
            call.guard = tap.require_current
            return await HANDLERS[tap.address.action](call, tap)

        await self.answer(interaction, flow, tap.access if tap else Access.ANYONE, private=True)

    async def suggest(
        self, interaction: discord.Interaction, access: Access, work: Callable[[Visit], list[str]]
    ) -> list[discord.app_commands.Choice[str]]:
        """Discord runs no checks before autocomplete, so the seat is checked here as everywhere."""
        try:
            origin = origin_of(interaction)
            with self._suggesting.admit(origin.user.id, origin.channel, origin.at):
                names = await self._service.read(origin, access, work)
        except (Denied, Refusal, Unavailable):
            return []
        except Exception as error:  # noqa: BLE001
            incidents.record(error, "suggesting")
            return []
        return [discord.app_commands.Choice(name=name, value=name) for name in names]

    async def close(self, patience: float) -> None:
        """Turn new interactions away, and give those in hand `patience` seconds to finish."""
        self._closing = True
        for _ in range(int(patience * 20)):
            if not self._in_hand:
                return
            await asyncio.sleep(0.05)

    async def _reply(self, interaction: discord.Interaction, flow: Flow, access: Access) -> Reply:
        call = None
        try:
            if self._closing:
                raise Denied(Denial.STOPPING)
            origin = origin_of(interaction)
            call = Call(self._service, self._worker, self._importing, origin, access, interaction.filesize_limit)
            with self._gate.admit(origin.user.id, origin.channel, origin.at):
                reply = await flow(call)
                messages = [await self._with_picture(message, call.file_limit) for message in reply.messages]
        except Exception as error:  # noqa: BLE001
            reply = _explain(error, interaction)
            messages = list(reply.messages)
        # A new GM is announced before anything that they went on to do.
        private_first = messages[:1] if messages and not messages[0].public else []
        announcements = call.announcements if call else []
        return replace(reply, messages=(*private_first, *announcements, *messages[len(private_first) :]))

    async def _with_picture(self, message: Message, limit: int) -> Message:
        if message.picture is None:
            return message
        try:
            png = await self._worker.run(pictures.draw, message.picture.scene)
        except Exception as error:  # noqa: BLE001  The words still say everything.
            log.warning("A picture could not be drawn: %s", type(error).__name__)
            png = b""
        if not 0 < len(png) <= limit:
            return replace(message, text=f"{message.text}\n-# I could not draw the picture.")
        return replace(message, files=(*message.files, File("map.png", png, message.picture.alt)))


def origin_of(interaction: discord.Interaction) -> Origin:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Denied(Denial.SERVERS_ONLY)
    return Origin(
        interaction.id,
        interaction.guild_id,
        interaction.channel_id,
        _parent_of(interaction.channel),
        user_of(interaction.user),
        interaction.permissions.manage_guild or interaction.permissions.administrator,
        int(interaction.created_at.timestamp()),
    )


def _parent_of(channel: object) -> int | None:
    """Nobody can play in a forum itself, so each of its posts counts as a channel."""
    if isinstance(channel, discord.Thread) and not isinstance(channel.parent, discord.ForumChannel):
        return channel.parent_id
    return None


def user_of(user: discord.User | discord.Member) -> User:
    return User(user.id, " ".join(user.display_name.split()) or user.name)


def _explain(error: Exception, interaction: discord.Interaction) -> Reply:
    match error:
        case Answer():
            return error.reply
        case Refusal():
            return private(refusals.explain(error))
        case Denied():
            return private(refusals.BOT[error.denial])
        case Unreadable():
            return private(plain(shortened(str(error), 1000)))
        case Repeated():
            return private("That has already been done. `/party status` shows where things stand.")
        case Unavailable():
            log.warning("The database is unavailable: %s", error)
            return private(refusals.IN_DOUBT if error.in_doubt else refusals.NOT_SAVED)
    doing = f"running /{interaction.command.qualified_name}" if interaction.command else "answering a tap"
    return private(refusals.apology(incidents.record(error, doing)))
