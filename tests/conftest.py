import gc
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.table import open_table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Folders and modules. `make test-quick` leaves out the slow ones, but for those that stand in for their folder.
SLOW = {
    "pictures",
    "play",
    "process",
    "wire",
    "formats/test_any_file.py",
    "formats/test_every_form.py",
    "formats/test_nothing_vanishes.py",
    "formats/test_site_accounting.py",
    "rules/test_cards_in_sites.py",
    "rules/test_country_properties.py",
    "rules/test_exploring_properties.py",
    "rules/test_properties.py",
    "test_demo.py",
    "test_stored_formats.py",
    "test_worker.py",
}
QUICK = {
    "pictures/test_captions.py",
    "pictures/test_scene.py",
    "play/test_first_steps.py",
    "play/test_journeys.py",
    "play/test_reaches.py",
    "play/test_rolling.py",
    "play/test_undo_and_logs.py",
}


def pytest_itemcollected(item):
    module = item.path.relative_to(Path(__file__).parent)
    if SLOW & {module.parts[0], module.as_posix()} and module.as_posix() not in QUICK:
        item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """What has been imported lasts for the whole run, so the garbage collector need not keep going through it."""
    gc.freeze()


@pytest.fixture
async def table():
    async with open_table() as opened:
        yield opened
