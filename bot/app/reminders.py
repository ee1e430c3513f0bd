"""Pings. Those who were wanted a moment ago are most likely at the table, so they are given time to answer first."""

import asyncio
import math
import time
from collections.abc import Callable, Coroutine
from typing import Any

from cachetools import FIFOCache
from discord.ext import tasks

from bot.app.courier import seconds_between

AT_THE_TABLE_SECONDS = 10 * 60
PATIENCE_SECONDS = 60
_REMEMBERED = 10_000

Ping = Callable[[], Coroutine[Any, Any, None]]


class Reminders:
    def __init__(self) -> None:
        self._wanted: FIFOCache[tuple[int, tuple[int, ...]], int] = FIFOCache(_REMEMBERED)
        self._due: dict[int, tuple[float, Ping, tuple[int, ...]]] = {}  # By party.
        self._sending: set[asyncio.Task[None]] = set()

    def were_just_wanted(self, party: int, users: tuple[int, ...], now: int) -> bool:
        """Also notes that they are wanted `now`, which is an id."""
        last, self._wanted[party, users] = self._wanted.get((party, users), 0), now
        return seconds_between(last, now) <= AT_THE_TABLE_SECONDS

    def put_off(self, party: int, users: tuple[int, ...], ping: Ping) -> None:
        self._due[party] = time.monotonic() + PATIENCE_SECONDS, ping, users
        if not self._watch.is_running():
            self._watch.start()

    def has_answered(self, party: int, user: int) -> None:
        if party in self._due and user in self._due[party][2]:
            del self._due[party]

    async def close(self, patience: float) -> None:
        """What was put off is sent now, so that a restart leaves nobody uncalled."""
        self._watch.cancel()
        self._send(math.inf)
        if self._sending:
            await asyncio.wait(self._sending, timeout=patience)

    @tasks.loop(seconds=5)
    async def _watch(self) -> None:
        self._send(time.monotonic())

    def _send(self, due_by: float) -> None:
        for party in [party for party, (due, *_) in self._due.items() if due <= due_by]:
            task = asyncio.create_task(self._due.pop(party)[1]())
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)
