"""Orienteer beside the floor: start-up, latency, throughput and a burst."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.players import Caller, Delver, Explorer, Rider, Table, Tapper, audited, take_turns
from benchmarks.report import Figure, Headline, median_ms, p99_ms, sync_ms
from benchmarks.rig import FLOOR, ORIENTEER, Rig, Sizes, running

_BUSY_CHANNELS, _TAPPED_CHANNELS, _BURST_CHANNELS = 1_000, 10_000, 1_000_000
_IN_A_ROW = 30


async def start_up(folder: Path, sizes: Sizes) -> AsyncIterator[Figure]:
    seconds: dict[str, list[float]] = {ORIENTEER: [], FLOOR: []}
    megabytes = {}
    for _ in range(sizes.starts):
        for entry, times in seconds.items():
            async with running(entry, folder / "start.db") as rig:
                await Caller(rig, 1).move()
                times.append(rig.start_seconds)
                megabytes[entry] = max(megabytes.get(entry, 0), rig.megabytes())
    ours, floor = map(statistics.median, seconds.values())
    yield Figure("Start-up, to the gateway", ours, "s", floor, headline=Headline.START_UP)
    yield Figure("Memory when idle", megabytes[ORIENTEER], "MB", target=120, headline=Headline.IDLE_MEMORY)
    yield Figure("Memory of the floor", megabytes[FLOOR], "MB")


async def play(folder: Path, sizes: Sizes) -> AsyncIterator[Figure]:
    async with running(ORIENTEER, folder / "play.db") as ours, running(FLOOR, folder / "unused.db") as floor:
        for measure in (latency, _steps_and_reaches, _in_a_site, _back_to_back, throughput, _by_taps, _burst):
            async for figure in measure(ours, floor, sizes):
                yield figure


async def latency(ours: Rig, floor: Rig, sizes: Sizes) -> AsyncIterator[Figure]:
    callers = await Table(ours, 1).start_sample(), Caller(floor, 1)
    await take_turns(callers, sizes.timed_moves // 10)
    draw, pick, *others = await latencies(callers, "after a pause", sizes.timed_moves, in_a_row=1)
    for figure in (replace(draw, target=3, aim=2.5, headline=Headline.DRAW), replace(pick, target=3, aim=2.5), *others):
        yield figure


async def _back_to_back(ours: Rig, floor: Rig, sizes: Sizes) -> AsyncIterator[Figure]:
    callers = Table(ours, 1), Caller(floor, 1)  # Its undo history is full by now.
    stored = ours.stored_bytes()
    for figure in await latencies(callers, "back to back", sizes.timed_moves, _IN_A_ROW):
        yield figure
    yield Figure("An fsync on that disk", sync_ms(ours.database.parent), "ms")
    growth = (ours.stored_bytes() - stored) / sizes.timed_moves
    yield Figure("Database growth for a move", growth, "bytes", headline=Headline.MOVE_BYTES)


async def latencies(callers: tuple[Table, Caller], manner: str, moves: int, in_a_row: int) -> list[Figure]:
    async with audited(callers[:1]):
        timed, bare = await take_turns(callers, moves, in_a_row)
    baseline, every = median_ms(bare["draw"]), [seconds for kind in timed.values() for seconds in kind]
    return [
        *(
            Figure(f"Median {kind}, {manner}", median_ms(timed[kind]), "ms", baseline)
            for kind in ("draw", "pick", "travel")
        ),
        Figure(f"99th percentile of moves, {manner}", p99_ms(every), "ms", p99_ms(bare["draw"])),
    ]


async def _steps_and_reaches(ours: Rig, floor: Rig, sizes: Sizes) -> AsyncIterator[Figure]:
    for kind, name, table in (
        ("step", "exploring step", Explorer(ours, 2)),
        ("reach", "reach across hexes", Rider(ours, 3)),
    ):
        await table.start_sample()
        callers = await table.prepare(), Caller(floor, 1)
        await take_turns(callers, sizes.timed_moves // 20)
        async with audited([table]):
            timed, bare = await take_turns(callers, sizes.timed_moves // 3)
        yield Figure(f"Median {name}, after a pause", median_ms(timed[kind]), "ms", median_ms(bare["draw"]), 4.5)


async def _in_a_site(ours: Rig, _: Rig, sizes: Sizes) -> AsyncIterator[Figure]:
    tables = [await (await kind(ours, channel).start_sample()).prepare() for kind, channel in ((Delver, 4), (Rider, 5))]
    await take_turns(tables, sizes.timed_moves // 20)
    async with audited(tables):
        site, hexes = await take_turns(tables, sizes.timed_moves // 3)
    name = "Median reach in a site of 200 rooms, beside one across hexes"
    yield Figure(name, median_ms(site["reach"]), "ms", median_ms(hexes["reach"]), target=1)


async def throughput(ours: Rig, floor: Rig, sizes: Sizes) -> AsyncIterator[Figure]:
    rate, cpu = await moves_a_second(Table, _BUSY_CHANNELS, ours, floor, sizes)
    yield replace(rate, target=0.3, aim=0.5, headline=Headline.THROUGHPUT)
    yield cpu


async def _by_taps(ours: Rig, floor: Rig, sizes: Sizes) -> AsyncIterator[Figure]:
    rate, cpu = await moves_a_second(Tapper, _TAPPED_CHANNELS, ours, floor, sizes)
    yield replace(rate, name=f"{rate.name}, by taps alone", target=0.3)
    yield cpu


async def moves_a_second(
    kind: type[Table], first: int, ours: Rig, floor: Rig, sizes: Sizes, *, pictures: bool = False
) -> tuple[Figure, Figure]:
    channels = range(first, first + sizes.channels)
    tables = [await kind(ours, channel, gm=channel).start_sample(pictures=pictures) for channel in channels]
    callers = [Caller(floor, channel) for channel in channels]
    async with audited(tables):
        rounds = [
            (*await _flat_out(tables, sizes.round_seconds), *await _flat_out(callers, sizes.round_seconds))
            for _ in range(sizes.rounds)
        ]
    rate, cpu, bare_rate, bare_cpu = map(statistics.median, zip(*rounds, strict=True))
    return (
        Figure(f"Moves a second in {sizes.channels} channels", rate, "", bare_rate, more_is_better=True),
        Figure("Processor time for each of those", cpu * 1000, "ms", bare_cpu * 1000),
    )


async def _flat_out(callers: Sequence[Caller], seconds: float) -> tuple[float, float]:
    """Moves a second, and the bot's processor time for each, when every channel moves as soon as it is answered."""
    rig, before = callers[0].rig, sum(caller.moves for caller in callers)
    start, cpu = time.perf_counter(), rig.cpu_seconds()

    async def keep_moving(caller: Caller) -> None:
        while time.perf_counter() < start + seconds:
            await caller.move()

    await asyncio.gather(*map(keep_moving, callers))
    moves, elapsed = sum(caller.moves for caller in callers) - before, time.perf_counter() - start
    await asyncio.sleep(seconds / 10)  # For the edits that follow the last replies.
    return moves / elapsed, (rig.cpu_seconds() - cpu) / moves


async def _burst(ours: Rig, floor: Rig, sizes: Sizes) -> AsyncIterator[Figure]:
    channels, stored = range(_BURST_CHANNELS, _BURST_CHANNELS + sizes.burst), ours.stored_bytes()

    async def slowest(rig: Rig) -> float:
        draws = [Caller(rig, channel).player.slash("reach draw", modifier=2) for channel in channels]
        start = time.perf_counter()
        await asyncio.gather(*(draw.ask(seconds=120) for draw in draws))
        assert all(draw.public for draw in draws), "a draw was refused"
        return max(draw.acknowledged_at for draw in draws) - start

    name = f"Burst of {sizes.burst:,} new parties"
    yield Figure(f"{name}: slowest acknowledgement", await slowest(ours), "s", target=3)
    yield Figure(f"{name}: the same for the floor", await slowest(floor), "s")
    entries = await ours.entries()
    wrong = sum((entries.get(channel), len(ours.discord.history(channel))) != (1, 1) for channel in channels)
    yield Figure(f"{name}: lost or doubled", wrong, "", target=0)
    growth = (ours.stored_bytes() - stored) / sizes.burst
    yield Figure("Database growth for a new party", growth, "bytes", headline=Headline.PARTY_BYTES)
