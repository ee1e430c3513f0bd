"""An emoji counts twice towards each of Discord's limits. The table checks all that it is sent."""

WIDE = "🐉" * 58


async def test_names_fit_in_titles_buttons_menus_and_suggestions(table):
    ways = "\n".join(f"{WIDE}a - {WIDE}{letter} (way: {WIDE[:40]})" for letter in "bc")
    entered = await table.gm.tap(await table.site(ways, name=WIDE), "Enter")
    assert any(label.endswith("…") for label in entered.labels)
    assert (await table.gm.tap(entered, "Read it")).result.modal
    await table.gm("gm place", area=f"{WIDE}b")
    await table.gm.suggestions("gm place", "area")
    tables = f"| d2 | {WIDE}a | {WIDE}b |\n|---|---|---|\n| 1 | a | b |\n| 2 | c | d |\n"
    assert "Read another" in (await table.gm("prep table", kind="threat", file=("t.md", tables.encode()))).labels[-1]


async def test_text_that_would_overfill_a_box_comes_as_a_file_or_is_cut(table):
    await table.gm.tap(await table.gm("prep table", kind="threat", file=("t.txt", f"1: {WIDE * 40}".encode())), "Save")
    assert "too long for a text box" in (await table.gm("prep table", kind="threat")).refusal
    assert (await table.gm.tap(await table.gm("gm roll", dice="threat"), "Share")).typed == "🐉" * 2000


async def test_a_places_name_fits_in_the_menu_of_goals(table):
    await table.gm.type(await table.gm("prep key"), f"0101: (name: {WIDE}) A tower.")
    await table.gm("gm place", hex="0101")
    await table.gm("gm reveal", hex="0102", name=WIDE)
    assert "Head for" in (await table.gm("party status")).labels
