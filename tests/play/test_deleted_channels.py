"""A party outlives its channel, so its GM can reach it from another."""

import pytest

from tests.table import Person


@pytest.fixture
async def lobby(table):
    """Another channel, once the sample's own is deleted."""
    lobby = table.guild.create_text_channel("lobby")
    await table.sample()
    await table.env.bot.get_channel(table.channel.id).delete()
    await table.env.settle()
    return lobby


async def test_its_gm_exports_and_deletes_it_and_takes_no_seat_on_the_way(table, lobby):
    gm = table.gm.at(lobby)
    (party,) = await gm.suggestions("gm export", "party", "mira")
    assert party.startswith("Channel deleted or out of sight: day 1, ")
    saved = await (await gm("gm export", party=party)).attachments[0].read()
    assert (await gm.tap(await gm("gm delete", party=party), "Cancel")).refusal
    assert await table.game()
    assert (await gm.tap(await gm("gm delete", party=party), "Delete")).refusal == "Deleted."
    assert not any((await table.rows()).values())
    assert "You run no party" in (await gm("gm inbox")).refusal
    assert "Brann" in (await gm("gm import", file=("party.json", saved))).public


async def test_the_party_of_the_channel_in_which_it_is_asked_is_left_alone(table, lobby):
    gm = table.gm.at(lobby)
    await gm("party start")
    gone, here = await gm.suggestions("gm delete", "party")
    assert here.startswith("#lobby")
    question = await gm("gm delete", party=gone)
    await gm.tap(question, "Delete")
    assert "no such party" in (await gm.send_id(question.control("Delete")[1]["custom_id"])).refusal
    assert await gm.suggestions("gm delete", "party") == [here]


async def test_it_asks_again_if_the_party_has_played_on(table):
    await table.sample()
    gm = table.gm.at(table.guild.create_text_channel("lobby"))
    question = await gm("gm delete", party=f"<#{table.channel.id}>")
    await table.ann("reach draw")
    assert "asking again" in (await gm.tap(question, "Delete")).refusal
    assert await table.game()


async def test_to_anyone_else_and_in_any_other_server_there_is_no_such_party(table, lobby):
    unclaimed, abroad = table.guild.create_text_channel("unclaimed"), table.env.create_guild()
    await table.ann.at(unclaimed)("reach draw")
    travelled = Person(table, abroad.add_member(table.gm.actor.user), abroad.create_text_channel("abroad"))
    before, refusals = await table.rows(), set()
    for person in (table.ann.at(lobby), table.admin.at(lobby), travelled):
        assert not await person.suggestions("gm delete", "party")
        for party in (table.channel.id, unclaimed.id, lobby.id, "Mira", "9" * 50):
            refusals |= {(await person(f"gm {verb}", party=str(party))).refusal for verb in ("export", "delete")}
    (refusal,) = refusals
    assert "no such party" in refusal
    assert await table.rows() == before
