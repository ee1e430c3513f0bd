"""URLs as providers write them, and PgBouncer in transaction mode."""

import asyncio
import os
import socket
import sys
import time

import pytest
from sqlalchemy import make_url, text

from bot.storage.database import connect
from bot.storage.failures import Unavailable, Unusable
from bot.storage.postgres_url import options_of
from tests.process.host import deal, failed_start, needs_pgbouncer, needs_postgres, newcomer, orienteer, sample_gm
from tests.process.store import Store
from tests.table import fresh_database
from tests.wire import launch

CERTIFICATE = os.environ.get("TEST_PGBOUNCER_CERT")


@pytest.fixture(autouse=True)
def no_settings_of_the_developer(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("PGSSLMODE", "PGSSLROOTCERT", "PGCHANNELBINDING", "PGAPPNAME"):
        monkeypatch.delenv(name, raising=False)


def read(query):
    return options_of(make_url(f"postgres://ann:hush@127.0.0.1/game?{query}"))


def for_the_driver(query):
    return dict(make_url(read(query).dsn).query)


async def ask(url, work):
    database = connect(url)
    try:
        await database.migrate()
        return await database.read(work)
    finally:
        await database.close()


@pytest.mark.parametrize(
    ("query", "passed"),
    [
        ("sslmode=require&pgbouncer=true&schema=public&connect_timeout=9&keepalives=1", {"sslmode": "require"}),
        ("channel_binding=prefer&gssencmode=disable&sslaccept=accept_invalid_certs", {}),
        ("ssl=require", {"sslmode": "require"}),
        ("sslmode=disable&sslmode=verify-ca", {"sslmode": "verify-ca"}),
        ("options=endpoint%3Dabc&schema=Game", {"options": "endpoint=abc", "search_path": '"Game"'}),
        ("fallback_application_name=bot", {"application_name": "bot"}),
        ("channel_binding=require&sslrootcert=ca.pem", {"sslmode": "verify-full", "sslrootcert": "ca.pem"}),
    ],
)
def test_the_driver_gets_only_what_it_knows(query, passed):
    assert for_the_driver(query) == passed


@pytest.mark.parametrize(
    "query", ["sslmode=require&channel_binding=require", "sslrootcert=system", "sslaccept=strict", "ssl=true"]
)
def test_asking_for_proof_of_the_server_gets_a_full_check(query, tmp_path, monkeypatch):
    system = tmp_path / "system.pem"
    monkeypatch.setenv("SSL_CERT_FILE", str(system))
    with pytest.raises(Unusable, match="no file of authorities"):
        read(query)
    system.touch()
    assert for_the_driver(query) == {"sslmode": "verify-full", "sslrootcert": str(system)}


def test_the_hosts_own_authorities_come_before_the_systems(tmp_path, monkeypatch):
    own = tmp_path / ".postgresql/root.crt"
    own.parent.mkdir()
    own.touch()
    assert for_the_driver("channel_binding=require")["sslrootcert"] == str(own)
    monkeypatch.setenv("PGSSLROOTCERT", "ca.pem")
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    assert for_the_driver("") == {"sslmode": "verify-full", "sslrootcert": "ca.pem"}


def test_limits_are_read_and_zero_is_none():
    options = read("connect_timeout=30&socket_timeout=0&pool_timeout=7&connection_limit=3")
    assert (options.connect_timeout, options.command_timeout, options.pool_timeout) == (30, None, 7)
    assert options.connections == 3


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("sslmod=require", "'sslmod'. Did you mean 'sslmode'"),
        ("require_auth=scram-sha-256", "'require_auth', which Orienteer cannot honour"),
        ("gssencmode=require", "gssencmode must be one of these: disable, prefer"),
        ("channel_binding=required", "channel_binding must be one of"),
        ("channel_binding=require&sslmode=disable", "turns TLS off, but channel_binding=require"),
        ("connect_timeout=10s", "connect_timeout must be a whole number"),
        ("hush=1@127.0.0.1/game", "^The database URL has more than one @"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_named(query, advice):
    with pytest.raises(Unusable, match=advice):
        read(query)


@needs_postgres
async def test_any_other_option_is_the_servers_to_honour_or_to_name(store):
    url = store.url_with("work_mem=7MB&deadlock_timeout=3s")
    assert await ask(url, lambda connection: connection.scalar(text("SHOW work_mem"))) == "7MB"
    with pytest.raises(Unusable, match=r'"colour"\n.*Correct it in the URL'):
        await ask(store.url_with("colour=blue"), None)


async def test_connect_timeout_lengthens_the_wait_for_a_silent_server():
    began = time.monotonic()
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgres://ann@127.0.0.1:{silent.getsockname()[1]}/game?connect_timeout=6"
        with pytest.raises(Unusable, match="TimeoutError"):
            await ask(url, None)
    assert time.monotonic() - began > 5.9


@needs_postgres
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's names for the settings")
async def test_keepalives_reach_the_socket(store):
    def settings(connection):
        line = connection.connection.driver_connection._transport.get_extra_info("socket")
        names = (socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)
        on = line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        return [on, *(line.getsockopt(socket.IPPROTO_TCP, name) for name in names)]

    url = store.url_with("keepalives_idle=31&keepalives_interval=11&keepalives_count=4")
    assert await ask(url, settings) == [1, 31, 11, 4]
    assert (await ask(store.url_with("keepalives=0"), settings))[0] == 0
    with pytest.raises(Unusable, match="keepalives"):
        await ask(store.url_with("keepalives_count=999999"), settings)


@needs_postgres
async def test_the_tables_go_in_the_schema_that_is_named(store):
    await store.query('CREATE SCHEMA "Game"')
    await ask(store.url_with("schema=Game"), lambda connection: None)
    assert await store.query("SELECT schemaname FROM pg_tables WHERE tablename = 'parties'") == [("Game",)]


@needs_postgres
async def test_connection_limit_and_socket_timeout_hold(store):
    database = connect(store.url_with("connection_limit=2&socket_timeout=0&pool_timeout=0"))
    backend = text("SELECT pg_backend_pid()")
    jobs = [run(lambda connection: connection.scalar(backend)) for run in (database.read, database.write) * 6]
    assert len(set(await asyncio.gather(*jobs))) == 2
    await database.close()

    database = connect(store.url_with("socket_timeout=1"))
    with pytest.raises(Unavailable):
        await database.read(lambda connection: connection.scalar(text("SELECT pg_sleep(9)")))
    await database.close()


@needs_pgbouncer
async def test_channel_binding_starts_only_with_a_server_that_proves_itself(discord, store):
    url = store.url_with("sslmode=require&channel_binding=require&connect_timeout=60&pgbouncer=true", pooled=True)
    assert "Add sslrootcert=FILE" in await failed_start(discord, DATABASE_URL=url)
    misnamed = url.replace("127.0.0.1", "localhost")
    assert "Hostname mismatch" in await failed_start(discord, DATABASE_URL=misnamed, SSL_CERT_FILE=CERTIFICATE)
    async with launch(discord, DATABASE_URL=url, SSL_CERT_FILE=CERTIFICATE):
        assert (await deal(newcomer(discord))).public


@needs_pgbouncer
async def test_a_setting_that_the_pooler_refuses_is_named(store):
    with pytest.raises(Unusable, match=r"search_path\n.*ALTER ROLE"):
        await ask(store.url_with("schema=game", pooled=True), None)


@needs_pgbouncer
async def test_play_backup_and_restore_need_no_setting_behind_pgbouncer(discord, store, tmp_path):
    async def play(ann):
        hand = await deal(ann)
        assert (await ann.tap(hand, ":pick:").ask()).public
        assert await store.moves(ann) == 2

    url = store.url_with("", pooled=True)
    async with launch(discord, DATABASE_URL=url) as bot:
        await sample_gm(discord)
        for _ in range(3):
            await asyncio.gather(*(play(newcomer(discord)) for _ in range(8)))
    assert " ERROR " not in bot.output
    await store.require_whole()

    assert "Parties: 25" in (await orienteer(tmp_path, "backup", "saved.db", DATABASE_URL=url)).out
    async with fresh_database() as empty:
        await orienteer(tmp_path, "restore", "saved.db", DATABASE_URL=Store(empty).url_with("", pooled=True))
        assert await Store(empty).everything() == await store.everything()
