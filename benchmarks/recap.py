"""`/party recap` of one sitting, with and without a long history before it."""

import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks import huge
from benchmarks.players import Table, answer, take_turns
from benchmarks.report import Figure, median_ms
from benchmarks.rig import ORIENTEER, Sizes, running

_SHORT, _LONG = 1, 2
_SITTING = 100


async def after_a_long_history(folder: Path, sizes: Sizes) -> AsyncIterator[Figure]:
    database = folder / "recap.db"
    async with running(ORIENTEER, database) as rig:
        await take_turns([await Table(rig, channel).start_sample() for channel in (_SHORT, _LONG)], _SITTING)
    await huge.enlarge(database, _SHORT, replace(sizes, entries=_SITTING + 10, prep=0.1))
    await huge.enlarge(database, _LONG, replace(sizes, prep=0.1))
    with closing(sqlite3.connect(database)) as stored, stored:
        newest = "SELECT entries FROM parties WHERE id = party_id"
        stored.execute(f"UPDATE journal SET at = at - 86400 WHERE number <= ({newest}) - ?", [_SITTING])

    async with running(ORIENTEER, database) as rig:
        seconds: dict[int, list[float]] = {_SHORT: [], _LONG: []}
        for channel in (_SHORT, _LONG) * 10 * sizes.repeats:
            start = time.perf_counter()
            await answer(Table(rig, channel).player.slash("party recap"), "The story since")
            seconds[channel].append(time.perf_counter() - start)
    name = f"A recap of {_SITTING} moves after {sizes.entries:,}, beside one after {_SITTING + 10}"
    yield Figure(name, median_ms(seconds[_LONG]), "ms", median_ms(seconds[_SHORT]), target=1.1)
