"""The fake is held to Discord's rules, and carries every kind of interaction to the real process."""

import aiohttp
import pytest

from tests.wire import PATIENCE, FakeDiscord, Person, Upload, launch, until


@pytest.fixture
async def discord():
    async with FakeDiscord() as fake:
        fake.rest.deadline = PATIENCE
        yield fake


async def test_a_deferral_fixes_visibility_and_cannot_be_repeated(discord):
    asked = Person(discord).slash("reach draw")
    asked.sent_at, token = float("inf"), asked.payload["token"]
    async with aiohttp.ClientSession(f"http://127.0.0.1:{discord.port}") as http:
        await http.post(f"/interactions/1/{token}/callback", json={"type": 5})
        again = await http.post(f"/interactions/1/{token}/callback", json={"type": 5})
        assert (await again.json())["code"] == 40060
        for text in ("first", "second"):
            await http.post(f"/webhooks/1/{token}", json={"content": text, "flags": 64})
    assert (asked.public, asked.private) == ("first", "second")


async def test_every_kind_of_interaction_reaches_the_bot(discord, tmp_path):
    async with launch(discord, DATABASE_URL=f"sqlite:///{tmp_path}/wire.db") as bot:
        gwen = Person(discord, "gwen")
        await gwen.slash("party start", sample=True).ask()
        box = await gwen.text_box(gwen.slash("prep site", name="Keep"))
        assert "Keep" in (await gwen.submit(box, "Gate - Yard").ask()).private
        assert (await gwen.typing("prep show", site="Ke").ask()).response["data"]["choices"][0]["name"] == "Keep"

        preview = await gwen.slash("prep site", name="Mill", file=Upload("mill.txt", b"Wheel - Loft")).ask()
        await until(lambda: preview.messages[-1].control(":save:"))
        await gwen.tap(preview.messages[-1], ":save:").ask()
        assert "Mill" in (await gwen.slash("prep show").ask()).private
        assert (await gwen.slash("gm export").ask()).messages[-1].files

        discord.rest.fail("callback", 429)
        await discord.gateway.drop()
        hand = await Person(discord).at(7).slash("reach draw", modifier=2).ask()
        assert [request.status for request in hand.requests if request.kind == "callback"] == [429, 200]
        assert discord.history(7) == hand.messages
        assert bot.sessions[0].resumes == 1
        assert "Traceback" not in bot.output
