"""Discord refuses a reply, repeats an interaction or drops the line."""

import asyncio
from itertools import product

import pytest

from tests.process.host import deal, late, newcomer, sample_gm
from tests.wire import TOKEN, launch, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

# A status, and whether the request took effect all the same, as when only its answer is lost.
FIRST_FAULTS = [(None, True), (403, False), (404, False), (429, False), (500, False), (500, True), (400, True)]
LATER_FAULTS = [(), *product(["edit", "follow_up", "post", "fetch"], [404]), ("edit", 400, True)]


@pytest.mark.parametrize(("status", "applied"), FIRST_FAULTS[1:-1])
async def test_a_move_whose_reply_fails_applies_once_and_is_still_announced(running, status, applied):
    discord, ann = running.discord, newcomer(running.discord)
    hand = await deal(ann)
    discord.rest.spoil(ann.channel, "callback", status, applied)
    await ann.tap(hand, ":pick:").send()

    def reaches():
        return sum(each.content.count(" miles, ") for each in discord.history(ann.channel))

    await until(lambda: reaches() and not hand.control(":pick:"))
    assert (reaches(), await running.store.moves(ann)) == (1, 2)


async def test_status_recovers_a_hand_that_could_not_be_shown(running):
    discord, ann = running.discord, newcomer(running.discord)
    discord.rest.spoil(ann.channel, "answer", 403)
    discord.rest.spoil(ann.channel, "post", 403)
    draw = await ann.slash("reach draw", modifier=2).send()
    await until(lambda: "That is saved, but" in draw.private)
    status = await ann.slash("party status").ask()
    assert (await ann.tap(status.messages[0], ":pick:").ask()).public
    assert await running.store.moves(ann) == 2


async def test_a_private_answer_that_is_refused_is_owned_up_to(running):
    gm = await sample_gm(running.discord)
    running.discord.rest.spoil(gm.channel, "answer", 413)
    assert "would not take my answer" in (await gm.slash("gm roll", dice="d6").ask()).private


async def test_an_interaction_delivered_twice_applies_once(running):
    ann = newcomer(running.discord)
    rest = ann.slash("party rest")
    await rest.send()
    await rest.ask()
    for delivery in (rest.send, lambda: late(running.store, rest)):
        await ann.slash("party status").ask()
        await delivery()
    await ann.slash("party rest").ask()
    assert await running.store.moves(ann) == 2
    assert rest.public.count("rest") == 1


@pytest.mark.parametrize("resumable", [True, False])
async def test_play_goes_on_after_a_dropped_gateway(running, resumable):
    ann = newcomer(running.discord)
    hand = await deal(ann)
    await running.discord.gateway.drop(resumable=resumable)
    await running.bot.connected()
    assert (await ann.tap(hand, ":pick:").ask()).public
    assert await running.store.moves(ann) == 2


async def travel(gm):
    return gm.slash("map travel", route="crypts exit", reader="Brann"), "2d6"


async def refusal(gm):
    return gm.slash("map travel", route="hush", reader="Brann"), "hush"


async def ruling(gm):
    return gm.slash("gm place", area="crypts", announce=False), "crypts"


async def notes(gm):
    journey = await (await travel(gm))[0].ask()
    await until(lambda: journey.private)
    return gm.tap(journey.messages[0], "GM notes"), "2d6"


async def text_box(gm):
    return gm.submit(await gm.text_box(gm.slash("prep site", name="hush")), "gate ? hush"), "hush"


@pytest.mark.parametrize("slow", [False, True], ids=["prompt", "deferred"])
async def test_no_failure_makes_a_secret_public_or_logs_one(running, slow):
    discord = running.discord

    async def prepare(action, first, later):
        gm = await sample_gm(discord)
        interaction, secret = await action(gm)
        discord.rest.ever_public.pop(gm.channel)
        discord.rest.spoil(gm.channel, "callback", *first)
        if later:
            discord.rest.spoil(gm.channel, *later)
        return gm, interaction, secret, (action.__name__, first, later)

    # A process of its own, since only a clean stop shows that every reply has run its course.
    async with launch(discord, DATABASE_URL=running.store.url) as bot:
        cases = []
        # A few at a time, since the bot gives up on a database that stays locked for long.
        for action in (travel, refusal, ruling, notes, text_box):
            batch = [await prepare(action, *faults) for faults in product(FIRST_FAULTS, LATER_FAULTS)]
            interactions = [interaction for _, interaction, _, _ in batch]
            await (late(running.store, *interactions) if slow else asyncio.gather(*(i.send() for i in interactions)))
            await until(lambda sent=interactions: all(interaction.requests for interaction in sent))
            cases += batch
        assert await bot.stop() == 0

    for gm, interaction, secret, plan in cases:
        assert secret not in discord.rest.ever_public[gm.channel], plan
        if plan[1:] == (FIRST_FAULTS[0], ()):
            assert secret in interaction.private, plan
    for secret in (TOKEN, "interaction-token", "hush", "2d6", "crypts", " ERROR "):
        assert secret not in bot.output


async def test_an_announcement_never_stands_in_for_a_gms_refused_response(running):
    discord, gm = running.discord, await sample_gm(running.discord)
    discord.rest.spoil(gm.channel, "answer", 400)
    place = await gm.slash("gm place", area="crypts").send()
    await until(lambda: "would not take my answer" in place.private)
    assert "crypts" in discord.history(gm.channel)[-1].content
    assert not place.public


@pytest.mark.parametrize("slow", [False, True], ids=["prompt", "deferred"])
async def test_an_interaction_that_discord_has_forgotten_is_tried_only_once(running, slow):
    discord = running.discord
    async with launch(discord, DATABASE_URL=running.store.url) as bot:
        interactions = []
        for action in (travel, refusal, ruling, notes, text_box):
            gm = await sample_gm(discord)
            interactions.append((await action(gm))[0])
            discord.rest.spoil(gm.channel, "callback", 404)
        await (late(running.store, *interactions) if slow else asyncio.gather(*(i.send() for i in interactions)))
        await until(lambda: all(interaction.requests for interaction in interactions))
        assert await bot.stop() == 0
    assert [[request.status for request in each.requests] for each in interactions] == [[404]] * len(interactions)
    assert "never awaited" not in bot.output
