"""A fake of Discord's gateway and REST API on loopback, for tests and benchmarks of the real process.

async with FakeDiscord() as discord, launch(discord, DATABASE_URL=url) as bot:
    ann = Person(discord, "ann")
    hand = await ann.slash("reach draw", modifier=2).ask()
    discord.rest.fail("callback", 500)
    pick = await ann.tap(hand.messages[0], ":pick:").ask()
    await bot.kill()
"""

from tests.wire.people import Person, Upload
from tests.wire.process import BotProcess, launch
from tests.wire.records import PATIENCE, Interaction, Message, until
from tests.wire.server import GUILD, TOKEN, FakeDiscord

__all__ = [
    "GUILD",
    "PATIENCE",
    "TOKEN",
    "BotProcess",
    "FakeDiscord",
    "Interaction",
    "Message",
    "Person",
    "Upload",
    "launch",
    "until",
]
