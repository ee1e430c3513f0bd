"""Deleting parties. A large one would hold the writer for a second, so it is put out of reach and goes bit by bit."""

from contextlib import suppress
from functools import partial

from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from bot.storage import shelves
from bot.storage.database import Database
from bot.storage.failures import Unavailable
from bot.storage.instalments import ROWS, instalments
from bot.storage.schema import event_log, parties, parts, undo_images

DISCARDED = parties.c.standing.startswith("discarded")

# Each bulky table's key, the size of a row, and how many rows it is quick to measure.
_BULK = (
    (event_log.c.number, func.length(event_log.c.told) + func.length(event_log.c.noted), ROWS),
    (parts.c.path, func.length(parts.c.body), 25),
    (undo_images.c.number, func.length(undo_images.c.replaced), 64),
)


def discard(connection: Connection, *which: ColumnElement[bool]) -> None:
    """A small party goes at once. What is left of a large one waits for `clear_away`."""
    for party in connection.scalars(select(parties.c.id).where(*which, ~DISCARDED)).all():
        connection.execute(update(parties).where(parties.c.id == party).values(standing=f"discarded {party}"))
        _thin(connection, party)


async def clear_away(database: Database, channel: int | None = None) -> None:
    """Parties and spent shelves, in one channel or in all. If the database is away, a later call does it."""
    which = [DISCARDED, parties.c.channel_id == channel] if channel else [DISCARDED]
    first = select(parties.c.id).where(*which).order_by(parties.c.id).limit(1)

    def instalment(connection: Connection, party: int) -> bool:
        still_there = connection.scalar(first.where(parties.c.id == party).with_for_update())
        return bool(still_there) and _thin(connection, party)

    with suppress(Unavailable):
        while party := await database.read(lambda connection: connection.scalar(first)):
            while await database.write(partial(instalment, party=party)):
                pass
        for party, shelf in await database.read(partial(shelves.in_channel, channel=channel)):
            while await database.write(partial(shelves.thin, party=party, shelf=shelf)):
                pass


def _thin(connection: Connection, party: int) -> bool:
    """Delete at most an instalment from each table, and say whether there is more to do."""
    for key, size, most in _BULK:
        ours = key.table.c.party_id == party
        rows = connection.execute(select(key, size).where(ours).order_by(key).limit(most)).all()
        if due := next(instalments(rows, lambda row: row[1]), []):
            connection.execute(delete(key.table).where(ours, key <= due[-1][0]))
        if len(due) < len(rows) or len(rows) == most:
            return True
    connection.execute(delete(parties).where(parties.c.id == party))  # Other tables follow by their foreign keys.
    return False
