"""What size costs: many parties, one huge party, and its largest files."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks import huge, pictures, texts
from benchmarks.bystanders import Bystanders
from benchmarks.players import Explorer, Rider, Table, answer, audited, take_turns, upload
from benchmarks.report import Figure, Headline, median_ms
from benchmarks.rig import ORIENTEER, WATCHED, Rig, Sizes, running
from rules.basics import limits
from tests.wire import Interaction, Person, Upload

_HUGE, _UPLOADS, _IMPORTS, _CROWD = range(1, 5)
_IN_THE_HUGE_PARTY = {Table: {"draw": 1.3, "pick": None, "travel": 1.5}, Explorer: {"step": 1.5}, Rider: {"reach": 1.5}}
_AT_ONCE = 50
_STALL_MS = 50
_PICTURES = {10: 0.2, 60: 1}  # Seconds allowed, by areas.


async def crowd(folder: Path, sizes: Sizes) -> AsyncIterator[Figure]:
    """Every party is made by a draw. Then a fifth of them pick, which edits the message that held the hand."""
    async with running(ORIENTEER, folder / "crowd.db") as rig:
        players, fifth = [Person(rig.discord, "ann", _CROWD + n) for n in range(sizes.parties)], sizes.parties // 5
        draws = [player.slash("reach draw", modifier=2) for player in players]
        early, late = await _memory_after(draws[:fifth], rig), await _memory_after(draws[fifth:], rig)
        yield Figure(f"Memory after {sizes.parties:,} parties, beside {fifth:,}", late, "MB", early, target=1.05)

        picks = [player.tap(draw.messages[0], ":pick:") for player, draw in zip(players[:fifth], draws, strict=False)]
        early, late = await _memory_after(picks[: fifth // 2], rig), await _memory_after(picks[fifth // 2 :], rig)
        yield Figure("Memory for each channel tapped in the last 5 minutes", (late - early) * 2e3 / fifth, "KB")
        assert sum((await rig.entries()).values()) == len(draws) + len(picks)

        await take_turns([await Table(rig, _HUGE).start_sample()], min(300, sizes.entries // 3))


async def huge_party(folder: Path, sizes: Sizes) -> AsyncIterator[Figure]:
    prep = await huge.enlarge(folder / "crowd.db", _HUGE, sizes)
    yield Figure(f"Prep of the huge party, which has {sizes.entries:,} entries", prep / 1e6, "MB")
    async with running(ORIENTEER, folder / "crowd.db") as full, running(ORIENTEER, folder / "empty.db") as empty:
        await Table(empty, _HUGE).start_sample()
        for play, targets in _IN_THE_HUGE_PARTY.items():
            tables = await play(full, _HUGE).prepare(small_prep=False), await play(empty, _HUGE).prepare()
            await take_turns(tables, sizes.timed_moves // 20)
            async with audited(tables[:1]), audited(tables[1:]):
                large, small = await take_turns(tables, sizes.timed_moves // 4)
            for kind, target in targets.items():
                name = f"Median {kind} there, beside an empty database"
                yield Figure(name, median_ms(large[kind]), "ms", median_ms(small[kind]), target)


async def large_files(folder: Path, sizes: Sizes) -> AsyncIterator[Figure]:
    async with running(WATCHED, folder / "crowd.db") as rig:
        bystanders, gm = await Bystanders(rig).start(), Table(rig, _HUGE).gm
        site, key = texts.site(sizes.prep), texts.key(sizes.prep)
        files: dict[str, bytes] = {}

        async def download(command: str, expected: str, **options: object) -> None:
            files.update((await answer(gm.slash(command, **options), expected)).files)

        async def load() -> None:
            await answer(gm.at(_IMPORTS).slash("gm import", file=Upload(*files.popitem())), "Imported")

        jobs = {
            "Uploading the largest site": lambda: upload(gm.at(_UPLOADS), "prep site", site, name="Keep"),
            f"Uploading a key of {len(key) / 1e6:.1f} MB": lambda: upload(gm.at(_UPLOADS), "prep key", key),
            "`/gm log file:` of the huge party": lambda: download("gm log", "entries", file=True),
            "`/gm export` of it": lambda: download("gm export", "The whole party"),
            "`/gm import` of it": load,
        }
        for name, job in jobs.items():
            heard = len(rig.process.output)
            for figure in await bystanders.beside(name, job()):
                yield figure
            stalls = map(float, re.findall(r"stall (\S+)\n", rig.process.output[heard:]))
            yield Figure("… longest stall", max(stalls, default=0) * 1000, "ms", target=_STALL_MS)


async def first_preview(folder: Path, sizes: Sizes) -> AsyncIterator[Figure]:
    """The first thing that a new process is asked, so its worker has yet to start."""
    async with running(ORIENTEER, folder / "preview.db") as rig:
        file, start = Upload("key.md", texts.room_key(sizes.prep)), time.perf_counter()
        await answer(Table(rig, _UPLOADS).gm.slash("prep site", name="Keep", file=file), "room key", picture=True)
        name = f"From a key of {int(limits.AREAS * sizes.prep)} rooms to its preview"
        yield Figure(name, time.perf_counter() - start, "s", target=2)


async def drawing(_: Path, sizes: Sizes) -> AsyncIterator[Figure]:
    seconds = await pictures.measure(sizes.picture_areas)
    yield Figure("First picture, with the worker's start", seconds["cold_first_picture_s"], "s")
    for areas in sizes.picture_areas:
        warm, headline = seconds[f"warm_{areas}_areas_s"], Headline.PICTURE if areas == 10 else None
        yield Figure(f"Picture of {areas} areas", warm, "s", target=_PICTURES.get(areas), headline=headline)
    yield Figure("Drawing: longest stall", seconds["longest_stall_s"] * 1000, "ms", target=_STALL_MS)


async def _memory_after(moves: list[Interaction], rig: Rig) -> float:
    for start in range(0, len(moves), _AT_ONCE):
        await asyncio.gather(*(move.ask() for move in moves[start : start + _AT_ONCE]))
    return rig.megabytes()
