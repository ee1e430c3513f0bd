"""`/prep copy` at its heaviest, and what another server feels of it."""

from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path

from benchmarks import huge
from benchmarks.bystanders import Bystanders
from benchmarks.players import Table, answer, take_turns
from benchmarks.report import Row
from benchmarks.rig import ORIENTEER, Sizes, running
from tests.wire.records import Channel

_SOURCE, _TARGET = 100, 99
_MARKS = {_SOURCE: "🐉", _TARGET: "🏰"}  # One emoji makes Python keep a whole text at four bytes a letter.


async def over_as_much(folder: Path, sizes: Sizes) -> AsyncIterator[Row]:
    database = folder / "copying.db"
    async with running(ORIENTEER, database) as rig:
        await take_turns([await Table(rig, channel).start_sample() for channel in _MARKS], 30)
    for channel, mark in _MARKS.items():
        size = await huge.enlarge(database, channel, replace(sizes, entries=300), mark)

    async with running(ORIENTEER, database) as rig:
        bystanders, gm = await Bystanders(rig).start(), Table(rig, _TARGET).gm
        preview = await answer(gm.slash("prep copy", from_=Channel(_SOURCE, gm.guild)), "Nothing is saved yet")
        name = f"`/prep copy` of {size / 2**20:.0f} MB over as much, with an emoji in each note"
        for figure in await bystanders.beside(name, answer(gm.tap(preview, ":copy:"), "Copied")):
            yield figure
        for figure in await bystanders.beside("Undoing that copy", answer(gm.slash("gm undo"), "Copied")):
            yield figure
