"""Play with the players' map on the card."""

import asyncio
import itertools
import statistics
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from typing import Self

from benchmarks import speed
from benchmarks.players import Caller, Table, answer, reply, take_turns, upload
from benchmarks.report import Figure
from benchmarks.rig import FLOOR, ORIENTEER, Rig, Sizes, running
from tests.wire import GUILD, Message, until

_BUSY_CHANNELS, _WALKERS = 1_000, 10_000
_STEPS_ALONE = 9


class Walker(Table):
    """On a server of its own, in a corridor that no other has, so that each step needs a new picture."""

    card: Message

    async def prepare(self, *, small_prep: bool = True) -> Self:  # noqa: ARG002
        rooms = [f"hall {self.channel} {number}" for number in range(60)]
        site = "\n".join(f"{a} - {b} (way: north door / south door)" for a, b in itertools.pairwise(rooms))
        await self.gm.slash("gm settings", explore="players", wander_chance=0).ask()
        await upload(self.gm, "prep site", site.encode(), name="Halls")
        await self.gm.slash("gm place", site="Halls", area=rooms[0]).ask()
        self.card = await answer(self.gm.slash("map explore"), rooms[0], picture=True)
        return self

    async def step(self) -> tuple[float, float]:
        """The seconds until the card has the move, and until it has the new map."""
        old, start = self.card.files, time.perf_counter()
        self.card = await reply(self.player.tap(self.card, "north door"))
        answered = time.perf_counter()
        await until(lambda: self.card.files != old)
        return answered - start, time.perf_counter() - start


async def with_pictures(folder: Path, sizes: Sizes) -> AsyncIterator[Figure]:
    async with running(ORIENTEER, folder / "cards.db") as ours, running(FLOOR, folder / "unused.db") as floor:
        callers = await Table(ours, 1).start_sample(pictures=True), Caller(floor, 1)
        await take_turns(callers, sizes.timed_moves // 10)
        draw, pick, *_ = await speed.latencies(callers, "with pictures on", sizes.timed_moves // 3, in_a_row=1)
        rate, _ = await speed.moves_a_second(Table, _BUSY_CHANNELS, ours, floor, sizes, pictures=True)
        for figure in (draw, pick, replace(rate, name=f"{rate.name}, with pictures on"), *await _steps(ours, sizes)):
            yield figure


async def _steps(rig: Rig, sizes: Sizes) -> list[Figure]:
    numbers = range(_WALKERS, _WALKERS + sizes.channels // 4 + 1)
    other, *walkers = [await Walker(rig, number, GUILD + number, gm=number).prepare() for number in numbers]
    alone = statistics.median([(await other.step())[0] for _ in range(_STEPS_ALONE)])
    steps = asyncio.gather(*(walker.step() for walker in walkers))
    await asyncio.sleep(0)
    beside, _ = await other.step()
    answered, pictured = map(max, zip(*await steps, strict=True))
    name = f"{len(walkers)} tables step at once"
    return [
        Figure("Median step that draws a new picture", alone * 1000, "ms"),
        Figure(f"{name}: the last is answered", answered, "s", target=1),
        Figure(f"{name}: the last has its new picture", pictured, "s"),
        Figure(f"{name}: another's step takes longer by", (beside - alone) * 1000, "ms", target=250),
    ]
