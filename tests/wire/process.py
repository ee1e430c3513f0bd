"""The real `orienteer run`, in a child process that can reach only the fake."""

import asyncio
import os
import signal
import sys
import tempfile
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

from tests.wire.records import PATIENCE, snowflake, until
from tests.wire.server import TOKEN

_ROOT = Path(__file__).parents[2]
_INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "SYSTEMROOT", "XDG_DATA_DIRS")


def inherited():
    """The part of the environment that a child process gets: no token or setting, but where to find fonts."""
    return {name: os.environ[name] for name in _INHERITED if name in os.environ}


class BotProcess:
    def __init__(self, gateway, name, child, folder):
        self._gateway, self.name, self._child, self.folder = gateway, name, child, folder
        self.pid, self.output = child.pid, ""  # Standard output and error together, so far.
        self._reading = asyncio.create_task(self._read())

    @property
    def sessions(self):
        return [session for session in self._gateway.sessions if session.process == self.name]

    @property
    def returncode(self):
        return self._child.returncode

    async def connected(self, shards=1):
        await until(lambda: len(self.sessions) >= shards or self._reading.done())
        assert len(self.sessions) >= shards, f"the bot ended before it connected:\n{self.output}"

    def signal(self, number):
        with suppress(ProcessLookupError):
            self._child.send_signal(number)

    @contextmanager
    def workers_stopped(self):
        """On Linux only."""
        lists = Path(f"/proc/{self.pid}/task").glob("*/children")
        workers = [int(pid) for each in lists for pid in each.read_text().split()]
        for pid in workers:
            os.kill(pid, signal.SIGSTOP)
        try:
            yield
        finally:
            for pid in workers:
                os.kill(pid, signal.SIGCONT)

    async def ended(self, seconds=PATIENCE):
        """Wait for the end of the process and of its output, and return the exit status."""
        async with asyncio.timeout(seconds):
            await self._child.wait()
            await asyncio.shield(self._reading)
        for session in self.sessions:
            self._gateway.sessions.remove(session)
        return self.returncode

    async def stop(self):
        self.signal(signal.SIGTERM)
        return await self.ended()

    async def kill(self):
        self.signal(signal.SIGKILL)
        return await self.ended()

    async def _read(self):
        while chunk := await self._child.stdout.read(2**16):
            self.output += chunk.decode(errors="replace")


@asynccontextmanager
async def launch(discord, *, shards=1, entry="bot.cli:app", arguments=("run",), prefix=(), **settings):
    """Yields once `shards` have connected, so at once for 0. The process is killed on the way out.

    `settings` are its environment, and `prefix` is a command to run it under. It runs in an empty folder,
    where no developer's `.env` can reach it.
    """
    name = str(snowflake())
    defaults = {"PYTHONPATH": _ROOT, "PYTHONUNBUFFERED": 1, "DISCORD_TOKEN": TOKEN, "FLOOD_LIMIT": 0}
    with tempfile.TemporaryDirectory() as folder:
        child = await asyncio.create_subprocess_exec(
            *(*prefix, sys.executable, "-m", "tests.wire.child", str(discord.port), name, entry, *arguments),
            env={key: str(value) for key, value in (inherited() | defaults | settings).items()},
            cwd=folder,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        process = BotProcess(discord.gateway, name, child, Path(folder))
        try:
            await process.connected(shards)
            yield process
        finally:
            await process.kill()
