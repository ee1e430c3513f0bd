"""`/help`, its buttons, and the sample campaign."""

import re

from bot.host.demo.typed import Grammar
from bot.ui.help import TOPICS
from tests.play.test_every_command import every_command
from tests.test_docs import MANUAL


async def command_id(table, name):
    return next(each.id for each in await table.env.bot.tree.fetch_commands() if each.name == name)


async def test_help_and_refusals_name_commands_as_mentions_with_their_options_after(table):
    party, gm = await command_id(table, "party"), await command_id(table, "gm")
    assert f"</party start:{party}> `sample: True`" in (await table.ann("help", topic="gm")).private
    assert f"</gm map give:{gm}>" in (await table.ann("help", topic="gm")).private
    assert f"</gm place:{gm}> `hex:`" in (await table.ann("reach toward", goal="north")).refusal
    for topic in TOPICS:
        assert not re.search(r"`/[a-z]+ ", (await table.ann("help", topic=topic)).private), topic


async def test_a_command_in_a_users_own_text_is_no_mention(table):
    await table.sample()
    refusal = (await table.ann("map travel", route="crypts", reader="`/gm delete`")).refusal
    assert "/gm delete" in refusal
    assert "</gm" not in refusal


async def test_helps_buttons_do_what_their_commands_do_and_never_lapse(table):
    page = await table.ann("help")
    assert page.labels == ["Start an adventure", "Draw a card", "Play the sample", "Run my own game", "I want to…"]
    own = await table.ann.tap(page, "Run my own game")
    assert ("**Running a game.**" in own.private, "ann" in own.public, "Narrated" in own.labels) == (True,) * 3
    assert "already" in (await table.bob.tap(await table.bob("help"), "Run my own game")).refusal
    assert "treasure vaults" in (await table.ann.tap(page, "Play the sample")).public
    await table.ann("gm settings", randomiser="d8")
    await table.restart()
    hand = await table.ann.tap(page, "Draw a card")
    assert "**Mira**, choose" in hand.public
    assert (await table.ann.tap(page, "Draw a card")).labels == hand.labels
    assert "already" in (await table.bob.tap(await table.bob("help"), "Play the sample")).refusal


async def test_the_sample_can_draw_in_the_vaults_with_no_hex(table):
    await table.sample()
    assert "**Mira**, choose" in (await table.ann("reach draw")).public
    assert (await table.party()).country is None


async def test_a_party_gets_its_first_hex_by_drawing_at_the_way_out_or_by_leaving_it(table):
    await table.sample(explore="players")
    await table.ann("map travel", route="crypts exit")
    assert "at **Old Keep** (0202)" in (await table.ann("reach draw")).public
    await table.gm("gm undo")
    outside = await table.ann.tap(await table.ann("map explore"), "Way out: leave")
    assert "at **Old Keep** (0202)" in outside.public
    assert "4 hexes" in (await table.ann.choose(outside, "Head for", "Highford")).public
    assert "**exit**" in (await table.ann.tap(await table.ann("party status"), "Enter")).public


async def test_a_site_at_a_place_that_the_party_does_not_know_gives_it_no_hex(table):
    await table.sample()
    await table.gm.type(await table.gm("prep key"), "0202: A ruin. (site: Old Keep)")
    await table.ann("map travel", route="crypts exit")
    assert "0202" not in (await table.ann("reach draw")).public
    assert (await table.party()).country is None


async def test_the_sample_keeps_a_key_that_is_already_there(table):
    await table.gm.type(await table.gm("prep key"), "0909 My own tower")
    await table.gm("party start", sample=True)
    assert (await table.gm("prep key")).typed.strip() == "0909: My own tower"


async def test_help_shows_a_newcomer_five_commands_and_the_rest_by_what_they_want_to_do(table):
    page = await table.ann("help")
    assert len(re.findall("[`<]/", page.private)) == 5
    pages = [
        await table.ann.choose(page, "I want to", each["label"]) for each in page.control("I want to")[1]["options"]
    ]
    guides = "".join(each.refusal for each in pages if "*Ours:*" not in each.refusal)
    assert [each.qualified_name for each in every_command(table) if f"/{each.qualified_name}" not in guides] == ["help"]


async def test_the_readmes_commands_work_in_one_channel_in_the_order_printed(table):
    grammar = Grammar(await table.env.bot.tree.fetch_commands(), {})
    answers = []
    for typed in re.findall(r"`(/[a-z][^`]*)`", MANUAL[0].read_text(encoding="utf-8")):
        line = grammar.split(typed)
        said = await table.gm(line.command.name, **grammar.values(line, None))
        if "Play the sample instead" in said.labels:
            said = await table.gm.tap(said, "Play the sample instead")
        if said.result.modal:
            said = await table.gm.tap(await table.gm.type(said, "exit - hall - crypt"), "Enter")
        answers.append(said.public + said.private)
    expected = ("An adventure begins", "deep in the **treasure vaults**", "You are in **exit**", "five commands")
    assert [words in answer for words, answer in zip(expected, answers, strict=True)] == [True] * 4
    assert [site.name for site in (await table.game()).atlas.sites] == ["Old Keep", "Highford", "Tomb"]


async def test_the_card_says_that_with_no_heading_a_draw_goes_nowhere(table):
    await table.sample()
    assert "With no heading, cards keep you in this hex." in (await table.gm("gm place", hex="0202")).public
    assert "no heading" not in (await table.ann("reach toward", goal="Highford")).public
