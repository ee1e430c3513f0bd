"""A party's sites, maps, tables and key: a row each, loaded only when a rule asks."""

from collections.abc import Iterator, Mapping

from sqlalchemy import Connection, bindparam, delete, func, insert, literal_column, select

from bot.storage import codec
from bot.storage.prepared import Prepared
from bot.storage.schema import IN_USE, parts
from rules.game import Part

_OF_PARTY = (parts.c.party_id == bindparam("party")) & (parts.c.shelf == literal_column(f"'{IN_USE}'"))
_AT_PATH = parts.c.path == bindparam("at")
_READ = Prepared(select(parts.c.body).where(_OF_PARTY, _AT_PATH))
_PATHS = select(parts.c.path).where(_OF_PARTY)
_DELETE = delete(parts).where(_OF_PARTY, _AT_PATH)
_INSERT = insert(parts)


class StoredParts(Mapping[str, Part]):
    """Good only within the transaction that made it."""

    def __init__(self, connection: Connection, party: int) -> None:
        self._connection, self._party = connection, party
        self._texts: dict[str, str | None] = {}
        self._loaded: dict[str, Part] = {}

    def __getitem__(self, path: str) -> Part:
        if path not in self._loaded:
            text = self.text(path)
            if text is None:
                raise KeyError(path)
            self._loaded[path] = codec.for_part(path).load(text)
        return self._loaded[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._connection.scalars(_PATHS, {"party": self._party}).all())

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def text(self, path: str) -> str | None:
        if path not in self._texts:
            rows = _READ.run(self._connection, {"party": self._party, "at": path})
            self._texts[path] = rows[0][0] if rows else None
        return self._texts[path]

    def size(self) -> int:
        total = select(func.sum(func.length(parts.c.body))).where(_OF_PARTY)
        return self._connection.scalar(total, {"party": self._party}) or 0

    def write(self, texts: Mapping[str, str | None]) -> None:
        """None removes a part."""
        if texts:
            self._connection.execute(_DELETE, [{"party": self._party, "at": path} for path in texts])
        if rows := [{"party_id": self._party, "path": at, "body": text} for at, text in texts.items() if text]:
            self._connection.execute(_INSERT, rows)
        self._texts.update(texts)
        for path in texts:
            self._loaded.pop(path, None)
