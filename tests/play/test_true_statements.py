"""What the bot says is so, and no option is ignored in silence."""

import re

import pytest
from markdown_it import MarkdownIt


async def with_false_line(table, line="treasure vaults - dragon hoard - exit"):
    await table.sample()
    box = await table.gm("gm map edit", map="odo")
    await table.gm.type(box, f"{box.typed}\n{line}")


async def test_a_goal_behind_a_false_line_is_left_out_and_the_journey_goes_on(table):
    await with_false_line(table, "treasure vaults - dragon hoard")
    said = await table.ann("map travel", route="dragon hoard, crypts")
    assert "**no route** to dragon hoard from here, so you leave it out" in said.public
    assert "You reach **crypts**" in (await table.ann.tap(said, "Press on")).public


async def test_a_journey_that_ends_for_want_of_a_route_names_the_goal_that_has_none(table):
    await with_false_line(table, "treasure vaults - dragon hoard")
    said = await table.ann("map travel", route="dragon hoard, treasure vaults")
    assert "**no route** to dragon hoard from here, so the journey ends" in said.public


async def test_the_gm_is_told_of_false_lines_and_given_no_odds_of_crossing_one(table):
    await with_false_line(table)
    await table.gm("gm settings", pace="narrated")
    await table.ann("map travel", route="exit")
    status = (await table.gm("gm status")).refusal
    assert "stop at the **false line** from treasure vaults to dragon hoard" in status
    assert "False lines: dragon hoard to exit and dragon hoard to treasure vaults" in status
    assert "True route" not in status
    assert "whole route" not in status


async def test_a_players_save_makes_no_false_line_real_and_no_rubbed_out_link_false(table):
    await table.ann("pc add", name="Mira", int=13)
    await table.ann.type(await table.ann("map draw"), "exit - hall - well - cellar")
    await table.gm.type(await table.gm("gm map edit", map="mira"), "exit - hall - well - exit\nhall - hoard")
    box = await table.ann("map draw")
    await table.ann.type(box, f"{box.typed}\nhall - attic")
    truth = (await table.game()).plan(1).graph
    assert {f"{line.a} {line.b}" for line in truth.lines} == {"exit hall", "hall well", "cellar well", "attic hall"}
    assert "hoard" not in truth


async def test_a_party_never_strays_into_the_area_that_it_seeks(table):
    await table.sample()
    await table.gm("gm place", area="outer gates")
    await table.gm("gm place", area="crypts")
    table.rng.roll(3, 4)
    said = await table.gm("map travel", route="outer gates", map="pedlar")
    assert (
        "**Lost, previous area**, but there is none to stray to, so they are **stuck**: really in tomb hall (crypts)"
        in said.private
    )


async def test_a_party_is_not_told_that_it_has_not_found_the_area_that_it_stands_in(table):
    await table.sample(pace="narrated")
    await table.gm("gm place", area="crypts", announce=False)
    table.rng.roll(5, 5)
    said = await table.gm.tap(await table.gm("map travel", route="crypts", map="pedlar"), "Tell them")
    assert "The party is in **crypts**" in said.public
    assert "not found" not in said.public


async def test_an_added_area_has_a_name_that_could_be_the_gms(table):
    await table.ann("pc add", name="Mira", int=1)
    await table.gm.tap(await table.site("hall - side passage"), "Start there with a map")
    await table.gm("gm settings", pace="narrated")
    await table.gm("gm map set", map="Found", maker_int=1)
    table.rng.roll(1, 1)
    said = await table.gm.tap(await table.gm("map travel", route="side"), "Tell them")
    assert "The party is in **bare chamber**" in said.public


@pytest.mark.parametrize("seed", range(4))
async def test_choosing_another_result_keeps_the_wandering_dice_and_the_monster(table, seed):
    await table.sample(pace="narrated", wander_chance=6, wander_minutes=5)
    table.rng.seed(seed)
    table.rng.roll(2, 2)
    await table.gm("gm map set", map="pedlar", maker_int=2)
    shown = await table.gm("map travel", route="exit", map="pedlar")
    dice, monster = re.findall(r"Wandering: .+|Wandering monster.+\n> .+", shown.private)
    chosen = (await table.gm.choose(shown, "Announce another", "Stuck")).private
    assert dice in chosen
    assert monster in chosen


async def test_no_roll_leads_back_from_another_site_and_the_gm_is_warned(table):
    await table.sample()
    await table.site("adit - shaft", "Mine")
    assert "No map roll will arrive" in (await table.gm("gm place", site="Mine", announce=False)).refusal
    table.rng.roll(1, 2)
    said = await table.gm("map travel", route="exit")
    assert "30 minutes on, you have not found crypts" in said.public
    assert "not in this map's site" in said.private
    assert (await table.party()).position.true.area == "adit"


async def test_a_new_modifier_in_the_same_watch_deals_nothing_and_the_same_one_draws(table):
    table.rng.stack("2♥ 3♥")
    await table.ann("reach draw")
    assert "began with a hand of 1, and keeps it" in (await table.ann("reach draw", modifier=2)).refusal
    assert "**3♥**" in (await table.ann("reach draw", modifier=0)).public


async def test_a_modifier_with_a_hand_dealt_is_said_to_change_nothing(table):
    await table.ann("reach draw", modifier=1)
    assert not (await table.ann("reach draw", modifier=1)).private
    assert "`modifier` changed nothing" in (await table.ann("reach draw", modifier=4)).private


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("party light", {"kind": "out", "minutes": 5}, "`minutes` means nothing"),
        ("prep remove", {"kind": "route", "name": "0101"}, "`name` means nothing"),
        ("prep remove", {"kind": "key", "name": "0909"}, "nothing in hex 0909"),
        ("pc add", {"name": "Scout", "int": 9, "guide": True, "player": "ann"}, "has no player"),
        ("gm maproll", {"int": 8, "wis": 14}, "Wis counts only on another's map"),
        ("gm roll", {"dice": "threat", "reason": "the ford"}, "the ford: Threat"),
    ],
)
async def test_an_option_is_used_or_answered(table, command, options, words):
    await table.sample()
    options = {name: table.ann if name == "player" else value for name, value in options.items()}
    assert words in (await table.gm(command, **options)).refusal


async def key_of(table):
    return [(entry.hex, entry.text, entry.found) for entry in (await table.game()).key()]


async def test_one_hex_can_be_removed_from_the_key(table):
    await table.gm.type(await table.gm("prep key"), "0304 Tower\n0304 Cellar\n0305 Ford")
    assert "Removed hex 0304, with its 2 entries" in (await table.gm("prep remove", kind="key", name="304")).refusal
    assert await key_of(table) == [("0305", "Ford", False)]


@pytest.mark.parametrize(
    ("typed", "hexes", "warned"),
    [
        ("0304 to 0308", "0304 0305 0306 0307 0308", False),
        ("0204 0504-0304", "0204 0504 0404 0304", True),
        ("b4 to b6 to d6", "B4 B5 B6 C6 D6", False),
        ("0304 to 0508", "0304 0508", True),
        ("to 0304", "0304", False),
    ],
)
async def test_a_route_fills_in_a_straight_run_and_warns_of_a_leap(table, typed, hexes, warned):
    assert ("not neighbours" in (await table.gm("prep route", hexes=typed)).private) == warned
    assert (await table.party()).hex_route.hexes == tuple(hexes.split())


async def test_found_marks_are_as_typed_and_outlast_an_upload_and_a_mended_typo(table):
    gm = table.gm
    assert "Now found: 0304" in (await gm.type(await gm("prep key"), "0304 (found) Towr\n0305 Ford")).private
    box = await gm("prep key")
    await gm.type(box, box.typed.replace("Towr", "Tower"))
    assert await key_of(table) == [("0304", "Tower", True), ("0305", "Ford", False)]
    upload = await gm("prep key", file=("key.csv", b"Hex,Text\n0304,Tower of owls\n0305,Ford\n"))
    assert "Still found: 0304" in (await gm.tap(upload, "Save")).refusal
    box = await gm("prep key")
    assert "No longer found: 0304" in (await gm.type(box, box.typed.replace("(found) ", ""))).refusal
    assert await key_of(table) == [("0304", "Tower of owls", False), ("0305", "Ford", False)]


async def test_a_lettered_hex_is_not_a_die(table):
    await table.gm.type(await table.gm("prep key"), "B2: 1d1 tunnel comes out in D4\nD6: A well")
    await table.gm.type(await table.gm("prep table", kind="threat"), "1-6 D1 wolves from D6")
    await table.gm("prep route", hexes="B2")
    table.rng.stack("2♦")
    assert "1 (1d1) tunnel comes out in D4" in (await table.gm("reach draw")).private
    assert "1 (D1) wolves from D6" in (await table.gm("gm roll", dice="threat")).refusal


async def test_watches_have_names(table):
    for moment, watch in (("05:00", "night"), ("07:00", "morning"), ("14:00", "evening"), ("22:00", "night")):
        await table.gm("gm time", set=f"day 2 {moment}")
        status = await table.ann("party status")
        assert status.when == f"day 2, {moment}"
        assert f"{watch.capitalize()} watch" in status.public


async def test_a_lost_watch_credits_its_miles_to_the_earlier_reaches(table):
    table.rng.stack("5♥ 6♥")
    await table.ann("reach draw")
    assert "Its earlier reaches covered 15 miles" in (await table.ann("reach draw")).public


async def test_lights_go_out_in_the_order_of_the_clock(table):
    await table.ann("party light", kind="lantern")
    await table.ann("party light", kind="torch")
    told = (await table.ann("party rest")).public
    assert told.index("torch burns out** at 07:00") < told.index("lantern burns out** at 10:00")


async def test_no_hand_is_said_to_be_larger_than_the_pool(table):
    await table.gm("gm settings", randomiser="d8")
    await table.ann("pc add", name="Mira", int=10, int_modifier=10)
    assert "next hand of 8 dice" in (await table.ann("reach odds")).public
    assert "up to 8 dice a reach" in (await table.ann("reach draw")).public


@pytest.mark.parametrize("text", ["Title\\n===", "a\\n\\n    code", "R&amp;D &#65;", "a\\n=", "a\\n---"])
async def test_a_gms_text_stays_text_in_the_log_files(table, text):
    await table.gm.type(await table.gm("prep table", kind="threat"), f'1-6 "{text}"')
    await table.gm.share(await table.gm("gm roll", dice="threat"))
    stored = (await table.game()).table("threat", None).rows[0].text
    assert "\\" not in stored
    for command in ("party log", "gm log"):
        markdown = (await (await table.gm(command, file=True)).attachments[0].read()).decode()
        tokens = MarkdownIt("commonmark").parse(markdown)
        assert [token.type for token in tokens].count("heading_open") == 3
        assert "code_block" not in [token.type for token in tokens]
        shown = "".join(child.content for token in tokens for child in token.children or () if child.type == "text")
        assert "".join(stored.split()) in "".join(shown.split())
