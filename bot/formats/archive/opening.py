"""The text of an export, zipped or not, in any encoding that an editor may have saved it in."""

import io
import json
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TextIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from bot.formats.archive.layout import NAME, UNPACKED_BYTES
from bot.formats.reading import Unreadable
from bot.ui.gm import archive as words

_MOST_IN_A_ZIP = 1000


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
