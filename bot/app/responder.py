"""Sending a whole reply: its messages and their copies, the buttons that it outdates, and word of what failed."""

import time
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

import discord

from bot.app import afterwards, permissions, rendering
from bot.app.card_sender import CardSender
from bot.app.cards import Cards
from bot.app.courier import Courier, Sent
from bot.session.session import Session
from bot.ui import delivery
from bot.ui.reply import Message, Panel, Reply, TextBox

_SLOW_UPLOAD_BYTES = 256 * 1024
_PICTURE_SECONDS = 0.25  # From a move's arrival, so that is the most by which other tables' pictures can delay it.


class Responder:
    """Made as the interaction arrives, since the courier has to defer it if the reply is slow to come."""

    def __init__(self, interaction: discord.Interaction, cards: Cards, *, private: bool) -> None:
        self._interaction, self._cards = interaction, cards
        self._courier = Courier(interaction, private=private)
        self.meanwhile = self._courier.progress.tell
        self._apologies: list[str] = []
        self._arrived = time.monotonic()

    async def send(self, reply: Reply, session: Session | None, told: permissions.Told) -> None:
        courier, tapped = self._courier, self._courier.tapped
        self._party = (session and session.party_channel) or courier.here
        if any(each.public for each in reply.messages):  # A ping is public, so nothing done in private may stop it.
            self._cards.reminders.has_answered(self._party, self._interaction.user.id)
        self._gm = session.origin if session and session.caller_is_gm else None
        self._sender = sender = CardSender(self._interaction, courier, self._cards, self._party)
        if isinstance(source := reply.source, Message) and source.panel:
            reply = Reply((replace(source, public=not (tapped and tapped.flags.ephemeral)),), source="spent")
        card = next((each for each in reply.messages if each.panel and each.public), None)
        if card and card.picture and session:
            sender.draw(card.picture, partial(afterwards.drawn, session))

        on_a_card = tapped is not None and tapped.flags.components_v2
        is_watched = session and session.has_written and self._cards.screens(self._party)
        in_turn = on_a_card or is_watched or any(each.panel for each in reply.messages)
        async with self._cards.turn(self._party) if in_turn else nullcontext():
            await sender.wait_for_the_picture(self._arrived + _PICTURE_SECONDS)
            await courier.get_ready(slow=_is_slow(reply), for_a_gm=self._gm is not None)
            await self._send_all(reply, card)
            if card and card.panel:
                await sender.close_the_others(card.panel)
            if session and (card or sender.tapped_screen or session.has_written):
                await sender.refresh_screens(partial(afterwards.screen, session.resources))
        if self._gm:
            await self._tell_what_is_missing(told)
        await sender.add_a_late_picture()

    async def _send_all(self, reply: Reply, card: Message | None) -> None:
        messages = list(reply.messages)
        if box := reply.text_box:
            if not await self._open(box, messages):
                messages.insert(0, Message(delivery.BOX_READY, (box.opener,)))
        elif first := await self._see_to_the_source(reply, card):
            messages.sort(key=lambda message: message is not first)
        for message in messages:
            if message.pings and card and card.panel:
                await self._call(message, card.panel)
            else:
                await self._send(message)
        for apology in dict.fromkeys(self._apologies):
            await self._courier.deliver(Message(apology))

    async def _see_to_the_source(self, reply: Reply, card: Message | None) -> Message | None:
        """Only the interaction's one response can change it freely. Returns any message that should have that."""
        tapped, sender, source = self._courier.tapped, self._sender, reply.source
        screen = next((each for each in reply.messages if each.panel and not each.public), None)
        if tapped is None:
            return None
        if sender.tapped_screen:
            if self._gm and not screen:
                await sender.follow_with_the_tapped_screen(self._gm)
            elif source and not screen:
                await sender.close_the_tapped_screen()
            return screen
        if tapped.flags.components_v2:
            if source == "stale":
                await sender.close_the_tapped(unless_it_asks=screen.panel if screen else None)
            if not card:
                await sender.keep_hold_of_the_tapped()
            return card
        if isinstance(source, Message):
            await self._courier.edit(Sent(self._courier.here, tapped.id), rendering.split(source)[0])
        elif source:
            await self._courier.update_source(view=rendering.spent_view(tapped, self._interaction.custom_id or ""))
        return None

    async def _tell_what_is_missing(self, told: permissions.Told) -> None:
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

    async def _send(self, message: Message) -> None:
        here, elsewhere = self._courier.here, message.also_in
        if elsewhere and permissions.is_forum(self._interaction, elsewhere):
            elsewhere = None
        if message.panel and not message.public:
            await self._sender.show_screen(message, self._gm, self._send_new)
        else:
            for channel in filter(None, (elsewhere, here)):
                if message.panel:
                    await self._sender.show(message, channel, self._send_new)
                else:
                    await self._send_new(message, channel)

    async def _send_new(self, message: Message, channel: int) -> Sent | None:
        """Returns its last part."""
        sent, is_a_copy = None, channel != self._courier.here
        for part in rendering.split(message):
            if sent := await (self._courier.post(part, channel) if is_a_copy else self._courier.deliver(part)):
                self._cards.heard(channel, sent.message, public=part.public)
            elif is_a_copy:
                self._apologies.append(delivery.not_copied(channel, permissions.missing(self._interaction, channel)))
                break
            else:
                self._apologies.append(delivery.NOT_POSTED if part.public else delivery.UNDELIVERED)
        return sent

    async def _call(self, ping: Message, asked: Panel) -> None:
        async def unless_answered() -> None:
            if any(each.asks_the_same_as(asked) for each in self._cards.open(self._party)):
                await self._ping(ping)

        if self._cards.reminders.were_just_wanted(self._party, ping.pings, self._interaction.id):
            self._cards.reminders.put_off(self._party, ping.pings, unless_answered)
        else:
            await self._ping(ping)

    async def _ping(self, ping: Message) -> None:
        """In the party's own channel if it can, since those who play there may not be in the thread."""
        home = ping.also_in if ping.also_in and not permissions.is_forum(self._interaction, ping.also_in) else None
        if sent := (home and await self._courier.post(ping, home)) or await self._courier.deliver(ping):
            self._cards.heard(sent.channel, sent.message)


def _is_slow(reply: Reply) -> bool:
    """Whether the response would have to wait, for a large upload or for a copy in another channel."""
    if sum(len(file.data) for message in reply.messages for file in message.files) > _SLOW_UPLOAD_BYTES:
        return True
    return reply.text_box is None and any(first.also_in for first in reply.messages[:1])
