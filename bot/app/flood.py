"""Keeping one user or channel from crowding out the other tables."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.ui.denial import Denial, Denied

WINDOW_SECONDS = 10
CHANNEL_FACTOR = 4
AT_ONCE_IN_A_CHANNEL = 16
AT_ONCE_FOR_A_USER = 8


class FloodGate:
    """`rate` is the commands that a user may start in each window, and a channel four times that; 0 is any."""

    def __init__(self, rate: int = 0) -> None:
        self._rate = rate
        self._window = 0
        self._started: Counter[object] = Counter()
        self._running: Counter[object] = Counter()

    @contextmanager
    def admit(self, user: int, channel: int, now: int) -> Iterator[None]:
        if now // WINDOW_SECONDS > self._window:
            self._window, self._started = now // WINDOW_SECONDS, Counter()
        # A refusal is not counted, so a flooding user cannot use up the rest of the channel's share.
        seat = (user, channel)
        if self._running[seat] >= AT_ONCE_FOR_A_USER or self._running[channel] >= AT_ONCE_IN_A_CHANNEL:
            raise Denied(Denial.TOO_FAST)
        if self._rate:
            if self._started[user] >= self._rate or self._started[channel] >= self._rate * CHANNEL_FACTOR:
                raise Denied(Denial.TOO_FAST)
            self._started.update((user, channel))
        self._running.update((seat, channel))
        try:
            yield
        finally:
            for key in (seat, channel):
                self._running[key] -= 1
                if not self._running[key]:
                    del self._running[key]
