"""A bot under measurement: its process, its own fake Discord, and its database."""

import math
import os
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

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
    entries=150,
    prep=0.02,
    picture_areas=(),
)


@dataclass(frozen=True)
class Rig:
    discord: FakeDiscord
    process: BotProcess
    database: Path
    start_seconds: float

    def megabytes(self) -> float:
        """Resident memory."""
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def stored_bytes(self) -> int:
        size = "SELECT (page_count - freelist_count) * page_size"
        return self._query(f"{size} FROM pragma_page_count, pragma_freelist_count, pragma_page_size")[0][0]

    def entries(self) -> dict[int, int]:
        """The rows in each channel's journal."""
        return dict(self._query("SELECT channel_id, count(*) FROM journal JOIN parties ON id = party_id GROUP BY id"))

    def _query(self, sql: str) -> list[tuple[int, ...]]:
        with closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)) as connection:
            return connection.execute(sql).fetchall()


@asynccontextmanager
async def running(entry: str, database: Path) -> AsyncIterator[Rig]:
    async with FakeDiscord() as discord:
        discord.rest.deadline = math.inf  # A late acknowledgement is to be timed, not refused.
        start = time.perf_counter()
        async with launch(discord, entry=entry, DATABASE_URL=f"sqlite:///{database}") as process:
            yield Rig(discord, process, database, time.perf_counter() - start)
            assert " ERROR " not in process.output, process.output
