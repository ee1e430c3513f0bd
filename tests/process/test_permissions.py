"""Play goes on where the bot may not look or post, and it makes no request that Discord would refuse."""

import pytest

from tests.process.host import deal, late
from tests.wire import GUILD, Person, Upload, until
from tests.wire.records import (
    ATTACH,
    FORUM,
    MEDIA,
    PRIVATE_THREAD,
    PUBLIC_THREAD,
    SEND,
    SEND_IN_THREADS,
    VIEW,
    snowflake,
)

pytestmark = pytest.mark.asyncio(loop_scope="module")

LACKS = ["View Channel", "Send Messages**", "Send Messages in Threads", "private thread", "`bot` scope"]


@pytest.fixture
def discord(running):
    first = len(running.discord.rest.requests)
    yield running.discord
    assert [each.kind for each in running.discord.rest.requests[first:] if each.status not in {200, None}] == []


async def place_lacking(discord, what):
    match what:
        case "View Channel":
            return await discord.channel(denied=VIEW)
        case "Send Messages**":
            return await discord.channel(denied=SEND)
        case "Send Messages in Threads":
            return await discord.channel(PUBLIC_THREAD, parent=await discord.channel(denied=SEND_IN_THREADS))
        case "private thread":
            return await discord.channel(PRIVATE_THREAD, parent=await discord.channel())
        case "Attach Files":
            return await discord.channel(denied=ATTACH)
    return await discord.channel(guild=snowflake())


def someone(discord, channel, name="ann"):
    return Person(discord, name, channel.id, channel.guild)


async def gm_of(discord, channel):
    gm = someone(discord, channel, "gwen")
    await gm.slash("party start", sample=True).ask()
    return gm


def is_spent(hand):
    return not hand.control(":pick:")


@pytest.mark.parametrize("what", LACKS)
async def test_a_card_that_is_left_behind_loses_its_buttons(discord, what):
    ann = someone(discord, await place_lacking(discord, what))
    hand = await deal(ann)
    status = (await ann.slash("party status").ask()).messages[0]
    pick = await ann.tap(status, ":pick:").send()
    await until(lambda: pick.public and is_spent(hand) and is_spent(status))
    assert not pick.private


async def test_a_follow_up_and_a_deferred_reply_are_closed_by_their_tokens_too(running, discord):
    channel = await discord.channel(denied=VIEW)
    gm = await gm_of(discord, channel)
    draw = gm.slash("reach draw", modifier=2)
    await late(running.store, draw)
    await until(lambda: draw.public)
    status = (await gm.slash("party status").ask()).messages[0]
    await until(lambda: is_spent(draw.messages[0]))
    discord.rest.say(channel.id, "Which?")
    pick = await gm.tap(status, ":pick:").send()
    follow_up = await until(lambda: next((each for each in pick.messages if each.public), None))
    assert follow_up is not status
    await gm.slash("gm undo").ask()
    await until(lambda: not follow_up.controls)


@pytest.mark.parametrize("what", LACKS)
async def test_an_announcement_follows_a_private_response(discord, what):
    channel = await place_lacking(discord, what)
    place = await (await gm_of(discord, channel)).slash("gm place", area="crypts").send()
    await until(lambda: "crypts" in place.public)
    assert not place.original.public


async def test_a_seat_taken_on_the_way_to_a_text_box_is_announced_behind_a_private_response(discord):
    gm = someone(discord, await discord.channel(denied=VIEW), "gwen")
    opening = await gm.slash("prep site", name="Hush").send()
    await until(lambda: "is now a GM" in opening.public)
    assert not opening.original.public
    assert await gm.text_box(gm.tap(opening.original, opening.original.controls[0]["custom_id"]))


@pytest.mark.parametrize("what", [*LACKS, "Attach Files"])
async def test_a_gm_is_told_once_what_is_missing_and_a_player_never(discord, what):
    channel = await place_lacking(discord, what)
    gm, ann = someone(discord, channel, "gwen"), someone(discord, channel)
    start = await gm.slash("party start").ask()
    await until(lambda: what in start.private)
    assert start.private.partition("To put that right:")[2].count("\n- ") == 1
    later = [await who.slash("party status").ask() for who in (gm, ann, gm, ann)]
    assert [each.private for each in later] == [""] * 4


async def test_a_gm_who_lacks_nothing_is_told_nothing(discord):
    channel = await discord.channel()
    gm = await gm_of(discord, channel)
    thread = await discord.channel(PUBLIC_THREAD, parent=channel)
    asked = [await gm.at(place.id).slash("party status").ask() for place in (channel, thread, channel)]
    assert [each.private for each in asked] == [""] * 3


@pytest.mark.parametrize("what", ["View Channel", "Send Messages**", "`bot` scope"])
async def test_whoever_changes_a_seat_in_a_thread_hears_each_time_that_the_parent_did_not(discord, what):
    channel = await place_lacking(discord, what)
    gm = (await gm_of(discord, channel)).at((await discord.channel(PUBLIC_THREAD, parent=channel)).id)
    for name in ("bob", "cat"):
        seat = await gm.slash("gm seat", user=someone(discord, channel, name)).send()
        apology = await until(lambda s=seat: next((m for m in s.messages if f"<#{channel.id}>" in m.content), None))
        assert not apology.public
        assert what in apology.content
        assert f"**{name}** is now a GM" in discord.history(gm.channel)[-1].content


async def test_a_move_in_a_thread_closes_the_card_in_its_parent(discord):
    channel = await discord.channel()
    ann = someone(discord, channel)
    hand = await deal(ann)
    ann = ann.at((await discord.channel(PRIVATE_THREAD, parent=channel)).id)
    await ann.tap((await ann.slash("party status").ask()).messages[0], ":pick:").ask()
    await until(lambda: is_spent(hand))


@pytest.mark.parametrize("tapped", [0, 1], ids=["in the channel", "in the thread"])
async def test_a_long_copy_arrives_whole_with_its_buttons_and_a_tap_on_either_spends_both(discord, tapped):
    channel = await discord.channel()
    thread, gm = await discord.channel(PUBLIC_THREAD, parent=channel), await gm_of(discord, channel)
    for letter in "abcdefghijklmnopqrstuv":
        await gm.slash(
            "pc add", name=letter + "_*" * 29, int=10, wis=10, player=someone(discord, channel, "_*" * 16)
        ).ask()
    old = await deal(gm)
    saved = Upload(*next(iter((await gm.slash("gm export").ask()).messages[0].files.items())))
    before, gm = len(discord.history(channel.id)), gm.at(thread.id)
    asked = await gm.slash("gm import", file=saved).ask()
    await gm.tap(asked.messages[0], "Replace").ask()
    await until(lambda: is_spent(old) and any(each.control(":pick:") for each in discord.history(thread.id)))

    both = discord.history(channel.id)[before:], discord.history(thread.id)
    assert len(both[0]) > 1
    assert [(m.content, m.components) for m in both[0]] == [(m.content, m.components) for m in both[1]]
    hands = [parts[-1] for parts in both]
    assert not any(map(is_spent, hands))
    await gm.at(hands[tapped].channel).tap(hands[tapped], ":pick:").ask()
    await until(lambda: all(map(is_spent, hands)))


@pytest.mark.parametrize("kind", [FORUM, MEDIA])
@pytest.mark.parametrize("guild", [GUILD, GUILD + 1], ids=["with the bot", "without"])
async def test_each_post_has_its_own_party(running, discord, kind, guild):
    forum = await discord.channel(kind, guild=guild)
    for _ in range(2):
        ann = someone(discord, await discord.channel(PUBLIC_THREAD, parent=forum))
        await deal(ann)
        assert await running.store.moves(ann) == 1


async def test_without_the_bot_a_private_thread_is_known_to_be_no_post(running, discord):
    channel = await discord.channel(guild=snowflake())
    await deal(someone(discord, await discord.channel(PRIVATE_THREAD, parent=channel)))
    assert await running.store.moves(someone(discord, channel)) == 1


@pytest.mark.parametrize("denied", [0, SEND], ids=["copied", "not copied"])
async def test_a_ruling_in_a_thread_pings_once_and_in_the_partys_channel_if_it_can(discord, denied):
    channel = await discord.channel(denied=denied)
    thread, gm = await discord.channel(PUBLIC_THREAD, parent=channel), await gm_of(discord, channel)
    await gm.slash("gm settings", pace="narrated").ask()
    ann = someone(discord, channel)
    await ann.slash("pc add", name="Ida", int=16).ask()
    hand = (await ann.slash("reach draw", orienteer="Ida").ask()).messages[0]
    pick = await ann.tap(hand, ":pick:").send()
    await until(lambda: any(gm.id in each.notified for each in pick.messages) or hand.control("Draw again"))
    before = len(discord.history(channel.id))
    await gm.at(thread.id).slash("gm undo").send()
    await until(lambda: any(ann.id in each.notified for each in discord.rest.messages.values()))
    in_thread, copies = discord.history(thread.id), discord.history(channel.id)[before:]
    notified = [[each.notified for each in messages] for messages in (in_thread, copies)]
    assert notified == ([[[], [ann.id]], []] if denied else [[[]], [[], [ann.id]]])
    assert denied or copies[0].control(":pick:")
