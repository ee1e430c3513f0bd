"""What someone sees while their job runs, and when the bot is stopped in the middle of it."""

from tests.process.host import sample_gm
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
