"""One interaction's use of the bot: its transactions, its worker jobs, and the seat that it may have taken."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

from bot.flows.seats import change_seat
from bot.formats.reading import Unreadable
from bot.session.service import Access, Service
from bot.session.visit import Origin, Visit
from bot.ui.denial import Denial, Denied
from bot.ui.reply import Message, Reply
from bot.worker import Worker

T = TypeVar("T")


@dataclass(frozen=True)
class Upload:
    size: int
    fetch: Callable[[], Awaitable[bytes | None]]

    async def read(self, limit: int) -> bytes:
        if self.size > limit:
            raise Unreadable(f"That file is too large: {self.size / 2**20:.1f} MB, and the limit is {limit >> 20} MB.")
        data = await self.fetch()
        if data is None:
            raise Denied(Denial.UPLOAD_LOST)
        return data


@dataclass
class Call:
    service: Service
    worker: Worker
    one_import_at_a_time: asyncio.Lock
    origin: Origin
    access: Access
    file_limit: int
    guard: Callable[[Visit], None] = lambda _: None
    announcements: list[Message] = field(default_factory=list)
    has_written: bool = False

    async def peek(self, work: Callable[[Visit], T]) -> T:
        """Read, and take no seat."""

        def guarded(visit: Visit) -> T:
            self.guard(visit)
            return work(visit)

        return await self.service.read(self.origin, self.access, guarded)

    async def check_seat(self) -> None:
        """Refuse the wrong caller before any slow work is done for them."""
        await self.peek(lambda _: None)

    async def read(self, work: Callable[[Visit], T]) -> T:
        """Even a GM command that only reads seats the first GM."""
        result = await self.peek(lambda visit: None if self._takes_seat(visit) else (work(visit),))
        return result[0] if result else await self.write(work)

    async def write(self, work: Callable[[Visit], T]) -> T:
        def seated(visit: Visit) -> tuple[T, list[Message]]:
            self.guard(visit)
            claim = [change_seat(visit, self.origin.user, seated=True)] if self._takes_seat(visit) else []
            return work(visit), claim

        result, claim = await self.service.write(self.origin, self.access, seated, first=not self.has_written)
        self.has_written = True
        self.announcements += claim
        return result

    def _takes_seat(self, visit: Visit) -> bool:
        return self.access in {Access.GM_OR_FIRST_COMER, Access.GM_OR_MANAGER} and not visit.row.had_gm


Flow = Callable[[Call], Awaitable[Reply]]
