"""Bytes to text, however an editor saved them."""

import codecs
import re

from charset_normalizer import from_bytes

from bot.formats.reading import Unreadable
from bot.ui.readers import files as words

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_OTHER_SCRIPTS = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949"]
_SAMPLE = 20_000


def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and a remark if its letters may be wrong."""
    encoding = _unicode_encoding(data)
    try:
        text, remark = data.decode(encoding), ""
    except UnicodeDecodeError:
        text = data.decode(encoding, "replace")
        damaged = text.count("\ufffd")
        sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
        remark = words.DAMAGED_CHARACTERS
        if encoding == "utf-8" and damaged >= sound / 2:
            encoding = _legacy_encoding(data)
            text = data.decode(encoding, "replace")
            remark = words.read_in_encoding(encoding)
    sample = text[:_SAMPLE]
    if len(re.findall(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ufffd]", sample)) > 2 + len(sample) / 20:
        raise Unreadable(words.BINARY)
    return text, (remark,) if remark else ()


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero half of each digit, space and Latin letter.
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if abs(even - odd) > max(1, min(len(data), _SAMPLE) / 16):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _legacy_encoding(data: bytes) -> str:
    """Western accents stand alone among ASCII letters, and are too few for a detector to judge."""
    start = re.search(rb"[\x80-\xff]", data)
    sample = data[max(0, start.start() - 100) if start else 0 :][:_SAMPLE]
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", sample)]
    if 2 * sum(run for run in runs if run > 2) <= sum(runs):
        return "windows-1252"
    whole_lines = sample.rpartition(b"\n")[0] if len(sample) == _SAMPLE else sample
    best = from_bytes(whole_lines or sample, cp_isolation=_OTHER_SCRIPTS).best()
    return best.encoding if best else "windows-1252"
