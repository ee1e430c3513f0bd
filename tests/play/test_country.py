"""Headings, arrival, getting lost and camp, through the commands."""

import re

import pytest

from tests.play.country import KEY, prepare, reach, save_table, set_off


async def test_a_reach_follows_the_heading_and_finds_what_is_keyed_where_it_ends(table):
    heading = await set_off(table)
    assert "Making for **Lakeside tombs**: 4 hexes, about 9 hours." in heading.public
    table.rng.stack("5♦ 2♠")
    said = await reach(table.ann, heading, "5♦")
    assert "5 hours through forest (0601) and hills (0502), and **a discovery**" in said.public
    assert "2 hexes to Lakeside tombs" in said.public
    assert "cairn" not in said.public
    assert "keyed to hex 0502" in (await table.gm.tap(said, "GM notes")).private


async def test_a_round_trip_names_its_next_goal(table):
    await set_off(table)
    said = await table.ann("reach toward", goal="0502, Highford")
    assert "You are at **Highford** (0701). 4 hexes to Highford, by way of 0502." in said.public


async def test_a_shared_find_is_edited_first_and_goes_on_the_map_by_the_name_given(table):
    heading = await set_off(table)
    table.rng.stack("5♦ 2♠")
    note = await table.gm.tap(await reach(table.ann, heading, "5♦"), "GM notes")
    assert re.fullmatch(r"\s*A cairn with \d skulls.", (await table.gm.tap(note, "Share")).typed)
    shared = await table.gm.share(note, "Stones.", heading="Cairn")
    assert "> Stones." in shared.public
    assert "skulls" not in shared.public
    shown = await table.ann("map show")
    assert "**Cairn** (0502): in this hex" in shown.public
    assert "The trail lately: 0701 > 0601 > 0502" in shown.public
    assert "0502 hills" in shown.attachments[0].description


async def test_there_and_back_again_by_taps(table):
    ann, said = table.ann, await set_off(table, explore="players")
    table.rng.stack("8♥ 2♠")
    said = await reach(ann, said, "8♥")
    table.rng.stack("7♥ 2♠")
    said = await reach(ann, said, "7♥")
    assert "**You arrive** at **Lakeside tombs**" in said.public
    assert "**15:00**" in said.public
    assert "7 of 8 h" in said.public
    assert "Three doors" not in said.public
    assert "Three doors" in (await table.gm.tap(said, "GM notes")).private
    said = await ann.tap(said, "Enter")
    assert "no time lost" in said.public
    assert said.public.partition("\n\n")[0].count("**porch**") == 1
    said = await ann.tap(await ann.tap(await ann.tap(said, "way 1"), "Back"), "Way out")
    said = await ann.tap(await ann.choose(said, "Head for", "Highford"), "Camp until dawn")
    assert said.when == "day 2, 06:00"
    for card in ("8♥", "7♥"):
        table.rng.stack(f"{card} 2♠")
        said = await reach(ann, said, card)
    assert "**You arrive** at **Highford**" in said.public
    assert "no time lost" in (await ann.tap(said, "End watch")).public


async def test_the_lost_hear_no_hex_until_a_safe_watch_gives_back_their_bearings(table):
    ann, said = table.ann, await set_off(table)
    table.rng.stack("5♥ 2♠ 4♥ 7♥")
    said = await reach(ann, await reach(ann, said, "5♥"), "4♥")
    assert "The party is lost" in said.public
    true_hex = (await table.party()).country.true_hex
    assert true_hex != "0502"
    assert f"really in hex **{true_hex}**. They last knew 0502" in (await table.gm("gm status")).private
    table.rng.stack("2♥ 3♥")
    said = await reach(ann, said, "2♥")
    assert "**Lost**, and still making for Lakeside tombs" in said.public
    assert not any(word in said.public for word in ("(0", "hex", "mile"))
    assert "You have your bearings again" in (await ann.tap(said, "End watch")).public
    assert (await table.party()).country.goals


async def test_a_wandering_hit_breaks_camp_but_never_at_a_safe_place(table):
    await set_off(table, wander_chance=6)
    said = await table.ann.tap(await table.gm("gm time", set="20:00"), "Camp until dawn")
    assert said.when == "day 2, 06:00"
    await table.gm("gm place", hex="0601")
    table.rng.roll(1, 90)
    said = await table.ann.tap(await table.ann("party camp"), "Camp anyway")
    assert "1 hour 30 minutes, short of the eight hours of a full rest" in said.public
    assert "Wandering monster" in (await table.gm.tap(said, "GM notes")).private


async def test_the_heading_cannot_change_with_a_hand_dealt(table):
    await table.ann.tap(await set_off(table), "Draw")
    before = await table.game()
    assert (await table.ann("reach toward", goal="south")).refusal
    assert await table.game() == before


@pytest.mark.parametrize(
    ("command", "options", "hint"),
    [
        ("reach toward", {"goal": "Lakesid tomb"}, "Did you mean **Lakeside tombs**?"),
        ("reach toward", {"goal": "cairn"}, "knows no place called"),
        ("reach toward", {"goal": "north, Highford"}, "`north 3`"),
        ("gm place", {"hex": "B7"}, "</prep route:"),
        ("gm reveal", {"hex": "0502"}, "Give one with `name`"),
        ("prep route", {"hexes": "0601 0502"}, "</reach toward:"),
        ("prep show", {"hex": "0330"}, "Its nearest hex is **0303**"),
    ],
)
async def test_a_slip_gets_a_private_hint_and_changes_nothing(table, command, options, hint):
    await set_off(table)
    before = await table.game()
    assert hint in (await table.gm(command, **options)).refusal
    assert await table.game() == before


async def test_a_terrain_that_no_hex_has_is_kept_with_a_suggestion(table):
    await prepare(table.gm)
    saved = await table.gm.type(await table.gm("prep terrain"), "forrest: 1/2")
    assert "no hex has the terrain **forrest**. Did you mean **forest**?" in saved.private
    assert "forrest" in (await table.gm("prep terrain")).typed


async def test_a_revealed_place_can_be_headed_for_and_is_no_discovery(table):
    await set_off(table)
    assert "**Cairn** goes on the map" in (await table.gm("gm reveal", hex="0502", name="Cairn")).public
    table.rng.stack("5♦ 2♠")
    said = await reach(table.ann, await table.ann("reach toward", goal="cairn"), "5♦")
    assert "**You arrive** at **Cairn**" in said.public
    assert "no table of yours fits" in (await table.gm.tap(said, "GM notes")).private


async def test_a_key_alone_gives_the_party_no_hex(table):
    await prepare(table.gm, KEY)
    assert "</gm place:" in (await table.ann("reach toward", goal="Highford")).refusal
    assert await table.ann.suggestions("reach toward", "goal") == []
    table.rng.stack("5♥ 2♠")
    assert "15 miles" in (await table.ann("reach draw")).public


async def test_a_revealed_place_follows_its_entrys_marks_and_can_be_rubbed_out(table):
    gm = table.gm
    await set_off(table)
    assert "A cairn with" in (await gm("gm reveal", hex="0502", name="Cairn")).private
    assert "Enter" not in (await gm("gm place", hex="0502")).labels
    box = await gm("prep key")
    await gm.type(box, box.typed.replace("skulls.", "skulls and a stair. (site: Tomb)"))
    assert "Enter" in (await table.ann("party status")).labels
    assert "rubbed out" in (await gm("gm reveal", hex="0502", name="-")).public
    assert "Cairn" not in (await table.ann("map show")).public


async def test_revealing_a_name_that_fits_no_entry_gives_no_site_away(table):
    gm = table.gm
    await prepare(gm, "0503: Hidden vault. (site: Tomb)")
    await gm("gm place", hex="0503")
    said = await gm("gm reveal", hex="0503", name="Old oak")
    assert "stands for no entry" in said.private
    assert "Enter" not in said.labels
    assert "Enter" in (await gm("gm reveal", hex="0503", name="Vault")).labels


async def test_impassable_ground_is_gone_round_as_soon_as_it_is_seen(table):
    said = await set_off(table)
    await table.gm.type(await table.gm("prep key"), f"{KEY}0402: (terrain) sea")
    await table.gm.type(await table.gm("prep terrain"), "sea: impassable")
    table.rng.stack("6♥ 2♠")
    said = await reach(table.ann, said, "6♥")
    assert "**blocked** by sea (0402)" in said.public
    assert (await table.party()).miles == 18


async def test_advice_inside_a_site_opens_a_watch_of_turns(table):
    await set_off(table)
    await table.bob("pc add", name="Odo", int=13)
    await table.gm("gm place", area="hall")
    assert "0 of 8 turns" in (await table.ann("reach consult", with_="Odo")).public


async def test_a_town_gives_no_shelter_to_those_who_are_miles_along_the_road(table):
    said = await set_off(table)
    table.rng.stack("2♥ 3♠")
    assert "(6 hours) passes" in (await table.ann.tap(await reach(table.ann, said, "2♥"), "End watch")).public


async def test_another_layout_plans_the_way_again(table):
    await set_off(table)
    await table.gm("gm settings", hex_layout="odd-rows-right")
    assert len((await table.party()).country.path) == 5


async def test_a_note_made_in_the_open_comes_back_on_the_next_visit_to_that_hex(table):
    await set_off(table)
    await table.gm("gm note", text="They owe the ferryman.")
    assert "ferryman" not in (await table.gm("gm place", hex="0601")).private
    assert "ferryman" in (await table.gm("gm place", hex="0701")).private


async def test_a_camp_that_would_skip_a_day_is_not_offered_and_asks_first(table):
    said = await set_off(table)
    assert ("Rest 8 hours" in said.labels, "Camp until dawn" in said.labels) == (True, False)
    asked = await table.ann("party camp")
    assert "camps for 1 day, **until 06:00 on day 2**" in asked.refusal
    await table.gm("gm time", set="day 2 01:00")
    table.rng.stack("4♥ 2♠")
    await reach(table.ann, await table.ann("party status"), "4♥")
    assert "**until 06:00 on day 3**" in (await table.ann("party camp")).refusal


async def test_a_heading_is_dropped_from_the_menu(table):
    said = await table.ann.choose(await set_off(table), "Head for", "Nowhere")
    assert "drops its heading" in said.public
    assert not (await table.party()).country.goals


async def test_a_discovery_from_a_table_goes_on_the_map_when_it_is_shared(table):
    await set_off(table)
    await save_table(table.gm, "1 A standing stone", kind="discovery")
    told = await table.gm.share(await table.gm("gm roll", dice="discovery"), heading="The Stone")
    assert "**The Stone** goes on the map, in hex 0701" in told.public


async def test_the_gm_places_the_party_by_a_places_name(table):
    await prepare(table.gm, KEY + "0404: (name: Dragon lair) A red one.")
    assert await table.gm.suggestions("gm place", "hex", "lake") == ["Lakeside tombs"]
    assert await table.gm.suggestions("gm place", "hex", "drag") == ["Dragon lair"]
    assert "**Lakeside tombs** (0303)" in (await table.gm("gm place", hex="lakeside")).public
    placed = await table.gm("gm place", hex="dragon lair")
    assert ("hex 0404" in placed.public, "ragon" in placed.public, "A red one" in placed.private) == (True, False, True)
    assert "Did you mean **Highford**?" in (await table.gm("gm place", hex="Hihgford")).refusal
