"""Where every interaction comes in: commands, buttons, menus, text boxes and autocomplete."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.app import afterwards, incidents, permissions, rendering
from bot.app.cards import Cards
from bot.app.flood import FloodGate
from bot.app.mentions import Mentions
from bot.app.origins import origin_of
from bot.app.responder import Responder
from bot.flows import buttons, suggestions, taps
from bot.formats.reading import Unreadable
from bot.session.jobs import Tell
from bot.session.seats import Access
from bot.session.session import Flow, Resources, Session
from bot.session.transaction import Transaction
from bot.storage.failures import NoRoom, Unavailable
from bot.storage.imports import ImportGone
from bot.storage.stored_party import Repeated
from bot.ui import refusals
from bot.ui.denial import Denial, Denied
from bot.ui.reply import Answer, Reply, private
from bot.ui.text import escaped, shortened, units
from rules.basics.refusal import Refusal

log = logging.getLogger(__name__)

_ANSWERS_REMEMBERED = 1000
_SECONDS_TO_APOLOGISE = 2
_KEYSTROKES_FOR_A_COMMAND = 3


class Dispatcher:
    def __init__(self, resources: Resources, flood_rate: int) -> None:
        self._resources = resources
        self._gate = FloodGate(flood_rate)
        self._in_hand: set[int] = set()
        self._answered: deque[int] = deque(maxlen=_ANSWERS_REMEMBERED)
        self._told = permissions.Told()
        self._suggesting = FloodGate(flood_rate * _KEYSTROKES_FOR_A_COMMAND)
        self._closing = False
        self.mentions = Mentions()
        self.cards = Cards()

    async def answer(self, interaction: discord.Interaction, flow: Flow[[]], access: Access, *, private: bool) -> None:
        # Delivered twice. Storage would catch a move, but not one that was refused the first time.
        if interaction.id in self._in_hand or interaction.id in self._answered:
            return
        self._in_hand.add(interaction.id)
        try:
            responder = Responder(interaction, self.cards, private=private)
            reply, session = await self._reply(interaction, flow, access, responder.meanwhile)
            await responder.send(reply, session, self._told)
        except Exception as error:  # noqa: BLE001
            incidents.record(error, "sending a reply")
        finally:
            self._in_hand.discard(interaction.id)
            self._answered.append(interaction.id)
            with suppress(AttributeError):  # A card keeps its interaction, which this cycle would keep long after.
                del interaction._cs_response  # type: ignore[attr-defined]

    async def tapped(self, interaction: discord.Interaction) -> None:
        address = buttons.parse(interaction.custom_id or "")
        flow = partial(taps.answer, address=address, submitted=rendering.submitted(interaction.data))
        await self.answer(interaction, flow, address.declared.who if address else Access.ANYONE, private=True)

    async def suggest(
        self, interaction: discord.Interaction, access: Access, work: Callable[[Transaction], list[str]]
    ) -> list[discord.app_commands.Choice[str]]:
        """Discord runs no checks before autocomplete, so the seat is checked here as everywhere."""
        try:
            origin = origin_of(interaction)
            with self._suggesting.admit(origin.user.id, origin.channel, origin.at):
                names = await Session(self._resources, origin, access, file_limit=0).peek(work)
        except (Denied, Refusal, Unavailable):
            return []
        except Exception as error:  # noqa: BLE001
            incidents.record(error, "suggesting")
            return []
        fitting = (name for name in names if units(name) <= suggestions.LONGEST)
        return [discord.app_commands.Choice(name=name, value=name) for name in fitting]

    async def close(self, patience: float) -> None:
        """Turn new interactions away, and give those in hand `patience` seconds to finish, or to say why not."""
        self._closing = True
        await self._finished(patience - _SECONDS_TO_APOLOGISE)
        await self._resources.jobs.close()
        left = min(patience, _SECONDS_TO_APOLOGISE)
        await asyncio.gather(self._finished(left), self.cards.reminders.close(left))

    async def _finished(self, patience: float) -> None:
        for _ in range(int(patience * 20)):
            if not self._in_hand:
                return
            await asyncio.sleep(0.05)

    async def _reply(
        self, interaction: discord.Interaction, flow: Flow[[]], access: Access, tell: Tell
    ) -> tuple[Reply, Session | None]:
        session = None
        try:
            if self._closing:
                raise Denied(Denial.STOPPING)
            origin = origin_of(interaction)
            session = Session(self._resources, origin, access, interaction.filesize_limit, tell)
            with self._gate.admit(origin.user.id, origin.channel, origin.at):
                reply = await flow(session)
                messages = [await afterwards.with_picture(session, message) for message in reply.messages]
        except Exception as error:  # noqa: BLE001
            reply = _explain(error, interaction)
            messages = [replace(message, advises=not message.public) for message in reply.messages]
        messages = list(map(self.mentions.applied, messages))
        # A new GM is announced before anything that they went on to do.
        private_first = messages[:1] if messages and not messages[0].public else []
        announcements = session.announcements if session else []
        return replace(reply, messages=(*private_first, *announcements, *messages[len(private_first) :])), session


def _explain(error: Exception, interaction: discord.Interaction) -> Reply:
    match error:
        case Answer():
            return error.reply
        case Refusal():
            return private(refusals.explain(error))
        case Denied():
            return private(refusals.explain_denial(error))
        case Unreadable():
            return private(escaped(shortened(str(error), 1000)))
        case Repeated():
            return private(refusals.REPEATED)
        case ImportGone():
            return private(refusals.IMPORT_GONE)
        case NoRoom():
            log.warning("The temporary folder is full (%s). Make room, or choose another with TMPDIR.", error)
            return private(refusals.NO_ROOM)
        case Unavailable():
            log.warning("The database is unavailable: %s", error)
            return private(refusals.IN_DOUBT if error.in_doubt else refusals.NOT_SAVED)
    doing = f"running /{interaction.command.qualified_name}" if interaction.command else "answering a tap"
    return private(refusals.apology(incidents.record(error, doing)))
