"""Bytes to text, however an editor saved them."""

from math import inf

from charset_normalizer import from_bytes

# In order of preference. Prep is too short and full of symbols to be scored as prose: `gate→hall` in UTF-8 would
# pass for Windows-1252, and `café` in that for Russian, or for UTF-16 with no byte order mark.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def encoding_of(data: bytes) -> str | None:
    """None if it is not text in any of them."""
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    best = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if best is None or str(best).count("\0") > 2 + len(str(best)) / 20:  # Text copied from a PDF may hold a few.
        return None
    return "utf_8_sig" if best.encoding == "utf_8" else best.encoding
