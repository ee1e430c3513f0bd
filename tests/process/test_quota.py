"""A server's share of the disk."""

from dataclasses import replace

from tests.process.host import download, sample_gm
from tests.wire import Upload, launch, until
from tests.wire.records import Channel, snowflake

FULL = "past the 1 MB that I store for it"


def key(word):
    """About 350 KB."""
    return Upload("key.txt", "".join(f"{n}01 {word * 1000}\n" for n in range(10, 98)).encode())


async def answered(interaction):
    await interaction.ask(seconds=60)
    return await until(lambda: interaction.private and interaction)


async def upload(gm, file):
    preview = await answered(gm.slash("prep key", file=file))
    return (await answered(gm.tap(preview.messages[-1], ":save:"))).private


async def test_a_full_server_is_refused_prep_and_imports_and_nothing_else(discord, store):
    async with launch(discord, DATABASE_URL=store.url, SERVER_QUOTA_MB=1):
        gm = await sample_gm(discord)
        for _ in range(4):
            assert "Saved" in await upload(gm, key("ruin")), "unchanged prep took up room"
        name, data = await download(gm.slash("gm export"))
        second, third = gm.at(snowflake()), gm.at(snowflake())
        assert "Imported" in (await answered(second.slash("gm import", file=Upload(name, data)))).private

        before = await store.query("SELECT count(*) FROM parts")
        assert FULL in (await answered(third.slash("gm import", file=Upload(name, data)))).private
        assert FULL in (await answered(gm.slash("prep key", file=key("well")))).private
        await answered(third.slash("party start"))
        preview = await answered(third.slash("prep copy", from_=Channel(gm.channel, gm.guild)))
        assert FULL in (await answered(third.tap(preview.messages[-1], ":copy:"))).private
        assert await store.query("SELECT count(*) FROM parts") == before

        elsewhere = replace(gm, channel=snowflake(), guild=snowflake())
        assert "Saved" in await upload(elsewhere, key("well"))

        await store.query("UPDATE parties SET size = size + 2000000")  # As years of play would.
        typed = await answered(gm.submit(await gm.text_box(gm.slash("prep site", name="Mine")), "exit - adit"))
        assert FULL in typed.private
        assert ":retry:" in str(typed.messages[-1].components), "the text is lost"
        assert (await gm.slash("map travel", route="crypts exit").ask()).public
        assert await download(gm.slash("gm export"))
        for each in (gm, second, third):
            await answered(each.tap((await answered(each.slash("gm delete"))).messages[-1], ":delete:"))
        assert "Imported" in (await answered(third.slash("gm import", file=Upload(name, data)))).private
