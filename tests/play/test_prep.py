import pytest

MERMAID = b"flowchart TD\n  A[Gate] --> B[Hall] --> C[Vault]\n  B -.-> D[Shrine]\n  E[Island]\n"
TABLES = (
    b"## Day\n\n| d2 | Result |\n|---|---|\n| 1-2 | crows |\n\n## Night\n\n| d2 | Result |\n|---|---|\n| 1-2 | owls |\n"
)


async def test_from_a_file_to_playing_is_one_command_and_one_tap(table):
    await table.ann("pc add", name="Mira", int=13)
    preview = await table.gm("prep site", name="Tomb", file=("tomb.mmd", MERMAID))
    assert "5 areas, 3 links (1 secret)" in preview.private
    assert 'Cannot be reached: "Island"' in preview.private
    assert (await preview.attachments[0].read()).startswith(b"\x89PNG")
    assert not (await table.game()).atlas.sites
    await table.restart()
    save = preview.control("Save and start there with a map")[1]["custom_id"]
    started = await table.gm.tap(preview, "Save and start there with a map")
    assert "The party is in **Gate**" in started.public
    assert "Gate > Hall > Vault" in (await table.ann("map travel", route="vault")).public
    assert "already saved" in (await table.gm.send_id(save)).refusal


async def test_the_gm_chooses_among_a_files_tables(table):
    preview = await table.gm("prep table", kind="threat", file=("tables.md", TABLES))
    assert "crows" in preview.private
    await table.gm.tap(await table.gm.choose(preview, "Read another", "Night"), "Save")
    assert "owls" in (await table.gm("gm roll", dice="Threat")).refusal


async def test_a_bad_upload_names_its_cause_and_takes_no_seat(table):
    for data, cause in ((b"\x89PNG\r\n\x1a\n" + bytes(50), "PNG"), (b"a - b\n" * 400_000, "too large")):
        assert cause in (await table.gm("prep site", name="X", file=("x", data))).refusal
    assert not any((await table.rows()).values())


async def test_a_spade_gives_the_gm_the_entry_to_share_once(table):
    await table.gm.type(await table.gm("prep table", kind="threat"), "1-6 2d4 goblins")
    table.rng.stack("3♠")
    table.rng.roll(5, 2, 3)
    reach = await table.ann("reach draw")
    assert "goblins" not in reach.public
    note = await table.gm.tap(reach, "GM notes")
    assert "> 5 goblins" in (await table.gm.share(note)).public
    assert "already been shared" in (await table.gm.tap(note, "Share")).refusal
    await table.gm("gm undo")
    await table.gm("gm undo")
    assert "goblins" not in (await table.gm.tap(reach, "GM notes")).refusal
    assert "undone" in (await table.gm.tap(note, "Share")).refusal


async def test_a_diamond_on_the_route_gives_the_keyed_location(table):
    await table.gm.type(await table.gm("prep key"), "0304 Ruined tower\n0305 Ford")
    await table.gm("prep route", hexes="304 03.05 0306")
    table.rng.stack("2♦")
    assert "keyed to hex 0304:\n> Ruined tower" in (await table.gm("reach draw")).private
    assert "2 entries in 2 hexes, 1 found" in (await table.gm("prep show")).refusal


async def test_saving_warns_of_maps_that_no_longer_match_and_keeps_refused_text(table):
    await table.sample()
    refused = await table.site("exit - crypts", "old keep")
    assert "counting room, so it cannot be removed" in refused.refusal
    saved = await table.gm.type(await table.gm.tap(refused, "Fix the text"), "exit - treasure vaults")
    assert "no longer match the site: Odo's map and Pedlar's map" in saved.refusal
    assert "Really in **treasure vaults**" in (await table.gm("gm status")).refusal


async def test_a_stale_text_box_asks_before_overwriting_a_co_gms_edit(table):
    await table.site("a - b")
    await table.gm("gm seat", user=table.bob)
    stale = await table.gm("prep site", name="Keep")
    await table.bob.type(await table.bob("prep site", name="Keep"), "a - newer")
    asked = await table.gm.type(stale, "a - older")
    assert "Someone changed this" in asked.refusal
    assert "newer" in (await table.game()).plan(1).graph
    await table.gm.tap(asked, "Overwrite")
    assert "older" in (await table.game()).plan(1).graph


async def test_a_long_site_downloads_as_text_that_uploads_the_same(table):
    text = "\n".join(f"gallery {n} - gallery {n + 1}\ngallery {n}: {'Long and bare. ' * 8}" for n in range(199))
    await table.gm.tap(await table.gm("prep site", name="Maze", file=("maze.txt", text.encode())), "Save")
    before, download = await table.game(), await table.gm("prep site", name="Maze")
    assert "too long for a text box" in download.refusal
    again = await table.gm("prep site", name="Maze", file=("site.txt", await download.attachments[0].read()))
    await table.gm.tap(again, "Save")
    assert await table.game() == before


@pytest.mark.parametrize("kind", ["site", "threat", "key", "route"])
async def test_prep_can_be_removed_and_brought_back(table, kind):
    await table.site("a - b")
    await table.gm.type(await table.gm("prep table", kind="threat", site="keep"), "wolves\nbears")
    await table.gm.type(await table.gm("prep key"), "0304 Tower")
    await table.gm("prep route", hexes="0304")
    before, name = await table.game(), {"name": "Keep"} if kind in {"site", "threat"} else {}
    assert "Removed the" in (await table.gm("prep remove", kind=kind, **name)).refusal
    assert await table.game() != before
    await table.gm("gm undo")
    assert await table.game() == before


async def test_pictures_have_alt_text_and_a_large_map_shows_the_nearby_areas(table):
    await table.ann("pc add", name="Mira", int=13)
    saved = await table.site(" - ".join(f"room {n}" for n in range(20)) + "\nroom 0 ? pit")
    await table.gm.tap(saved, "Start there with a map")
    shown = await table.ann("map show")
    assert "The nearest 16 of 20 areas" in shown.public
    assert "room 0 to room 1" in shown.attachments[0].description
    assert "**room 19**" in (await table.ann.tap(shown, "Whole map")).refusal
    site = await table.gm("prep show", site="keep")
    assert "pit (secret)" in site.refusal
    assert "**room 19**" in (await table.gm.tap(site, "Whole site")).refusal


async def test_the_words_arrive_even_if_drawing_fails(table):
    await table.sample()
    await table.env.bot.jobs.close()
    shown = await table.ann("map show")
    assert not shown.attachments
    assert "**crypts**: library (45 minutes), outer gates, treasure vaults" in shown.public


async def test_old_buttons_and_text_boxes_never_act_on_something_with_a_like_name(table):
    await table.sample()
    saved = await table.site("a - b", "Mine")
    await table.site("sanctum - pit", "Mine level 2")
    await table.gm("gm map give", name="Odo's map 2", to="Odo")
    boxes = [await table.gm("gm map edit", map="Odo's map"), await table.gm("prep table", kind="threat", site="Mine")]
    await table.gm("prep remove", kind="site", name="Mine")
    await table.gm("gm map remove", map="Odo's map")
    assert "has been removed" in (await table.gm.tap(saved, "Start the party there")).refusal
    for box in boxes:
        assert "has been removed" in (await table.gm.type(box, "a - b")).refusal


async def test_a_note_that_was_undone_cannot_be_shared(table):
    await table.sample()
    table.rng.stack("3♠ 4♠")
    note = await table.gm.tap(await table.ann.tap(await table.ann("reach draw"), "3♠"), "GM notes")
    await table.gm("gm undo")
    assert "was undone, so there is nothing to share" in (await table.gm.tap(note, "Share")).refusal
