import pytest


async def test_the_three_roll_walk_to_the_exit(table):
    await table.sample()
    walk = await table.ann("map travel", route="crypts exit")
    assert "**Odo** leads by Odo's map: treasure vaults > crypts > outer gates > exit." in walk.public
    assert walk.public.count("You reach") == 3
    assert not walk.private
    assert (await table.gm.tap(walk, "GM notes")).refusal.count("2d6 =") == 3


async def test_a_gm_who_travels_gets_the_note_at_once(table):
    await table.sample()
    walk = await table.gm("map travel", route="exit", reader="Brann")
    assert "vs 5 (maker 11, Wis 14, halved: a lie), from " in walk.private
    assert "%" not in walk.private
    assert "2d6" not in walk.public


UNSURE = "30 minutes on, you have not found outer gates and are **unsure where you are**"


@pytest.mark.parametrize(
    ("score", "dice", "told", "noted"),
    [
        (12, (1, 1), "after 1 hour 30 minutes", "**Arrive, x3**"),
        (12, (2, 2), "after 45 minutes", "**Arrive, x1.5**"),
        (12, (3, 4), "after 30 minutes", "**Arrive, x1**"),
        (12, (5, 5), "after 15 minutes", "**Arrive, x0.5**"),
        (12, (6, 6), "after 15 minutes", "**Arrive, x0.5, no wandering rolls**"),
        (1, (1, 1), UNSURE, "**Lost, new area**: really in ossuary"),
        (1, (2, 2), UNSURE, "**Lost, random area**: really in "),
        (1, (3, 4), UNSURE, "**Lost, previous area**: really in counting room (treasure vaults)"),
        (1, (5, 5), UNSURE, "**Stuck**: really in tomb hall (crypts)"),
        (1, (6, 6), "after 2 hours 30 minutes", "**Arrive, x5**"),
    ],
)
async def test_each_cell_of_the_table(table, score, dice, told, noted):
    await table.sample()
    await table.ann("map travel", route="crypts")
    await table.gm("pc edit", name="Odo", int=score)
    table.rng.roll(*dice)
    stage = await table.ann("map travel", route="outer gates")
    assert told in stage.public
    assert noted in (await table.gm.tap(stage, "GM notes")).refusal


async def test_a_lost_party_finds_its_way_again_after_a_restart(table):
    await table.sample()
    table.rng.roll(2, 2, 3, 4)
    lost = await table.ann("map travel", route="exit", map="pedlar")
    await table.restart()
    assert "Last known area: **crypts**" in (await table.ann("party status")).public
    assert "Really in **counting room (treasure vaults)**" in (await table.gm("gm status")).refusal
    for shown in ((await table.ann("map show")).public, (await table.gm("prep show", site="old")).private):
        assert "Route: crypts > outer gates > exit." in shown
    table.rng.roll(*[2] * 6)
    found = (await table.ann.tap(lost, "Press on")).public
    assert "you recognise where you are: **crypts**" in found
    assert "You reach **exit**" in found


async def test_a_lying_map_reads_like_an_honest_one(table):
    heard = []
    for reaction, verdict in (((1, 2), "it is a lie"), ((2, 2), "it is honest")):
        channel = table.guild.create_text_channel(verdict)
        gm, ann = table.gm.at(channel), table.ann.at(channel)
        await gm("party start", sample=True)
        table.rng.roll(*reaction, 2, 2, 6, 6)
        given = await gm("gm map give", name="Bargain", to="Mira", seller="neutral", maker_int=12)
        assert verdict in given.private
        said = [given, await ann("map travel", route="crypts", map="Bargain"), await ann("party status")]
        heard.append([(each.public, each.labels) for each in said])
    assert heard[0] == heard[1]


async def test_players_with_no_gm_type_a_map_and_walk_it(table):
    await table.ann("pc add", name="Mira", int=13)
    box = await table.ann("map draw")
    await table.restart()
    wrong = await table.ann.type(box, "exit - hall\nhall ? vault")
    assert "ine 2" in wrong.refusal
    again = await table.ann.tap(wrong, "Fix the text")
    assert again.typed == "exit - hall\nhall ? vault"
    assert "Mira draws **Mira's map**" in (await table.ann.type(again, "exit - hall - vault")).public
    assert "Name that area first" in (await table.ann("map travel", route="exit")).refusal
    assert "vault > hall > exit" in (await table.ann("map travel", route="vault exit")).public
    assert "hall" in (await table.ann("map draw")).typed


async def test_a_players_text_box_is_refused_once_the_party_is_in_a_gms_site(table):
    await table.ann("pc add", name="Mira", int=13)
    box = await table.ann("map draw")
    await table.site("exit - hall\nhall ? vault")
    await table.gm("gm place", area="hall")
    assert "not typed" in (await table.ann.type(box, "hall - vault")).refusal


async def test_a_gm_draws_a_false_line_unannounced(table):
    await table.sample()
    box = await table.gm("gm map edit", map="odo")
    edited = await table.gm.type(box, box.typed + "\ntreasure vaults - exit")
    assert "False lines: exit to treasure vaults" in edited.refusal
    assert "**no such way** to exit" in (await table.ann("map travel", route="exit")).public


async def test_routes_are_suggested_and_typos_answered_from_the_map_alone(table):
    await table.sample()
    assert await table.ann.suggestions("map travel", "route", "crypts ou") == [
        "crypts > outer gates",
        "crypts > river mouth",
    ]
    assert await table.ann.suggestions("map travel", "route", "oss") == []
    assert await table.ann.suggestions("map show", "map") == ["Odo's map", "Pedlar's map", "Street plan"]
    assert await table.ann.suggestions("reach consult", "with", "odo b") == ["Odo, Brann"]
    assert await table.gm.suggestions("gm place", "area", "oss") == ["ossuary"]
    assert "Did you mean **crypts**?" in (await table.ann("map travel", route="cyrpts")).refusal
    assert "ossuary" not in (await table.ann("map travel", route="osuary")).refusal


async def test_a_roll_with_no_set_up_seats_the_caller_in_public(table):
    said = await table.gm("gm maproll", int=8, wis=14, maker_int=11, halved=True, roll=7)
    assert "**Lost, previous area**. 2d6 = 7 vs 5 (maker 11, Wis 14, halved: your ruling), as typed." in said.private
    assert said.public == "**gwen** is now a GM here."
    table.rng.roll(3, 4)
    assert (await table.gm("gm roll", dice="2d6+1", reason="morale")).refusal == "morale: 2d6+1 = **8** (dice: 3, 4)"
    assert "morale" in (await table.gm("gm log")).refusal


async def test_a_stage_is_told_from_the_last_known_area_wherever_the_party_really_is(table):
    await table.sample()
    await table.gm("gm place", area="library", announce=False)  # Its line to the crypts takes 45 minutes.
    table.rng.roll(5, 5)
    told = (await table.ann("map travel", route="exit", map="pedlar")).public
    assert "treasure vaults > crypts > outer gates > exit" in told
    assert "30 minutes on, you have not found crypts" in told
    await table.gm("gm place", area="crypts")
    await table.gm("gm place", area="caves", announce=False)
    table.rng.roll(5, 5)
    assert "you have not found outer gates" in (await table.ann("map travel", route="exit", map="pedlar")).public
