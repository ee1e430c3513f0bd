"""Writing an export."""

import json
from collections.abc import Iterator

from bot.formats.export import layout
from bot.formats.export.layout import UNPACKED_BYTES, Fields, canonical
from bot.formats.export.zips import write_zip
from bot.storage.spool import Head, Spool
from bot.worker import report

_ZIP_OVER = 1024 * 1024


def pack(spool: Spool, party: Head, limit: int) -> tuple[str, int] | None:
    """Write the spool's file, within `limit` bytes. Returns its name, and how many old log entries it leaves out."""
    head = {
        "format": [canonical(layout.FORMAT)],
        "version": [canonical(layout.VERSION)],
        "party": [canonical(_opened(party.state))],
        "parts": layout.canonical_object({path: [canonical(_opened(text))] for path, text in spool.parts}),
        "members": [layout.canonical_members(party.members)],
        "members_ever": [canonical(party.members_ever)],
    }
    log = list(_newest(spool, party.entries, UNPACKED_BYTES - sum(map(len, _document(head, [])))))
    while True:
        pieces, name = _document(head, log[::-1]), layout.NAME
        size = sum(map(len, pieces))
        if size > UNPACKED_BYTES:
            return None
        if size > min(limit, _ZIP_OVER):
            name, size = "party.zip", write_zip(spool.file, name, pieces)
        else:
            spool.file.write_bytes(b"".join(pieces))
        if size <= limit:
            return name, party.entries - len(log)
        if not log:
            return None
        del log[int(len(log) * limit / size * 0.97) :]


def _newest(spool: Spool, total: int, room: int) -> Iterator[bytes]:
    for done, row in enumerate(spool.log):
        report(done, total)
        entry = canonical({**row._asdict(), "told": _opened(row.told), "noted": _opened(row.noted)})
        room -= len(entry) + len(b",\n")
        if room < 0:
            return
        yield entry


def _document(head: Fields, log: list[bytes]) -> list[bytes]:
    entries = [piece for entry in log for piece in (entry, b",\n")][:-1]
    fields = {**head, "checksum": [canonical(layout.checksum(head, log))], "log": [b"[\n", *entries, b"\n]"]}
    return [b"{\n", *layout.listed(fields, b",\n"), b"\n}\n"]


def _opened(text: str) -> object:
    return json.loads(text)["data"]
