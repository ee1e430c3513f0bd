"""The demo without its page, which `tests/browser` tries."""

import re
from contextlib import asynccontextmanager
from random import Random

import aiohttp
import pytest

from bot.host.demo import run_demo
from bot.host.demo.stage import controls, open_stage, words
from bot.host.demo.typed import Mistyped
from bot.host.demo.web import serving

SECRETS = ("ossuary", "inkwell", "needle", "a lie", "2d6 =", "reeve")


@asynccontextmanager
async def sample():
    async with open_stage(Random(1)) as stage:
        gm, player = (stage.seat(person, "table") for person in ("gm", "player"))
        await gm.send("/party start sample: True")
        yield gm, player


async def tap(seat, label):
    message, control = next(
        (message, each)
        for message in reversed(seat.messages())
        for each in controls(message)
        if each.get("label") == label
    )
    await seat.tap(message.id, control["custom_id"])


def heard(seat):
    return "\n".join(map(words, seat.messages()))


def test_the_demo_plays_both_procedures_and_keeps_the_secret(capsys):
    run_demo(print_only=True)
    played, _, secret = capsys.readouterr().out.rpartition("(only Referee sees this)")
    for said in ("Player /reach draw", "a discovery", "You reach crypts", "for this party's GM only"):
        assert said in played
    assert "halved: a lie" in secret
    assert "a lie" not in played


@pytest.mark.parametrize(("seated", "other"), [("gm", "player"), ("player", "gm")])
async def test_the_advice_follows_the_games_real_state(seated, other):
    async with open_stage(Random(1)) as stage:
        gm, player = stage.seat(seated, "table"), stage.seat(other, "table")

        async def advice():
            step = await stage.next_step("table")
            return step.person, step.command or re.search("waits for its GM|Play by the card", step.advice)[0]

        assert await advice() == ("gm", "/help")
        await tap(stage.seat("gm", "table"), "Draw a card")
        assert await advice() == ("player", "/party adventure")
        await gm.send("/party start")
        await tap(gm, "Narrated")
        assert await advice() == (seated, "/prep invent kind: region")
        await gm.send("/prep invent kind: region")
        await tap(gm, "Save")
        assert await advice() == (seated, "/prep show")
        await gm.send("/gm delete")
        await tap(gm, "Delete the party")
        assert await advice() == ("gm", "/help")
        await player.send("/party adventure")
        assert await advice() == ("player", "/party status")
        await gm.send("/party start sample: True")
        await tap(gm, "Play the sample instead")
        await gm.send("/gm settings pace: narrated")
        assert await advice() == (other, "Play by the card")
        await player.send("/map travel crypts exit")
        assert await advice() == (seated, "waits for its GM")
        await tap(gm, "GM notes")
        await tap(gm, "Announce")
        assert [secret for secret in SECRETS if secret in heard(player)] == []


async def test_commands_run_as_they_are_printed():
    async with sample() as (gm, _):
        for typed, answer in {
            "/map travel crypts exit": "treasure vaults > crypts > outer gates > exit",
            " `/GM Time  add: 1h30` ": "1 hour 30 minutes",
            "/gm time set: day 12 14:00": "14:00",
            "/pc add Old Tam int:13 player: player": "Old Tam",
            "/gm settings speed: 2.5 pace: Narrated": "2.5",
            "/help gm": "Running a game",
            "/gm note text: hex 3: a trap": "a trap",
        }.items():
            before = gm.messages()[-1].id
            await gm.send(typed)
            assert answer in "\n".join(words(each) for each in gm.messages() if each.id > before), typed


async def test_what_discord_would_not_send_is_explained_and_not_sent():
    async with sample() as (gm, _):
        before = heard(gm)
        for typed, file, cause in (
            ("hello", None, "start with a slash"),
            ("/", None, "no such command"),
            ("/map travle crypts", None, "Did you mean /map travel?"),
            ("/map travel", None, "needs a value for route"),
            ("/gm place hex:", None, "needs a value for hex"),
            ("/map travel crypts route: exit", None, "given twice"),
            ("/party rest hours: many", None, "whole number"),
            ("/party start sample: perhaps", None, "True, False"),
            ("/party status now", None, "takes no options"),
            ("/party status", ("a.txt", b"a"), "takes no file"),
            ("/gm import", None, "Attach"),
            ("/prep key file:", None, "Attach"),
        ):
            with pytest.raises(Mistyped, match=cause):
                await gm.send(typed, file)
        assert heard(gm) == before


async def test_suggestions_go_from_commands_to_values_to_options_and_keep_the_bots_secrets():
    async def lines(seat, typed):
        return [each.line for each in await seat.suggestions(typed)]

    async with sample() as (gm, player):
        assert await lines(gm, "/map tr") == ["/map travel "]
        assert "/map travel route: crypts " in await lines(player, "/map travel cry")
        assert "/map travel route: crypts reader: " in await lines(player, "/map travel crypts rea")
        assert await lines(gm, "/party start sample: t") == ["/party start sample: True "]
        assert await lines(gm, "/party start sam") == ["/party start sample: "]
        assert "/gm place area: ossuary " in await lines(gm, "/gm place area: oss")
        assert await lines(player, "/gm place area: oss") == []
        assert await lines(player, "hello") == []


async def test_only_the_whole_address_on_loopback_answers_and_a_gms_file_is_not_the_players():
    async with sample() as (gm, _), serving(gm.stage) as url, aiohttp.ClientSession() as client:

        async def get(address):
            async with client.get(address) as response:
                return response.status, await response.read()

        assert url.startswith("http://127.0.0.1:")
        assert (await get(url))[0] == 200
        assert (await get(url.rsplit("/", 2)[0] + "/gm/table/view"))[0] == 404
        await gm.send("/gm export")
        export = gm.messages()[-1]
        path = f"/table/files/{export.id}/{export.attachments[0].id}"
        assert b"ossuary" in (await get(f"{url}gm{path}"))[1]
        assert b"no longer here" in (await get(f"{url}player{path}"))[1]
