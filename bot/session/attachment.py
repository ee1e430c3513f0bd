"""A file that came with a command, not yet fetched."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.formats.reading import Unreadable
from bot.ui import delivery
from bot.ui.denial import Denial, Denied


@dataclass(frozen=True)
class Attachment:
    size: int
    fetch: Callable[[], Awaitable[bytes | None]]

    async def read(self, limit: int) -> bytes:
        if self.size > limit:
            raise Unreadable(delivery.file_too_large(self.size, limit))
        data = await self.fetch()
        if data is None:
            raise Denied(Denial.UPLOAD_LOST)
        return data
