"""What the writer and the reader of an export agree on."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from rules.basics.characters import Member

FORMAT = "orienteer-party"
VERSION = 3
NAME = "party.json"
UNPACKED_BYTES = 64 * 1024 * 1024

Fields = Mapping[str, Iterable[bytes]]
"""Each value is canonical JSON, in pieces, since joining them would double the memory."""

_ENCODER = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def canonical(value: object) -> bytes:
    return _ENCODER.encode(value).encode()


def canonical_members(members: Iterable[Member]) -> bytes:
    return canonical([{"number": each.number, "user_id": each.user_id, "name": each.name} for each in members])


def canonical_object(fields: Fields) -> list[bytes]:
    """As `canonical` would write it."""
    return [b"{", *listed({name: fields[name] for name in sorted(fields)}, b","), b"}"]


def listed(fields: Fields, gap: bytes) -> Iterator[bytes]:
    for index, (name, value) in enumerate(fields.items()):
        yield (gap if index else b"") + canonical(name) + b":"
        yield from value


def checksum(head: Fields, log: Iterable[bytes]) -> str:
    """Of the content, not the bytes, so that an editor's line ends and indents do no harm."""
    digest = hashlib.sha256()
    for piece in chain(canonical_object(head), log):
        digest.update(piece)
    return digest.hexdigest()
