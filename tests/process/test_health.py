import asyncio

from tests.process.host import orienteer
from tests.wire import PATIENCE, launch


async def test_health_follows_the_gateway_and_the_database(discord, sqlite, tmp_path):
    settings = {"DATABASE_URL": sqlite.url, "TMPDIR": str(tmp_path)}

    async def health_comes_to(*words, within=60):
        async with asyncio.timeout(PATIENCE):
            while True:
                ran = await orienteer(folder, "health", "--within", within, **settings)
                if all(word in ran.out + ran.err for word in words):
                    return ran.status
                await asyncio.sleep(0.5)

    async with launch(discord, **settings) as bot:
        folder = bot.folder
        assert await health_comes_to("Healthy") == 0

        discord.gateway.closed = True
        await discord.gateway.drop()
        sqlite.file.rename(tmp_path / "aside")
        assert await health_comes_to("the gateway has not", "the database has not", within=6) == 1

        assert await bot.stop() == 0
        assert await health_comes_to("no bot is running") == 1
