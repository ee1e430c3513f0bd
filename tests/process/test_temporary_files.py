"""The temporary folder holds secrets while a job runs, is shared with other processes, and may be full."""

import os
import resource
import shutil
import signal

import pytest

from bot.storage.scratch import scratch_folder
from bot.ui.refusals import NO_ROOM
from tests.process.host import download, orienteer, sample_gm
from tests.wire import Upload, launch, until


@pytest.fixture
def temporary(tmp_path):
    (tmp_path / "temporary").mkdir()
    return tmp_path / "temporary"


async def test_a_start_clears_what_a_killed_process_left_and_spares_a_living_ones(discord, store, temporary):
    settings = {"DATABASE_URL": store.url, "TMPDIR": temporary}
    async with launch(discord, **settings) as first:
        gm = await sample_gm(discord)
        saved = Upload(*await download(gm.slash("gm export")))
        async with store.locked():  # The import can be unpacked, but not stored.
            await gm.slash("gm import", file=saved).send()
            secrets = await until(lambda: next(temporary.glob("*/parts"), None))
            first.signal(signal.SIGSTOP)
        async with launch(discord, **settings):
            assert secrets.exists()
    assert secrets.exists()
    async with launch(discord, **settings):
        assert not secrets.parent.exists()


async def test_a_backup_clears_only_what_is_abandoned(discord, sqlite, temporary):
    async with launch(discord, DATABASE_URL=sqlite.url):
        pass
    old, just_made, other = (temporary / f"orienteer-{name}" for name in ("spool-old", "spool-new", "backups"))
    for folder in (old, just_made, other):
        folder.mkdir()
    (link := temporary / "orienteer-spool-link").symlink_to(other)
    with scratch_folder(temporary) as in_use:
        for folder in (old, other, in_use):
            (folder / "parts").touch()
            os.utime(folder, (0, 0))
        assert (await orienteer(temporary, "backup", "saved.db", DATABASE_URL=sqlite.url)).status == 0
        assert set(temporary.iterdir()) == {just_made, other, link, in_use, temporary / "saved.db"}
    assert list(other.iterdir()) == [other / "parts"]


@pytest.mark.skipif(not shutil.which("prlimit"), reason="needs Linux")
async def test_with_no_room_a_job_says_why_and_health_fails(discord, store, temporary):
    settings = {"DATABASE_URL": store.url, "TMPDIR": str(temporary)}
    async with launch(discord, **settings) as bot:
        gm = await sample_gm(discord)
        saved = Upload(*await download(gm.slash("gm export")))
        room, most = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, most))
        for job in (gm.slash("gm export"), gm.slash("gm import", file=saved), gm.slash("gm log", file=True)):
            assert (await job.ask()).private == NO_ROOM
        assert not list(temporary.glob("orienteer-spool-*"))
        full = await orienteer(bot.folder, "health", prefix=("prlimit", "--fsize=0"), **settings)
        assert f"cannot write 1 MB in {temporary}" in full.complaint
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, most))
        assert await download(gm.slash("gm export"))
    assert "TMPDIR" in bot.output
    assert " ERROR " not in bot.output
