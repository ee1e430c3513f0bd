"""Exports that no party could have made, from a released one whose checksum is then mended."""

import io
import json
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from rules.basics import limits
from tests.exports import checksum
from tests.wire import Upload

_GENUINE = Path(__file__).parents[1] / "tests/fixtures/format-1/party.json"


def empty_entries(share: float) -> Upload:
    """About 700 bytes, zipped."""
    head = {"format": "orienteer-party", "version": 1, "checksum": "", "party": {}, "parts": {}, "members": []}
    return _zip({**head, "members_ever": 0, "log": [{}] * int(160_000 * share)})


def long_row(share: float) -> Upload:
    """The threat table is one row of 4 MB, all dice."""
    row = {"low": 1, "high": 1, "text": "1d6 " * int(1_000_000 * share)}
    return _with_parts({"table/threat/0": {"die": "d1", "rows": [row]}})


def much_prep(share: float) -> Upload:
    """57 MB, in tables and a key that are each within their own limits."""
    text, parts = "x" * int(limits.TEXT_LENGTH * share), {}
    rows = [{"low": n, "high": n, "text": text} for n in range(1, limits.TABLE_ROWS + 1)]
    for kind in ("threat", "discovery", "wandering"):
        parts |= {f"table/{kind}/{site}": {"die": f"d{len(rows)}", "rows": rows} for site in (0, 1)}
    for column in range(10, 50):
        parts[f"key/{column}"] = {"entries": [{"hex": f"{column}{n // 2:02}", "text": text} for n in range(200)]}
    return _with_parts(parts)


def _with_parts(parts: dict[str, Any]) -> Upload:
    document = json.loads(_GENUINE.read_bytes())
    document["parts"] |= parts
    return _zip({**document, "checksum": checksum(document)})


def _zip(document: dict[str, Any]) -> Upload:
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as packed:
        packed.writestr("party.json", json.dumps(document, separators=(",", ":")))
    return Upload("party.zip", data.getvalue())
