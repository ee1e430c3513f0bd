"""One child process for work that would stall the event loop.

multiprocessing is no use here: spawning re-runs the `__main__` of whoever embeds the bot, and forking is
unsafe once there are threads.
"""

import asyncio
import faulthandler
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

MEMORY_BYTES = 450 * 1000 * 1000
_PROGRESS = "progress"
_REPORT_SECONDS = 0.5
_SECRETS = {"DISCORD_TOKEN", "DATABASE_URL", "PGPASSWORD"}
_READY = b"orienteer worker ready\n"


class WorkerFailed(Exception):
    """A job has no answer: its process died or took too long, or the answer could not be sent."""


class Overran(WorkerFailed):
    """A job was stopped at its time limit."""


class _ChildTraceback(Exception):
    """Carries the child's side of a traceback, which pickling drops."""


class Worker:
    """Runs one job at a time in a process that is started on first use and replaced when it fails."""

    def __init__(self, time_limit: float = 60) -> None:
        self._time_limit = time_limit
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="worker")
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False
        self.on_progress: Callable[[int, int], None] = lambda *_: None  # Called from another thread.

    async def run(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Return or raise what a module-level function does. Time in the queue is not part of the limit."""
        if self._closed:
            raise WorkerFailed("The worker is closed.")
        job = partial(function, *args, **kwargs)
        outcome, trace = await asyncio.get_running_loop().run_in_executor(self._thread, self._ask, job)
        if trace:
            raise cast("Exception", outcome) from _ChildTraceback(trace)
        return cast("T", outcome)

    def rest(self) -> None:
        """Stop the process until the next job."""
        if not self._closed:
            self._thread.submit(self._stop)

    async def close(self) -> None:
        """Stop the process. Unfinished jobs raise `WorkerFailed`."""
        if self._closed:
            return
        self._closed = True
        if child := self._child:
            child.kill()
        await asyncio.get_running_loop().run_in_executor(self._thread, self._stop)
        self._thread.shutdown(wait=False)

    def _ask(self, job: Callable[[], object]) -> tuple[object, str]:
        request = pickle.dumps(job)
        if self._child and self._child.poll() is not None:
            self._stop()
        fresh = self._child is None
        try:
            child = self._child = self._child or _start(self._time_limit)
        except OSError as error:
            raise WorkerFailed("The worker could not start.") from error
        if self._closed:  # Checked after starting, so that `close` either sees the child or is seen here.
            raise WorkerFailed("The worker is closed.")
        requests, answers = cast("tuple[IO[bytes], IO[bytes]]", (child.stdin, child.stdout))
        deadline = threading.Timer(self._time_limit, child.kill)
        due = time.monotonic() + self._time_limit
        deadline.start()
        try:
            if fresh:  # Skip whatever the interpreter printed while it started.
                any(line.endswith(_READY) for line in answers)
            _send(request, requests)
            del request
            while True:
                outcome, trace = pickle.loads(_receive(answers))  # noqa: S301 - Our own child wrote it.
                if trace != _PROGRESS:
                    return outcome, trace
                self.on_progress(*outcome)
        except Exception as error:
            self._stop()
            if time.monotonic() >= due:
                raise Overran(f"The job ran for over {self._time_limit:g} s.") from error
            raise WorkerFailed(f"The worker died or garbled its answer (exit status {child.returncode}).") from error
        finally:
            deadline.cancel()

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            with suppress(OSError):
                child.__exit__(None, None, None)  # Closes the pipes.
            child.wait()


class _Reporter:
    pipe: IO[bytes] | None = None
    last = 0.0


def report(done: int, total: int) -> None:
    """A job says how far it has got, as often as it likes. Outside a worker this does nothing."""
    if _Reporter.pipe and time.monotonic() > _Reporter.last + _REPORT_SECONDS:
        _Reporter.last = time.monotonic()
        _send(pickle.dumps(((done, total), _PROGRESS)), _Reporter.pipe)


def _start(time_limit: float) -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name.upper() not in _SECRETS}
    folders = (Path(__file__).parents[1], *map(Path, sys.path))
    environment["PYTHONPATH"] = os.pathsep.join(str(folder.absolute()) for folder in folders)
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return subprocess.Popen(  # noqa: S603 - No part of the command comes from a user.
        [sys.executable, "-P", "-c", f"import {__name__}; {__name__}._serve({float(time_limit)})"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        process_group=0,  # Out of the reach of Ctrl-C, even while it starts.
        creationflags=flags,
    )


def _send(message: bytes, pipe: IO[bytes]) -> None:
    """Messages are pickled a second time, so that one that cannot be loaded leaves the pipe in step."""
    pickle.dump(message, pipe)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    return cast("bytes", pickle.load(pipe))  # noqa: S301 - Only parent and child hold the pipe.


def _answer(request: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(request)(), ""))  # noqa: S301 - Our own parent wrote it.
    except Exception as error:  # noqa: BLE001 - The caller gets it.
        trace = traceback.format_exc()
        with suppress(Exception):
            return pickle.dumps((error, trace))
        return pickle.dumps((WorkerFailed(f"The job raised {error!r}, which cannot be pickled."), trace))


def _listen(requests: IO[bytes], jobs: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, and this thread notices even in the middle of a job."""
    try:
        while True:
            jobs.put(_receive(requests))
    finally:
        os._exit(0)


def _serve(time_limit: float) -> None:
    # The pipes move to private descriptors, where neither Python nor C code will print to them or read them.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _Reporter.pipe = answers
    if sys.platform != "win32":
        import resource

        with suppress(OSError):
            os.nice(10)
        with suppress(OSError, ValueError):  # Only Linux holds a process to this.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    try:
        answers.write(_READY)
        answers.flush()
        while True:
            request = jobs.get()
            # A job that never lets go of the GIL starves the listener; this watchdog needs no GIL.
            faulthandler.dump_traceback_later(time_limit + 1, exit=True)
            _send(_answer(request), answers)
            faulthandler.cancel_dump_traceback_later()
    except OSError:  # The parent has gone.
        pass
    except BaseException:  # noqa: BLE001 - A panic in native code, say.
        traceback.print_exc()
    os._exit(1)  # An orderly shutdown would trip over the listener's lock on the pipe.
