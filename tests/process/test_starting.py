import asyncio
import shutil
import socket
import ssl
from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.process.host import deal, failed_start, needs_postgres, newcomer, orienteer
from tests.table import POSTGRES
from tests.wire import TOKEN, launch, until


async def test_with_no_token_it_says_what_to_do(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=\nSHARD_COUNT= \nSHARD_IDS=''\n")
    (tmp_path / ".env.txt").touch()
    complaint = (await orienteer(tmp_path, "run")).complaint
    assert "DISCORD_TOKEN is not set" in complaint
    assert "rename it to .env" in complaint
    assert not list(tmp_path.glob("*.db"))


async def test_a_bad_setting_is_named(tmp_path):
    assert "FLOOD_LIMIT must be" in (await orienteer(tmp_path, "run", FLOOD_LIMIT="many")).complaint


async def test_it_makes_its_database_and_logs_its_invite_link(discord):
    async with launch(discord, DISCORD_TOKEN=f' "{TOKEN}" ') as bot:
        assert (await deal(newcomer(discord))).public
        assert (bot.folder / "orienteer.db").exists()
        assert "client_id=900&scope=bot+applications.commands&permissions=274877959168" in bot.output
        assert discord.rest.commands


async def test_a_rejected_token_is_explained_and_not_shown(discord):
    complaint = await failed_start(discord, DISCORD_TOKEN="an-old-token")
    assert "Reset Token" in complaint
    assert "an-old-token" not in complaint


async def test_a_token_that_is_reset_while_running_is_explained(discord):
    async with launch(discord) as bot:
        discord.revoke_token()
        await discord.gateway.drop(code=4004)
        assert await bot.ended() == 1
        assert "Reset Token" in bot.output
        assert "Traceback" not in bot.output


async def test_an_unreachable_discord_is_explained(discord):
    discord.gateway.closed = True
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nowhere = SimpleNamespace(port=deaf.getsockname()[1], gateway=discord.gateway)
        for complaint in await asyncio.gather(failed_start(nowhere), failed_start(discord)):
            assert "Cannot reach Discord" in complaint


async def test_an_unusable_database_is_explained_before_logging_in(discord, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)
    advice = {
        f"sqlite:///{tmp_path}/notes.txt": "not a database",
        "sqlite://orienteer.db": "three slashes",
        "postgresql://ann:hush@hush@127.0.0.1/game": "%40",
    }
    complaints = await asyncio.gather(*(failed_start(discord, DATABASE_URL=url) for url in advice))
    for complaint, expected in zip(complaints, advice.values(), strict=True):
        assert expected in complaint
        assert "hush" not in complaint
    assert not discord.rest.requests


@needs_postgres
async def test_a_refused_database_login_is_explained_without_its_password(discord):
    complaint = await failed_start(discord, DATABASE_URL=f"postgres://nobody:hush@{POSTGRES.rpartition('@')[2]}")
    assert "Cannot use postgres://nobody:***@" in complaint
    assert "hush" not in complaint


async def test_a_restart_loop_leaves_the_last_logins_alone(discord):
    discord.rest.logins_left = 5
    async with launch(discord, shards=0) as bot:
        await until(lambda: "Only 5 of today's logins" in bot.output)
        assert await bot.stop() == 0
    assert not discord.gateway.identifies


@pytest.mark.parametrize("listed", [True, False])
async def test_a_bot_whose_commands_are_there_starts_though_they_cannot_be_updated(discord, listed):
    discord.rest.fail("sync", 403)
    complaint = await failed_start(discord)
    assert "commands, and has none from before (HTTP 403, code 50013: Refused)" in complaint
    assert "network" not in complaint
    async with launch(discord):
        pass
    discord.gateway.sessions.clear()
    discord.rest.fail("sync", 403)
    discord.rest.fail("list_commands", 403, times=0 if listed else 1)
    async with launch(discord) as bot:
        assert ("</reach draw:" in (await newcomer(discord).slash("help").ask()).private) == listed
        assert "until the next start: HTTP 403, code 50013: Refused" in bot.output


async def test_the_bot_comes_back_though_its_resume_host_is_dead(discord):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        discord.gateway.resume_url = f"ws://127.0.0.1:{deaf.getsockname()[1]}"
        async with launch(discord) as bot:
            await discord.gateway.drop()
            await until(lambda: bot.sessions[0].resumes)
            assert (await deal(newcomer(discord))).public


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
async def test_an_untrusted_certificate_is_explained(discord, tmp_path):
    command = "req -x509 -newkey rsa:2048 -nodes -subj /CN=fake -keyout key.pem -out certificate.pem"
    assert await (await asyncio.create_subprocess_exec("openssl", *command.split(), cwd=tmp_path)).wait() == 0
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")

    async def onward(_):
        raise web.HTTPFound(f"https://127.0.0.1:{secure.sockets[0].getsockname()[1]}")

    secure = await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", ssl=tls)
    async with secure, RawTestServer(onward) as plain:
        complaint = await failed_start(SimpleNamespace(port=plain.port, gateway=discord.gateway))
    assert "Install Certificates.command" in complaint
