"""Slow work takes fair turns."""

import asyncio
import os
import sys
import time

import pytest

from bot import worker
from bot.pictures.scene import Scene
from bot.session.jobs import MOST_FOR_A_USER, Jobs
from bot.storage.stored_party import Origin
from bot.ui.denial import Denial, Denied
from rules.basics.characters import User
from rules.basics.map_graph import Box, MapGraph


@pytest.fixture
async def jobs():
    jobs = Jobs()
    yield jobs
    left = [task for task in asyncio.all_tasks() if task.get_name() == "job"]
    await asyncio.gather(jobs.close(), *left, return_exceptions=True)


def asker(server, user):
    return Origin(0, server, 0, None, User(user, "someone"), manages_server=False, at=0)


def unheard(_):
    pass


class Queue:
    """Jobs that last until they are told to end."""

    def __init__(self, jobs):
        self.jobs, self.running, self.tasks = jobs, {}, {}

    async def ask(self, name, server, user, long=False):
        async def job():
            async with self.jobs.turn(asker(server, user), unheard, "Working", long=long):
                await self.running.setdefault(name, asyncio.Event()).wait()

        self.tasks[name] = asyncio.create_task(job(), name="job")
        await self._settle()

    async def end(self, name):
        self.running.pop(name).set()
        await self._settle()

    async def _settle(self):
        for _ in range(20):
            await asyncio.sleep(0)


async def test_one_server_never_holds_both_workers(jobs):
    queue = Queue(jobs)
    for user in range(5):
        await queue.ask(f"crowd {user}", 1, user)
    await queue.ask("other", 2, 9)
    assert list(queue.running) == ["crowd 0", "other"]


async def test_servers_take_turns_however_many_jobs_each_has_waiting(jobs):
    queue, order = Queue(jobs), []
    for server in "abc":
        for number in range(3):
            await queue.ask(f"{server}{number}", ord(server), ord(server) * 10 + number)
    while queue.running:
        order.append(next(iter(queue.running)))
        await queue.end(order[-1])
    assert order == ["a0", "b0", "c0", "a1", "b1", "c1", "a2", "b2", "c2"]


async def test_a_user_has_one_job_at_a_time_in_all_servers_and_does_not_crowd_their_own(jobs):
    queue = Queue(jobs)
    await queue.ask("first", 1, 1)
    await queue.ask("elsewhere", 2, 1, long=True)
    await queue.ask("third", 1, 1)
    await queue.ask("a friend's", 1, 2)
    assert list(queue.running) == ["first"]
    await queue.end("first")
    assert set(queue.running) == {"elsewhere", "a friend's"}


async def test_no_picture_waits_for_others_exports(jobs):
    queue = Queue(jobs)
    for server in range(3):
        await queue.ask(f"export {server}", server, server, long=True)
    await queue.ask("picture", 0, 9)
    assert list(queue.running) == ["export 0", "export 1", "picture"]


async def test_a_user_cannot_queue_without_end(jobs):
    queue = Queue(jobs)
    for number in range(MOST_FOR_A_USER + 1):
        await queue.ask(number, number, 1)
    assert [number for number, task in queue.tasks.items() if task.done()] == [MOST_FOR_A_USER]
    assert queue.tasks[MOST_FOR_A_USER].exception().denial is Denial.TOO_FAST


async def test_closing_cuts_short_what_is_running_and_what_is_waiting(jobs):
    async def sleep():
        async with jobs.turn(asker(1, 1), unheard, "Sleeping") as job:
            await job.run(time.sleep, 600)

    both = asyncio.gather(sleep(), sleep(), return_exceptions=True)
    await asyncio.sleep(0.05)
    await jobs.close()
    assert [outcome.denial for outcome in await both] == [Denial.CUT_SHORT] * 2


async def test_an_identical_picture_is_not_drawn_again(jobs):
    def scene(here):
        return Scene("Keep", MapGraph.of([Box("hall"), Box("crypt")]), here)

    first, second = await asyncio.gather(*(jobs.picture(asker(1, 1), unheard, scene("hall")) for _ in range(2)))
    assert first is second
    assert await jobs.picture(asker(1, 1), unheard, scene("crypt")) != first
    await jobs.close()
    assert await jobs.picture(asker(1, 1), unheard, scene("hall")) is first


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to the limit.")
async def test_a_job_that_wants_too_much_memory_is_refused_and_the_next_is_not(jobs):
    async with jobs.turn(asker(1, 1), unheard, "Hoarding") as job:
        with pytest.raises(Denied) as refusal:
            await job.run(exec, f"bytearray({worker.MEMORY_BYTES})")
        assert refusal.value.denial is Denial.JOB_TOO_LARGE
        assert await job.run(abs, -1) == 1


async def test_a_job_says_how_far_it_has_got_and_a_long_ones_process_ends_with_it(jobs):
    told, processes = [], []
    for _ in range(2):
        async with jobs.turn(asker(1, 1), told.append, "Counting", long=True) as job:
            await job.run(worker.report, 1, 4)
            processes.append(await job.run(os.getpid))
    assert told == ["⏳ Counting.", "⏳ Counting: 25%"] * 2
    assert processes[0] != processes[1]
