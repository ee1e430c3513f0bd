import json

import pytest

from tests.table import controls

TOMB = """!porch - hall (way: bronze doors) - shrine (way: north arch / south arch)
hall - stair (way: iron door, locked) - cistern (way: steps) - nest (way: hole)
shrine ? reliquary (way: panel)
Upper tomb: (rooms) porch, hall, shrine
Drowned level: (rooms) stair, cistern, nest
shrine: (called) painted room
shrine: (aloud) Faded saints line the walls.
shrine: The third saint's eye is a button."""


async def enter(table, text=TOMB, **settings):
    await table.ann("pc add", name="Mira", int=16)
    await table.gm("gm settings", **{"wander_chance": 0, "explore": "players", **settings})
    return await table.gm.tap(await table.site(text, "Tomb"), "Enter")


async def below(table, **settings):
    """In the cistern, with the iron door open."""
    locked = await table.ann.taps(await enter(table, **settings), "bronze", "iron")
    return await table.ann.tap(await table.gm.tap(locked, "Allow"), "steps")


def options(said, menu):
    return [option["label"] for option in said.control(menu)[1]["options"]]


async def test_a_room_is_read_aloud_once_under_its_public_name_and_its_note_is_the_gms(table):
    said = await table.ann.taps(await enter(table), "bronze", "north arch")
    assert said.public.startswith("10 minutes on, you enter **painted room** (Upper tomb).\n> Faded saints")
    assert set(said.labels) == {"hall: iron door", "Go to", "Head for", "Search", "Back", "Way out", "GM notes"}
    assert "shrine" not in said.public + json.dumps(controls(said.messages[0]))
    note = await table.gm.tap(said, "GM notes")
    assert note.refusal.startswith("They are in **shrine** (painted room).\n> The third saint's eye")
    assert note.labels[:2] == ["hall (south arch)", "reliquary (secret, panel)"]
    assert {"Set the ways", "Read it out", "Search", "Way out"} <= set(note.labels)
    hall = await table.ann.tap(said, "Back")
    assert "Back" not in hall.labels
    again = await table.ann.choose(hall, "Go to", "painted room")
    assert "back in **painted room**" in again.public
    assert "saints" not in again.public


async def test_under_explore_gm_a_players_tap_waits_and_pings_and_a_gms_moves(table):
    room = await enter(table, explore="gm")
    asked = await table.ann.tap(room, "bronze")
    assert asked.pinged == [table.gm.id]
    assert "waiting for the GM" in (await table.ann("reach draw")).refusal
    assert "Beyond it is **hall**" in (await table.gm.tap(asked, "GM notes")).refusal
    await table.restart()
    status = await table.bob("party status")
    assert "means to take **bronze doors**" in status.public
    refused = await table.gm.tap(status, "Not that way")
    assert (await table.party()).clock == 360
    hall = await table.gm.tap(await table.ann.tap(refused, "bronze"), "Allow")
    assert "They are in **hall**" in hall.private
    assert "you enter **painted room**" in (await table.gm.tap(hall, "north arch")).public


async def test_only_a_gm_opens_a_site_unless_the_players_explore(table):
    await table.sample(explore="gm")
    assert "The GM opens a site" in (await table.ann("map explore")).refusal
    assert "You are in **counting room** (treasure vaults)" in (await table.gm("map explore")).public
    room = await table.ann("map explore")
    assert "10 minutes on, you enter **tomb hall** (crypts)" in (await table.gm.tap(room, "bronze door")).public


async def test_a_lock_holds_until_allowed_and_trying_it_in_vain_takes_a_turn(table):
    hall = await table.ann.tap(await enter(table), "bronze")
    locked = await table.gm.tap(hall, "iron")
    assert "**iron door**, and it is **locked**" in locked.public
    refused = await table.gm.tap(locked, "Not that way")
    assert refused.when == "day 1, 06:20"
    stair = await table.gm.tap(await table.ann.tap(refused, "iron"), "Allow")
    assert "you enter **stair**" in stair.public
    assert "back in **hall**" in (await table.ann.tap(stair, "Back")).public


async def test_with_no_gm_a_waiting_proposal_goes_on_and_locks_open(table):
    asked = await table.ann.tap(await enter(table, explore="gm"), "bronze")
    await table.gm.leave()
    hall = await table.ann.tap(await table.ann("party status"), "Go on")
    assert "you enter **stair**" in (await table.ann.tap(hall, "iron")).public
    assert "Allow" in asked.labels


async def test_a_stage_stops_before_a_lock_and_its_roll_stands_once_allowed(table):
    await enter(table)
    await table.gm("gm map give", name="Chart", to="Mira", maker="Mira")
    table.rng.roll(1, 1)
    stopped = await table.ann.choose(await table.ann("map explore"), "Go to", "Drowned level")
    assert "10 minutes on, you enter **hall**" in stopped.public
    assert "it is **locked**" in stopped.public
    through = await table.gm.tap(stopped, "Allow")
    assert "You reach **Drowned level** after 1 hour 30 minutes.\nYou are in **stair**" in through.public
    assert options(through, "Go to") == ["Upper tomb (map roll)"]


async def test_a_search_finds_on_its_chance_and_the_gm_can_grant_it(table):
    room = await table.ann.taps(await enter(table), "bronze", "north arch")
    table.rng.roll(3)
    missed = await table.ann.tap(room, "Search")
    assert "find no hidden way" in missed.public
    note = await table.gm.tap(missed, "GM notes")
    assert "d6 = 3, needing 2" in note.refusal
    assert "panel" in (await table.gm.tap(note, "They find it")).labels
    await table.gm("gm undo")
    table.rng.roll(2)
    found = await table.ann.tap(await table.ann("party status"), "Search")
    assert "**You find a hidden way** from painted room: **panel**" in found.public
    assert "you enter **reliquary**" in (await table.ann.tap(found, "panel")).public
    assert "shrine ? reliquary" in (await table.gm("prep site", name="Tomb")).typed


async def test_the_flight_is_one_roll_from_memory_and_walks_on_to_the_way_out(table):
    room = await below(table)
    table.rng.roll(3, 4)
    fled = await table.ann.tap(room, "Way out")
    assert "**Mira** leads from memory: Drowned level > Upper tomb." in fled.public
    assert "back in **porch**" in fled.public
    notes = (await table.gm.tap(fled, "GM notes")).refusal
    assert notes.count("2d6 =") == 1
    assert "vs 8 (Int 16, own map, halved: from memory)" in notes
    route = await table.ann.tap(fled, "Show the route")
    assert "Route: Drowned level > Upper tomb" in route.refusal
    assert route.attachments
    outside = await table.ann.tap(fled, "Way out: leave")
    assert "out in the open" in outside.public
    assert "You are in **porch**" in (await table.ann.tap(outside, "Enter")).public


async def test_a_makers_map_grows_by_area_and_is_preferred_to_memory(table):
    await enter(table)
    await table.ann("map draw")
    locked = await table.ann.taps(await table.ann("map explore"), "bronze", "iron")
    await table.gm.tap(locked, "Allow")
    assert "- **Drowned level**: Upper tomb. Unexplored: steps" in (await table.ann("map show")).public
    assert "leads by Mira's map" in (await table.ann("map travel", route="exit")).public


async def test_typed_travel_falls_back_on_memory(table):
    await below(table)
    assert await table.ann.suggestions("map travel", "route") == ["Drowned level", "Upper tomb"]
    assert "leads from memory" in (await table.ann("map travel", route="upper")).public


async def test_a_party_moved_unawares_is_offered_the_room_it_believes_in_and_can_press_on(table):
    room = await enter(table)
    await table.gm("gm place", area="nest", announce=False)
    astray = await table.ann.tap(room, "bronze")
    assert astray.public.startswith("10 minutes on, nothing looks as it should")
    assert astray.labels == ["Press on", "Look about", "GM notes", "Head for"]
    table.rng.roll(3, 3)
    assert "You are in **porch**" in (await table.ann.tap(astray, "Press on")).public


async def test_the_dark_is_mentioned_only_once_a_light_has_been_used(table):
    room = await enter(table)
    assert "dark" not in room.public
    lit = await table.ann("party light", kind="torch", minutes=10)
    assert "Torch: 10 minutes" in lit.public
    dark = await table.ann.tap(lit, "bronze")
    assert "**It is dark**" in dark.public
    assert "Torch: 1 hour" in (await table.ann.tap(dark, "Light a torch")).public


async def test_walking_brings_wandering_rolls(table):
    hall = await table.ann.tap(await enter(table, wander_chance=1), "bronze")
    table.rng.roll(1)
    assert "**An encounter!**" in (await table.ann.tap(hall, "north")).public


async def test_notes_on_the_map_are_public_and_the_gms_come_back_on_the_next_visit(table):
    await table.ann.tap(await enter(table), "bronze")
    assert (await table.gm("gm note", text="the *ghoul* is dead")).refusal
    await table.ann("map note", text="@everyone mind the step")
    assert "- (1) **Upper tomb**: \\@everyone mind the step" in (await table.ann("map show")).public
    assert "no area called" in (await table.ann("map note", text="x", area="Drowned level")).refusal
    back = await table.gm.taps(await table.ann("party status"), "north", "Back")
    assert "- the \\*ghoul\\* is dead" in back.private
    assert "ghoul" not in (await table.ann("party log")).private
    await table.ann("map note", text="-")
    assert "Notes" not in (await table.ann("map show")).public


async def test_a_gms_note_on_a_hex_comes_back_when_the_route_crosses_it(table):
    await table.gm("gm note", text="they burnt the bridge", hex="304")
    await table.gm("prep route", hexes="0304")
    table.rng.stack("2♥")
    assert "they burnt the bridge" in (await table.gm("reach draw")).private
    assert "either `area` or `hex`" in (await table.gm("gm note", text="x")).refusal


async def test_an_old_button_follows_its_way_through_an_edit_or_leads_nowhere(table):
    hall = await table.ann.tap(await enter(table), "bronze")
    arch = hall.control("north arch")[1]["custom_id"]
    assert not (await table.site(TOMB + "\nshrine = chapel", "Tomb")).public
    assert "you enter **painted room**" in (await table.ann.send_id(arch)).public
    await table.gm("gm undo")
    arch = (await table.ann("party status")).control("north arch")[1]["custom_id"]
    await table.site("!porch - hall - pit (way: north arch)\nUpper tomb: (rooms) porch, hall", "Tomb")
    gone = await table.ann.send_id(arch)
    assert "not there after all" in gone.public
    assert gone.control("north arch")[1]["custom_id"].rpartition(":")[2] != arch.rpartition(":")[2]


async def test_regrouping_renames_the_boxes_of_held_maps_and_keeps_notes(table):
    await enter(table, "!porch - hall - stair - nest")
    await table.gm("gm map give", name="Chart", to="Mira")
    await table.ann("map note", text="damp", area="hall")
    await table.site("!porch - hall - stair - nest\nTop: (rooms) porch, hall\nDeep: (rooms) stair, nest", "Tomb")
    shown = (await table.ann("map show")).public
    assert "You are in **porch** (Top)" in shown
    assert "- **Deep**: Top\n- **Top** (way out): Deep. Unexplored: way 1" in shown
    assert "- (1) **Top**: damp" in shown


@pytest.mark.parametrize(
    ("mark", "cause"),
    [
        ("c - vault (secrte)", "ine 2"),
        ("vault (secret", "ine 2"),
        ("a: (called) b", "called"),
        ("Wing: (rooms) a, z", "ine 2"),
        ("a: (aloud)", "ine 2"),
    ],
)
async def test_a_bad_mark_is_refused_and_the_text_is_kept(table, mark, cause):
    await table.gm("party start")
    refused = await table.site(f"a - b - c\n{mark}")
    assert cause in refused.refusal
    assert (await table.gm.tap(refused, "Fix the text")).typed.endswith(mark)


async def test_many_ways_are_a_menu_with_pages(table):
    room = await enter(table, "\n".join(f"hub - cell {n}" for n in range(30)))
    assert options(room, "Unexplored")[23:] == ["way 24", "More…"]
    room = await table.ann.choose(room, "Unexplored", "More")
    assert options(room, "Unexplored") == [*(f"way {n}" for n in range(25, 31)), "From the top…"]
    assert "you enter **cell 29**" in (await table.ann.choose(room, "Unexplored", "way 30")).public


async def test_the_fullest_room_fits_in_a_message(table):
    cells = [f"{'c' * 55} {n}" for n in range(16)]
    await enter(
        table, "\n".join([f"!gate - {'h' * 60}", *(f"{'h' * 60} - {cell} (way: {'w' * 40})" for cell in cells[:15])])
    )
    await table.ann("party light", kind="torch", minutes=1)
    room = await table.ann.tap(await table.ann("party status"), "way 1")
    assert len(room.labels) == 15 + 7
    assert await table.gm.tap(room, "GM notes")


async def test_a_typed_maps_lines_count_as_walked(table):
    await table.ann("pc add", name="Mira", int=18)
    await table.ann.type(await table.ann("map draw"), "exit - hall - well")
    await table.ann("map travel", route="exit hall")
    room = await table.ann("map explore")
    assert (set(room.labels), options(room, "Go to")) == (
        {"Go to", "Head for", "Search", "Way out"},
        ["exit (map roll)", "well (map roll)"],
    )


@pytest.mark.parametrize("choice", ["Save", "Save with these areas", "Rename the areas"])
async def test_a_long_site_is_offered_areas_to_take_rename_or_decline(table, choice):
    text = " - ".join(f"room {n}" for n in range(14))
    preview = await table.gm("prep site", name="Long", file=("long.txt", text.encode()))
    assert "I suggest 2 areas" in preview.private
    said = await table.gm.tap(preview, choice)
    if said.result.modal:
        await table.gm.type(said, "Cellars:" + said.typed.partition(":")[2])
    areas = (await table.game()).plan(1).areas
    assert bool(areas) == (choice != "Save")
    assert ("Cellars" in [area.name for area in areas]) == (choice == "Rename the areas")


async def test_a_long_typed_site_can_be_grouped_afterwards(table):
    saved = await table.site(" - ".join(f"room {n}" for n in range(14)))
    await table.gm.tap(await table.gm.tap(saved, "Group the rooms"), "Save with these")
    assert (await table.game()).plan(1).areas


async def redraw(table, lines):
    await table.gm("gm map give", name="Chart", to="Mira", maker="Mira")
    await table.gm.type(await table.gm("gm map edit", map="Chart"), lines)


@pytest.mark.parametrize("door", ["shrine", "Drowned level"])
async def test_a_false_way_in_tells_no_true_name_passes_no_lock_and_still_exports(table, door):
    await table.ann.tap(await enter(table), "Way out")
    await redraw(table, f"!{door} - Upper tomb")
    told = (await table.ann("map travel", route=door)).public
    assert told.startswith(f"The party is in **{door}**.\n\n**06:")
    assert (await table.party()).position.true.room == "porch"
    other = table.gm.at(table.guild.create_text_channel("other"))
    saved = ("party.json", await (await table.gm("gm export")).attachments[0].read())
    assert "Imported" in (await other("gm import", file=saved)).private


async def test_a_map_leads_back_in_by_the_way_out_that_the_party_used(table):
    await enter(table, "!hatch - cellar (way: grate, locked) - !porch\nHouse: (rooms) hatch, cellar, porch")
    await table.gm("gm undo")
    await table.gm("gm place", area="porch")
    await table.gm("map explore")
    await table.ann("map draw")
    await table.gm("gm place")
    assert "You are in **porch**" in (await table.ann("map travel", route="House")).public


async def test_only_a_journey_to_the_way_out_walks_on_to_it(table):
    room = await below(table)
    table.rng.roll(3, 4)
    assert "porch" not in (await table.ann.choose(room, "Go to", "Upper tomb")).public
    assert "back in **porch**" in (await table.ann("map travel", route="exit")).public


async def test_a_false_way_out_is_struck_from_the_map(table):
    await below(table)
    await redraw(table, "!Upper tomb - !Drowned level")
    tried = await table.ann.tap(await table.ann("party status"), "Way out")
    assert "**no way out** here" in tried.public
    assert "back in **porch**" in (await table.ann.tap(tried, "Way out")).public


async def test_a_map_that_was_started_late_still_leads_to_a_remembered_way_out(table):
    await table.ann.tap(await enter(table), "bronze")
    stair = await table.gm.tap(await table.ann.tap(await table.ann("map draw"), "iron"), "Allow")
    assert "leads by Mira's map" in (await table.ann.tap(stair, "Way out")).public


async def test_an_allowed_journey_is_led_by_one_whom_its_proposer_can_play(table):
    await below(table)
    await table.gm("pc add", name="Sage", int=18)
    asked = await table.ann.tap(await table.gm("gm settings", explore="gm"), "Way out")
    assert "**Mira** leads" in (await table.gm.tap(asked, "Allow")).public


async def test_a_line_walked_before_the_first_explore_is_no_unexplored_way(table):
    await table.sample(explore="gm")
    await table.ann("map travel", route="crypts")
    room = await table.gm.tap(await table.ann.tap(await table.ann("party status"), "Explore"), "Allow")
    assert {way.to for way in (await table.game()).progress(1).ways} == {"courtyard", "chapel", "strongroom"}
    assert "treasure vaults (map roll)" in options(room, "Go to")


async def test_going_to_a_room_stops_in_the_first_new_one_on_the_way(table):
    await enter(table, "!a - b - c - d\nWing: (rooms) a, b, c, d")
    assert "you enter **c**" in (await table.ann.choose(await table.gm("gm place", area="d"), "Go to", "a")).public


HOUSE = "!porch - hall - stair - crypt\nUpper: (rooms) porch, hall\nLower: (rooms) stair, crypt"


async def test_a_map_started_past_the_first_room_knows_the_way_out(table):
    await table.ann.taps(await enter(table, HOUSE), "way 1")
    await table.ann.taps(await table.ann("map draw"), "way 2")
    assert "leads by Mira's map" in (await table.ann("map travel", route="exit")).public


async def test_a_map_drawn_just_before_entering_is_followed_by_one_that_grows(table):
    await table.ann("pc add", name="Mira", int=16)
    await table.ann.type(await table.ann("map draw"), "exit - somewhere")
    assert "starts **Mira's map 2**. It will grow" in (await table.gm.tap(await table.site(HOUSE), "Enter")).public


async def test_splitting_a_walked_area_leaves_the_partys_map_whole(table):
    await enter(table, HOUSE)
    await table.ann.taps(await table.ann("map draw"), "way 1", "way 2", "way 3")
    await table.site("!porch - hall - stair - crypt\nUpper: (rooms) hall", "Tomb")
    drawn = (await table.game()).graph(1)
    assert (drawn.route("crypt", "porch"), drawn.ways_out) == (("crypt", "stair", "Upper", "porch"), ("porch",))
    assert len(drawn.lines) == 3


@pytest.mark.parametrize("proposed", [False, True])
async def test_a_renamed_room_can_still_be_gone_to(table, proposed):
    hall = await table.ann.taps(await enter(table, HOUSE), "way 1")
    if proposed:
        await table.gm("gm settings", explore="gm")
        await table.ann.choose(await table.ann("party status"), "Go to", "porch")
    renamed = await table.site(HOUSE + "\nporch: (called) veranda", "Tomb")
    assert "porch is now called **veranda**" in renamed.public
    if proposed:
        assert "veranda" in (await table.gm.tap(renamed, "Allow")).public
    else:
        stale = await table.ann.send_id(hall.control("Go to")[1]["custom_id"], values=["r:porch"])
        assert "moved on" in stale.refusal
        assert "veranda" in (await table.ann.choose(stale, "Go to", "veranda")).public


async def test_a_journey_that_meets_a_lock_takes_the_time_to_walk_there(table):
    await enter(
        table, "!porch - hall (2h) - chapel (1h) - stair (way: gate, locked)\nUpper: (rooms) porch, hall, chapel"
    )
    await table.gm("gm map give", name="Chart", to="Mira", maker_int=18)
    said = await table.ann("map travel", route="stair")
    assert ("chapel" in said.public, said.when, "Allow" in said.labels) == (True, "day 1, 09:00", True)


async def test_an_encounter_short_of_the_way_out_does_not_end_the_journey(table):
    await table.ann.taps(await enter(table, HOUSE), "way 1", "way 2")
    await table.gm("gm settings", wander_chance=6, wander_minutes=1)
    table.rng.roll(3, 3)
    met = await table.ann("map travel", route="exit")
    assert ("An encounter" in met.public, "journey is over" in met.public) == (True, False)
    await table.gm("gm settings", wander_chance=0)
    out = await table.ann.tap(await table.ann("party status"), "Press on")
    assert ("porch" in out.public, "journey is over" in out.public) == (True, True)


async def test_the_map_tells_like_ways_apart_as_the_buttons_do(table):
    said = await enter(table, "!porch - a (way: door)\nporch - b (way: door)")
    assert {"door (way 1)", "door (way 2)"} <= set(said.labels)
    assert "door (way 1) and door (way 2)" in (await table.ann("map show")).public


async def test_an_area_that_an_edit_puts_behind_a_secret_keeps_its_name_on_the_map(table):
    await enter(table, "!porch - hall - crypt - gallery\nDeep crypts: (rooms) crypt, gallery")
    await table.gm("gm map give", name="Chart", to="Mira")
    edited = await table.site("!porch - hall ? crypt - gallery\nLich lair: (rooms) crypt, gallery", "Tomb")
    assert (edited.public, (await table.game()).graph(1).names) == ("", ("Deep crypts", "hall", "porch"))


@pytest.mark.parametrize("handed_on", [False, True])
async def test_a_split_draws_the_links_that_were_walked_and_no_others(table, handed_on):
    ring = "!porch - hall (way: oak) - stair (way: elm) - crypt (way: yew) - porch (way: fir)"
    await enter(table, ring + "\nTomb: (rooms) porch, hall, stair, crypt\nstair - cave")
    await table.ann.taps(await table.ann("map draw"), "oak", "elm", "yew")
    if handed_on:
        await table.ann("pc add", name="Odo", int=9)
        await table.ann("map give", map="Mira", to="Odo")
    await table.site(ring + "\nstair - cave", "Tomb")
    assert (await table.game()).graph(1).route("porch", "crypt") == ("porch", "hall", "stair", "crypt")


async def test_a_name_that_stays_with_unvisited_rooms_takes_no_way_out_with_it(table):
    await enter(table, "!porch - hall - stair - crypt - cave\nTomb: (rooms) porch, hall, stair, crypt")
    await table.ann.taps(await table.ann("map draw"), "way 1")
    await table.site(
        "!porch - hall - stair - crypt - cave\nEntry: (rooms) porch, hall\nTomb: (rooms) stair, crypt", "Tomb"
    )
    assert (await table.game()).graph(1).ways_out == ("Entry",)


async def test_a_proposed_walk_outlasts_a_regroup(table):
    await table.ann.taps(await enter(table, HOUSE), "way 1")
    await table.gm("gm settings", explore="gm")
    await table.ann.choose(await table.ann("party status"), "Go to", "porch")
    await table.site("!porch - hall - stair - crypt", "Tomb")
    table.rng.roll(1, 1)
    assert "You reach **porch**" in (await table.gm.tap(await table.ann("party status"), "Allow")).public
