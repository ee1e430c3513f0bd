"""Latency and throughput on PostgreSQL: the server that TEST_POSTGRES_URL names, or a temporary one."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import asyncpg
from sqlalchemy import make_url

from benchmarks import speed
from benchmarks.report import Headline, Note, Row
from benchmarks.rig import FLOOR, ORIENTEER, Sizes, running

_HEADLINES = {Headline.THROUGHPUT: Headline.POSTGRES_THROUGHPUT}


async def play(folder: Path, sizes: Sizes) -> AsyncIterator[Row]:
    with ExitStack() as stack:
        if not (url := os.environ.get("TEST_POSTGRES_URL")):
            if not (programs := _programs()):
                why = "skipped: TEST_POSTGRES_URL is not set, and `initdb` is not installed"
                yield Note("PostgreSQL", why, headline=Headline.POSTGRES_THROUGHPUT)
                return
            url = stack.enter_context(_temporary_server(programs, folder))
        server, name = await asyncpg.connect(url), f"benchmark_{secrets.token_hex(8)}"
        await server.execute(f"CREATE DATABASE {name}")
        try:
            yield Note("PostgreSQL", f"version {server.get_server_version().major}")
            async for figure in _measure(make_url(url).set(database=name).render_as_string(False), folder, sizes):
                yield figure
        finally:
            await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
            await server.close()


async def _measure(url: str, folder: Path, sizes: Sizes) -> AsyncIterator[Row]:
    """The targets are SQLite's, so these rows have none."""
    sizes = replace(sizes, timed_moves=sizes.timed_moves // 2)
    async with running(ORIENTEER, url) as ours, running(FLOOR, folder / "unused.db") as floor:
        for measure in (speed.latency, speed.throughput):
            async for figure in measure(ours, floor, sizes):
                headline = _HEADLINES.get(figure.headline)
                yield replace(figure, name=f"{figure.name}, on PostgreSQL", target=None, aim=None, headline=headline)


def _programs() -> Path | None:
    """Debian keeps them off the path."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


@contextmanager
def _temporary_server(programs: Path, folder: Path) -> Iterator[str]:
    """It refuses to run as root, and the user that it then runs as may be unable to reach `folder`."""
    owner, password = "nobody" if os.geteuid() == 0 else None, secrets.token_hex(16)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def run(program: str, *arguments: str) -> None:
        command = programs / program, "-D", "data", *arguments
        subprocess.run(command, cwd=home, user=owner, check=True, stdout=subprocess.DEVNULL, timeout=120)

    with tempfile.TemporaryDirectory(dir="/var/tmp" if owner else folder) as home:
        Path(home, "password").write_text(password)
        for path in (home, Path(home, "password")) if owner else ():
            shutil.chown(path, owner)
        run("initdb", "-U", "postgres", "--pwfile=password", "--auth=scram-sha-256", "-E", "UTF8", "--no-locale", "-N")
        run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k ''")
        try:
            yield f"postgresql://postgres:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")
