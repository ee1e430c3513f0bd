"""Tables for an area, a terrain or a time of day, and tables that roll other tables."""

import pytest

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


CHANCES = (
    "wilds.csv",
    b"Monster,Forest,Hills,Total\n{Birds},40,,40\n2 {Birds},60,,60\n{Giants},,50,50\nelk,,50,50\nTotal,100,100,200",
)
WILDS = ("wilds.md", b"# Forest\n1. {Birds}\n2. {Birds}\n# Hills\n1. {Giants}\n2. elk\n# Total\n1. elk\n2. elk")


@pytest.mark.parametrize("file", [WILDS, CHANCES])
async def test_saving_for_each_terrain_takes_no_total_and_says_what_stays(table, file):
    gm = table.gm
    await prepare(gm)
    await save_table(gm, "rats", kind="threat")
    await save_table(gm, "rooks", kind="other", name="birds")
    for options in ({"terrain": "forest"}, {"terrain": "fen"}, {"terrain": "hills", "when": "night"}):
        await save_table(gm, "old", kind="threat", **options)
    said = (await gm.tap(await gm("prep table", kind="threat", file=file), "Save each")).private
    assert "your threat table for the party, fen and “hills, night”." in said
    assert "no table called **Giants**" in said
    assert "no table called **Birds**" not in said
    assert "total" in said
    terrains = {scope.terrain for scope in (await table.game()).scopes.values()}
    assert terrains == {(), ("Forest",), ("fen",), ("hills",), ("Hills",)}
    await gm("gm place", hex="0601")
    assert "rooks" in await rolled(gm, "threat")


async def test_saving_under_headings_says_that_the_threat_table_is_as_it_was(table):
    gm = table.gm
    await gm("party start")
    file = ("folk.csv", b"Who (d3),Mood (d2)\n{a} {b} {c},{d} {e}\n{Mood},{f} {g}\nelk,")

    async def save_all(kind):
        return (await gm.tap(await gm("prep table", kind=kind, file=file), "Save all")).private

    said = await save_all("threat")
    assert "You have no threat table." in said
    assert "no table called **a**" in said
    assert "The same goes for f and g." in said
    assert "called **Mood**" not in said
    await save_table(gm, "rats", kind="threat")
    await save_table(gm, "rooks", kind="other", name="birds")
    assert "not replaced: your threat table for the party." in await save_all("threat")
    assert "stay as they were: birds." in await save_all("other")
    assert "rats" in await rolled(gm, "threat")
    assert "d3 = " in await rolled(gm, "who")
    assert "d2 = " in await rolled(gm, "mood")
