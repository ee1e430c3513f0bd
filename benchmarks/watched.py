"""`orienteer run`, with one more task, which prints how late the event loop wakes it."""

import asyncio
import time

from bot.app.client import Orienteer
from bot.cli import app

_TICK = 0.002


async def _report_stalls() -> None:
    while True:
        before = time.perf_counter()
        await asyncio.sleep(_TICK)
        if (late := time.perf_counter() - before - _TICK) > _TICK:
            print(f"stall {late:.4f}")


def main() -> None:
    set_up, tasks = Orienteer.setup_hook, []

    async def set_up_and_watch(bot: Orienteer) -> None:
        await set_up(bot)
        tasks.append(asyncio.create_task(_report_stalls()))

    Orienteer.setup_hook = set_up_and_watch
    app()
