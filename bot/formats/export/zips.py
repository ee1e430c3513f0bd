"""Writing a zip of one file."""

from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def write_zip(path: Path, name: str, pieces: Iterable[bytes]) -> int:
    """Returns its size. It is undated, so the same content gives the same bytes."""
    member = ZipInfo(name)
    member.compress_type = ZIP_DEFLATED
    with ZipFile(path, "w") as packed, packed.open(member, "w") as file:
        file.writelines(pieces)
    return path.stat().st_size
