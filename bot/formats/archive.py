"""A whole party as a file: versioned JSON, with no seats, no channel and no undo data."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.formats.reading import Unreadable
from bot.storage import codec
from bot.storage.imports import Archive
from bot.storage.journal import EntryRow
from bot.ui.gm import archive as words
from bot.ui.gm.log import gm_log_entry
from rules.game import PART_TYPES, Game
from rules.integrity import first_flaw
from rules.members import Member
from rules.refusal import Refusal

FORMAT = "orienteer-party"
VERSION = 2
UNPACKED_BYTES = 64 * 1024 * 1024
_ZIP_OVER = 1024 * 1024
_ENVELOPE = '{"format":1,"data":'

_Count = Annotated[int, Field(ge=0, lt=2**31 - 2**24)]
_Large = Annotated[int, Field(ge=0, lt=2**63)]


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


class _File(_Strict):
    format: str
    version: int
    checksum: str
    party: dict[str, Any]
    parts: dict[Annotated[str, Field(pattern=rf"^(?:{'|'.join(PART_TYPES)})(?:/[\w./-]{{1,24}})?$")], Any]
    members: list[_Member]
    members_ever: _Count
    log: list[_Entry]


def pack(archive: Archive, limit: int) -> tuple[str, bytes, int] | None:
    """A file's name and bytes within `limit`, and how many old log entries it leaves out."""
    # Piece by piece, and joined as bytes: one call on the whole would hold the GIL, and so stall the event loop.
    head = {
        "format": _canonical(FORMAT),
        "version": _canonical(VERSION),
        "party": _canonical(_opened(archive.state)),
        "parts": _object({path: _canonical(_opened(text)) for path, text in archive.parts.items()}),
        "members": _canonical([{"number": m.number, "user_id": m.user_id, "name": m.name} for m in archive.members]),
        "members_ever": _canonical(archive.members_ever),
    }
    log = [_canonical({**row._asdict(), "told": _opened(row.told), "noted": _opened(row.noted)}) for row in archive.log]
    while True:
        checksum = _canonical(_checksum(_object(head), reversed(log)))
        entries = b"".join((b"[\n", b",\n".join(reversed(log)), b"\n]"))
        text = b"".join((b"{\n", _fields({**head, "checksum": checksum, "log": entries}, b",\n"), b"\n}\n"))
        name, data = "party.json", text
        if len(text) > min(limit, _ZIP_OVER):
            name, data = "party.zip", zipped(name, text)
        share = min(limit / len(data), UNPACKED_BYTES / len(text))
        if share >= 1:
            return name, data, (archive.log[0].number if archive.log else 0) - len(log)
        if not log:
            return None
        log = log[: int(len(log) * share * 0.97)]


def zipped(name: str, data: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as file:
        file.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(data: bytes) -> Archive:
    document = _document(_unzipped(data) if data.startswith(b"PK") else data)
    try:
        file = _File.model_validate(document)
        head = {name: value for name, value in document.items() if name not in {"checksum", "log"}}
        if _checksum(_canonical(head), map(_canonical, document["log"])) != file.checksum:
            raise Unreadable(words.BAD_CHECKSUM)
        return _checked(file)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise Unreadable(words.invalid(where, error.errors()[0]["msg"])) from None
    except (Refusal, ValueError, LookupError, ArithmeticError, RecursionError):
        raise Unreadable(words.IMPOSSIBLE_VALUE) from None


def _unzipped(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as file, file.open("party.json") as packed:
            return packed.read(UNPACKED_BYTES + 1)
    except KeyError:
        raise Unreadable(words.NO_PARTY_IN_ZIP) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError):
        raise Unreadable(words.BAD_ZIP) from None


def _document(data: bytes) -> dict[str, Any]:
    if len(data) > UNPACKED_BYTES:
        raise Unreadable(words.too_large(UNPACKED_BYTES))
    try:
        document = json.loads(data)
    except RecursionError:
        raise Unreadable(words.TOO_DEEP) from None
    except ValueError:
        if FORMAT.encode() in data[:200]:
            raise Unreadable(words.BAD_JSON) from None
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Unreadable(words.NOT_AN_EXPORT)
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise Unreadable(words.too_new(version, VERSION))
    return document


def _checked(file: _File) -> Archive:
    party = codec.PARTY.load(_enveloped(file.party))
    parts = {path: codec.for_part(path).load(_enveloped(value)) for path, value in file.parts.items()}
    members = [Member(each.number, each.user_id, each.name) for each in file.members]
    log = [
        EntryRow(**{**vars(each), "told": _enveloped(each.told), "noted": _enveloped(each.noted)}) for each in file.log
    ]
    for row in log:
        gm_log_entry(row.decoded(), {})  # Whatever is imported must be fit to show.

    flaw = first_flaw(Game(party, parts))
    told_numbers = [row.told_number for row in log if row.told_number is not None]
    if any(a >= b for numbers in ([row.number for row in log], told_numbers) for a, b in pairwise([0, *numbers])):
        flaw = "log"
    numbers, users = {each.number for each in members}, {each.user_id for each in members}
    if not len(numbers) == len(users) == len(members) or max(numbers, default=0) > file.members_ever:
        flaw = "members"
    if flaw:
        raise Unreadable(words.flawed(flaw))
    texts = {path: codec.for_part(path).dump(part) for path, part in parts.items()}
    return Archive(codec.PARTY.dump(party), texts, members, file.members_ever, log[::-1])


def _opened(text: str) -> object:
    return json.loads(text)["data"]


def _enveloped(value: object) -> str:
    return f"{_ENVELOPE}{_canonical(value).decode()}}}"


def _canonical(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()


def _object(fields: dict[str, bytes]) -> bytes:
    """As `_canonical` would write it."""
    return b"".join((b"{", _fields(dict(sorted(fields.items())), b","), b"}"))


def _fields(fields: dict[str, bytes], gap: bytes) -> bytes:
    return gap.join(b":".join((_canonical(name), value)) for name, value in fields.items())


def _checksum(head: bytes, log: Iterable[bytes]) -> str:
    """Of the content, not the bytes, so that an editor's line ends and indents do no harm."""
    digest = hashlib.sha256(head)
    for entry in log:
        digest.update(entry)
    return digest.hexdigest()
