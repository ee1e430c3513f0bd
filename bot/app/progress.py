"""Telling someone who is kept waiting what is being done. Only they see it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

_EVERY_SECONDS = 2


class Progress:
    def __init__(self) -> None:
        self._text = ""
        self._over = asyncio.Event()

    def tell(self, text: str) -> None:
        """Any thread may call this."""
        self._text = text

    def end(self) -> None:
        self._over.set()

    async def keep_showing(self, show: Callable[[str], Awaitable[None]]) -> None:
        """Until the end, and no more often than Discord would like."""
        shown = ""
        while not self._over.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._over.wait(), _EVERY_SECONDS)
            if not self._over.is_set() and self._text not in {"", shown}:
                await show(shown := self._text)
