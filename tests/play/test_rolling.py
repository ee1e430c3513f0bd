"""Dice as GMs write them, typed into `/gm roll` or met in a table."""

from tests.formats.files import CASES


async def test_gm_roll_takes_dice_in_any_spelling(table):
    for typed, faces, answer in (
        ("4dF + 1", (1, -1, 0, 1), "4dF+1 = **2** (dice: 1, -1, 0, 1)"),
        ("２Ｄ６ − 1", (3, 4), "２Ｄ６−1 = **6** (dice: 3, 4)"),
        ("T8 + k12", (3, 11), "T8+k12 = **14** (dice: 3, 11)"),
    ):
        table.rng.roll(*faces)
        assert answer in (await table.gm("gm roll", dice=typed)).private


async def test_dice_in_an_uploaded_table_are_rolled(table):
    for name, faces, result in (
        ("foreign-dice-in-results.md", (3, 2, 4), "7 (2W4+1) Wegelagerer"),
        ("spaced-modifier.txt", (1, 3), "2 (1d4 - 1) ogres"),
    ):
        preview = await table.gm("prep table", kind="threat", file=(name, (CASES / name).read_bytes()))
        await table.gm.tap(preview, "Save")
        table.rng.roll(*faces)
        assert result in (await table.gm("gm roll", dice="threat")).private


async def test_a_table_may_have_a_name_like_a_swedish_die(table):
    await table.gm.type(await table.gm("prep table", kind="other", name="T4"), "1-6 a ruby")
    assert "a ruby" in (await table.gm("gm roll", dice="T4")).private
