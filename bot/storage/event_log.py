"""The log of every change, and the images of what the latest changes replaced."""

import json
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, literal, or_, select, update

from bot.storage import codec
from bot.storage.instalments import ROWS, instalments
from bot.storage.parties import PartyRow
from bot.storage.prepared import Prepared
from bot.storage.schema import event_log, undo_images
from rules.events.public import Told
from rules.events.secret import Entry

UNDO_DEPTH = 50
_FARTHEST_NOTES = 30
_MOST_RECALLED, _CHARACTERS_RECALLED, _RECALLED_AT_ONCE = 400, 400_000, 64
_NO_NOTES = codec.NOTED.dump(())


class EntryRow(NamedTuple):
    number: int
    told_number: int | None
    member: int
    as_gm: bool
    at: int
    clock: int
    undone: bool
    told: str
    noted: str

    def characters(self) -> int:
        return len(self.told) + len(self.noted)

    def decoded(self) -> Entry:
        events = codec.TOLD.load(self.told)
        told = Told(self.told_number or 0, self.member, self.as_gm, self.at, self.clock, self.undone, events)
        return Entry(self.number, told, codec.NOTED.load(self.noted))


_COLUMNS = [event_log.c[name] for name in EntryRow._fields]
_APPEND = Prepared(insert(event_log))
_KEEP_IMAGE = Prepared(insert(undo_images))
_OUR_IMAGES, _IMAGE = undo_images.c.party_id == bindparam("party"), undo_images.c.number
_NEWEST_IMAGE = select(_IMAGE, undo_images.c.replaced).where(_OUR_IMAGES).order_by(_IMAGE.desc()).limit(1)
_OLDEST_KEPT = _NEWEST_IMAGE.with_only_columns(_IMAGE).offset(UNDO_DEPTH - 1).correlate(None).scalar_subquery()
_TOO_OLD = (_OUR_IMAGES, _IMAGE < _OLDEST_KEPT)
_SIZE_OF_OLD_IMAGES = select(func.sum(func.length(undo_images.c.replaced))).where(*_TOO_OLD)
_PRUNE_IMAGES = delete(undo_images).where(*_TOO_OLD)
_BLANK = {"blank": _NO_NOTES}
_NOTED_BEFORE = Prepared(
    select(func.max(event_log.c.told_number)).where(
        event_log.c.party_id == bindparam("party"),
        event_log.c.told_number >= bindparam("since"),
        event_log.c.told_number < bindparam("before"),
        event_log.c.noted != bindparam("blank"),
        ~event_log.c.undone,
    )
)
_DROP_IMAGE = delete(undo_images).where(_OUR_IMAGES, undo_images.c.number == bindparam("entry"))


class EventLog:
    """It keeps the size in `party` in step. The caller saves that."""

    def __init__(self, connection: Connection, party: PartyRow) -> None:
        self._connection, self._row, self._party = connection, party, party.id

    def append(self, entry: Entry) -> None:
        told = entry.told
        texts = codec.TOLD.dump(told.events), codec.NOTED.dump(entry.noted)
        row = EntryRow(entry.number, told.number or None, told.member, told.as_gm, told.at, told.clock, False, *texts)
        _APPEND.run(self._connection, {"party_id": self._party, **row._asdict()})
        self._row.size += row.characters()

    def extend(self, rows: list[EntryRow]) -> None:
        self._connection.execute(insert(event_log), [{"party_id": self._party, **row._asdict()} for row in rows])
        self._row.size += sum(map(EntryRow.characters, rows))

    def page(self, start: int, count: int, *, public: bool, older: bool) -> list[Entry]:
        return [row.decoded() for row in self._rows(start, count, public=public, older=older)]

    def _rows(self, start: int, count: int, *, public: bool, older: bool = True) -> list[EntryRow]:
        """Up to `count` rows from number `start` on. Public ones go by the players' numbers, without notes."""
        number = event_log.c.told_number if public else event_log.c.number
        columns = [number, *_COLUMNS[1:-1], literal(_NO_NOTES)] if public else _COLUMNS
        query = select(*columns).where(self._ours(), number <= start if older else number >= start)
        rows = self._connection.execute(query.order_by(number.desc() if older else number).limit(count))
        return [EntryRow(*row) for row in rows]

    def instalments(self, start: int, *, public: bool, most: int = ROWS) -> Iterator[list[EntryRow]]:
        """Newest first. Entries differ a thousandfold in size, so they are measured before they are fetched."""
        number = event_log.c.told_number if public else event_log.c.number
        size = func.length(event_log.c.told) + (0 if public else func.length(event_log.c.noted))
        latest = select(number, size).where(self._ours()).order_by(number.desc()).limit(most)
        while sizes := self._connection.execute(latest.where(number <= start)).all():
            for due in instalments(sizes, lambda row: row[1]):
                yield self._rows(due[0][0], len(due), public=public)
            start = sizes[-1][0] - 1

    def latest_told(self) -> Iterator[Told]:
        """Newest first, without their notes, and no more than is quick to read."""
        characters = 0
        pages = self.instalments(self._row.entries_told, public=True, most=_RECALLED_AT_ONCE)
        for row in islice(chain.from_iterable(pages), _MOST_RECALLED):
            yield row.decoded().told
            if (characters := characters + row.characters()) > _CHARACTERS_RECALLED:
                return

    def entry(self, number: int) -> Entry | None:
        return self._latest(event_log.c.number == number)

    def entry_told_as(self, told_number: int) -> Entry | None:
        return self._latest(event_log.c.told_number == told_number)

    def latest_telling(self, *kinds: str) -> Entry | None:
        telling = or_(*(event_log.c.told.contains(f'"kind":"{kind}"') for kind in kinds))
        return self._latest(telling & ~event_log.c.undone)

    def noted_before(self, told_number: int) -> int | None:
        """The players' number for the last entry before that one which has notes, if it is not far back."""
        asked = {"party": self._party, "before": told_number, "since": told_number - _FARTHEST_NOTES}
        return next((number for (number,) in _NOTED_BEFORE.run(self._connection, asked | _BLANK)), None)

    def keep_image(self, number: int, replaced: Mapping[str, str | None]) -> None:
        text = json.dumps(replaced, ensure_ascii=False)
        _KEEP_IMAGE.run(self._connection, {"party_id": self._party, "number": number, "replaced": text})
        self._row.size += len(text)

    def prune_images(self) -> bool:
        """Drop all but the newest images, and say whether there were any more."""
        if size := self._connection.scalar(_SIZE_OF_OLD_IMAGES, {"party": self._party}):
            self._connection.execute(_PRUNE_IMAGES, {"party": self._party})
            self._row.size -= size
        return bool(size)

    def take_image(self) -> tuple[Entry, dict[str, str | None]] | None:
        """The latest change that can be undone, now marked as undone, and what it replaced."""
        image = self._connection.execute(_NEWEST_IMAGE, {"party": self._party}).first()
        if image is None or (entry := self.entry(image.number)) is None:
            return None
        self._connection.execute(_DROP_IMAGE, {"party": self._party, "entry": entry.number})
        self._row.size -= len(image.replaced)
        mark = update(event_log).where(self._ours(), event_log.c.number == entry.number).values(undone=True)
        self._connection.execute(mark)
        return entry, json.loads(image.replaced)

    def _ours(self) -> ColumnElement[bool]:
        return event_log.c.party_id == self._party

    def _latest(self, which: ColumnElement[bool]) -> Entry | None:
        query = select(*_COLUMNS).where(self._ours(), which).order_by(event_log.c.number.desc()).limit(1)
        row = self._connection.execute(query).first()
        return EntryRow(*row).decoded() if row else None
