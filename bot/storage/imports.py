"""The parties kept beside a channel's live one: an import not yet confirmed, and those that imports replaced."""

from dataclasses import dataclass

from sqlalchemy import Connection

from bot.storage import members, parties
from bot.storage.journal import EntryRow, Journal
from bot.storage.parties import PartyRow
from bot.storage.parts import StoredParts
from rules.members import Member


@dataclass(frozen=True)
class Archive:
    """A whole party, as it is stored. The log runs from newest to oldest."""

    state: str
    parts: dict[str, str]
    members: list[Member]
    members_ever: int
    log: list[EntryRow]


class ImportGone(Exception):
    """The staged import was cancelled, or a newer one took its place."""


class Imports:
    def __init__(self, connection: Connection, guild: int, channel: int) -> None:
        self._connection = connection
        self._guild = guild
        self._channel = channel

    def stage(self, archive: Archive) -> str:
        """Store all but the log, and return the token that names this import."""
        parties.remove(self._connection, self._channel, "staged")
        row = parties.create(self._connection, self._guild, self._channel, "staged")
        row.state, row.members_ever = archive.state, archive.members_ever
        row.entries = archive.log[0].number if archive.log else 0
        row.entries_told = next((each.told_number for each in archive.log if each.told_number), 0)
        parties.save(self._connection, row)
        StoredParts(self._connection, row.id).write(archive.parts)
        for member in archive.members:
            members.add(self._connection, row.id, member)
        return row.nonce

    def add_log(self, token: str, archive: Archive, part: slice) -> None:
        Journal(self._connection, self._staged(token).id).extend(archive.log[part])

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
