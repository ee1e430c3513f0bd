import sys
from dataclasses import dataclass

import pytest
import pytest_asyncio

from tests.process.fake import FaultyDiscord
from tests.process.store import Store
from tests.table import fresh_database
from tests.wire import BotProcess, launch

collect_ignore_glob = ["test_*.py"] if sys.platform == "win32" else []  # These tests send POSIX signals.


@dataclass
class Running:
    discord: FaultyDiscord
    store: Store
    bot: BotProcess


@pytest.fixture
async def discord():
    async with FaultyDiscord() as fake:
        yield fake


@pytest.fixture
async def store():
    """On PostgreSQL if there is one, else on SQLite."""
    async with fresh_database() as url:
        yield Store(url)


@pytest.fixture
def sqlite(tmp_path):
    return Store(f"sqlite:///{tmp_path}/orienteer.db")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running():
    """One process for a whole module, whose tests each take channels of their own."""
    async with FaultyDiscord() as fake, fresh_database() as url, launch(fake, DATABASE_URL=url) as bot:
        yield Running(fake, Store(url), bot)
        assert await bot.stop() == 0
        assert " ERROR " not in bot.output
