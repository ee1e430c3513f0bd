"""Figures, and the machine that they came from, as Markdown."""

import os
import platform
import re
import sqlite3
import statistics
import time
import traceback
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from operator import attrgetter
from pathlib import Path

import discord

_HEADING = "| Measure | Result | Beside | Ratio | Target | Met |\n|---|--:|--:|--:|---|---|"


class Headline(StrEnum):
    """The ten figures that a host needs. Where several figures have the same one, the highest stands for them."""

    START_UP = "Start-up"
    IDLE_MEMORY = "Memory when idle"
    PEAK_MEMORY = "Peak memory of any process, under the heaviest input"
    DRAW = "A draw"
    THROUGHPUT = "Moves a second on SQLite"
    POSTGRES_THROUGHPUT = "Moves a second on PostgreSQL"
    NEIGHBOUR = "The slowest move beside another server's heaviest input"
    PICTURE = "A picture of 10 areas"
    MOVE_BYTES = "Disk for a move"
    PARTY_BYTES = "Disk for a new party"


@dataclass(frozen=True)
class Figure:
    """With something `beside` it, the target and the aim apply to the ratio. Else they apply to the value."""

    name: str
    value: float
    unit: str
    beside: float | None = None
    target: float | None = None
    aim: float | None = None
    more_is_better: bool = False
    headline: Headline | None = None

    def __str__(self) -> str:
        beside = ratio = target = met = ""
        judged = self.value
        if self.beside:
            judged = self.value / self.beside
            beside, ratio = self._amount(self.beside), f"{judged:.2f}"
        if self.target is not None:
            target = (
                f"{'≥' if self.more_is_better else '≤'} {self.target:,g} {'' if self.beside else self.unit}".strip()
            )
            met = "yes" if self._meets(judged, self.target) else "**no**"
        if self.aim is not None:
            target += f", aim {self.aim:g}"
            met = "yes, not the aim" if met == "yes" and not self._meets(judged, self.aim) else met
        return f"| {self.name} | {self._amount(self.value)} | {beside} | {ratio} | {target} | {met} |"

    def _meets(self, judged: float, bound: float) -> bool:
        return judged >= bound if self.more_is_better else judged <= bound

    def _amount(self, value: float) -> str:
        return f"{value:,.{2 if 0 < abs(value) < 10 else 0}f} {self.unit}".strip()


@dataclass(frozen=True)
class Note:
    """A row of words where there is no figure."""

    name: str
    text: str
    failed: bool = False
    headline: Headline | None = None

    def __str__(self) -> str:
        return f"| {self.name} | {self.text} |  |  |  | {'**failed**' if self.failed else ''} |"


Row = Figure | Note


async def reporting_failure(name: str, rows: AsyncIterator[Row]) -> AsyncIterator[Row]:
    """A measurement that breaks or times out becomes a row, and the run goes on."""
    try:
        async for row in rows:
            yield row
    except Exception as error:  # noqa: BLE001
        traceback.print_exc()
        yield Note(name, " ".join(f"{type(error).__name__} {error}".replace("|", " ").split())[:200], failed=True)


def failures(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if isinstance(row, Note) and row.failed]


def tables(rows: Sequence[Row]) -> str:
    """A failure leads too, since the figure that it hides may have been the worst."""
    leading = []
    for headline in Headline:
        if found := [row for row in rows if row.headline is headline]:
            worst = found[0] if len(found) == 1 else max(found, key=attrgetter("value"))
            leading.append(replace(worst, name=headline))
    sections = {"For a host": leading + failures(rows), "Every figure": rows}
    return "\n\n".join(
        "\n".join((f"## {title}\n", _HEADING, *map(str, each))) for title, each in sections.items() if each
    )


def median_ms(seconds: list[float]) -> float:
    return statistics.median(seconds) * 1000


def p99_ms(seconds: list[float]) -> float:
    return sorted(seconds)[int(len(seconds) * 0.99)] * 1000


def machine(folder: Path) -> str:
    model = re.search(r"^(?:model name|Model)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    mounts = (line.split() for line in Path("/proc/mounts").read_text().splitlines())
    _, system = max((len(point), kind) for _, point, kind, *_ in mounts if folder.is_relative_to(point))
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the "
        f"start. Python {platform.python_version()}, discord.py {discord.__version__}, SQLite {sqlite3.sqlite_version}."
        f"\nThe databases are on {system}."
    )


def sync_ms(folder: Path) -> float:
    """What the disk takes to make 4 KB durable."""
    seconds = []
    with (folder / "sync.db").open("wb", buffering=0) as file:
        for _ in range(100):
            start = time.perf_counter()
            file.write(os.urandom(4096))
            os.fsync(file.fileno())
            seconds.append(time.perf_counter() - start)
    return median_ms(seconds)
