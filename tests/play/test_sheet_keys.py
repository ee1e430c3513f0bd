"""A key that came from a spreadsheet, as its GM reads it in play."""

import pytest

from bot.pictures import draw
from bot.pictures.country_scene import CountryScene
from bot.pictures.gm_scene import GmCountryScene
from rules.basics.hex_grid import name_of
from rules.showing.country import within
from tests.play.country import reach, set_off

SHEET = """Hex,Terrain,Feature,Was man sieht,Themes
0502,hills,CAIRN,Grey stones on a bare knoll; crows watch.,Death
0503,lake,,Dull water under a low sky.,
"""
AS_ONCE_STORED = """
0502: (terrain) hills
0502: (name: CAIRN) Feature: CAIRN; Description: Grey stones on a bare knoll; crows watch.; Themes: Death
0503: (terrain) lake
0503: Description: Dull water under a low sky.
"""


async def save(gm, text):
    await gm.tap(await gm("prep key", file=("key.csv" if text is SHEET else "key.txt", text.encode())), "Save")


@pytest.mark.parametrize("text", [SHEET, AS_ONCE_STORED])
async def test_a_discovery_is_read_without_the_headings_of_its_name_and_description(table, text):
    heading = await set_off(table)
    await save(table.gm, text)
    table.rng.stack("5♦ 2♠")
    note = await table.gm.tap(await reach(table.ann, heading, "5♦"), "GM notes")
    prose = "CAIRN. Grey stones on a bare knoll; crows watch."
    assert f"> {prose}\n> Themes: Death" in note.private
    assert f"{prose}\nThemes: Death" in (await table.gm.tap(note, "Share")).typed
    assert f"discovery: {prose}" in (await table.gm("gm status")).private
    assert "> Dull water" in (await table.gm("prep show", hex="0503")).private


@pytest.mark.parametrize("text", ["Old tower: a ruin", "Ogre: wants a toll; Treasure: 40 gp"])
async def test_typed_text_with_colons_is_read_whole(table, text):
    await save(table.gm, f"0101: {text}")
    assert f"> {text}" in (await table.gm("prep show", hex="0101")).private


async def test_a_short_cell_keeps_the_heading_that_explains_it(table):
    await table.gm.tap(await table.gm("prep key", file=("key.csv", b"Hex,Name,People\n0101,Ashby,300")), "Save")
    assert "> Ashby\n> People: 300" in (await table.gm("prep show", hex="0101")).private


@pytest.mark.parametrize("text", [SHEET, AS_ONCE_STORED])
async def test_the_picture_has_names_and_openings_the_hex_asked_for_and_impassable_ground(table, text):
    await save(table.gm, text)
    await table.gm.type(await table.gm("prep terrain"), "Lake: impassable")
    shown, game = await table.gm("prep show", hex="0502"), await table.game()
    kinds = {"0502": "hills", "0503": "lake"}
    terrain = tuple((name, kinds.get(name, "")) for name in map(name_of, within(game, "0502", 3)))
    scene = CountryScene("Around 0502", game.party.settings.hex_layout, terrain, (("0502", "CAIRN"),))
    whole = GmCountryScene(scene, None, "0502", ("0503",), (("0503", "Dull water under a low sky."),))
    assert await shown.attachments[0].read() == draw(whole)
