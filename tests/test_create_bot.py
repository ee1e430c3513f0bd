"""The public way to make a bot, which other tables pass over so as to share their workers."""

from bot import create_bot
from tests.table import open_table


async def test_the_bot_makes_its_own_tables_and_workers_and_uses_the_dice_it_is_given(tmp_path):
    async with open_table(url=f"sqlite:///{tmp_path}/new.db", new_bot=create_bot) as table:
        await table.sample()
        table.rng.roll(777)
        assert "777" in (await table.gm("gm roll", dice="d1000")).private
        assert (await table.gm("gm export")).attachments
