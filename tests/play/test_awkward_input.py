import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from sqlalchemy import update

from bot.app import rendering
from bot.storage import schema
from bot.ui import refusals
from bot.ui.denial import Denial
from bot.ui.reply import Message
from bot.ui.text import escaped as plain
from rules.basics.refusal import Why

NAMES = ["@everyone", "<@&1>", "*Bob_", "||x||", "`", "<t:0:R>", "地下墓地", "# [a](http://b.c)", "{0}\\", "🐉" * 60]
MARKDOWN = MarkdownIt("commonmark").enable("strikethrough")


def as_shown(text):
    """What is left as plain text, in or out of bold, once Markdown has been read."""
    blocks = (block.children for block in MARKDOWN.parse(text) if block.children)
    return "".join(token.content for children in blocks for token in children if token.type == "text")


@pytest.mark.parametrize("name", NAMES)
async def test_names_are_shown_literally_and_ping_nobody(table, name):
    area = '"' + name.replace("\\", "\\\\") + '"'
    await table.gm("gm settings", explore="players")
    said = [
        await table.ann("pc add", name=name, int=18),
        await table.site(f"!{area} - hall", name),
        await table.gm("gm map give", name=name, to=name, maker=name),
        await table.ann("map travel", route="hall"),
        await table.ann("reach toward", goal="exit"),
        await table.bob("pc remove", name=name),
        await table.ann("reach draw"),
        await table.ann("party status"),
        await table.gm("gm roll", dice="d6", reason=name),
        await table.gm("gm log"),
    ]
    for each in said:
        text = each.public or each.private if each is not said[1] else each.private
        assert name in as_shown(text)
        assert not re.search(r"(?<!\\)(<[@#t]|@everyone|\|\||http://)", text)
    sent = [
        request.json.get("data", request.json) for request in table.env.http_requests if isinstance(request.json, dict)
    ]
    assert {
        str(body["allowed_mentions"]) for body in sent if body.get("content") or body.get("flags", 0) & 1 << 15
    } == {"{'parse': []}"}


@given(st.text("ab1 .)*_~|`<>[](#+-@:/\\", min_size=1).map(str.strip))
def test_any_text_survives_markdown(text):
    assert as_shown(plain(text)) == text


@given(st.lists(st.sampled_from(["word ", "\\*" * 300, "🐉" * 700, " > ", "\n", "x" * 1500]), max_size=30).map("".join))
def test_any_message_splits_within_the_limit_and_loses_nothing(text):
    parts = rendering.split(Message(f"a{text}z"))
    assert all(0 < len(part.text.encode("utf-16-le")) <= 4000 for part in parts)
    attached = "".join(file.data.decode() for part in parts for file in part.files)
    whole = attached or "".join(part.text for part in parts)
    assert re.sub(r"\s|\\(?=>)", "", whole) == re.sub(r"\s", "", f"a{text}z")


async def test_a_curly_quote_finds_a_straight_one(table):
    await table.site("exit - King's Tomb")
    assert "**King's Tomb**" in (await table.gm("gm place", area="king’s  tomb ")).public


async def test_a_route_through_200_areas_with_60_character_names_fits(table):
    names = [f"{number:03}" + "*_" * 28 + "x" for number in range(200)]
    upload = ("site.txt", "\n".join(f'"{a}" - "{b}"' for a, b in pairwise(names)).encode())
    await table.gm("gm settings", wander_chance=0)
    await table.gm("pc add", name="M" * 60, int=18)
    await table.gm.tap(await table.gm("prep site", name="S" * 60, file=upload), "Save")
    await table.gm("gm map give", name="C" * 60, to="M", maker="M")
    walk = await table.gm("map travel", route="199")
    told = b""
    while "Press on" in walk.labels:
        told += b"".join([await each.read() for each in walk.attachments])
        walk = await table.gm.tap(walk, "Press on")
    assert "The journey is over" in walk.public
    assert len(set(re.findall(r"You reach \*\*(\d+)", told.decode() + walk.public))) == 199
    assert await table.ann.suggestions("map travel", "route", f"{names[0]} > 1") == []
    assert (await table.gm("gm log")).refusal
    assert (await table.gm("gm undo")).public
    assert (await table.gm("prep table", kind="discovery", site="S")).result.modal


async def test_a_long_map_is_edited_in_several_text_boxes(table):
    await table.sample()
    pages = ["\n".join(f"gallery {page} number {n} {'x' * 30} - exit" for n in range(60)) for page in range(2)]
    await table.gm.type(await table.gm("gm map edit", map="odo"), pages[0])
    box = await table.gm("gm map edit", map="odo")
    await table.gm.send_id(box.result.modal["custom_id"], text="\n".join(pages))
    before, box = await table.game(), await table.gm("gm map edit", map="odo")
    fields = {row["component"]["custom_id"]: row["component"]["value"] for row in box.result.modal["components"]}
    assert list(fields) == ["text", "text2"]
    assert "Redrew" in (await table.gm.actor.submit_modal(box.result, fields)).response.content
    assert await table.game() == before


async def test_an_unexpected_fault_gives_a_private_apology_and_changes_nothing(table):
    await table.sample()
    rot = update(schema.parts).where(schema.parts.c.path.like("table/%")).values(body='{"hidden": "lich"}')
    await table.env.bot.database.write(lambda connection: connection.execute(rot))
    before = await table.rows()
    table.rng.stack("3♠")
    apology = (await table.ann("reach draw", modifier=0)).refusal
    logged = table.errors.pop()
    assert re.search("`(.+)`", apology)[1] in logged
    assert "lich" not in logged + apology
    assert await table.rows() == before


async def test_an_unknown_button_offers_a_live_one_with_or_without_a_party(table):
    dealt = await table.ann.tap(await table.ann.send_id("o9:from:the:future"), "Draw a card")
    assert dealt.public
    assert "no longer in use" in (await table.ann.send_id("o9:from:the:future")).refusal


def test_every_refusal_has_words():
    assert (set(refusals.RULES), set(refusals.BOT)) == (set(Why), set(Denial))
