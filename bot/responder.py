"""Getting a reply to Discord: in time, with the right visibility, and by another road if one fails."""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot import rendering
from bot.ui import refusals
from bot.ui.reply import Message, Reply

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5
_ALREADY_ACKNOWLEDGED = 40060
_INVALID_FORM = 50035


class Responder:
    """`private` says how to defer a slow command. Each message then keeps its own visibility regardless."""

    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self._interaction, self._private = interaction, private
        self._tapped = interaction.message if interaction.type is discord.InteractionType.component else None
        self._acknowledged = False
        self._thinking = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._start_deferring)

    async def send(self, reply: Reply) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        messages = [part for message in reply.messages for part in rendering.split(message)]
        if box := reply.text_box:
            opened = not self._acknowledged and await self._ack(
                self._interaction.response.send_modal(rendering.modal(box))
            )
            if not opened:
                messages.insert(0, Message("The text box is ready.", (box.opener,)))

        # A private message can be edited only through the interaction, so that comes first. A public one is
        # edited last, which leaves the one response that needs no permission for the news itself.
        source, tapped = reply.source, self._tapped
        edit_first = tapped is not None and (
            tapped.flags.ephemeral or self._acknowledged or isinstance(source, Message)
        )
        if source and edit_first:
            await self._edit_source(reply)
        delivered = [await self._deliver(message) for message in messages]
        if not all(sent or not message.public for sent, message in zip(delivered, messages, strict=True)):
            await self._deliver(Message(refusals.NOT_POSTED))
        if source and tapped and not edit_first:
            await self._try(tapped.edit(view=self._spent(reply, tapped)), quiet=True)

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # A tap is deferred silently, which leaves each follow-up free to be public or private.
        thinking = self._tapped is None
        deferral = self._interaction.response.defer(ephemeral=self._private and thinking, thinking=thinking)
        self._thinking = await self._ack(deferral) and thinking

    async def _edit_source(self, reply: Reply) -> None:
        if isinstance(source := reply.source, Message):
            changes: dict[str, Any] = {"view": rendering.view(source.controls)}
            changes |= {"content": rendering.split(source)[0].text} if source.text else {}
        elif self._tapped:
            changes = {"view": self._spent(reply, self._tapped)}
        if self._acknowledged:
            await self._try(self._interaction.edit_original_response(**changes))
        else:
            await self._ack(self._interaction.response.edit_message(**changes))

    def _spent(self, reply: Reply, source: discord.Message) -> discord.ui.View:
        tapped = self._interaction.custom_id or ""
        return rendering.spent_view(source, tapped, only_tapped=reply.source == "tapped")

    async def _deliver(self, message: Message) -> bool:
        if message.also_in:
            await self._post(replace(message, controls=()), message.also_in)
        if self._thinking:
            return await self._finish_thinking(message)
        here = self._interaction.channel_id or 0
        if message.public and self._in_private and self._acknowledged:
            # An announcement stands alone: a reply could be traced back to a GM's options.
            return await self._post(message, here) or await self._follow_up(message)
        if not self._acknowledged and await self._ack(
            self._interaction.response.send_message(ephemeral=not message.public, **rendering.arguments(message))
        ):
            return True
        return (self._acknowledged and await self._follow_up(message)) or (
            message.public and await self._post(message, here)
        )

    @property
    def _in_private(self) -> bool:
        return self._tapped.flags.ephemeral if self._tapped else self._private

    async def _finish_thinking(self, message: Message) -> bool:
        """Until a deferred reply is edited, any follow-up takes the deferral's visibility, whatever its own."""
        interaction, matches = self._interaction, message.public != self._private
        options = rendering.arguments(message if matches else Message("…"))
        del options["suppress_embeds"]
        if not await self._try(interaction.edit_original_response(attachments=options.pop("files", []), **options)):
            return message.public and await self._post(message, interaction.channel_id or 0)
        self._thinking = False
        if matches:
            return True
        sent = await self._deliver(replace(message, also_in=None))
        await self._try(interaction.delete_original_response())
        return sent

    async def _follow_up(self, message: Message) -> bool:
        return await self._try(
            self._interaction.followup.send(ephemeral=not message.public, **rendering.arguments(message))
        )

    async def _post(self, message: Message, channel: int) -> bool:
        return await self._try(
            self._interaction.client.get_partial_messageable(channel).send(**rendering.arguments(message))
        )

    async def _ack(self, response: Awaitable[object]) -> bool:
        done = await self._try(response)
        self._acknowledged |= done
        return done

    async def _try(self, request: Awaitable[object], *, quiet: bool = False) -> bool:
        # Only the status is logged: an error's text may hold the interaction's token or the message.
        try:
            await request
        except discord.HTTPException as error:
            if error.code == _ALREADY_ACKNOWLEDGED:  # An earlier attempt got through after all.
                return True
            level = logging.ERROR if error.code == _INVALID_FORM else logging.WARNING
            log.log(
                logging.DEBUG if quiet else level,
                "Discord refused a reply: HTTP %s, code %s",
                error.status,
                error.code,
            )
        except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
            log.warning("A reply did not reach Discord: %s", type(error).__name__)
        else:
            return True
        return False
