"""One interaction's use of the bot: its transactions, each behind the seat check, and its slow jobs."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field, replace
from functools import wraps
from random import Random
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from bot.session import seats
from bot.session.jobs import Job, Jobs, Tell
from bot.session.seats import Access
from bot.session.transaction import Transaction
from bot.storage import members
from bot.storage.database import Database
from bot.storage.stored_party import Origin, StoredParty, read_party, write_party
from bot.ui.reply import Message, Reply
from rules.basics.characters import User

P = ParamSpec("P")
T = TypeVar("T")

_IDS = 2**63  # A database takes no larger number.

Work: TypeAlias = Callable[Concatenate[Transaction, P], T]


@dataclass(frozen=True)
class Resources:
    """What every session shares."""

    database: Database
    rng: Random
    jobs: Jobs
    quota: int
    long_read: asyncio.Lock = field(default_factory=asyncio.Lock)  # Each database has one spare connection for it.
    _queues: WeakValueDictionary[tuple[int, bool], asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def queue(self, user: User, *, writing: bool) -> asyncio.Lock:
        """A user has one read and one write before the database at a time, so others wait for one at most."""
        return self._queues.setdefault((user.id, writing), asyncio.Lock())


@dataclass
class Session:
    resources: Resources
    origin: Origin
    access: Access
    file_limit: int
    tell: Tell = lambda _: None
    guard: Callable[[Transaction], None] | None = None  # Runs in every transaction, after the seat check.
    announcements: list[Message] = field(default_factory=list)  # Of a seat taken on the way.
    party_channel: int | None = None  # As the latest transaction found it.
    caller_is_gm: bool = False  # Likewise.
    has_written: bool = False

    async def check_seat(self) -> None:
        """Refuse the wrong caller before any slow work is done for them."""
        await self.peek(lambda _: None)

    async def peek(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Read, and take no seat."""
        async with self.resources.queue(self.origin.user, writing=False):
            return await self._read(work, *args, **kwargs)

    async def read_at_length(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """As `peek`, for all of a party or its log. It belongs inside a long turn."""
        async with self.resources.long_read:
            return await self._read(work, *args, **kwargs)

    async def read(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Even a GM command that only reads seats the first GM."""

        def unless_seating(tx: Transaction) -> list[T]:
            return [] if seats.takes_seat(tx, self.access) else [work(tx, *args, **kwargs)]

        results = await self.peek(unless_seating)
        return results[0] if results else await self.write(work, *args, **kwargs)

    async def write(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def transaction(stored: StoredParty) -> tuple[Message | None, T, bool]:
            tx, seated = self._admit(stored), None
            if seats.takes_seat(tx, self.access):
                seated = seats.change(tx, self.origin.user, seated=True)
            return seated, work(tx, *args, **kwargs), tx.me.is_gm

        async with self.resources.queue(self.origin.user, writing=True):
            seated, result, self.caller_is_gm = await write_party(
                self.resources.database, self.origin, transaction, first=not self.has_written
            )
        self.has_written = True
        if seated:
            self.announcements.append(seated)
        return result

    def turn(self, doing: str, *, long: bool = False) -> AbstractAsyncContextManager[Job]:
        """Wait for a worker. All slow work belongs inside a turn."""
        return self.resources.jobs.turn(self.origin, self.tell, doing, long=long)

    def leave_parent(self) -> int | None:
        """From now on a thread counts as a channel of its own. Returns its parent."""
        parent, self.origin = self.origin.parent, replace(self.origin, parent=None)
        return parent

    def turn_to(self, channel: int) -> None:
        """From now on the party is that channel's, even if Discord has deleted it, and the caller must be its GM."""
        self.origin = replace(self.origin, channel=channel if 0 < channel < _IDS else 0, parent=None)
        self.access = Access.GM_FROM_ELSEWHERE

    async def sole_seats(self) -> list[int]:
        """The channels, in any server, where the caller is the only GM."""
        return await members.sole_seats(self.resources.database, self.origin.user.id)

    async def forget_user(self) -> None:
        await members.forget(self.resources.database, self.origin.user.id)

    async def scrub(self) -> None:
        await self.resources.database.scrub()

    async def _read(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def transaction(stored: StoredParty) -> T:
            return work(self._admit(stored), *args, **kwargs)

        return await read_party(self.resources.database, self.origin, transaction)

    def _admit(self, stored: StoredParty) -> Transaction:
        tx = Transaction(stored, self.origin, self.resources.rng, self.resources.quota)
        self.party_channel, self.caller_is_gm = stored.channel, tx.me.is_gm
        seats.require(tx, self.access)
        if self.guard:
            self.guard(tx)
        return tx


Flow: TypeAlias = Callable[Concatenate[Session, P], Awaitable[Reply]]


def reads(work: Work[P, Reply]) -> Flow[P]:
    """A flow that is one transaction, and changes nothing."""

    @wraps(work)
    async def flow(session: Session, /, *args: P.args, **kwargs: P.kwargs) -> Reply:
        return await session.read(work, *args, **kwargs)

    return flow


def writes(work: Work[P, Reply]) -> Flow[P]:
    """A flow that is one transaction. Its reply is worded before the commit, so a fault in wording changes nothing."""

    @wraps(work)
    async def flow(session: Session, /, *args: P.args, **kwargs: P.kwargs) -> Reply:
        return await session.write(work, *args, **kwargs)

    return flow
