"""What Foundry keeps from players reaches the GM, and stays out of the share box."""

import json

import pytest

SECRET = '<section class="secret" id="secret-k3"><p>{}</p></section>'
HUSH = SECRET.format("hush")


async def upload(gm, html, **scope):
    table = {"name": "Road", "formula": "1d1", "results": [{"range": [1, 1], "description": html}]}
    await gm.tap(await gm("prep table", file=("road.json", json.dumps(table).encode()), **scope), "Save")


@pytest.mark.parametrize(
    ("html", "shared"),
    [
        (f"<p>A pedlar.</p>{HUSH}<p>He waves.</p>", "A pedlar.\nHe waves."),
        (f"<section>A pedlar.{HUSH}He waves.</section>", "A pedlar.\nHe waves."),
        ("A pedlar.<SECTION id=a class='note secret'><section>(a spy)</section>hush</SECTION>", "A pedlar."),
        ("A pedlar.<section class=secret>hush", "A pedlar."),
        (f"A pedlar.{SECRET.format('{inner} and hush')}", "A pedlar."),
        (f'{HUSH}<section class="secret-door">A pedlar.</section>', "A pedlar."),
        (HUSH, ""),
    ],
)
async def test_a_secret_section_is_the_gms_alone_even_after_an_edit(table, html, shared):
    gm = table.gm
    await upload(gm, f"Rats.{HUSH}", kind="other", name="inner")
    await upload(gm, html, kind="threat")
    for _ in range(2):
        note = await gm("gm roll", dice="threat")
        assert "hush" in note.refusal
        assert (await gm.tap(note, "Share")).typed == shared
        box = await gm("prep table", kind="threat")
        await gm.type(box, box.typed)
