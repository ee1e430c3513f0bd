import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.table import open_table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """What has been imported lasts for the whole run, so the garbage collector need not keep going through it."""
    gc.freeze()


@pytest.fixture
async def table():
    async with open_table() as opened:
        yield opened
