"""Scripted twins: the same play with and without one secret, and all that the player receives compared."""

import pytest

from tests.play.country import prepare
from tests.play.test_secrecy import Witness

SITE = "exit - gates - crypts - vaults\ncrypts - !drain"


async def nothing(gm):
    pass


async def assert_no_tell(table, play, secret):
    seen = []
    for deed in (nothing, secret):
        channel = table.guild.create_text_channel("twin")
        gm, ann = table.gm.at(channel), Witness(table.ann.at(channel))
        table.rng.seed(1)
        await gm("party start")
        await gm("gm settings", wander_chance=0)
        await play(gm, ann, deed)
        seen.append((await ann.received(), await table.game(channel)))
    assert seen[0][1] != seen[1][1]
    assert seen[0][0] == seen[1][0]
    return "\n".join(seen[0][0])


def placed_in(area):
    return lambda gm: gm("gm place", area=area, announce=False)


def saved(text, name="Keep"):
    async def save(gm):
        assert "Saved" in (await gm.type(await gm("prep site", name=name), text)).refusal

    return save


@pytest.mark.parametrize("area", ["crypts", "outer gates"])
@pytest.mark.parametrize("by_hand", [False, True])
async def test_an_own_map_draws_the_line_that_the_party_believes_it_walked(table, area, by_hand):
    async def play(gm, ann, secret):
        await gm("party start", sample=True)
        await ann("map draw", maker="Mira")
        await secret(gm)
        table.rng.roll(3, 4)
        await (gm("gm place", area="crypts") if by_hand else ann("map travel", route="crypts"))
        table.rng.dice.clear()
        await ann("map show", map="Mira")

    assert "**crypts**: treasure vaults" in await assert_no_tell(table, play, placed_in(area))


async def test_drawing_in_the_open_does_not_tell_whether_there_is_a_site(table):
    async def play(gm, ann, secret):
        await secret(gm)
        await ann("pc add", name="Mira", int=18)
        await ann.type(await ann("map draw"), "exit - crypts - lair")
        await ann("map travel", route="lair exit")

    assert "You reach **exit**" in await assert_no_tell(table, play, saved(SITE, "Mira's map"))


@pytest.mark.parametrize("truth", ["hall - !well - exit\nhall ? lair", "hall - exit", "lair - hall"])
@pytest.mark.parametrize("entered", [False, True])
async def test_players_cannot_tell_that_a_gm_has_saved_over_their_site(table, truth, entered):
    async def play(gm, ann, secret):
        await ann("pc add", name="Mira", int=18)
        await ann.type(await ann("map draw"), "exit - hall - well")
        if entered:
            await gm("gm place", area="hall")
        await secret(gm)
        await ann.type(await ann("map draw"), "exit - hall - well - attic")
        await ann.type(await ann("map draw", name="Second"), "hall - cellar - attic")
        await gm("gm settings", pace="narrated")
        await ann("map travel", route="attic hall")
        await ann("map show")

    assert "leads by Second" in await assert_no_tell(table, play, saved(truth, "Mira's map"))


@pytest.mark.parametrize("truth", ["crypts - vaults\n" + SITE, "lair ? gates\n" + SITE, "gates - crypts - vaults"])
@pytest.mark.parametrize(("route", "told"), [("vaults", "exit > gates"), ("drain vaults", "drain > crypts")])
async def test_the_way_in_from_the_open_is_the_maps_and_not_the_sites(table, truth, route, told):
    async def play(gm, ann, secret):
        await ann("pc add", name="Mira", int=18)
        await saved(SITE)(gm)
        await gm("gm map give", name="Chart", to="Mira", maker="Mira")
        await gm("gm settings", pace="narrated")
        await secret(gm)
        await ann("map travel", route=route)

    assert told in await assert_no_tell(table, play, saved(truth))


async def test_a_map_with_no_way_out_has_no_way_in_for_a_player(table):
    await table.ann("pc add", name="Mira", int=18)
    await table.site("gate - hall")
    await table.gm("gm map give", name="Chart", to="Mira", maker="Mira")
    assert "shows no way in" in (await table.ann("map travel", route="hall")).refusal
    assert "gate > hall" in (await table.gm("map travel", route="hall")).public


async def test_a_map_that_is_held_back_is_no_tell(table):
    async def play(gm, ann, secret):
        await gm("party start", sample=True)
        await secret(gm)
        await ann("map draw", name="Bargain", maker="Mira")
        await ann("party status")

    async def hold_back(gm):
        await gm("gm map give", name="Bargain", to="Mira", edit=True)
        await gm("gm map set", map="Odo", lie=True)

    assert "starts **Bargain**" in await assert_no_tell(table, play, hold_back)


async def test_coming_out_into_the_country_and_helps_buttons_tell_nothing_of_the_key_or_a_route(table):
    async def secret(gm):
        box = await gm("prep key")
        await gm.type(box, f"{box.typed}\n0202: A second door. (site: Lair)\n0505: (site: Old Keep) A tunnel.")
        await gm("prep route", hexes="0101 0102")

    async def play(gm, ann, deed):
        await gm("party start", sample=True)
        await deed(gm)
        page = await ann("help")
        await ann.tap(page, "Play the sample")
        await ann("map travel", route="crypts exit")
        await ann.tap(page, "Draw a card")
        await ann("map show")

    assert "(0202)" in await assert_no_tell(table, play, secret)


async def test_the_next_goal_of_a_heading_is_named_alike_by_a_party_moved_there_unawares(table):
    async def play(gm, ann, deed):
        await prepare(gm)
        await gm("gm place", hex="0701")
        await ann("reach toward", goal="0502, Lakeside tombs")
        await deed(gm)
        await ann("party status")
        await ann("map show")

    assert "by way of 0502" in await assert_no_tell(table, play, lambda gm: gm("gm place", hex="0502", announce=False))
