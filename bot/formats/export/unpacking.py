"""Reading an export. Each part and each entry is bounded, checked and spooled before the next is read."""

import io
import json
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import IO, Annotated, Any, BinaryIO, TextIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from bot.formats.export import layout
from bot.formats.export import remarks as words
from bot.formats.export.json_stream import Bounds, JsonStream, NotJson, TooDeep, TooMuch
from bot.formats.export.layout import NAME, UNPACKED_BYTES, canonical
from bot.formats.reading import Unreadable
from bot.storage import codec
from bot.storage.event_log import EntryRow
from bot.storage.instalments import instalments
from bot.storage.spool import Head, PartRow, Spool
from bot.ui.gm.log import gm_log_entry
from bot.worker import report
from rules.basics import limits
from rules.basics.characters import Member
from rules.basics.refusal import Refusal
from rules.game import PART_TYPES, Game, Part
from rules.import_checks import first_flaw
from rules.state.party import Party

MOST_MEMBERS = 10_000
MOST_PARTS = 5_000  # Most would be columns of hexes, in the key and in the party's land.

# These only bound the work of reading, so each is above all that play can lead to. `first_flaw` has the exact limits.
# A result grows as its dice are rolled, and one entry can hold a journey with a room's note at every stage.
_PART = Bounds(2 * limits.TEXT_LENGTH, limits.KEY_ENTRIES, values=200_000, characters=layout.UNPACKED_BYTES)
_ENTRY = replace(_PART, characters=limits.JOURNEY_STAGES * (limits.TEXT_LENGTH + 20 * limits.NAME_LENGTH))
_SMALL = replace(_PART, values=10_000, characters=2 * limits.JOURNEY_STAGES * limits.NAME_LENGTH)
# Prep that was saved at its limit grows a little: by the fields of later formats, and by areas that the dice add.
_PREP_GROWTH = 1024 * 1024

_PATH = re.compile(rf"(?:{'|'.join(PART_TYPES)})(?:/[\w./-]{{1,24}})?")
_HEAD = ("format", "version", "party", "parts", "members", "members_ever")

_Count = Annotated[int, Field(ge=0, lt=2**31 - 2**24, strict=True)]
_Large = Annotated[int, Field(ge=0, lt=2**63)]
_COUNT = TypeAdapter[int](_Count)
_FIELDS = TypeAdapter(dict[str, Any])

_MOST_IN_A_ZIP = 1000


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Member(_Strict):
    number: _Count
    user_id: _Large
    name: str = Field(pattern=r"^[^\x00-\x1f]{1,100}$")


class _Entry(_Strict):
    number: _Count
    told_number: _Count | None
    member: _Count
    as_gm: bool
    at: int = Field(ge=0, lt=2**37)
    clock: _Large
    undone: bool
    told: list[Any]
    noted: list[Any]


def unpack(spool: Spool, prep_limit: int) -> tuple[Head, int]:
    """From the spool's file to its parts and its log. Returns the rest of the party, and how many rows there are."""
    with opened(spool.file) as (text, size), (spool.folder / "entries").open("w+b") as entries:
        stream = JsonStream(text, _PART.text)
        reader = _Reader(stream, spool, entries, prep_limit, lambda: report(text.buffer.tell(), size))
        try:
            return reader.read(), reader.rows
        except TooDeep:
            problem = words.TOO_DEEP
        except (NotJson, UnicodeDecodeError):
            problem = words.BAD_JSON
        except TooMuch as error:
            problem = words.too_much(reader.where, error.of, error.limit)
        except ValidationError as error:
            first = error.errors(include_url=False, include_context=False, include_input=False)[0]
            problem = words.invalid(".".join(map(str, (reader.where, *first["loc"]))), first["msg"])
        except (Refusal, ValueError, LookupError, ArithmeticError, RecursionError):
            problem = words.IMPOSSIBLE_VALUE
        raise Unreadable(problem if reader.where else words.NOT_AN_EXPORT)


class _Parts(Mapping[str, Part]):
    """Kept as text, which takes a fraction of the memory."""

    def __init__(self) -> None:
        self.texts: dict[str, bytes] = {}
        self._load = lru_cache(8)(lambda path: _loaded(path, self.texts[path]))

    def __getitem__(self, path: str) -> Part:
        return self._load(path)

    def __iter__(self) -> Iterator[str]:
        return iter(self.texts)

    def __len__(self) -> int:
        return len(self.texts)


class _Reader:
    """The fields may come in any order, so the log's canonical form waits in `entries` for the checksum."""

    def __init__(
        self, stream: JsonStream, spool: Spool, entries: BinaryIO, prep_limit: int, progress: Callable[[], None]
    ) -> None:
        self._stream, self._spool, self._entries = stream, spool, entries
        self._prep_limit, self._progress = prep_limit, progress
        self._head: dict[str, list[bytes]] = {}
        self._party, self._parts = Party(), _Parts()
        self._members: list[Member] = []
        self._checksum: object = None
        self._members_ever = self._newest = self._newest_told = self._prep = 0
        self.where = ""  # Blank until something shows that this is an export.
        self.rows = 0

    def read(self) -> Head:
        missing = {*_HEAD, "checksum", "log"}
        for name in self._stream.fields():
            if name not in missing:
                raise Unreadable(words.unknown_field(name) if "format" not in missing else words.NOT_AN_EXPORT)
            self.where = name if "format" not in missing else ""
            self._field(name)
            missing.remove(name)
        self._stream.require_end()
        if missing:
            raise Unreadable(words.NOT_AN_EXPORT if "format" in missing else words.missing_field(min(missing)))
        self._entries.seek(0)
        if layout.checksum(self._head, iter(lambda: self._entries.read(1 << 20), b"")) != self._checksum:
            raise Unreadable(words.BAD_CHECKSUM)
        self._require_sound()
        state = codec.PARTY.dump(self._party)
        return Head(state, self._members, self._members_ever, self._newest, self._newest_told)

    def _field(self, name: str) -> None:
        match name:
            case "format":
                if self._small(name) != layout.FORMAT:
                    raise Unreadable(words.NOT_AN_EXPORT)
                self.where = name
            case "version":
                if (version := _COUNT.validate_python(self._small(name))) > layout.VERSION:
                    raise Unreadable(words.too_new(version, layout.VERSION) if self.where else words.NOT_AN_EXPORT)
            case "party":
                party = _FIELDS.validate_python(self._small(name))
                party.pop("explores", None)  # Exports of format 2 hold this switch, which means nothing now.
                self._party = codec.PARTY.load(_enveloped(canonical(party)))
            case "parts":
                self._spool.parts.write(instalments(self._part_rows(), lambda row: len(row[1])))
                self._head[name] = layout.canonical_object({path: [text] for path, text in self._parts.texts.items()})
            case "members":
                self._read_members()
            case "members_ever":
                self._members_ever = _COUNT.validate_python(self._small(name))
            case "checksum":
                self._checksum = self._stream.value(_SMALL)
            case "log":
                self._spool.log.write(instalments(self._entry_rows(), EntryRow.characters))

    def _small(self, name: str) -> object:
        value = self._stream.value(_SMALL)
        self._head[name] = [canonical(value)]
        return value

    def _part_rows(self) -> Iterator[PartRow]:
        for path in self._stream.fields():
            self._next_row(f"parts.{path[:40]}")
            if len(self._parts) == MOST_PARTS:
                raise TooMuch("list", MOST_PARTS)
            if not _PATH.fullmatch(path):
                raise Unreadable(words.unknown_field(path))
            text = self._parts.texts[path] = canonical(self._stream.value(_PART))
            if path.startswith(("table/", "scoped/", "key/")):
                self._count_prep(text)
            yield path, codec.for_part(path).dump(self._parts[path])

    def _count_prep(self, text: bytes) -> None:
        """Only what a GM saves is counted. Maps, notes and the like can take a party past the limit in play."""
        self._prep += len(text.decode())
        if self._prep > self._prep_limit + _PREP_GROWTH:
            raise Unreadable(words.too_much_prep(self._prep_limit))

    def _read_members(self) -> None:
        for _ in self._stream.items():
            if len(self._members) == MOST_MEMBERS:
                raise TooMuch("list", MOST_MEMBERS)
            self._members.append(Member(**vars(_Member.model_validate(self._stream.value(_SMALL)))))
        self._head["members"] = [layout.canonical_members(self._members)]
        self.rows += len(self._members)

    def _entry_rows(self) -> Iterator[EntryRow]:
        for index, _ in enumerate(self._stream.items()):
            self._next_row(f"log.{index}")
            value = self._stream.value(_ENTRY)
            entry = _Entry.model_validate(value)
            if entry.number <= self._newest or (
                entry.told_number is not None and entry.told_number <= self._newest_told
            ):
                raise Unreadable(words.flawed("log"))
            self._newest, self._newest_told = entry.number, entry.told_number or self._newest_told
            told, noted = _enveloped(canonical(entry.told)), _enveloped(canonical(entry.noted))
            row = EntryRow(**{**vars(entry), "told": told, "noted": noted})
            gm_log_entry(row.decoded(), {})  # Whatever is imported must be fit to show.
            self._entries.write(canonical(value))
            yield row

    def _next_row(self, where: str) -> None:
        self.where = self.where and where
        self.rows += 1
        self._progress()

    def _require_sound(self) -> None:
        game, members = Game(self._party, self._parts), self._members
        if flaw := first_flaw(game):
            raise Unreadable(words.flawed(flaw))
        for site in game.atlas.sites:
            plan = game.plan_as_written(site.id)
            if site.by_gm or plan.notes or plan.aloud:
                self._count_prep(self._parts.texts[f"site/{site.id}"])
        numbers, users = {each.number for each in members}, {each.user_id for each in members}
        if not len(numbers) == len(users) == len(members) or max(numbers, default=0) > self._members_ever:
            raise Unreadable(words.flawed("members"))


def _loaded(path: str, text: bytes) -> Part:
    return codec.for_part(path).load(_enveloped(text))


def _enveloped(data: bytes) -> str:
    return f'{{"format":1,"data":{data.decode()}}}'


@contextmanager
def opened(path: Path) -> Iterator[tuple[TextIO, int]]:
    """With its size in bytes."""
    with ExitStack() as stack:
        file: IO[bytes] = stack.enter_context(path.open("rb"))
        size = path.stat().st_size
        if file.read(2) == b"PK":
            file, size = _unzipped(path, stack)
        if size > UNPACKED_BYTES:
            raise Unreadable(words.too_large(UNPACKED_BYTES))
        try:
            file.seek(0)
            encoding = json.detect_encoding(file.read(4))
            file.seek(0)
            yield io.TextIOWrapper(file, encoding, newline=""), size
        except (BadZipFile, zlib.error, EOFError):
            raise Unreadable(words.BAD_ZIP) from None


def _unzipped(path: Path, stack: ExitStack) -> tuple[IO[bytes], int]:
    """`zipfile` builds a record for every member, and only with these two methods does it stop at the stated size."""
    if path.read_bytes().count(b"PK\x01\x02") > _MOST_IN_A_ZIP:
        raise Unreadable(words.NOT_AN_EXPORT)
    try:
        packed = stack.enter_context(ZipFile(path))
        member = packed.getinfo(NAME)
        if member.compress_type not in {ZIP_STORED, ZIP_DEFLATED}:
            raise Unreadable(words.UNUSUAL_ZIP)
        return stack.enter_context(packed.open(member)), member.file_size
    except KeyError:
        raise Unreadable(words.NO_PARTY_IN_ZIP) from None
    except (BadZipFile, EOFError, RuntimeError, OSError, ValueError):
        raise Unreadable(words.BAD_ZIP) from None
