"""The client for a bot with shards, which may be spread over several processes."""

import asyncio
import logging
from typing import Any

from discord.ext import commands

from bot.app.client import Orienteer
from bot.storage.failures import Unavailable
from bot.storage.locks import lock

log = logging.getLogger(__name__)

_IDENTIFY_SECONDS = 5.5  # Discord's 5, and some to spare for the network.


class ShardedOrienteer(Orienteer, commands.AutoShardedBot):
    """Takes `shard_count` and `shard_ids`."""

    def __init__(self, database_url: str, **options: Any) -> None:  # noqa: ANN401
        super().__init__(database_url, **options)
        self._database_url = database_url
        self._buckets = 1

    @property
    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def launch_shards(self) -> None:
        self._buckets = (await self.fetch_session_start_limits()).max_concurrency
        await super().launch_shards()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:  # noqa: ARG002
        """Discord takes one identify in 5 seconds from each bucket of shards, whichever process sends it.

        The wait comes before the identify, even the first, so the gap holds if the last sender has since died.
        """
        try:
            async with lock(self._database_url, (shard_id or 0) % self._buckets):
                await asyncio.sleep(_IDENTIFY_SECONDS)
        except Unavailable as error:
            log.warning("Shard %s connects without waiting for other processes: %s", shard_id, error)
            await asyncio.sleep(_IDENTIFY_SECONDS)
