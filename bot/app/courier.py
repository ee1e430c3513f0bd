"""Getting one message to Discord: in time, with the right visibility, and by another road if one fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord

from bot.app import permissions, rendering
from bot.app.progress import Progress
from bot.ui.reply import File, Message, TextBox

log = logging.getLogger(__name__)

T = TypeVar("T")

DEFER_AFTER_SECONDS = 1  # In a burst, the queue before this timer and the one after it each take most of a second.
_RESPONSE_SECONDS = 8  # discord.py would retry a response for 25 s, and Discord takes none after 3.
_TOKEN_SECONDS = 14 * 60  # Discord allows 15 minutes, and a request may have to queue.
_ALREADY_ACKNOWLEDGED = 40060
_INVALID_FORM = 50035


@dataclass(frozen=True)
class Sent:
    """`message` is 0 if Discord did not say. For a while, the `interaction` that it answers can edit it."""

    channel: int
    message: int
    interaction: discord.Interaction | None = None
    is_original: bool = False  # It is that interaction's response, not a follow-up.


def seconds_between(earlier: int, later: int) -> float:
    """Of two ids."""
    return ((later >> 22) - (earlier >> 22)) / 1000


class Courier:
    """`private` says how to defer a slow command. Each message then keeps its own visibility regardless."""

    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self._interaction, self._private = interaction, private
        self.here = interaction.channel_id or 0
        self.tapped = interaction.message  # Or the one from which a text box was opened.
        self.acknowledged = False
        self._hides_options = private and interaction.type is discord.InteractionType.application_command
        self._frugal = False  # Channel routes share one limit for the whole bot, so a player's tap keeps off them.
        self._attempted = False
        self._lapsed = False  # Discord no longer knows the interaction, and counts each further try against the bot.
        self._response = 0  # The id of the message that the response made.
        self._thinking = False  # The response is a placeholder, which the next message will fill.
        self._blind = False  # It may be a public placeholder, and Discord will not say.
        self._boxed = False  # The response is a text box, so there is no message for a follow-up to follow.
        self.progress = Progress()
        self._notice: discord.WebhookMessage | None = None  # Of progress, where there is no placeholder to hold it.
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._start_deferring)

    async def get_ready(self, *, slow: bool, for_a_gm: bool) -> None:
        """Comes before all else. `slow` says that the first message will take a while yet."""
        self._frugal = self.tapped is not None and not for_a_gm
        self._timer.cancel()
        self.progress.end()
        if slow and not self._deferring:
            self._start_deferring()
        if self._deferring:
            await self._deferring

    async def open(self, box: TextBox) -> bool:
        if not self.acknowledged:
            self._boxed = await self._ack(self._interaction.response.send_modal(rendering.modal(box)))
        return self._boxed

    async def acknowledge(self) -> Sent | None:
        """Of a tap, with nothing to show yet. Returns the tapped message."""
        if not self.acknowledged:
            await self._defer()
        return self._source if self.acknowledged else None

    async def update_source(self, **changes: Any) -> Sent | None:  # noqa: ANN401
        """Change the message that the interaction came from. This needs no permission."""
        return await self._update_source(lambda: changes)

    async def edit(
        self, sent: Sent, message: Message, attached: tuple[File, ...] | None = None, *, late: bool = False
    ) -> Sent | None:
        """`attached` are the files that it has, if that is known. Once it is `late`, the response is long gone."""
        changes = partial(rendering.changes, message, attached)
        if self.tapped and not late:
            if sent.message != self.tapped.id:
                await self.acknowledge()
            elif source := await self._update_source(changes):
                return source
        if (by := sent.interaction) and self.holds_a_token(sent):
            edit = by.edit_original_response if sent.is_original else partial(by.followup.edit_message, sent.message)
            if not isinstance(await _attempt(edit(**changes()), logging.DEBUG), Exception):
                return sent
        elif message.public and not self._frugal and permissions.may_edit(self._interaction, sent.channel, message):
            posted = self._interaction.client.get_partial_messageable(sent.channel).get_partial_message(sent.message)
            if not isinstance(await _attempt(posted.edit(**changes()), logging.DEBUG), Exception):
                return sent
        return None

    async def delete(self, sent: Sent) -> None:
        if (by := sent.interaction) and self.holds_a_token(sent):
            delete = by.delete_original_response() if sent.is_original else by.followup.delete_message(sent.message)
            await _attempt(delete, logging.DEBUG)

    def holds_a_token(self, sent: Sent) -> bool:
        by = sent.interaction
        return by is not None and seconds_between(by.id, self._interaction.id) < _TOKEN_SECONDS

    async def deliver(self, message: Message) -> Sent | None:
        """To the interaction's own channel."""
        if not self.acknowledged:
            if message.public and self._hides_options:
                await self._defer()  # Whoever can see a command's response can read its options.
            elif await self._ack(
                self._interaction.response.send_message(ephemeral=not message.public, **rendering.arguments(message)),
                news=message.public,
            ):
                return Sent(self.here, self._response, self._interaction, is_original=True)
        if self._thinking:
            return await self._finish_thinking(message)
        if not message.public:
            return await self._follow_up(message)
        if self._in_private and not self._frugal:
            # An announcement stands alone if it can, since even a follow-up names the command behind it.
            return await self.post(message, self.here) or await self._follow_up(message)
        return await self._follow_up(message) or await self.post(message, self.here)

    async def post(self, message: Message, channel: int) -> Sent | None:
        """As a public message of the bot's own, if it is allowed to."""
        if not permissions.may_post(self._interaction, channel, message):
            return None
        target = self._interaction.client.get_partial_messageable(channel)
        posted = await _attempt(target.send(**rendering.arguments(message)))
        return None if isinstance(posted, Exception) else Sent(channel, posted.id)

    @property
    def _in_private(self) -> bool:
        return self.tapped.flags.ephemeral if self.tapped else self._private

    @property
    def _source(self) -> Sent | None:
        return Sent(self.here, self.tapped.id, self._interaction, is_original=True) if self.tapped else None

    async def _update_source(self, changes: Callable[[], dict[str, Any]]) -> Sent | None:
        if not self.acknowledged and await self._ack(self._interaction.response.edit_message(**changes())):
            return self._source
        if self._lapsed or (self.tapped and self._response not in {0, self.tapped.id}):
            return None
        edited = await _attempt(self._interaction.edit_original_response(**changes()))
        self.acknowledged |= not isinstance(edited, Exception)
        return None if isinstance(edited, Exception) else self._source

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._wait_with_them())

    async def _wait_with_them(self) -> None:
        await self._defer()
        await self.progress.keep_showing(self._show_progress)
        if self._notice:
            await _attempt(self._notice.delete())

    async def _show_progress(self, text: str) -> None:
        """Never in a public placeholder: how long a job takes may depend on a secret."""
        if self._notice:
            await _attempt(self._notice.edit(content=text))
        elif self._thinking and self._private:
            await _attempt(self._interaction.edit_original_response(content=text))
        elif self.tapped and self.acknowledged:
            sent = await _attempt(self._interaction.followup.send(text, wait=True, ephemeral=True))
            self._notice = None if isinstance(sent, Exception) else sent

    async def _defer(self) -> None:
        # A tap is deferred silently, which leaves each follow-up free to be public or private.
        thinking = self.tapped is None
        deferral = self._interaction.response.defer(ephemeral=self._private and thinking, thinking=thinking)
        await self._ack(deferral, deferral=True)

    async def _finish_thinking(self, message: Message) -> Sent | None:
        """Until a deferred reply is edited, any follow-up takes the deferral's visibility, whatever its own."""
        interaction, fits = self._interaction, message.public != self._private
        edited = await _attempt(
            interaction.edit_original_response(**rendering.changes(message if fits else Message("…")))
        )
        if isinstance(edited, Exception):
            return await self.post(message, self.here) if message.public else None
        self._thinking = False
        if fits:
            return Sent(self.here, edited.id, interaction, is_original=True)
        sent = await self.deliver(message)
        await _attempt(interaction.delete_original_response())
        return sent

    async def _follow_up(self, message: Message) -> Sent | None:
        unsafe = (self._boxed and self._hides_options) if message.public else self._blind
        if unsafe or not self.acknowledged:
            return None
        sent = await _attempt(
            self._interaction.followup.send(wait=True, ephemeral=not message.public, **rendering.arguments(message))
        )
        return None if isinstance(sent, Exception) else Sent(self.here, sent.id, self._interaction)

    async def _ack(self, response: Coroutine[Any, Any, object], *, deferral: bool = False, news: bool = False) -> bool:
        """Whether the interaction's one response now stands as asked."""
        if self._lapsed:
            response.close()
            return False
        first, self._attempted = not self._attempted, True
        outcome = await _attempt(response, seconds=_RESPONSE_SECONDS)
        if isinstance(outcome, discord.HTTPException) and outcome.code == _ALREADY_ACKNOWLEDGED:
            answered_in_private = await self._catch_up()
            return first and not self._thinking and not (news and answered_in_private)
        if isinstance(outcome, Exception):
            self._lapsed = isinstance(outcome, discord.NotFound)
            return False
        self._response = getattr(outcome, "message_id", None) or 0
        self.acknowledged, self._thinking = True, deferral and self.tapped is None
        return True

    async def _catch_up(self) -> bool:
        """An attempt that seemed to fail got through, or another delivery's did. Says whether it was private."""
        self.acknowledged = True
        original = await _attempt(self._interaction.original_response())
        if isinstance(original, Exception):
            self._blind = not self._private and not self.tapped
            return False
        self._response = original.id
        if original.flags.loading and not self.tapped:
            self._thinking, self._private = True, original.flags.ephemeral
        return original.flags.ephemeral


async def _attempt(request: Awaitable[T], level: int = logging.WARNING, seconds: float | None = None) -> T | Exception:
    # Only the status is logged: an error's text may hold the interaction's token or the message.
    try:
        async with asyncio.timeout(seconds):
            return await request
    except discord.HTTPException as error:
        level = logging.ERROR if error.code == _INVALID_FORM else level
        log.log(level, "Discord refused a reply: HTTP %s, code %s", error.status, error.code)
        return error
    except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
        log.log(level, "A reply did not reach Discord: %s", type(error).__name__)
        return error
