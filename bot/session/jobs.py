"""Slow work, in fair turns: one job at a time for a user, and in each lane for a server.

A lane has two workers, so one server can never hold both. Locks are handed on in the order of asking, and only one of
a server's jobs asks for a worker at a time, so servers take turns, as do the users within a server.
"""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot import pictures
from bot.pictures.scene import Drawable
from bot.storage.stored_party import Origin
from bot.ui import delivery
from bot.ui.denial import Denial, Denied
from bot.worker import Overran, Worker

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

Tell = Callable[[str], None]
"""Sets what the caller is shown while they wait."""

MOST_FOR_A_USER = 8  # Running and waiting.
_WORKERS = 2
_SHORT_SECONDS, _LONG_SECONDS = 60, 600
_PICTURE_BYTES = 16 * 1024 * 1024


class Job:
    """A turn with a worker."""

    def __init__(self, worker: Worker, tell: Tell, doing: str) -> None:
        self._worker, self._tell, self._doing = worker, tell, doing
        worker.on_progress = self.progress

    def begin(self, doing: str) -> None:
        """The next stage of a long job."""
        self._doing = doing
        self.progress(0, 0)

    def progress(self, done: int, total: int) -> None:
        self._tell(delivery.working(self._doing, done, total))

    async def run(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """In the worker, where `bot.worker.report` says how far it has got."""
        try:
            return await self._worker.run(function, *args, **kwargs)
        except (Overran, MemoryError) as error:
            log.warning("A job passed the worker's limits: %s", type(error).__name__)
            raise Denied(Denial.JOB_TOO_LARGE) from None


class _Lane:
    def __init__(self, new_worker: Callable[[float], Worker], seconds: float, *, rests: bool) -> None:
        self._rests = rests  # Whether a worker's process ends with each job, and so gives its memory back.
        self.workers = [new_worker(seconds) for _ in range(_WORKERS)]
        self._idle = list(self.workers)  # The last one used is used next, so the other may never have to start.
        self._free = asyncio.Semaphore(_WORKERS)
        self._servers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def worker_for(self, server: int) -> AsyncIterator[Worker]:
        async with self._servers.setdefault(server, asyncio.Lock()), self._free:
            worker = self._idle.pop()
            try:
                yield worker
            finally:
                self._idle.append(worker)
                if self._rests:
                    worker.rest()


class Jobs:
    """Logs, exports and imports have a lane of their own, so that no picture or upload waits for another's."""

    def __init__(self, new_worker: Callable[[float], Worker] = Worker) -> None:
        self._short = _Lane(new_worker, _SHORT_SECONDS, rests=False)
        self._long = _Lane(new_worker, _LONG_SECONDS, rests=True)
        self._users: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._in_hand: dict[asyncio.Timeout, int] = {}  # With whose it is.
        self._closed = False
        self._pictures: LRUCache[bytes, bytes] = LRUCache(_PICTURE_BYTES, len)

    @asynccontextmanager
    async def turn(self, origin: Origin, tell: Tell, doing: str, *, long: bool = False) -> AsyncIterator[Job]:
        """A stop may end the turn at any `await`, so the game must not be changed inside it."""
        user, lane = origin.user.id, self._long if long else self._short
        tell(delivery.working(doing, 0, 0))  # A wait looks like work, or players could tell that their GM is busy.
        async with (
            self._admitted(user),
            self._users.setdefault(user, asyncio.Lock()),
            lane.worker_for(origin.guild) as worker,
        ):
            yield Job(worker, tell, doing)

    async def picture(
        self, origin: Origin, tell: Tell, scene: Drawable, wanted: Callable[[], bool] = lambda: True
    ) -> bytes:
        """A scene holds all that its picture shows, so equal scenes share one. No bytes, if it is not `wanted`."""
        key = hashlib.sha256(repr(scene).encode()).digest()
        if key in self._pictures:
            return self._pictures[key]
        async with self.turn(origin, tell, delivery.DRAWING) as job:
            if not wanted():
                return b""
            png = self._pictures.get(key) or await job.run(pictures.draw, scene)
        if len(png) <= _PICTURE_BYTES:
            self._pictures[key] = png
        return png

    async def close(self) -> None:
        """Jobs that are running or waiting are cut short."""
        self._closed = True
        for scope in self._in_hand:
            if not scope.expired():
                scope.reschedule(0)
        await asyncio.sleep(0)  # The turns end before their workers do.
        await asyncio.gather(*(worker.close() for lane in (self._short, self._long) for worker in lane.workers))

    @asynccontextmanager
    async def _admitted(self, user: int) -> AsyncIterator[None]:
        if self._closed:
            raise Denied(Denial.CUT_SHORT)
        if list(self._in_hand.values()).count(user) >= MOST_FOR_A_USER:
            raise Denied(Denial.TOO_FAST)
        try:
            async with asyncio.timeout(None) as scope:
                self._in_hand[scope] = user
                yield
        except TimeoutError:
            if scope.expired():
                raise Denied(Denial.CUT_SHORT) from None
            raise
        finally:
            del self._in_hand[scope]
