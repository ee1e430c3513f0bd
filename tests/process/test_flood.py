from dataclasses import replace

from bot.app.flood import AT_ONCE_FOR_A_USER, AT_ONCE_IN_A_CHANNEL, CHANNEL_FACTOR, WINDOW_SECONDS
from tests.process.host import deal, newcomer, sample_gm
from tests.wire import launch, until
from tests.wire.records import snowflake


def refused(interaction):
    return "too many commands" in interaction.private and not interaction.public


def crowd(person, count):
    return [replace(person, id=snowflake()) for _ in range(count)]


async def test_a_flood_is_refused_without_waiting_for_the_database(discord, store):
    ann, bob, bystander = (newcomer(discord) for _ in range(3))
    by_one = [ann.slash("party rest") for _ in range(50)]
    by_many = [person.slash("party rest") for person in crowd(bob, 50)]
    admitted = AT_ONCE_FOR_A_USER + AT_ONCE_IN_A_CHANNEL
    async with launch(discord, DATABASE_URL=store.url):
        async with store.locked():
            for interaction in by_one + by_many:
                await interaction.send()
            await until(lambda: sum(map(refused, by_one + by_many)) == 100 - admitted)
        assert (await deal(bystander)).public
        await until(lambda: sum(bool(each.public) for each in by_one + by_many) == admitted)
        assert (await store.moves(ann), await store.moves(bob)) == (AT_ONCE_FOR_A_USER, AT_ONCE_IN_A_CHANNEL)


async def test_the_rate_holds_for_a_user_and_for_a_channel(discord, sqlite):
    start = snowflake()

    async def is_refused(person, seconds=0):
        """The bot tells the time by the interaction's id, so the test can set it."""
        interaction = person.slash("party rest")
        interaction.payload["id"] = str(start + (seconds * 1000 << 22) + len(discord.rest.interactions))
        return refused(await interaction.ask())

    ann = newcomer(discord)
    async with launch(discord, DATABASE_URL=sqlite.url, FLOOD_LIMIT=3):
        assert [await is_refused(ann) for _ in range(20)] == [False] * 3 + [True] * 17
        assert await is_refused(ann.at(snowflake()))
        left = 3 * CHANNEL_FACTOR - 3
        assert [await is_refused(person) for person in crowd(ann, left + 1)] == [False] * left + [True]
        assert not await is_refused(newcomer(discord))
        assert not await is_refused(ann, WINDOW_SECONDS)


async def test_suggestions_have_a_rate_of_their_own(discord, sqlite):
    async with launch(discord, DATABASE_URL=sqlite.url, FLOOD_LIMIT=3):
        gm, start = await sample_gm(discord), snowflake() + (WINDOW_SECONDS * 1000 << 22)
        keys = [gm.typing("map travel", route="c") for _ in range(12)]
        for number, key in enumerate(keys):
            key.payload["id"] = str(start + number)
            await key.ask()
    assert [bool(key.response["data"].get("choices")) for key in keys] == [True] * 9 + [False] * 3
