"""Tables for an area, a terrain or a time of day, and tables that roll other tables."""

from tests.play.country import prepare, save_table


async def rolled(gm, dice):
    return (await gm("gm roll", dice=dice)).private


async def test_areas_beat_the_site_then_terrain_then_the_time_of_day(table):
    gm = table.gm
    await prepare(gm)
    await gm("gm place", hex="0601")
    for text, options, title in [
        ("anywhere", {}, "Wandering monster, "),
        ("by day", {"when": "day"}, "(day)"),
        ("in the trees", {"terrain": "Forest"}, "(Forest)"),
    ]:
        await save_table(gm, text, kind="wandering", **options)
        note = await rolled(gm, "wandering")
        assert text in note
        assert title in note
    await gm("gm place", hex="0502")
    assert "by day" in await rolled(gm, "wandering")
    await table.ann("party rest", hours=12)
    assert "anywhere" in await rolled(gm, "wandering")
    await save_table(gm, "in the hall", kind="wandering", site="Tomb", areas="hall")
    await save_table(gm, "in the tomb", kind="wandering", site="Tomb")
    for area, text in [("porch", "in the tomb"), ("hall", "in the hall")]:
        await gm("gm place", area=area)
        assert text in await rolled(gm, "wandering")


async def test_tables_that_name_each_other_end_at_the_stated_depth(table):
    await table.gm("party start")
    await save_table(table.gm, "tick {b}", kind="other", name="a")
    await save_table(table.gm, "tock {a}", kind="other", name="b")
    note = await rolled(table.gm, "a")
    assert "> tick tock tick tock {a}" in note
    assert "within tables 3 deep" in note


async def test_a_row_that_names_tables_without_end_stops_at_the_stated_number(table):
    await table.gm("party start")
    await save_table(table.gm, "x" + " {a}" * 40, kind="other", name="a")
    note = await rolled(table.gm, "a")
    assert note.partition(">")[2].count("x") == 21
    assert "20 times in all" in note


async def test_an_unknown_table_stays_literal_and_gets_a_suggestion(table):
    gm = table.gm
    await gm("party start")
    await save_table(gm, "wolves", kind="other", name="beasts")
    assert "Did you mean **beasts**?" in (await save_table(gm, "{beasts} and {beests}", kind="threat")).private
    note = await rolled(gm, "threat")
    assert "wolves and {beests}" in note
    assert "deep" not in note
    assert "Did you mean **beasts**?" in await rolled(gm, "beests")
    assert "Did you mean **beasts**?" in (await gm("prep remove", kind="other", name="beests")).refusal
    await gm("prep remove", kind="other", name="Beasts")
    assert "{beasts} and" in await rolled(gm, "threat")


async def test_a_file_of_tables_is_saved_whole_under_its_headings(table):
    await table.gm("party start")
    file = ("tables.md", b"# Birds\n1. a rook\n2. a rook\n\n# Omens\n1. {Birds} circles\n2. {Birds} circles\n")
    preview = await table.gm("prep table", kind="other", file=file)
    assert "Save" not in preview.labels
    await table.gm.tap(preview, "Save all")
    assert "a rook circles" in await rolled(table.gm, "omens")
