"""Which cards and screens are showing, and when a card may go on.

This is kept in memory, for the most recent parties. Nothing is lost without it: a tap brings its card's story with it,
and a button that was left behind is still safe.
"""

import asyncio
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from cachetools import FIFOCache

from bot.app.courier import Sent, seconds_between
from bot.app.reminders import Reminders
from bot.storage.stored_party import Origin
from bot.ui.reply import Message, Panel
from bot.ui.text import lines, units

LIFE_SECONDS = 10 * 60  # Within that of the token that can edit it.
FULL_STORY = 3000
_BYTES, _BYTES_BESIDE_A_PICTURE = 32 * 1024 * 1024, 24 * 1024
_IN_A_PARTY = 4
_SCREENS, _IDS = 500, 20_000


@dataclass(frozen=True)
class Shown:
    sent: Sent
    card: Message

    @property
    def panel(self) -> Panel:
        return self.card.panel or Panel("")

    @property
    def is_open(self) -> bool:
        return bool(self.panel.state)

    def is_after(self, other: Panel) -> bool:
        mine, theirs = self.panel.as_of, other.as_of
        return bool(mine and theirs and mine.nonce == theirs.nonce and mine.told > theirs.told)

    def asks_the_same_as(self, other: Panel) -> bool:
        mine, theirs = self.panel.as_of, other.as_of
        return self.is_open and bool(mine and theirs and (mine.nonce, mine.prompt) == (theirs.nonce, theirs.prompt))

    def continued(self, news: Message) -> Message | None:
        """None after an encounter, or if it is full."""
        panel, story = news.panel or self.panel, lines(self.card.text, news.text)
        if units(story) > FULL_STORY or (panel.moved and self.panel.tone in {"threat", "discovery"}):
            return None
        return replace(news, text=story, panel=panel if panel.moved else replace(panel, tone=self.panel.tone))

    def closed(self) -> Message:
        """One with no story yet keeps, in small print, what it asked."""
        panel = Panel(self.panel.heading, tone=self.panel.tone, footer="" if self.card.text else self.panel.state)
        return Message(self.card.text, public=self.card.public, panel=panel)


@dataclass(frozen=True)
class Screen:
    sent: Sent
    origin: Origin  # Of the GM's last use of it.
    follows: bool = True  # Not if it is a page of earlier notes, or the answer to a command.
    closed: Message | None = None  # Such an answer is kept in this form when the next screen comes.


def _size(cards: tuple[Shown, ...]) -> int:
    return _BYTES_BESIDE_A_PICTURE + sum(len(file.data) for each in cards for file in each.card.files)


class Cards:
    """A party goes by its own channel, which its threads share and an import does not change."""

    def __init__(self) -> None:
        self.reminders = Reminders()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._cards: FIFOCache[int, tuple[Shown, ...]] = FIFOCache(_BYTES, _size)
        self._screens: FIFOCache[int, dict[int, Screen]] = FIFOCache(_SCREENS)
        self._last_public: FIFOCache[int, int] = FIFOCache(_IDS)
        self._private: FIFOCache[int, None] = FIFOCache(_IDS)

    def turn(self, party: int) -> asyncio.Lock:
        """Whoever changes a party's cards or screens holds this, so Discord gets the changes in order."""
        return self._turns.setdefault(party, asyncio.Lock())

    def open(self, party: int) -> list[Shown]:
        """Oldest first."""
        return [each for each in self._cards.get(party, ()) if each.is_open]

    def find(self, party: int, message: int) -> Shown | None:
        return next((each for each in self._cards.get(party, ()) if each.sent.message == message), None)

    def keep(self, party: int, shown: Shown) -> None:
        others = (each for each in self._cards.get(party, ()) if each.sent.message != shown.sent.message)
        self._cards[party] = tuple(sorted((*others, shown), key=lambda each: each.is_open)[-_IN_A_PARTY:])

    def screens(self, party: int) -> dict[int, Screen]:
        """By GM."""
        return self._screens.get(party, {})

    def keep_screen(self, party: int, screen: Screen) -> None:
        self._screens[party] = {**self.screens(party), screen.origin.user.id: screen}

    def heard(self, channel: int, message: int, *, public: bool = True) -> None:
        """Discord does not say whether a channel's last message may be a private one, so ours are left out."""
        if not public:
            self._private[message] = None
        elif message > self._last_public.get(channel, 0) and message not in self._private:
            self._last_public[channel] = message

    def is_in_sight(self, sent: Sent, now: int) -> bool:
        """`now` is an id."""
        is_last = self._last_public.get(sent.channel, 0) <= sent.message
        return is_last and seconds_between(sent.message, now) <= LIFE_SECONDS
