"""The parties kept beside a channel's live one: an import not yet confirmed, and those that imports replaced."""

from collections.abc import Iterator
from typing import Literal

from sqlalchemy import Connection

from bot.storage import members, parties
from bot.storage.event_log import EntryRow, EventLog
from bot.storage.instalments import instalments
from bot.storage.parties import PartyRow
from bot.storage.parts import StoredParts
from bot.storage.spool import Head, PartRow, Spool
from rules.basics.characters import Member

Instalment = (
    tuple[Literal["members"], list[Member]]
    | tuple[Literal["parts"], list[PartRow]]
    | tuple[Literal["log"], list[EntryRow]]
)


class ImportGone(Exception):
    """The staged import was cancelled, or a newer one took its place."""


def instalments_of(head: Head, spool: Spool) -> Iterator[Instalment]:
    """All that `Imports.stage` leaves to `Imports.add`."""
    yield from (("members", rows) for rows in instalments(head.members, lambda member: len(member.name)))
    yield from (("parts", rows) for rows in spool.parts.instalments())
    yield from (("log", rows) for rows in spool.log.instalments())


class Imports:
    def __init__(self, connection: Connection, guild: int, channel: int) -> None:
        self._connection = connection
        self._guild = guild
        self._channel = channel

    def stage(self, head: Head) -> str:
        """Store the party's own row, and return the token that names this import."""
        parties.remove(self._connection, self._channel, "staged")
        row = parties.create(self._connection, self._guild, self._channel, "staged")
        row.state, row.members_ever = head.state, head.members_ever
        row.entries, row.entries_told = head.entries, head.entries_told
        parties.save(self._connection, row)
        return row.nonce

    def add(self, token: str, instalment: Instalment) -> None:
        party = self._staged(token)
        if instalment[0] == "members":
            for member in instalment[1]:
                members.add(self._connection, party.id, member)
        elif instalment[0] == "parts":
            StoredParts(self._connection, party.id).write(dict(instalment[1]))
            party.size += sum(len(text) for _, text in instalment[1])
        else:
            EventLog(self._connection, party).extend(instalment[1])
        parties.save(self._connection, party)

    def log_length(self, token: str) -> int:
        return self._staged(token).entries

    def cancel(self, token: str) -> bool:
        try:
            self._staged(token)
        except ImportGone:
            return False
        parties.remove(self._connection, self._channel, "staged")
        return True

    def take_up(self, token: str, live: PartyRow) -> PartyRow:
        staged = self._staged(token)
        parties.set_aside(self._connection, live)
        return self._succeed(live, staged)

    def can_take_back(self) -> bool:
        return parties.last_set_aside(self._connection, self._channel) is not None

    def take_back(self, live: PartyRow) -> PartyRow | None:
        earlier = parties.last_set_aside(self._connection, self._channel)
        if earlier is None:
            return None
        parties.remove(self._connection, self._channel, "live")
        return self._succeed(live, earlier)

    def _succeed(self, live: PartyRow, successor: PartyRow) -> PartyRow:
        """The new nonce makes every old button lapse."""
        parties.restand(self._connection, successor, "live")
        successor.nonce = parties.new_nonce()
        successor.recent_interactions = live.recent_interactions
        return successor

    def _staged(self, token: str) -> PartyRow:
        row = parties.find(self._connection, self._channel, standing="staged", lock=True)
        if row is None or row.nonce != token:
            raise ImportGone
        return row
