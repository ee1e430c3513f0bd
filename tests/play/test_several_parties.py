"""Copying prep and maps between the parties of one GM."""

import pytest

from bot.storage import schema
from bot.storage.discards import clear_away
from bot.storage.shelves import Shelved, put
from tests.play.country import reach, save_table, set_off


@pytest.fixture
async def second(table):
    """The GM's seat in a new party, after the first has found the cairn and been given a map."""
    table.rng.stack("5♦ 2♠")
    await reach(table.ann, await set_off(table, hex_layout="even-columns-low"), "5♦")
    await save_table(table.gm, "wolves", kind="threat", terrain="hills")
    await table.gm("gm map give", to="Mira", name="Chart", maker_int=9, site="Tomb")
    await table.gm("gm map set", map="Chart", damaged=True)
    gm = table.gm.at(table.guild.create_text_channel("second"))
    await gm("party start")
    await gm("pc add", name="Odo", int=17)
    return gm


async def copy(gm, source):
    return await gm.tap(await gm("prep copy", from_=source), "Copy the prep")


async def test_prep_is_copied_without_what_was_found_as_one_change_that_a_second_copy_leaves_alone(table, second):
    source, empty = await table.game(), await table.game(second.channel)
    await copy(second, table.channel)
    shown = (await second("prep show")).private
    for fact in ("**Tomb**", "threat table (hills)", "forest (67% speed)", "0 found"):
        assert fact in shown
    copied = await table.game(second.channel)
    assert (await copy(second, table.channel)).refusal
    assert await table.game(second.channel) == copied
    assert await table.game() == source
    await second("gm undo")
    assert await table.game(second.channel) == empty


async def test_copying_back_keeps_what_this_party_has_found(table, second):
    await copy(second, table.channel)
    await save_table(second, "bears", kind="discovery")
    await copy(table.gm, second.channel)
    shown = (await table.gm("prep show")).private
    assert "discovery table" in shown
    assert "1 found" in shown


async def test_a_copied_map_keeps_its_flaws_and_its_makers_int(table, second):
    options = {"from_": table.channel, "map": "Chart", "to": "Odo"}
    assert "Tomb" in (await second("gm map copy", **options)).refusal
    await copy(second, table.channel)
    said = await second("gm map copy", **options)
    assert "maker's Int 9, damaged" in said.private
    assert "Odo now holds **Chart**" in said.public
    copied = await table.game(second.channel)
    assert (await second("gm map copy", **options)).refusal
    assert await table.game(second.channel) == copied


async def test_the_gm_of_one_party_cannot_tell_another_from_an_empty_channel(table, second):
    await second("gm seat", user=table.bob)
    bob = table.bob.at(second.channel)

    async def pry(source):
        return [
            (await bob("prep copy", from_=source)).refusal,
            (await bob("gm map copy", from_=source, map="Chart", to="Odo")).refusal,
            await bob.suggestions("gm map copy", "map", **{"from": source}),
        ]

    assert await pry(table.channel) == await pry(table.guild.create_text_channel("empty"))
    assert await second.suggestions("gm map copy", "map", **{"from": table.channel}) == ["Chart"]
    assert f"<#{table.channel.id}>" not in (await bob("gm inbox")).refusal


async def test_the_seat_in_the_source_is_checked_again_on_confirming(table, second):
    preview, before = await second("prep copy", from_=table.channel), await table.game(second.channel)
    await table.gm("gm seat", user=table.bob)
    await table.bob("gm seat", user=table.gm, remove=True)
    assert (await second.tap(preview, "Copy the prep")).refusal
    assert await table.game(second.channel) == before


async def shelves(table):
    await table.require_sizes_in_step()
    return {row.shelf for row in (await table.rows())["parts"]} - {schema.IN_USE}


async def test_copies_over_prep_are_undone_in_turn_and_leave_nothing_behind(table, second):
    await second.type(await second("prep key"), "0502: A well 🐉\n0909: A gibbet")
    games = []
    for text in ("bears", "boars"):
        await save_table(table.gm, text, kind="threat", terrain="hills")
        games.append(await table.game(second.channel))
        await copy(second, table.channel)
        games.append(await table.game(second.channel))
        await save_table(second, "rats", kind="threat", terrain="hills")
    assert len(await shelves(table)) == 2
    for game in reversed(games):
        await second("gm undo")
        assert await table.game(second.channel) == game
    assert not await shelves(table)


async def test_an_export_lacks_what_a_copy_replaced(table, second):
    await second.type(await second("prep key"), "0502: A well")
    await copy(second, table.channel)
    game, export = await table.game(second.channel), (await second("gm export")).attachments[0]
    third = second.at(table.guild.create_text_channel("third"))
    await third("gm import", file=(export.filename, await export.read()))
    assert (await table.game(third.channel)).key() == game.key()


async def test_what_a_copy_replaced_is_swept_away_once_undo_cannot_reach_it(table, second):
    await second.type(await second("prep key"), "0502: A well")
    await copy(second, table.channel)
    await clear_away(table.env.bot.database)
    assert await shelves(table)
    for number in range(60):
        await second("gm settings", wander_chance=number % 2)
    await clear_away(table.env.bot.database)
    assert not await shelves(table)


async def test_two_taps_at_once_copy_once(table, second):
    preview = await second("prep copy", from_=table.channel)
    message, control = preview.control("Copy")
    await table.together(*(second.actor.click(message, custom_id=control["custom_id"]) for _ in range(2)))
    assert (await second("gm log")).private.count("Copied another party") == 1
    assert not await shelves(table)


async def test_housekeeping_spares_a_shelf_that_is_being_filled(table):
    await table.gm("party start")
    database, change, party = table.env.bot.database, Shelved(("key/01",), 1), (await table.rows())["parties"][0].id
    with change.in_hand():
        await database.write(lambda connection: put(connection, party, change.shelf, [("key/01", "")]))
        await clear_away(database)
        assert await shelves(table) == {change.shelf}
    await clear_away(database)
    assert not await shelves(table)
