import pytest
from hypothesis import HealthCheck, settings

from tests.table import open_table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
async def table():
    async with open_table() as opened:
        yield opened
