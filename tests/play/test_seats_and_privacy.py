import os

import discord
import pytest

from tests.table import open_table


async def test_a_party_with_no_gm_is_claimed_once_and_keeps_its_game(table):
    await table.ann("reach draw", modifier=1)
    assert "**gwen** is now a GM" in (await table.gm("party start", system="5e")).public
    assert (await table.party()).watch.hand
    assert "already been started" in (await table.ann("party start")).refusal


async def test_the_sample_joins_characters_that_are_already_there(table):
    await table.ann("pc add", name="mira", int=9)
    await table.gm("party start", sample=True)
    assert [each.intelligence for each in (await table.party()).characters] == [9, 16, 8]
    assert "already has a site" in (await table.gm("party start", sample=True)).refusal


async def test_a_refused_gm_command_takes_no_seat(table):
    assert "not a roll" in (await table.ann("gm roll", dice="fireball")).refusal
    assert not any((await table.rows()).values())


@pytest.mark.parametrize("leave", ["forgotten", "resigned"])
async def test_an_empty_seat_is_filled_only_by_manage_server_and_in_public(table, leave):
    await table.sample()
    await (table.gm.leave() if leave == "forgotten" else table.gm("gm seat", user=table.gm, remove=True))
    for command, options in (("party start", {}), ("gm status", {}), ("gm seat", {"user": table.ann})):
        assert "lie" not in (await table.ann(command, **options)).refusal
    role = table.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    manager = table.person("meg", roles=[role])
    mark = manager.mark()
    await manager.at(await table.thread())("gm seat", user=table.bob)
    assert "**bob** is now a GM here. (Changed by meg.)" in manager.heard_since(mark)[-1].content
    assert "a lie" in (await table.bob("gm status")).private
    assert "GM only" in (await manager("gm status")).refusal


async def test_a_removed_gms_buttons_and_text_boxes_are_refused(table):
    await table.sample(pace="narrated")
    await table.gm("gm seat", user=table.bob)
    note, box = await table.bob("map travel", route="exit"), await table.bob("prep site", name="Old Keep")
    await table.gm("gm seat", user=table.bob, remove=True)
    before = await table.rows()
    assert "GM only" in (await table.bob.tap(note, "Announce")).refusal
    assert "GM only" in (await table.bob.type(box, "treasure vaults - pit")).refusal
    assert await table.rows() == before


async def test_a_forgotten_user_is_in_no_row_and_their_character_stays(table):
    await table.sample()
    other = table.guild.create_text_channel("other")
    zed = table.person("zedekiah")
    await zed("pc add", name="Ida", int=13)
    await zed("reach draw", orienteer="Ida")
    await zed.at(other)("reach draw", modifier=1)
    await zed.at(other).type(await zed.at(other)("prep site", name="X"), '"unclosed')
    saved = ("party.json", await (await table.gm("gm export")).attachments[0].read())
    await table.gm.tap(await table.gm("gm import", file=saved), "Replace")
    await table.gm("gm import", file=saved)
    assert repr(await table.rows()).count(str(zed.id)) == 4
    await zed.leave()
    rows = await table.rows()
    assert not rows["drafts"]
    assert str(zed.id) not in repr(rows)
    assert "zedekiah" not in repr(rows)
    assert "**Ida**: Int 13, Wis 10, Con 10, Cha 10, no player" in (await table.ann("party status")).public


async def test_deleting_asks_first_then_leaves_no_row_and_no_live_button(table):
    await table.sample()
    hand = await table.ann("reach draw")
    saved = ("party.json", await (await table.gm("gm export")).attachments[0].read())
    await table.gm("gm import", file=saved)
    asked = await table.gm("gm delete")
    await table.gm("gm roll", dice="d6")
    again = await table.gm.tap(asked, "Delete")
    assert "asking again" in again.refusal
    assert "deleted" in (await table.gm.tap(again, "Delete")).public
    old = hand.control(hand.labels[0])[1]["custom_id"]
    assert "no longer here" in (await table.ann.send_id(old)).refusal
    assert not any((await table.rows()).values())
    await table.sample()
    await table.ann("reach draw")
    assert "earlier game" in (await table.ann.send_id(old)).refusal


async def test_the_sqlite_files_are_private_and_keep_no_trace_of_what_is_removed(tmp_path):
    def on_disk():
        return b"".join(file.read_bytes() for file in tmp_path.glob("game.db*") if file.suffix != ".db-shm")

    async with open_table(url=f"sqlite:///{tmp_path}/game.db") as table:
        await table.sample()
        zed = table.person("zedekiah")
        await zed("party rest")
        assert b"zedekiah" in on_disk()
        await zed("party forget-me")
        assert b"zedekiah" not in on_disk()
        await table.gm.tap(await table.gm("gm delete"), "Delete")
        assert b"ossuary" not in on_disk()
        assert os.name == "nt" or {file.stat().st_mode & 0o077 for file in tmp_path.iterdir()} == {0}


async def test_where_there_has_never_been_a_gm_nobody_has_a_gms_buttons_or_suggestions(table):
    await table.ann("pc add", name="Mira", int=13)
    await table.ann.type(await table.ann("map draw"), "exit - hall")
    walk = await table.ann("map travel", route="hall exit")
    before = await table.rows()
    assert "GM notes" not in walk.labels
    notes = walk.control("Show the route")[1]["custom_id"].replace(":route:", ":notes:")
    assert "this channel has none" in (await table.ann.send_id(notes)).refusal
    assert await table.ann.suggestions("gm place", "area") == []
    assert await table.rows() == before
