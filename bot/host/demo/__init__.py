"""`orienteer demo`: the real bot on a simulated Discord, with no token and no network."""

import asyncio
import webbrowser
from contextlib import suppress
from random import Random

import typer

from bot.host.demo.opening import play_opening
from bot.host.demo.stage import open_stage
from bot.host.demo.web import serving

_OPENING_SEED = 17


def run_demo(*, print_only: bool, seed: int | None = None) -> None:
    """The printed opening is the same each time. What follows is not, unless it is given a `seed`."""
    with suppress(KeyboardInterrupt):
        asyncio.run(_demo(seed, print_only=print_only))


async def _demo(seed: int | None, *, print_only: bool) -> None:
    rng = Random(_OPENING_SEED)
    async with open_stage(rng) as stage:
        await play_opening(stage.env)
        if print_only:
            return
        rng.seed(seed)
        async with serving(stage) as url:
            typer.echo(f"Now play it in your browser, as GM and player side by side (Ctrl-C ends the demo):\n{url}")
            await asyncio.to_thread(webbrowser.open, url)
            await asyncio.Event().wait()
