"""Parts that are stored but not in use, so that megabytes can be swapped in or out without holding the writer.

A large change is put on a shelf in instalments, and then changes places with the parts in use. Those stay on a shelf
that is named for the log entry, while undo can reach it. Every shelf's name has the same length, since SQLite leaves a
row's text where it is only if the row keeps its size.
"""

import secrets
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy import Connection, delete, func, insert, select, update

from bot.storage.instalments import instalments
from bot.storage.schema import IN_USE, parties, parts, undo_images

_MEASURED = 25  # Rows at a time.
_in_hand: set[str] = set()


def new_shelf() -> str:
    return f"+{secrets.token_hex(4)[1:]}"


def shelf_for_undo(entry: int) -> str:
    return f"{entry:08}"


@dataclass(frozen=True)
class Shelved:
    """A change to the parts at `paths`. Those that are not among the shelf's `rows` are removed."""

    paths: tuple[str, ...]
    rows: int
    shelf: str = field(default_factory=new_shelf)

    @contextmanager
    def in_hand(self) -> Iterator[None]:
        """Meanwhile this process will not take its shelf for an abandoned one."""
        _in_hand.add(self.shelf)
        try:
            yield
        finally:
            _in_hand.discard(self.shelf)


def put(connection: Connection, party: int, shelf: str, rows: Iterable[tuple[str, str]]) -> None:
    values = [{"party_id": party, "path": path, "shelf": shelf, "body": text} for path, text in rows]
    connection.execute(insert(parts), values)


def is_whole(connection: Connection, party: int, change: Shelved) -> bool:
    """Until it is taken up, another process may clear a shelf away like any that was abandoned."""
    count = select(func.count()).where(parts.c.party_id == party, parts.c.shelf == change.shelf)
    return connection.scalar(count) == change.rows


def exchange(connection: Connection, party: int, paths: Collection[str], *, taking: str, leaving: str) -> None:
    ours = update(parts).where(parts.c.party_id == party)
    connection.execute(ours.where(parts.c.shelf == IN_USE, parts.c.path.in_(paths)).values(shelf=leaving))
    connection.execute(ours.where(parts.c.shelf == taking).values(shelf=IN_USE))


def in_channel(connection: Connection, channel: int | None) -> list[tuple[int, str]]:
    """Each party and shelf there, or anywhere."""
    query = select(parts.c.party_id, parts.c.shelf).distinct().where(parts.c.shelf != IN_USE)
    query = query.join(parties).where(parties.c.channel_id == channel) if channel else query
    return [(party, shelf) for party, shelf in connection.execute(query)]


def thin(connection: Connection, party: int, shelf: str) -> bool:
    """Delete an instalment, unless undo needs it, and say whether there was one."""
    connection.execute(select(parties.c.id).where(parties.c.id == party).with_for_update())
    images = connection.scalars(select(undo_images.c.number).where(undo_images.c.party_id == party))
    if shelf in _in_hand or shelf in map(shelf_for_undo, images.all()):
        return False
    there = parts.c.party_id == party, parts.c.shelf == shelf
    rows = connection.execute(select(parts.c.path, func.length(parts.c.body)).where(*there).limit(_MEASURED)).all()
    due = next(instalments(rows, lambda row: row[1]), [])
    connection.execute(delete(parts).where(*there, parts.c.path.in_(path for path, _ in due)))
    smaller = parties.c.size - sum(size for _, size in due)
    connection.execute(update(parties).where(parties.c.id == party).values(size=smaller))
    return bool(due)
