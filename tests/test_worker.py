import asyncio
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from bot.worker import Worker, WorkerFailed
from rules.basics.clock import parse_duration
from rules.basics.refusal import Refusal, Why
from tests.wire import PATIENCE, until

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="Needs POSIX signals and priorities.")

# It has no `__main__` guard and never closes the worker.
HOST = """
import asyncio, sys
sys.path.insert(0, sys.argv[1])
from bot.worker import Worker
try:
    asyncio.run(Worker().run(exec, sys.argv[2]))
except KeyboardInterrupt:
    pass
"""


@pytest.fixture
async def worker():
    worker = Worker()
    yield worker
    await worker.close()


def raise_the_unpicklable():
    raise ValueError(threading.Lock())


def busy_until(file):
    """A job for `exec` that says when it has begun, and lasts for as long as the test wants."""
    return f"""
import pathlib, time
print("Busy", flush=True)
while not pathlib.Path({str(file)!r}).exists():
    time.sleep(0.01)
"""


def start_host(folder, job):
    """The child shares the host's standard error, so that pipe ends only when both have exited."""
    (folder / "bot.py").write_text("raise SystemExit('The wrong bot.')")
    (folder / "host.py").write_text(HOST)
    command = [sys.executable, "host.py", Path(__file__).parents[1], job]
    return subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True, start_new_session=True)


async def test_jobs_share_one_child_and_get_their_own_answers(worker):
    child = await worker.run(os.getpid)
    assert await asyncio.gather(*(worker.run(int, "11", base=base) for base in (2, 8, 16))) == [3, 9, 17]
    assert await worker.run(bytes.upper, b"a\r\n" * 1_000_000) == b"A\r\n" * 1_000_000
    assert await worker.run(os.getpid) == child != os.getpid()


async def test_an_exception_reaches_the_caller_and_the_child_lives_on(worker):
    child = await worker.run(os.getpid)
    with pytest.raises(Refusal) as refusal:
        await worker.run(parse_duration, "soon")
    assert (refusal.value.why, refusal.value.facts) == (Why.BAD_DURATION, {"typed": "soon"})
    assert "in parse_duration" in str(refusal.value.__cause__)
    with pytest.raises(WorkerFailed, match="cannot be pickled"):
        await worker.run(raise_the_unpicklable)
    assert await worker.run(os.getpid) == child


async def test_printing_and_reading_do_not_touch_the_pipes(worker, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('Starting', end='', flush=True)")
    monkeypatch.syspath_prepend(tmp_path)
    assert await worker.run(print, "Noise", flush=True) is None
    assert await worker.run(os.write, 1, b"Noise") == 5
    assert await worker.run(os.read, 0, 1) == b""


async def test_a_child_that_dies_is_replaced(worker):
    with pytest.raises(WorkerFailed, match="exit status 3"):
        await worker.run(os._exit, 3)
    assert await worker.run(abs, -1) == 1


async def test_a_child_that_overruns_is_replaced():
    """The limit covers the new child's start too, so a busy machine gets further tries with longer limits."""
    for limit in (1, 4, 16, 64):
        worker = Worker(time_limit=limit)
        jobs = worker.run(time.sleep, PATIENCE), worker.run(abs, -1)
        overrun, answer = await asyncio.gather(*jobs, return_exceptions=True)
        await worker.close()
        assert isinstance(overrun, WorkerFailed)
        if answer == 1:
            break
    assert answer == 1


async def test_a_cancelled_job_does_not_answer_the_next(worker, tmp_path, capfd):
    job = asyncio.create_task(worker.run(exec, busy_until(tmp_path / "cancelled")))
    await until(lambda: capfd.readouterr().err)
    assert job.cancel()
    (tmp_path / "cancelled").touch()
    assert await worker.run(abs, -1) == 1


async def test_closing_fails_running_waiting_and_later_jobs(worker):
    await worker.run(abs, 0)
    jobs = asyncio.gather(*(worker.run(time.sleep, 600) for _ in range(2)), return_exceptions=True)
    await asyncio.sleep(0.05)
    await worker.close()
    assert [type(outcome) for outcome in await jobs] == [WorkerFailed] * 2
    with pytest.raises(WorkerFailed):
        await worker.run(abs, 0)


async def test_the_child_gets_no_secrets(worker, monkeypatch):
    names = ("DISCORD_TOKEN", "DATABASE_URL", "discord_token", "HARMLESS")
    for name in names:
        monkeypatch.setenv(name, "set")
    assert [await worker.run(os.getenv, name) for name in names] == [None, None, None, "set"]


@POSIX
async def test_the_child_gives_way_to_the_bot(worker):
    assert await worker.run(os.nice, 0) >= min(os.nice(0) + 1, 19)


def test_the_child_ends_with_a_host_that_never_closes_it(tmp_path):
    host = start_host(tmp_path, "import bot.pictures")
    assert host.communicate(timeout=PATIENCE) == (None, "")
    assert host.returncode == 0


@pytest.mark.parametrize("ctrl_c", [False, pytest.param(True, marks=POSIX)], ids=["killed", "ctrl-c"])
def test_a_busy_child_ends_quietly_with_its_host(tmp_path, ctrl_c):
    host = start_host(tmp_path, busy_until(tmp_path / "interrupted"))
    assert host.stderr.readline() == "Busy\n"
    if ctrl_c:
        os.killpg(host.pid, signal.SIGINT)
        (tmp_path / "interrupted").touch()
    else:
        host.kill()
    assert host.communicate(timeout=PATIENCE) == (None, "")
