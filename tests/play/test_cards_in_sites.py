"""Towns and caves by cards and taps, with twins that differ in secrets."""

from random import Random

import pytest

from tests.play.country import reach
from tests.play.test_delving_at_random import assert_exports_and_undoes, disguised, enter
from tests.play.test_exploring import enter as enter_the_tomb
from tests.play.test_secrecy import Witness
from tests.play.test_tells import assert_no_tell, placed_in, saved
from tests.rules.sites import any_site
from tests.table import controls


async def test_the_samples_town_is_crossed_to_a_named_district_with_its_own_threats_and_by_daylight(table):
    await table.sample()
    await table.ann("party light", kind="torch", minutes=1)
    said = await table.ann.choose(
        await table.ann.tap(await table.gm("gm place", hex="0604"), "Enter"), "Head for", "wharves"
    )
    assert "2 areas, about 5 turns" in said.public
    table.rng.stack("3♠ 8♠ 4♥ 8♦")
    said = await reach(table.ann, said, "3♠")
    assert "3 turns through market square" in said.public
    assert "Threat (Highford)" in (await table.gm.tap(said, "GM notes")).private
    assert "5 turns left" in (await table.ann("reach odds")).public
    said = await reach(table.ann, said, "4♥")
    assert ("**You arrive** at **wharves**" in said.public, said.when) == (True, "day 1, 07:15")
    assert "dark" not in said.public


async def test_unmapped_caves_are_pushed_through_and_the_party_is_lost_and_finds_its_bearings(table):
    said = await enter_the_tomb(table, "!mouth - gallery - lake - chimney - nest - pit\nnest ? hoard")
    said = await table.ann.choose(said, "Head for", "Onward")
    table.rng.stack("4♦ 8♠ 8♦ 7♥ 7♠ 7♦")
    said = await reach(table.ann, said, "4♦")
    assert "through gallery and lake" in said.public
    assert "In **chimney**" in said.public
    said = await reach(table.ann, said, "7♥")
    assert "Last known area: **chimney**" in said.public
    said = await table.ann.tap(said, "Look about")
    assert "**You have your bearings again.**" in said.public
    assert "Search" in said.labels


async def test_the_gm_may_make_a_discovery_a_secret_way(table):
    await enter_the_tomb(table, "!porch ? hoard", scale="underground")
    table.rng.stack("2♦")
    said = await table.ann.tap(await table.ann("reach draw"), "2♦")
    assert "You find a hidden way" in (await table.gm.taps(said, "GM notes", "They find it")).public


async def test_the_players_are_told_that_the_dark_halves_a_map(table):
    await table.sample()
    await table.ann("party light", kind="torch")
    assert "half score" in (await table.ann("party light", kind="out")).public
    assert "halved: no light" in (await table.gm("map travel", route="crypts")).private


SITE = "!hub - east (5h) - goal\nhub - north - attic\nhub - south - cellar"


async def enter_with_a_map(gm, ann):
    await ann("pc add", name="Mira", int=10)
    await saved(SITE)(gm)
    await gm("gm settings", explore="players")
    await gm("gm map give", name="Chart", to="Mira", maker="Mira")
    await gm("map explore")


@pytest.mark.parametrize(
    "secret",
    [
        saved(SITE + "\nhub ? lair\nnorth ? goal"),
        saved(SITE.replace("hub - east (5h) - goal", "hub\neast - goal - cellar")),
    ],
    ids=["a secret link", "a false line"],
)
async def test_a_heading_and_its_reaches_tell_nothing_of_what_lies_ahead(table, secret):
    async def play(gm, ann, deed):
        await enter_with_a_map(gm, ann)
        await deed(gm)
        await ann.suggestions("reach toward", "goal")
        await ann("reach toward", goal="goal")
        for cards in ("8♥", "5♥ 6♠"):
            table.rng.stack(cards)
            for _ in cards.split():
                await ann("reach draw")
        await ann("reach odds")

    assert "Unsure where you are" in await assert_no_tell(table, play, secret)


@pytest.mark.parametrize("elsewhere", ["attic", "cellar", "south"])
async def test_where_they_strayed_is_no_tell_until_they_have_their_bearings(table, elsewhere):
    async def play(gm, ann, deed):
        await enter_with_a_map(gm, ann)
        await ann("reach toward", goal="goal")
        for cards in ("2♥ 7♥", "3♠ 4♣"):
            table.rng.stack(cards)
            for _ in cards.split():
                said = await ann("reach draw")
            if "7♥" in cards:
                await placed_in("north")(gm)
                await deed(gm)
        await ann.choose(said, "Head for", "east")
        await deed(gm)
        await ann("map show")
        await ann("party log")

    assert "**4♣" in await assert_no_tell(table, play, placed_in(elsewhere))


async def any_tap(gm, ann, rng, shunned=()):
    status = await ann("party status")
    if status.labels == ["GM notes"]:
        notes = await gm.tap(status, "GM notes")
        return await gm.tap(notes, "Announce" if "Announce" in notes.labels else "Mark resolved")
    offered = [each for each in controls(status.card) if each.get("label") not in {"GM notes", "Joker", *shunned}]
    by_cards = [each for each in offered if any(f":{name}:" in each["custom_id"] for name in ("draw", "toward"))]
    if not offered:
        return await ann.taps(status, "Joker", "♦", "3♦")
    control = rng.choice(offered + by_cards * 3)
    person = gm if control.get("label") in {"Allow", "Not that way"} else ann
    values = [rng.choice(control["options"])["value"]] if "options" in control else None
    return await person.send_id(control["custom_id"], values=values)


@pytest.mark.parametrize("seed", range(4))
async def test_twins_who_mix_cards_and_taps_receive_the_same_bytes(table, seed):
    seen = []
    for twin in "ab":
        script, secrets = Random(seed), Random(f"{twin}{seed}")
        channel = table.guild.create_text_channel("twin")
        gm, ann = table.gm.at(channel), Witness(table.ann.at(channel))
        await enter(gm, ann, disguised(any_site(script), secrets), script)
        await gm("gm settings", search_chance=0, wander_chance=0, scale="underground")
        for _ in range(30):
            table.rng.seed(script.random())
            table.rng.dice.clear()
            table.rng.roll(*[1, 2] * 20)
            await any_tap(gm, ann, script, ["Allow"] * ("sealed door" in (await ann("party status")).public))
        seen.append(await ann.received())
    assert seen[0] == seen[1]
    assert " turns" in "".join(seen[0])


@pytest.mark.parametrize("seed", range(3))
async def test_a_mixed_delve_exports_whole_and_undoes_step_by_step(table, seed):
    rng = Random(seed)
    await enter(table.gm, table.ann, any_site(rng), rng)
    await table.gm("gm settings", pictures=False, scale="underground")
    await table.ann("pc add", name="Odo", int=16)
    await assert_exports_and_undoes(table, lambda: any_tap(table.gm, table.ann, rng), 40)


async def test_from_the_open_a_place_that_only_one_site_has_needs_no_site_named(table):
    await table.sample()
    await table.gm("gm place")
    assert "**wharves**" in (await table.gm("gm place", area="wharves")).public
    await table.gm("gm place")
    await table.site("gate - crypts")
    assert "Old Keep" in (await table.gm("gm place", area="crypts")).refusal
