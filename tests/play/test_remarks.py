"""What the GM is told of the lines that a save leaves out."""

ASIDES = "".join(f"\n# Aside number {n}\n" for n in range(9))


async def test_a_preview_attaches_the_lines_that_it_has_no_room_to_name(table):
    text = f"| d2 | Beast |\n|---|---|\n| 1 | rat |\n| 2 | bat |\n{ASIDES}"
    preview = await table.gm("prep table", kind="threat", file=("beasts.md", text.encode()))
    assert "and 4 more" in preview.private
    assert b"Aside number 8" in await preview.attachments[0].read()
    assert not (await table.gm.tap(preview, "Save")).attachments


async def test_typed_text_is_saved_at_once_with_the_same_list(table):
    saved = await table.gm.type(await table.gm("prep table", kind="threat"), f"1 rat\n2 bat\n{ASIDES}")
    assert "Aside number 0" in saved.private
    assert b"Aside number 8" in await saved.attachments[0].read()


async def test_a_site_keeps_its_picture_beside_the_list(table):
    text = "---\n" + "".join(f"tag{n}: old\n" for n in range(9)) + "---\nexit - hall - crypt"
    preview = await table.gm("prep site", name="Keep", file=("keep.md", text.encode()))
    assert sorted(file.filename.rpartition(".")[2] for file in preview.attachments) == ["png", "txt"]
