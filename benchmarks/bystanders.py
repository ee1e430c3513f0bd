"""Another server, which plays on beside some heavy work and says what it felt."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Self

from benchmarks.players import Table, answer
from benchmarks.report import Figure, Headline
from benchmarks.rig import Rig
from tests.wire import GUILD
from tests.wire.records import snowflake

_SERVER, _FIRST_CHANNEL = GUILD - 1, 10**9
_TABLES = 12  # Enough that, at this pace, nobody meets the flood limit.
_MOVE_EVERY, _PICTURE_EVERY, _MEMORY_EVERY = 0.05, 1, 0.02


class Bystanders:
    def __init__(self, rig: Rig) -> None:
        channels = range(_FIRST_CHANNEL, _FIRST_CHANNEL + _TABLES + 1)
        self._rig, self._pictures = rig, set[bytes]()
        self._mapper, *self._tables = (Table(rig, channel, server=_SERVER, gm=snowflake()) for channel in channels)
        self._turns = itertools.cycle(self._tables)

    async def start(self) -> Self:
        for table in (self._mapper, *self._tables):
            await table.start_sample()
        await answer(self._mapper.player.slash("map note", text="first"), "first")
        await self._picture()
        return self

    async def beside(self, name: str, work: Awaitable[object]) -> list[Figure]:
        self._rig.forget_peaks()
        start, task = time.perf_counter(), asyncio.ensure_future(work)

        async def worst(measure: Callable[[], Awaitable[float]], pause: float) -> float:
            values = [await measure()]
            while not (await asyncio.wait([task], timeout=pause))[0]:
                values.append(await measure())
            return max(values)

        async def duration() -> float:
            await task
            return time.perf_counter() - start

        probes = (self._move, _MOVE_EVERY), (self._picture, _PICTURE_EVERY), (self._memory, _MEMORY_EVERY)
        results = await asyncio.gather(duration(), *itertools.starmap(worst, probes), return_exceptions=True)
        for result in results:
            if isinstance(result, BaseException):
                raise result
        seconds, move, picture, megabytes = results
        megabytes = max(megabytes, self._rig.peak_megabytes())
        return [
            Figure(name, seconds, "s"),
            Figure("… another server's slowest move", move * 1000, "ms", target=250, headline=Headline.NEIGHBOUR),
            Figure("… its slowest small picture", picture, "s", target=2),
            Figure("… peak memory of any process", megabytes, "MB", target=500, headline=Headline.PEAK_MEMORY),
        ]

    async def _move(self) -> float:
        """To the answer itself, however early it was acknowledged."""
        start = time.perf_counter()
        await next(self._turns).move()
        return time.perf_counter() - start

    async def _picture(self) -> float:
        """Each has a new note on it, so that none comes from the cache."""
        player, note = replace(self._mapper.player, id=snowflake()), f"note {len(self._pictures)}"
        await player.slash("map note", text="-").ask()
        await answer(player.slash("map note", text=note), note)
        start = time.perf_counter()
        png = (await answer(player.slash("map show"), note, picture=True)).files["map.png"]
        assert png not in self._pictures, "no new picture was drawn"
        self._pictures.add(png)
        return time.perf_counter() - start

    async def _memory(self) -> float:
        return self._rig.peak_megabytes()
