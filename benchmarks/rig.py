"""A bot under measurement: its process, its own fake Discord, and its database."""

import math
import os
import re
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path

import asyncpg

from tests.wire import BotProcess, FakeDiscord, launch

ORIENTEER, WATCHED, FLOOR = "bot.cli:app", "benchmarks.watched:main", "benchmarks.floor:main"


@dataclass(frozen=True)
class Sizes:
    starts: int = 3
    timed_moves: int = 1_200
    channels: int = 200
    rounds: int = 5
    round_seconds: float = 2
    burst: int = 1_000
    parties: int = 10_000
    entries: int = 100_000
    repeats: int = 3
    seeds: int = 1_000
    prep: float = 1  # As a share of the limits.
    picture_areas: tuple[int, ...] = (10, 60, 200)


QUICK = Sizes(
    starts=1,
    timed_moves=90,
    channels=10,
    rounds=1,
    round_seconds=0.2,
    burst=20,
    parties=50,
    entries=300,
    repeats=1,
    seeds=2,
    prep=0.1,
    picture_areas=(),
)


@dataclass(frozen=True)
class Rig:
    discord: FakeDiscord
    process: BotProcess
    database: Path | str  # A SQLite file, or a PostgreSQL URL.
    start_seconds: float

    def megabytes(self) -> float:
        """Resident memory."""
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6

    def peak_megabytes(self) -> float:
        """The most that the bot, or any of its living workers, has had resident since `forget_peaks`."""
        peaks = [0]
        for folder in self._processes():
            with suppress(OSError):
                peaks += map(int, re.findall(r"VmHWM:\s*(\d+)", (folder / "status").read_text()))
        return max(peaks) * 1024 / 1e6

    def forget_peaks(self) -> None:
        for folder in self._processes():
            with suppress(OSError):
                (folder / "clear_refs").write_text("5")

    def _processes(self) -> list[Path]:
        """A worker, or the thread that started it, may end at any moment."""
        pids = [self.process.pid]
        for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):
                pids += (thread / "children").read_text().split()
        return [Path(f"/proc/{pid}") for pid in pids]

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def stored_bytes(self) -> int:
        size = "SELECT (page_count - freelist_count) * page_size"
        return self._query(f"{size} FROM pragma_page_count, pragma_freelist_count, pragma_page_size")[0][0]

    async def entries(self) -> dict[int, int]:
        """The rows in each channel's journal."""
        sql = "SELECT channel_id, count(*) FROM journal JOIN parties ON id = party_id GROUP BY id"
        if isinstance(self.database, Path):
            return dict(self._query(sql))
        async with asyncpg.create_pool(self.database, min_size=1, max_size=1) as server:
            return dict(await server.fetch(sql))

    def _query(self, sql: str) -> list[tuple[int, ...]]:
        with closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)) as connection:
            return connection.execute(sql).fetchall()


@asynccontextmanager
async def running(entry: str, database: Path | str, **settings: object) -> AsyncIterator[Rig]:
    async with FakeDiscord() as discord:
        discord.rest.deadline = math.inf  # A late acknowledgement is to be timed, not refused.
        start, url = time.perf_counter(), f"sqlite:///{database}" if isinstance(database, Path) else database
        async with launch(discord, entry=entry, DATABASE_URL=url, **settings) as process:
            yield Rig(discord, process, database, time.perf_counter() - start)
            assert " ERROR " not in process.output, process.output[process.output.index(" ERROR ") :]
