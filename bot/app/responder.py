"""Getting a reply to Discord: in time, with the right visibility, and by another road if one fails."""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import replace
from typing import Any, TypeVar

import aiohttp
import discord

from bot.app import rendering
from bot.app.live_buttons import LiveButtons, Offer
from bot.ui import delivery
from bot.ui.reply import Message, Reply

log = logging.getLogger(__name__)

T = TypeVar("T")

DEFER_AFTER_SECONDS = 1  # In a burst, the queue before this timer and the one after it each take most of a second.
_RESPONSE_SECONDS = 8  # discord.py would retry a response for 25 s, and Discord takes none after 3.
_SLOW_UPLOAD_BYTES = 256 * 1024
_ALREADY_ACKNOWLEDGED = 40060
_INVALID_FORM = 50035


class Responder:
    """`private` says how to defer a slow command. Each message then keeps its own visibility regardless."""

    def __init__(self, interaction: discord.Interaction, live_buttons: LiveButtons, *, private: bool) -> None:
        self._interaction, self._live_buttons, self._private = interaction, live_buttons, private
        self._last_sent: int | None = None
        self._outdated: list[Offer] = []
        self._tapped = interaction.message if interaction.type is discord.InteractionType.component else None
        self._attempted = self._acknowledged = False
        self._thinking = False  # The response is a placeholder, which the next message will fill.
        self._blind = False  # It may be a public placeholder, and Discord will not say.
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._start_deferring)

    async def send(self, reply: Reply) -> None:
        self._timer.cancel()
        messages = [part for message in reply.messages for part in rendering.split(message)]
        if not self._deferring and sum(len(f.data) for m in messages for f in m.files) > _SLOW_UPLOAD_BYTES:
            self._start_deferring()
        if self._deferring:
            await self._deferring
        if box := reply.text_box:
            opened = not self._acknowledged and await self._ack(
                self._interaction.response.send_modal(rendering.modal(box))
            )
            if not opened:
                messages.insert(0, Message(delivery.BOX_READY, (box.opener,)))

        # A private message can be edited only through the interaction, so that comes first. A public one is
        # edited last, which leaves the one response that needs no permission for the news itself.
        source, tapped = reply.source, self._tapped
        edit_first = tapped is not None and (
            tapped.flags.ephemeral or self._acknowledged or isinstance(source, Message)
        )
        if source and edit_first:
            await self._edit_source(reply)
        if lost := [message for message in messages if not await self._offer(message)]:
            await self._deliver(
                Message(delivery.NOT_POSTED if any(each.public for each in lost) else delivery.UNDELIVERED)
            )
        if source and tapped and not edit_first:
            await _done(tapped.edit(view=self._spent(reply, tapped)), logging.DEBUG)
        await self._disable_outdated()

    async def _offer(self, message: Message) -> bool:
        sent = await self._deliver(message)
        if sent and message.public and message.as_of and self._last_sent:
            offer = Offer(self._last_sent, *message.as_of, message.controls)
            self._outdated += self._live_buttons.supersede(self._interaction.channel_id or 0, offer)
        return sent

    async def _disable_outdated(self) -> None:
        channel = self._interaction.client.get_partial_messageable(self._interaction.channel_id or 0)
        for offer in self._outdated:
            if self._tapped is None or offer.message != self._tapped.id:
                view = rendering.view(offer.controls, spent=True)
                await _done(channel.get_partial_message(offer.message).edit(view=view), logging.DEBUG)

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # A tap is deferred silently, which leaves each follow-up free to be public or private.
        thinking = self._tapped is None
        deferral = self._interaction.response.defer(ephemeral=self._private and thinking, thinking=thinking)
        await self._ack(deferral, deferral=True)

    async def _edit_source(self, reply: Reply) -> None:
        if isinstance(source := reply.source, Message):
            changes: dict[str, Any] = {"view": rendering.view(source.controls)}
            changes |= {"content": rendering.split(source)[0].text} if source.text else {}
        elif self._tapped:
            changes = {"view": self._spent(reply, self._tapped)}
        if self._acknowledged or not await self._ack(self._interaction.response.edit_message(**changes)):
            await _done(self._interaction.edit_original_response(**changes))

    def _spent(self, reply: Reply, source: discord.Message) -> discord.ui.View:
        tapped = self._interaction.custom_id or ""
        return rendering.spent_view(source, tapped, only_tapped=reply.source == "tapped")

    async def _deliver(self, message: Message) -> bool:
        if message.also_in:
            await self._post(replace(message, controls=()), message.also_in)
        if not self._acknowledged and await self._ack(
            self._interaction.response.send_message(ephemeral=not message.public, **rendering.arguments(message)),
            news=message.public,
        ):
            return True
        if self._thinking:
            return await self._finish_thinking(message)
        here = self._interaction.channel_id or 0
        if message.public and self._in_private:
            # An announcement stands alone: a reply could be traced back to a GM's options.
            return await self._post(message, here) or await self._follow_up(message)
        return await self._follow_up(message) or (message.public and await self._post(message, here))

    @property
    def _in_private(self) -> bool:
        return self._tapped.flags.ephemeral if self._tapped else self._private

    async def _finish_thinking(self, message: Message) -> bool:
        """Until a deferred reply is edited, any follow-up takes the deferral's visibility, whatever its own."""
        interaction, matches = self._interaction, message.public != self._private
        options = rendering.arguments(message if matches else Message("…"))
        del options["suppress_embeds"]
        if not await self._sent(interaction.edit_original_response(attachments=options.pop("files", []), **options)):
            return message.public and await self._post(message, interaction.channel_id or 0)
        self._thinking = False
        if matches:
            return True
        sent = await self._deliver(replace(message, also_in=None))
        await _done(interaction.delete_original_response())
        return sent

    async def _follow_up(self, message: Message) -> bool:
        if not self._acknowledged or (self._blind and not message.public):
            return False
        return await self._sent(
            self._interaction.followup.send(wait=True, ephemeral=not message.public, **rendering.arguments(message))
        )

    async def _post(self, message: Message, channel: int) -> bool:
        return await self._sent(
            self._interaction.client.get_partial_messageable(channel).send(**rendering.arguments(message))
        )

    async def _sent(self, request: Awaitable[discord.Message]) -> bool:
        outcome = await _attempt(request)
        self._last_sent = None if isinstance(outcome, Exception) else outcome.id
        return self._last_sent is not None

    async def _ack(self, response: Awaitable[object], *, deferral: bool = False, news: bool = False) -> bool:
        """Whether the interaction's one response now stands as asked."""
        first, self._attempted = not self._attempted, True
        outcome = await _attempt(asyncio.wait_for(response, _RESPONSE_SECONDS))
        if isinstance(outcome, discord.HTTPException) and outcome.code == _ALREADY_ACKNOWLEDGED:
            answered_in_private = await self._catch_up()
            return first and not self._thinking and not (news and answered_in_private)
        if isinstance(outcome, Exception):
            return False
        self._last_sent = getattr(outcome, "message_id", None)
        self._acknowledged, self._thinking = True, deferral and self._tapped is None
        return True

    async def _catch_up(self) -> bool:
        """An attempt that seemed to fail got through, or another delivery's did. Says whether it was private."""
        self._acknowledged = True
        original = await _attempt(self._interaction.original_response())
        if isinstance(original, Exception):
            self._blind = not self._private and not self._tapped
            return False
        if original.flags.loading and not self._tapped:
            self._thinking, self._private = True, original.flags.ephemeral
        return original.flags.ephemeral


async def _done(request: Awaitable[object], level: int = logging.WARNING) -> bool:
    return not isinstance(await _attempt(request, level), Exception)


async def _attempt(request: Awaitable[T], level: int = logging.WARNING) -> T | Exception:
    # Only the status is logged: an error's text may hold the interaction's token or the message.
    try:
        return await request
    except discord.HTTPException as error:
        level = logging.ERROR if error.code == _INVALID_FORM else level
        log.log(level, "Discord refused a reply: HTTP %s, code %s", error.status, error.code)
        return error
    except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
        log.log(level, "A reply did not reach Discord: %s", type(error).__name__)
        return error
