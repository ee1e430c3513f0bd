"""A log as a Markdown file. This runs in the worker."""

from collections.abc import Iterator
from itertools import islice

from bot.formats.export.zips import write_zip
from bot.storage.spool import Spool
from bot.ui import logs as words
from bot.worker import report
from rules.basics.characters import Members

STORED_CHARACTERS = 128 * 1024 * 1024
_MOST_ENTRIES = 200_000
_MOST_BYTES = 48 * 1024 * 1024


def write(spool: Spool, members: Members, total: int, limit: int, *, public: bool) -> tuple[str, int]:
    """As many of the newest entries as fit in `limit` bytes, zipped if need be. Returns the name, and how many."""
    passages = list(_newest(spool, members, min(total, _MOST_ENTRIES), public=public))[::-1]
    stem = "party-log" if public else "gm-log"
    while True:
        name, text = f"{stem}.md", words.document(passages, public=public)
        if len(text) > limit:
            name, size = f"{stem}.zip", write_zip(spool.file, name, [text])
        else:
            size = spool.file.write_bytes(text)
        if size <= limit or not passages:
            return name, len(passages)
        del text, passages[: len(passages) // 4 + 1]


def _newest(spool: Spool, members: Members, most: int, *, public: bool) -> Iterator[words.Passage]:
    room = _MOST_BYTES
    for done, row in enumerate(islice(spool.log, most)):
        report(done, most)
        passage = words.passage(row.decoded(), members, public=public)
        room -= len(passage.markdown)
        if room < 0:
            return
        yield passage
