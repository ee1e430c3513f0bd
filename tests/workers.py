"""Real worker processes that outlive a test, since one takes far longer to start than most jobs take to run."""

import pickle
from collections import defaultdict

from cachetools import LRUCache

from bot import pictures
from bot.worker import Worker

_idle = defaultdict(list)  # By time limit. Their processes end with this one.
_drawn = LRUCache(2**26, len)


class Borrower:
    """Holds a worker for one job at a time, so a bot that rests or closes it stops no process."""

    def __init__(self, time_limit):
        self._time_limit, self.on_progress = time_limit, None

    async def run(self, function, /, *args, **kwargs):
        if function is not pictures.draw:
            return await self._run(function, *args, **kwargs)
        scene = pickle.dumps((args, kwargs))  # All that the worker is told, so no secret can hide behind a shared key.
        if scene not in _drawn:
            _drawn[scene] = await self._run(function, *args, **kwargs)
        return _drawn[scene]

    async def _run(self, function, /, *args, **kwargs):
        idle = _idle[self._time_limit]
        worker = idle.pop() if idle else Worker(self._time_limit)
        worker.on_progress = self.on_progress
        try:
            return await worker.run(function, *args, **kwargs)
        finally:
            idle.append(worker)

    def rest(self):
        pass

    async def close(self):
        pass
