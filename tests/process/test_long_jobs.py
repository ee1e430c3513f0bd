"""What someone sees while their job runs, and when the bot is stopped in the middle of it."""

import asyncio
from dataclasses import replace

from tests.exports import document_of, with_long_log
from tests.process.host import download, sample_gm
from tests.wire import PATIENCE, Upload, launch, until


async def test_a_long_job_says_what_it_is_doing_and_a_stop_says_that_it_was_cut_short(discord, store):
    async with launch(discord, DATABASE_URL=store.url) as bot:
        gm = await sample_gm(discord)
        before = await store.everything()
        discord.rest.fail("download", None, delay=PATIENCE)
        importing = await gm.slash("gm import", file=Upload("party.json", b"{}")).send()
        await until(lambda: importing.progress)
        assert await bot.stop() == 0
    assert importing.progress == ["⏳ Reading the file."]
    assert importing.private == "I am restarting, so I had to stop that. Your game is as it was. Try again in a moment."
    assert await store.everything() == before
    assert "Traceback" not in bot.output


async def test_a_tap_is_told_in_a_private_message_that_goes_once_there_is_an_answer(discord, store):
    key = "".join(f"{number:04} A ruined tower\n" for number in range(101, 900))
    async with launch(discord, DATABASE_URL=store.url):
        gm = await sample_gm(discord)
        preview = await gm.slash("prep key", file=Upload("key.txt", key.encode())).ask()
        async with store.locked():
            saving = await gm.tap(preview.messages[-1], ":save:").send()
            await until(lambda: saving.progress)
        await until(lambda: "Saved" in saving.private)
    assert saving.notice.deleted


async def gm_with_long_log(discord, entries):
    gm = await sample_gm(discord)
    name, saved = await download(gm.slash("gm export"))
    gm = gm.at(gm.channel + 1)
    importing = await gm.slash("gm import", file=Upload(name, with_long_log(saved, entries))).ask()
    assert "Imported" in importing.private
    return gm


async def test_a_long_log_is_zipped_and_then_cut_to_its_newest_entries(discord, store):
    async with launch(discord, DATABASE_URL=store.url):
        gm = await gm_with_long_log(discord, 6000)
        name, data = await download(gm.slash("gm export"))
        assert len(document_of(data)["log"]) == 6000

        name, data = await download(cut := replace(gm, file_limit=30_000).slash("gm export"))
        left_out = 6000 - len(document_of(data)["log"])
        assert name == "party.zip"
        assert len(data) <= 30_000
        assert 0 < left_out < 6000
        assert f"The oldest {left_out:,} log entries are left out" in cut.private
        other = gm.at(gm.channel + 1)
        await other.slash("gm import", file=Upload(name, data)).ask()
        assert (await other.slash("party log").ask()).private.startswith("**6000**")
        assert f"The oldest {left_out:,} are left out" in (await other.slash("gm log", file=True).ask()).private

        name, data = await download(cut := replace(gm, file_limit=10_000).slash("party log", file=True))
        assert name == "party-log.zip"
        assert len(data) <= 10_000
        assert "left out" in cut.public
        assert "Even without its log" in (await replace(gm, file_limit=100).slash("gm export").ask()).private


async def test_an_export_is_of_one_moment_while_play_goes_on(discord, store):
    async with launch(discord, DATABASE_URL=store.url, FLOOD_LIMIT="0"):
        gm = await gm_with_long_log(discord, 6000)
        exporting = asyncio.create_task(download(gm.slash("gm export")))
        while not exporting.done():
            await gm.slash("gm time", add="1m").ask()
            await gm.slash("gm undo").ask()
        document = document_of(exporting.result()[1])
    played = document["log"][6000:]
    assert document["party"]["clock"] == document["log"][0]["clock"] + len(played) % 2
    assert sum(entry["undone"] for entry in played) == len(played) // 2


async def test_a_stop_cuts_exports_and_logs_short_and_leaves_no_scratch_file(discord, store, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    async with launch(discord, DATABASE_URL=store.url, TMPDIR=str(scratch)) as bot:
        gm = await sample_gm(discord)
        discord.rest.fail("download", None, delay=PATIENCE)
        await gm.slash("gm import", file=Upload("party.json", b"{}")).send()
        (spool,) = await until(lambda: list(scratch.glob("*spool*")))
        assert spool.stat().st_mode & 0o077 == 0
        waiting = [await gm.slash("gm export").send(), await gm.slash("gm log", file=True).send()]
        await until(lambda: all(each.progress for each in waiting))
        assert await bot.stop() == 0
    assert [each.progress for each in waiting] == [["⏳ Gathering the party."], ["⏳ Gathering the log."]]
    assert all("I had to stop that" in each.private for each in waiting)
    assert not list(scratch.glob("*spool*"))
