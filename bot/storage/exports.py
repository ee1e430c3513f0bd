"""Copying a party to a spool. Each instalment is a query of its own, so the event loop runs between them."""

from collections.abc import Callable, Iterator

from sqlalchemy import Connection, func, select

from bot.storage import members
from bot.storage.event_log import EntryRow, EventLog
from bot.storage.instalments import instalments
from bot.storage.parties import PartyRow
from bot.storage.schema import IN_USE, parts
from bot.storage.spool import Head, PartRow, Spool

Progress = Callable[[int, int], None]


class Exports:
    """For `Session.read_at_length`."""

    def __init__(self, connection: Connection, row: PartyRow) -> None:
        self._connection, self._row = connection, row

    def spool_party(self, spool: Spool, characters: int, progress: Progress) -> Head:
        row = self._row
        self.spool_parts(spool)
        self.spool_log(spool, characters, progress, public=False)
        people = [member for _, member in sorted(members.load(self._connection, row.id).items())]
        return Head(row.state, people, row.members_ever, row.entries, row.entries_told)

    def spool_parts(self, spool: Spool) -> None:
        spool.parts.write(self._parts())

    def spool_log(self, spool: Spool, characters: int, progress: Progress, *, public: bool) -> None:
        """Newest first, until it passes so many `characters`."""
        newest = self._row.entries_told if public else self._row.entries

        def latest() -> Iterator[list[EntryRow]]:
            room = characters
            for rows in EventLog(self._connection, self._row).instalments(newest, public=public):
                progress(newest - rows[0].number, newest)
                yield rows
                room -= sum(map(EntryRow.characters, rows))
                if room < 0:
                    return

        spool.log.write(latest())

    def _parts(self) -> Iterator[list[PartRow]]:
        ours = (parts.c.party_id == self._row.id) & (parts.c.shelf == IN_USE)
        sizes = self._connection.execute(select(parts.c.path, func.length(parts.c.body)).where(ours)).all()
        for due in instalments(sizes, lambda row: row[1]):
            query = select(parts.c.path, parts.c.body).where(ours, parts.c.path.in_(path for path, _ in due))
            yield [(path, body) for path, body in self._connection.execute(query)]
