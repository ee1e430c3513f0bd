"""Work that misses the deadline is deferred, and every message still reaches only those it is for."""

import random

import pytest

from tests.process.host import deal, late, newcomer, sample_gm
from tests.wire import Person, Upload, until
from tests.wire.records import VIEW

pytestmark = pytest.mark.asyncio(loop_scope="module")

THINKING, SILENT = 5, 6


def deferral(interaction):
    return interaction.response["type"], bool((interaction.response.get("data") or {}).get("flags"))


def shown(interaction):
    return [(m.public, m.thinking) for m in interaction.messages if not m.deleted]


async def test_a_public_command_is_deferred_in_public_but_its_refusal_and_secrets_are_not(running):
    gm = await sample_gm(running.discord)
    draw = newcomer(running.discord).slash("reach draw", modifier=2)
    refused = newcomer(running.discord).slash("reach end")
    travel = gm.slash("map travel", route="crypts exit", reader="Brann")
    await late(running.store, draw, refused, travel)
    await until(lambda: draw.public and refused.original.deleted and travel.private)

    assert {deferral(each) for each in (draw, refused, travel)} == {(THINKING, False)}
    assert draw.messages[0].control(":pick:")
    assert shown(refused) == [(False, False)]
    assert "No watch" in refused.private
    assert "No watch" not in running.discord.rest.ever_public[refused.messages[0].channel]
    assert "2d6" in travel.private
    assert "2d6" not in travel.public


async def test_a_gm_command_is_deferred_in_private_and_its_announcement_stands_alone(running):
    gm = await sample_gm(running.discord)
    place = gm.slash("gm place", area="crypts")
    await late(running.store, place)
    await until(lambda: len(running.discord.history(gm.channel)) == 2)
    assert deferral(place) == (THINKING, True)
    assert shown(place) == [(False, False)]
    assert "crypts" in running.discord.history(gm.channel)[-1].content


async def test_a_button_is_deferred_silently(running):
    ann, bob = newcomer(running.discord), newcomer(running.discord, "bob")
    hand = await deal(ann)
    pick, meddling = ann.tap(hand, ":pick:"), bob.at(ann.channel).tap(hand, ":pick:")
    await late(running.store, meddling, pick)
    await until(lambda: pick.public and meddling.private and not hand.control(":pick:"))
    assert pick.response["type"] == meddling.response["type"] == SILENT
    assert not meddling.public


async def test_a_text_box_is_offered_if_too_late_to_open_and_is_answered_in_private(running):
    gm = newcomer(running.discord)
    opening = gm.slash("prep site", name="Keep")  # This takes the empty seat, so it has to write.
    await late(running.store, opening)
    offer = await until(lambda: next((m for m in opening.messages if m.controls), None))
    assert not offer.public

    typed = gm.submit(await gm.text_box(gm.tap(offer, offer.controls[0]["custom_id"])), "gate ? oubliette")
    await late(running.store, typed)
    await until(lambda: "Keep" in typed.private)
    assert typed.response["type"] == SILENT
    assert "oubliette" not in running.discord.rest.ever_public[gm.channel]


async def test_a_large_file_is_sent_after_a_deferral_since_uploading_takes_time(running):
    gm, rng = await sample_gm(running.discord), random.Random(1)
    key = "\n".join(f"{x:02}{y:02} {rng.randbytes(200).hex()}" for x in range(1, 41) for y in range(1, 41))
    preview = await gm.slash("prep key", file=Upload("key.txt", key.encode())).ask()
    await gm.tap(await until(lambda: preview.messages[-1].control(":save:") and preview.messages[-1]), ":save:").ask()
    export = await gm.slash("gm export").ask()
    assert deferral(export) == (THINKING, True)
    assert export.messages[0].files


@pytest.mark.parametrize("denied", [0, VIEW], ids=["open channel", "hidden channel"])
async def test_a_deferred_ping_comes_in_a_new_message_and_only_once(running, denied):
    discord = running.discord
    channel = await discord.channel(denied=denied)
    gm, ann = Person(discord, "gwen", channel.id), Person(discord, "ann", channel.id)
    await gm.slash("party start", sample=True).ask()
    await gm.slash("gm settings", pace="narrated").ask()
    travel = ann.slash("map travel", route="crypts exit", reader="Brann")
    await late(running.store, travel)
    await until(lambda: len(travel.messages) == 2)
    assert deferral(travel) == (THINKING, False)
    assert shown(travel) == [(True, False)] * 2
    assert travel.original.control("GM notes")
    assert [user for message in discord.history(channel.id) for user in message.notified] == [gm.id]
