import asyncio
import os
import random
import signal

import pytest

from tests.process.host import deal, newcomer
from tests.wire import PATIENCE, launch, until

KILLS = int(os.environ.get("TEST_KILLS", "3"))
TABLES = 20


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
async def test_a_stop_finishes_the_moves_in_hand_and_takes_no_more(discord, store, number):
    ann, bob = newcomer(discord), newcomer(discord)
    async with launch(discord, DATABASE_URL=store.url) as bot:
        async with store.locked():
            in_hand = await ann.slash("reach draw", modifier=2).send()
            await bob.slash("help").ask()  # Interactions arrive in order, so the draw has begun.
            bot.signal(number)
            await until(lambda: "Stopping" in bot.output)
            too_late = await bob.slash("reach draw", modifier=2).ask()
        assert await bot.ended() == 0
    assert "choose" in in_hand.public
    assert "restarting, so that did nothing" in too_late.private
    assert (await store.moves(ann), await store.moves(bob)) == (1, 0)
    assert "Traceback" not in bot.output


async def keep_playing(person, announced):
    """Pick up from `/party status`, then tap the first useful button for ever."""
    message = (await person.slash("party status").ask()).messages[0]
    while True:
        button = next((each for each in message.controls if ":joker:" not in each["custom_id"]), None)
        if message.control(":certain"):  # A private warning that no card can fit.
            move = person.slash("reach end")
        elif button:
            move = person.tap(message, button["custom_id"])
        else:
            move = person.slash("reach draw", modifier=2)
        try:
            await move.ask()
            await until(lambda made=move: made.messages)
        finally:
            if move.public:
                announced.append(f"{int(move.payload['id']):x}")
        message = move.messages[-1]


async def test_no_kill_loses_an_announced_move_or_leaves_half_of_one(discord, store):
    people, rng, stored = [newcomer(discord) for _ in range(TABLES)], random.Random(1), {}
    for _ in range(KILLS):
        announced = {person.channel: [] for person in people}
        async with launch(discord, DATABASE_URL=store.url) as bot:
            playing = [asyncio.create_task(keep_playing(person, announced[person.channel])) for person in people]
            await until(lambda announced=announced: all(announced.values()))
            await asyncio.sleep(rng.uniform(0, 0.3))
        assert bot.returncode == -signal.SIGKILL
        assert not [task.exception() for task in playing if not task.cancel()]
        await asyncio.wait(playing)

        await store.require_whole()
        rows = await store.query("SELECT channel_id, entries, recent_interactions FROM parties")
        assert len(rows) == TABLES
        for channel, entries, recent in rows:
            assert announced[channel][-1] in recent.split()
            # The one move in flight may have been stored with no time to announce it.
            assert entries - stored.get(channel, 0) - len(announced[channel]) in {0, 1}
            stored[channel] = entries
    print(f"{KILLS} kills, {sum(stored.values())} moves")  # noqa: T201


async def test_an_interaction_delivered_again_after_a_kill_applies_once(discord, store):
    ann = newcomer(discord)
    async with launch(discord, DATABASE_URL=store.url):
        hand = await deal(ann)
        discord.rest.fail("callback", 500, delay=PATIENCE)
        pick = await ann.tap(hand, ":pick:").send()
        await until(lambda: pick.requests)
        await store.reaches(ann, 2)
    async with launch(discord, DATABASE_URL=store.url):
        assert "already been done" in (await pick.ask()).private
        assert await store.moves(ann) == 2
        assert (await ann.slash("party status").ask()).public
