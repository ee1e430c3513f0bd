"""What a host and a table do with the real process."""

import asyncio
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.table import POSTGRES
from tests.wire import Person, launch, until
from tests.wire.process import inherited
from tests.wire.records import snowflake

ROOT = Path(__file__).parents[2]

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="TEST_POSTGRES_URL is not set")
needs_pgbouncer = pytest.mark.skipif("TEST_PGBOUNCER_PORT" not in os.environ, reason="needs .ci/with-postgres")


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def complaint(self):
        assert self.status == 1
        assert "Traceback" not in self.err
        return self.err


async def orienteer(folder, *arguments, prefix=(), **settings):
    """Any command that needs no Discord. No token is inherited, so it cannot connect."""
    child = await asyncio.create_subprocess_exec(
        *(*prefix, sys.executable, "-m", "bot", *map(str, arguments)),
        cwd=folder,
        env={**inherited(), "PYTHONPATH": str(ROOT), **settings},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    out, err = await child.communicate()
    return Ran(child.returncode, out.decode(), err.decode())


async def failed_start(discord, **settings):
    async with launch(discord, shards=0, **settings) as bot:
        return Ran(await bot.ended(), "", bot.output).complaint


def newcomer(discord, name="ann"):
    """Someone in a channel of their own."""
    return Person(discord, name, channel=snowflake())


async def sample_gm(discord):
    gm = newcomer(discord, "gwen")
    await gm.slash("party start", sample=True).ask()
    return gm


async def deal(person):
    return (await person.slash("reach draw", modifier=2).ask()).messages[0]


async def late(store, *interactions):
    """Hold the work up until the bot has had to defer, then let it go on."""
    async with store.locked():
        for interaction in interactions:
            await interaction.send()
        await until(lambda: all(interaction.requests for interaction in interactions))


async def download(interaction):
    await interaction.ask()
    (file,) = (await until(lambda: next((each.files for each in interaction.messages if each.files), None))).items()
    return file
