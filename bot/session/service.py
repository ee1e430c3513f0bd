"""The one way in to a party: find it, lock it, check the caller's seat, do the work, and commit."""

from collections.abc import Callable
from enum import Enum, auto
from random import Random
from typing import TypeVar

from sqlalchemy import Connection

from bot.session.visit import Origin, Visit
from bot.storage import parties
from bot.storage.database import Database
from bot.storage.parties import PartyRow
from bot.ui.denial import Denial, Denied

T = TypeVar("T")


class Access(Enum):
    ANYONE = auto()
    GM = auto()
    GM_OR_FIRST_COMER = auto()
    """A GM, or anyone where there has never been one."""
    GM_OR_MANAGER = auto()
    """As the last, or someone with Manage Server."""


class Repeated(Exception):
    """Discord delivered an interaction that has already changed the party."""


class Service:
    def __init__(self, database: Database, rng: Random) -> None:
        self.database, self._rng = database, rng

    async def read(self, origin: Origin, access: Access, work: Callable[[Visit], T]) -> T:
        """Where there is no party, `work` sees a blank one."""

        def transaction(connection: Connection) -> T:
            row = parties.find(connection, origin.channel, origin.parent, lock=False)
            row = row or PartyRow(0, origin.guild, origin.channel, "live", nonce="")
            return work(self._admit(connection, row, origin, access))

        return await self.database.read(transaction)

    async def write(self, origin: Origin, access: Access, work: Callable[[Visit], T], *, first: bool = True) -> T:
        """Where there is no party, one is made. If `work` raises, nothing is stored, not even that."""

        def transaction(connection: Connection) -> T:
            row = parties.find(connection, origin.channel, origin.parent, lock=True)
            row = row or parties.create(connection, origin.guild, origin.parent or origin.channel)
            if first and row.has_seen(origin.interaction):
                raise Repeated
            visit, before = self._admit(connection, row, origin, access), dict(vars(row))
            result = work(visit)
            if vars(visit.row) != before:
                visit.row.remember(origin.interaction)
                parties.save(connection, visit.row)
            return result

        return await self.database.write(transaction)

    def _admit(self, connection: Connection, row: PartyRow, origin: Origin, access: Access) -> Visit:
        visit = Visit(connection, row, origin, self._rng)
        if access is Access.ANYONE or visit.caller.is_gm:
            return visit
        if access is not Access.GM and not row.had_gm:
            return visit
        if access is Access.GM_OR_MANAGER and origin.manages_server:
            return visit
        if visit.caller.party_has_gm:
            raise Denied(Denial.NOT_A_GM)
        raise Denied(Denial.SEAT_EMPTY if row.had_gm else Denial.NEVER_HAD_A_GM)
