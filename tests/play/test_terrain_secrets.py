"""Players know a hex's terrain by its first phrase, and the rest of the entry is the GM's."""

from fractions import Fraction

import pytest

from rules.country.land import known_terrain, speed_in, speeds
from rules.showing.country import country_map
from rules.state.country import Land
from rules.state.hex_key import KeyEntry, terrain_in
from tests.play.country import KEY, prepare, reach, save_table, set_off
from tests.play.test_tells import assert_no_tell


@pytest.mark.parametrize(
    "rest",
    [", hag", ". Hag", ".Hag", "; hag", ": hag", " (hag)", " [hag]", " - hag", " – hag", "—hag", "--hag", "\nHag", ""],
)
@pytest.mark.parametrize("terrain", ["forest", "Cliffs/Hills", "salt-marsh", "St. Anne's moor"])
def test_terrain_is_the_first_phrase(terrain, rest):
    assert terrain_in(terrain + rest) == terrain


@pytest.mark.parametrize("typed", ["forest, where the hag lives", r'"forest\nThe hag lives here."', "forest (a hag)"])
async def test_the_rest_of_a_terrain_entry_is_no_tell(table, typed):
    async def secret(gm):
        await gm.type(await gm("prep key"), KEY.replace("forest", typed))

    async def play(gm, ann, deed):
        await prepare(gm)
        await deed(gm)
        await ann("pc add", name="Mira", int=13)
        await gm("gm place", hex="0701")
        said = await ann("reach toward", goal="0601")
        await reach(ann, said, "")
        await gm("gm place", hex="0601")
        for command in ("party status", "map show", "party log"):
            await ann(command)

    assert "forest" in await assert_no_tell(table, play, secret)


async def test_the_gm_reads_the_rest_and_it_is_no_discovery(table):
    gm, line = table.gm, r'0601: (terrain) "forest\nThe hag lives here."'
    await prepare(gm, line)
    assert (await table.game()).key() == (KeyEntry("0601", "forest\nThe hag lives here.", terrain_only=True),)
    assert (await gm("prep key")).typed.strip() == line
    assert "The hag lives here." in (await gm("prep show", hex="0601")).private
    assert "Warning" not in (await save_table(gm, "owls", kind="discovery", terrain="forest")).private
    await gm("gm place", hex="0601")
    assert "owls" in (await gm("gm roll", dice="discovery")).private


async def test_land_that_was_stored_with_a_whole_entry_shows_its_first_phrase(table):
    await set_off(table)
    game = (await table.game()).with_land("0601", Land((("0601", "forest, where the hag lives"),)))
    assert known_terrain(game, "0601") == "forest"
    assert ("0601", "forest") in country_map(game, game.party.country).terrain
    assert game.land("0601").rows == ((1, "forest"),)


@pytest.mark.parametrize(("typed", "speed"), [("sea (deep): 0", 0), ("sea: 1/2\nsea (deep): 0", Fraction(1, 2))])
async def test_a_speed_that_is_named_after_a_whole_entry_still_counts(table, typed, speed):
    await prepare(table.gm, "0601: (terrain) sea (deep)")
    await table.gm.type(await table.gm("prep terrain"), typed)
    game = await table.game()
    assert speed_in(game, "sea") == speeds(game)["sea"] == speed
