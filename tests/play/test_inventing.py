"""`/prep invent`, the built-in tables, and rolls that need no GM."""

import re

import pytest

from tests.play.test_tells import assert_no_tell


async def test_a_gm_has_a_region_in_play_in_two_taps_and_can_edit_each_part(table):
    gm = table.gm
    preview = await gm("prep invent", kind="region", seed=4)
    assert [file.filename for file in preview.attachments] == ["players.txt", "map.png"]
    assert not (await table.game()).paths()
    entered = await gm.tap(preview, "Save and enter")
    assert "Tell them of the errand" in entered.private
    assert "Buy the map: It costs" in entered.private
    assert "Way out: leave" in entered.labels
    assert "Buy the map" not in entered.labels
    game = await table.game()
    town, site = (each.name for each in game.atlas.sites[:2])
    assert f"You are at **{town}**" in (await gm.tap(entered, "Way out: leave")).public
    assert re.search(r"\((True|False)", (await gm("gm roll", dice="rumours")).private)

    box = await gm("prep site", name=site)
    fields = {row["component"]["custom_id"]: row["component"]["value"] for row in box.result.modal["components"]}
    fields["text"] += f"\n{game.plan(2).first_room} - my cave"
    await gm._hear(gm.actor.submit_modal(box.result, fields))
    box = await gm("prep table", kind="threat", terrain="forest")
    await gm.type(box, box.typed.replace("{far}", "up a tree"))
    box = await gm("prep terrain")
    await gm.type(box, box.typed.replace("impassable", "1/4"))
    edited = await table.game()
    assert edited.plan(2).but(graph=game.plan(2).graph) == game.plan(2) != edited.plan(2)
    assert ("up a tree" in str(edited.stored), edited.terrains[-1].numerator) == (True, 1)


@pytest.mark.parametrize("kind", ["site", "region", "tables"])
async def test_a_seed_comes_again_and_saving_says_what_it_replaces_and_can_be_undone(table, kind):
    gm = table.gm
    first = await gm("prep invent", kind=kind, size="small")
    seed = int(re.search(r"seed (\d+)", first.private)[1])
    assert (await gm("prep invent", kind=kind, size="small", seed=seed)).private == first.private
    other = await gm.tap(first, "Another")
    assert str(seed) not in other.private
    await gm.tap(other, "Save")
    seed = int(re.search(r"seed (\d+)", other.private)[1]) + (kind == "tables")
    assert "**Saving replaces**" in (await gm("prep invent", kind=kind, size="small", seed=seed)).private
    await gm("gm undo")
    assert not (await table.game()).paths()


async def test_inventing_tells_the_players_nothing(table):
    async def play(gm, ann, secret):
        await secret(gm)
        table.rng.seed(2)
        for command in ("reach draw", "party status", "map show", "party log"):
            await ann(command)
        await ann.suggestions("reach toward", "goal")

    async def invent(gm):
        preview = await gm("prep invent", kind="region")
        await gm.send_id(preview.control("Save and enter")[1]["custom_id"].removesuffix("enter"))

    await assert_no_tell(table, play, invent)


async def test_with_no_table_the_gms_note_rolls_a_built_in_one_to_share(table):
    await table.gm("party start")
    table.rng.stack("3♠")
    drawn = await table.ann("reach draw")
    assert "Roll it" not in drawn.labels
    rolled = await table.gm.tap(await table.gm.tap(drawn, "GM notes"), "Roll it")
    assert not rolled.public
    assert re.search(r"Threat, d8 = \d:\n> [^{}]+", rolled.private)
    assert "The GM shares" in (await table.gm.share(rolled)).public


@pytest.mark.parametrize(("card", "words"), [("3♠", "Reaction|save"), ("3♦", "")])
async def test_with_no_gm_the_card_rolls_it_once(table, card, words):
    table.rng.stack(card)
    drawn = await table.ann("reach draw")
    await table.ann("party light", kind="torch")
    rolled = await table.bob.tap(drawn, "Roll it")
    assert re.search(rf"> [A-Z\d][^{{}}]*({words})", rolled.public)
    assert "Roll it" not in rolled.labels
    assert "rolled already" in (await table.bob.tap(drawn, "Roll it")).refusal


async def test_a_table_that_a_gm_left_behind_is_not_rolled_on_the_card(table):
    async def play(gm, ann, secret):
        await secret(gm)
        await gm.leave()
        table.rng.stack("3♠")
        drawn = await ann("reach draw")
        table.rng.seed(2)
        await ann.tap(drawn, "Roll it")

    async def a_table(gm):
        await gm.type(await gm("prep table", kind="threat"), "my own ghoul\nmy own ghast")

    assert "> " in await assert_no_tell(table, play, a_table)


async def test_a_roll_is_public_and_a_gms_roll_seats_nobody_where_there_was_never_a_gm(table):
    table.rng.roll(3, 4, 6)
    assert (
        await table.ann("roll", dice="2d6+1", reason="*luck*")
    ).public == r"**ann** rolls for \*luck\*: 2d6+1 = **8** (dice: 3, 4)"
    assert (await table.ann("gm roll", dice="d6")).refusal == "d6 = **6**"
    assert await table.game() is None


@pytest.mark.parametrize("dice", ["banana", "2d6 for luck", "1000d6", "d0", "<@1>"])
async def test_bad_dice_get_the_same_refusal_in_public_as_from_a_gm(table, dice):
    await table.gm("party start")
    assert (await table.ann("roll", dice=dice)).refusal == (await table.gm("gm roll", dice=dice)).refusal


async def test_an_invention_keeps_the_gms_speeds_and_names_the_tables_that_it_replaces(table):
    gm = table.gm
    await gm.type(await gm("prep terrain"), "lake: 1/2")
    await gm.type(await gm("prep table", kind="threat", terrain="forest"), "elves\nowls")
    preview = await gm("prep invent", kind="region", size="small")
    assert "replaces** this party's forest threat table." in preview.private
    await gm.tap(preview, "Save")
    assert "lake (50% speed)" in (await gm("prep show")).private
