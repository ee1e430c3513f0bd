"""Sending a whole reply: its messages and their copies, the buttons that it outdates, and word of what failed."""

from dataclasses import replace

import discord

from bot.app import permissions, rendering
from bot.app.courier import Courier, Sent
from bot.app.live_buttons import LiveButtons, Offer
from bot.ui import delivery
from bot.ui.reply import Message, Reply, TextBox

_SLOW_UPLOAD_BYTES = 256 * 1024


class Responder:
    """Made as the interaction arrives, since the courier has to defer it if the reply is slow to come."""

    def __init__(self, interaction: discord.Interaction, live_buttons: LiveButtons, *, private: bool) -> None:
        self._interaction, self._live_buttons = interaction, live_buttons
        self._courier = Courier(interaction, private=private)
        self.meanwhile = self._courier.progress.tell
        self._outdated: list[Offer] = []
        self._apologies: list[str] = []

    async def send(self, reply: Reply, party: int | None) -> None:
        """`party` is the party's own channel, if the interaction got as far as finding it."""
        courier, messages = self._courier, list(reply.messages)
        await courier.get_ready(slow=_is_slow(reply))
        if (box := reply.text_box) and not await self._open(box, messages):
            messages.insert(0, Message(delivery.BOX_READY, (box.opener,)))

        # A public message is edited last if the bot may, which leaves the one response for the news itself.
        # Any other can be edited only through the interaction, so that comes first.
        tapped = courier.tapped
        edit_last = (
            tapped is not None
            and not (tapped.flags.ephemeral or courier.acknowledged or isinstance(reply.source, Message))
            and permissions.may_edit(self._interaction, courier.here)
        )
        if reply.source and tapped and not edit_last:
            await self._update_source(reply, tapped)
        for message in messages:
            await self._send(message, party or courier.here)
        for apology in dict.fromkeys(self._apologies):
            await courier.deliver(Message(apology))
        if reply.source and tapped and edit_last:
            await courier.replace_controls(Sent(courier.here, tapped.id), self._spent(reply, tapped))
        for offer in self._outdated:
            if tapped is None or offer.sent.message != tapped.id:
                await courier.replace_controls(offer.sent, rendering.view(offer.controls, spent=True))

    async def tell_what_is_missing(self, told: permissions.Told) -> None:
        """For a GM. It comes after the whole reply, so that nothing that players receive depends on it."""
        gm, here = self._interaction.user.id, self._courier.here
        lacking = permissions.missing(self._interaction, here)
        if told.is_news(gm, here, lacking) and not await self._courier.deliver(Message(delivery.lacking(lacking))):
            told.forget(gm, here)

    async def _open(self, box: TextBox, messages: list[Message]) -> bool:
        """News that cannot be posted has to follow a private response, and a text box is none."""
        here = self._courier.here
        postable = all(permissions.may_post(self._interaction, here, each) for each in messages if each.public)
        return postable and await self._courier.open(box)

    async def _send(self, message: Message, party: int) -> None:
        # The ping goes with the copy, since those who play in the party's channel may not be in the thread.
        if message.also_in and await self._copy(message, message.also_in, party):
            message = replace(message, pings=())
        for part in rendering.split(message):
            if sent := await self._courier.deliver(part):
                self._track(part, sent, party)
            else:
                self._apologies.append(delivery.NOT_POSTED if part.public else delivery.UNDELIVERED)

    async def _copy(self, message: Message, channel: int, party: int) -> bool:
        if permissions.is_forum(self._interaction, channel):
            return False
        for part in rendering.split(message):
            sent = await self._courier.post(part, channel)
            if sent is None:
                self._apologies.append(delivery.not_copied(channel, permissions.missing(self._interaction, channel)))
                return False
            self._track(part, sent, party)
        return True

    def _track(self, message: Message, sent: Sent, party: int) -> None:
        if message.public and message.as_of:
            self._outdated += self._live_buttons.supersede(party, Offer(sent, *message.as_of, message.controls))

    async def _update_source(self, reply: Reply, tapped: discord.Message) -> None:
        source = reply.source
        if not isinstance(source, Message):
            await self._courier.update_source(view=self._spent(reply, tapped))
        elif source.text:
            text = rendering.split(source)[0].text
            await self._courier.update_source(content=text, view=rendering.view(source.controls))
        else:
            await self._courier.update_source(view=rendering.view(source.controls))

    def _spent(self, reply: Reply, source: discord.Message) -> discord.ui.View:
        tapped = self._interaction.custom_id or ""
        return rendering.spent_view(source, tapped, only_tapped=reply.source == "tapped")


def _is_slow(reply: Reply) -> bool:
    """Whether the response would have to wait, for a large upload or for a copy in another channel."""
    if sum(len(file.data) for message in reply.messages for file in message.files) > _SLOW_UPLOAD_BYTES:
        return True
    return reply.text_box is None and any(first.also_in for first in reply.messages[:1])
