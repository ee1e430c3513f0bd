"""Which routes a card takes, and what happens when its picture or Discord is slow."""

from pathlib import Path

import pytest

from tests import cards
from tests.process.host import newcomer, sample_gm
from tests.wire import Person, until
from tests.wire.records import PUBLIC_THREAD

pytestmark = pytest.mark.asyncio(loop_scope="module")

CHANNEL_ROUTES = {"post", "edit_post"}


def open_card(discord, channel):
    return next((each for each in reversed(discord.history(channel)) if each.controls), None)


async def tap(person, which):
    """On the card that is open, and wait for the next state."""
    card = open_card(person.discord, person.channel)
    interaction = await person.tap(card, which).ask()
    await until(lambda: interaction.messages)
    assert interaction.public, interaction.private
    return interaction


async def delve(discord, site):
    gm = newcomer(discord, "gwen")
    await gm.slash("gm settings", explore="players", wander_chance=0).ask()
    saved = await gm.submit(await gm.text_box(gm.slash("prep site", name="Tomb")), site).ask()
    await gm.tap(await until(lambda: next((each for each in saved.messages if each.controls), None)), "Enter").ask()
    await until(lambda: (card := open_card(discord, gm.channel)) and card.files)
    return gm, Person(discord, "ann", gm.channel)


async def test_a_players_tap_makes_no_request_on_a_channel_route(running):
    discord = running.discord
    channel = await discord.channel()
    gm, ann = Person(discord, "gwen", channel.id), Person(discord, "ann", channel.id)
    await gm.slash("party start", sample=True).ask()
    await gm.slash("gm settings", pace="encounters").ask()
    await gm.slash("gm place", hex="0604").ask()
    in_thread = ann.at((await discord.channel(PUBLIC_THREAD, parent=channel)).id)
    await in_thread.slash("party status").ask()
    await ann.slash("reach draw", orienteer="Odo").ask()
    await until(lambda: sum(bool(each.controls) for each in discord.history(channel.id)) == 1)
    first = len(discord.rest.requests)
    for turn in range(20):
        if turn % 4 == 3:
            discord.rest.say(channel.id, "Hm.")
        card = open_card(discord, channel.id)
        if card.control("Resolved"):
            assert not CHANNEL_ROUTES & {each.kind for each in discord.rest.requests[first:]}
            await tap(gm, "Resolved")
            first = len(discord.rest.requests)
        else:
            await tap(ann, next(filter(card.control, (":pick:", "End watch", "Next watch", "Draw"))))
    assert not CHANNEL_ROUTES & {each.kind for each in discord.rest.requests[first:]}
    assert await running.store.moves(ann) > 20


async def test_a_picture_that_has_not_changed_is_not_sent_again(running):
    _, ann = await delve(running.discord, "!porch - hall - crypt")
    card = open_card(running.discord, ann.channel)
    search = await tap(ann, "Search")
    assert not any(each.files for each in search.requests)
    assert list(card.files) == ["map.png"]


async def test_when_discord_is_slow_with_one_update_the_next_waits_and_is_left_showing(running):
    discord = running.discord
    gm, ann = await delve(discord, "!porch - hall - crypt - well")
    card = open_card(discord, ann.channel)
    discord.rest.fail("callback", None, delay=0.7)
    step = await ann.tap(card, "way 1").send()
    await until(lambda: step.requests)
    await gm.slash("gm place", area="well").ask()
    await until(lambda: step.answered.is_set() and len([m for m in discord.history(ann.channel) if m.controls]) == 1)
    await until(lambda: "Last known area: well" in str(open_card(discord, ann.channel).components))
    assert "In **well**" in cards.words(open_card(discord, ann.channel).components, cards.STATE)
    assert "you enter **hall**" in card.content


@pytest.mark.skipif(not Path("/proc/thread-self/children").exists(), reason="It finds the workers in /proc.")
async def test_a_move_does_not_wait_for_a_busy_worker_and_only_the_newest_picture_follows(running):
    discord = running.discord
    _, ann = await delve(discord, "!gate - yard - keep - tower")
    card = open_card(discord, ann.channel)
    old = card.files["map.png"]
    with running.bot.workers_stopped():
        steps = [await tap(ann, "way 1"), await tap(ann, "way 2")]
        assert ("In **keep**" in card.content, card.files["map.png"]) == (True, old)
    await until(lambda: card.files["map.png"] != old)
    status = await ann.slash("party status").ask()
    newest = await until(lambda: status.messages[0].files)
    assert [file for step in steps for each in step.requests for file in each.files.values() if file != old] == [
        newest["map.png"]
    ]


@pytest.mark.parametrize("stale", [False, True])
async def test_a_button_on_a_plain_message_of_the_last_release(running, stale):
    discord = running.discord
    gm = await sample_gm(discord)
    hand = (await gm.slash("reach draw", orienteer="Odo").ask()).messages[0]
    old = discord.rest.say(gm.channel, "Odo, choose.")
    old.components = [{"type": 1, "components": [hand.control(":pick:")]}]
    if stale:
        await gm.tap(hand, ":pick:").ask()
    tapped = await gm.tap(old, ":pick:").ask()
    present = await until(lambda: next((each for each in tapped.messages if each.is_card), None))
    assert ("nothing changed" in present.content, present.public) == (stale, not stale)
    assert present.controls
    assert (old.plain, old.controls[0]["disabled"]) == ("Odo, choose.", True)
