"""Putting a reply's card or screen in its place: on the one that is showing if that may go on, or on a new one."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from bot.app import rendering
from bot.app.cards import Cards, Screen, Shown
from bot.app.courier import Courier, Sent
from bot.storage.stored_party import Origin
from bot.ui.reply import File, Message, Panel, Picture

Send = Callable[[Message, int], Awaitable[Sent | None]]
"""As a new message, to that channel."""


class CardSender:
    """For one reply. Whatever changes a message is to be called in the party's turn."""

    def __init__(self, interaction: discord.Interaction, courier: Courier, cards: Cards, party: int) -> None:
        self._courier, self._cards, self._party = courier, cards, party
        self._now, self._user = interaction.id, interaction.user.id
        self._drawing: asyncio.Task[tuple[File, ...]] | None = None
        self._picture: Picture | None = None
        self._late = False
        self._placed: set[int] = set()

    # The table's card

    def draw(
        self, picture: Picture, draw: Callable[[Picture, Callable[[], bool]], Awaitable[tuple[File, ...]]]
    ) -> None:
        async def drawing() -> tuple[File, ...]:
            return await draw(picture, lambda: not self._placed or bool(self._showing(picture)))

        self._picture, self._drawing = picture, asyncio.create_task(drawing())

    async def wait_for_the_picture(self, until: float) -> None:
        if self._drawing:
            await asyncio.wait([self._drawing], timeout=max(0, until - time.monotonic()))

    async def show(self, news: Message, channel: int, send: Send) -> None:
        news, old = self._brought_up_to_date(news), self._card_in(channel)
        whole = None
        if old and old.is_open and self._courier.tapped and self._cards.is_in_sight(old.sent, self._now):
            whole = old.continued(news)
        sent = old and whole and await self._courier.edit(old.sent, whole, old.card.files)
        if not (sent and whole):
            await self.close_the_tapped()
            sent, whole = await send(news, channel), rendering.split(news)[-1]
        if sent:
            self._placed.add(sent.message)
            self._cards.keep(self._party, Shown(sent, whole))

    async def close_the_others(self, panel: Panel) -> None:
        """One in another channel may stay while its buttons still work."""
        cards = self._cards.open(self._party)
        channels = {each.sent.channel for each in cards if each.sent.message in self._placed}
        for each in cards:
            if each.sent.message not in self._placed and (
                each.sent.channel in channels or not (each.asks_the_same_as(panel) or each.is_after(panel))
            ):
                await self._close(each)

    async def close_the_tapped(self, unless_it_asks: Panel | None = None) -> None:
        old = self._tapped_card()
        if old and old.is_open and not (unless_it_asks and old.asks_the_same_as(unless_it_asks)):
            await self._close(old)

    async def keep_hold_of_the_tapped(self) -> None:
        """Before an answer in private. That may lead to a move, which could not close an old card without a token."""
        old = self._tapped_card()
        if (
            old
            and old.is_open
            and not self._courier.holds_a_token(old.sent)
            and (sent := await self._courier.acknowledge())
        ):
            self._cards.keep(self._party, replace(old, sent=sent))

    async def add_a_late_picture(self) -> None:
        """This takes a turn of its own, and changes only a card that still wants that very picture."""
        if not (self._drawing and self._picture):
            return
        files = await self._drawing
        if not self._late:
            return
        async with self._cards.turn(self._party):
            for old in self._showing(self._picture):
                card = replace(old.card, files=files)
                if files != old.card.files and (sent := await self._courier.edit(old.sent, card, late=True)):
                    self._cards.keep(self._party, Shown(sent, card))

    def _showing(self, picture: Picture) -> list[Shown]:
        return [each for each in self._cards.open(self._party) if each.card.picture == picture]

    def _brought_up_to_date(self, news: Message) -> Message:
        """With its picture, or else the last one. If a later state has overtaken it, only its story is news."""
        latest = next(reversed(self._cards.open(self._party)), None)
        if latest and news.panel and latest.is_after(news.panel):
            return replace(latest.card, text=news.text, panel=replace(latest.panel, moved=False))
        if self._drawing is None:
            return news
        if self._drawing.done():
            return replace(news, files=self._drawing.result())
        self._late = True
        return replace(news, files=latest.card.files if latest else ())

    def _card_in(self, channel: int) -> Shown | None:
        if channel == self._courier.here and (tapped := self._tapped_card()):
            return tapped
        return next((each for each in reversed(self._cards.open(self._party)) if each.sent.channel == channel), None)

    def _tapped_card(self) -> Shown | None:
        """What we remember is newer than what a tap brings, if another tap came just before it."""
        tapped = self._courier.tapped
        if tapped is None or tapped.flags.ephemeral or not tapped.flags.components_v2:
            return None
        shown = self._cards.find(self._party, tapped.id)
        return shown or Shown(Sent(self._courier.here, tapped.id), rendering.read_back(tapped))

    async def _close(self, old: Shown) -> None:
        """One that cannot be reached stays open, so that a tap on it closes it."""
        if await self._courier.edit(old.sent, closed := old.closed()):
            self._cards.keep(self._party, Shown(Sent(old.sent.channel, old.sent.message), closed))

    # A private screen

    @property
    def tapped_screen(self) -> Sent | None:
        tapped = self._courier.tapped
        is_screen = tapped and tapped.flags.ephemeral and tapped.flags.components_v2
        return Sent(self._courier.here, tapped.id) if tapped and is_screen else None

    async def show_screen(self, screen: Message, gm: Origin | None, send: Send) -> None:
        """A GM keeps one. Once they have tapped, it follows the game."""
        old = self._cards.screens(self._party).pop(self._user, None)
        place = self.tapped_screen
        if (
            old and old.follows and not place and self._placed and self._courier.tapped
        ):  # Their tap on the table's card.
            place = old.sent if self._cards.is_in_sight(old.sent, self._now) else None
        sent = place and rendering.fits(screen) and await self._courier.edit(place, screen)
        if not sent:
            await self.close_the_tapped_screen()
            sent = await send(screen, self._courier.here)
        if sent and old and old.sent.message != sent.message:
            await (
                self._courier.edit(old.sent, old.closed, late=True) if old.closed else self._courier.delete(old.sent)
            )
        if sent and gm:
            self._placed.add(sent.message)
            shown, typed = Shown(sent, rendering.split(screen)[-1]), self._courier.tapped is None
            self._cards.keep_screen(
                self._party, Screen(sent, gm, shown.is_open and not typed, shown.closed() if typed else None)
            )

    async def follow_with_the_tapped_screen(self, gm: Origin) -> None:
        if sent := await self._courier.acknowledge():
            self._cards.keep_screen(self._party, Screen(sent, gm))

    async def close_the_tapped_screen(self) -> None:
        if (sent := self.tapped_screen) and (tapped := self._courier.tapped):
            await self._courier.edit(sent, Shown(sent, rendering.read_back(tapped)).closed())

    async def refresh_screens(self, read: Callable[[Origin], Awaitable[Message | None]]) -> None:
        """Each is read afresh in its GM's name, after the table has had all that it gets."""
        screens = self._cards.screens(self._party)
        for gm, each in list(screens.items()):
            if each.follows and each.sent.message not in self._placed:
                screen = await read(each.origin) if self._courier.holds_a_token(each.sent) else None
                if not (screen and await self._courier.edit(each.sent, rendering.cut_to_fit(screen), late=True)):
                    del screens[gm]
