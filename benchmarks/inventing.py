"""Whether what is invented is sound, over many seeds, and what inventing costs."""

import gc
import time
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import get_args

from benchmarks.bystanders import Bystanders
from benchmarks.players import Table, answer
from benchmarks.report import Figure, Row
from benchmarks.rig import ORIENTEER, Sizes, running
from bot.flows import lore
from rules.invent.inventions import Size
from tests.rules.invented import flaws


async def many_seeds(_: Path, sizes: Sizes) -> AsyncIterator[Row]:
    makers = {
        f"{size} {kind}s": partial(lore.invent, kind, size) for kind in ("site", "region") for size in get_args(Size)
    }
    lore.read(*lore.FILES)
    for name, make in (makers | {"adventures": lore.for_an_adventure}).items():
        flawed, slowest = 0, 0.0
        for seed in range(sizes.seeds):
            start = time.perf_counter()
            invented = make(seed)
            slowest = max(slowest, time.perf_counter() - start)
            flawed += bool(flaws(invented))
            gc.collect(0)
        yield Figure(f"Of {sizes.seeds:,} {name}, those with a flaw", flawed, "", target=0)
        yield Figure("… the slowest to invent", slowest * 1000, "ms", target=1000)


async def beside_others(folder: Path, _: Sizes) -> AsyncIterator[Row]:
    async with running(ORIENTEER, folder / "inventing.db") as rig:
        bystanders, gm = await Bystanders(rig).start(), Table(rig, 100).gm
        preview = await answer(gm.slash("prep invent", kind="region", size="large"), "Nothing is saved yet")
        work = {
            "Saving a large region": lambda: answer(gm.tap(preview, ":invented:"), "Saved"),
            "`/party adventure`": lambda: answer(Table(rig, 101).player.slash("party adventure"), "begins"),
        }
        for name, start in work.items():
            for figure in await bystanders.beside(name, start()):
                yield figure
