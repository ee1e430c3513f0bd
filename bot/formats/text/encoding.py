"""Bytes to text, however an editor saved them."""

from math import inf

from charset_normalizer import from_bytes

# Prep is too short and full of symbols to be scored as prose alone: `gate→hall` in UTF-8 would pass for Windows-1252,
# and `café` in that for Russian. So each encoding has a handicap, which is added to the library's measure of mess.
_HANDICAPS = {"utf_8": -300, "utf_16": -200, "utf_32": -100, "cp1252": 0, "cp1251": 0.7, "cp932": 0.7, "gb18030": 0.7}


def encoding_of(data: bytes) -> str | None:
    """None if it is not text in any of them."""
    matches = from_bytes(data, cp_isolation=list(_HANDICAPS), threshold=inf, preemptive_behaviour=False)
    scores = {
        name: match.chaos + _HANDICAPS[name]
        for match in matches
        if str(match).count("\0") <= 2 + len(str(match)) / 20  # Text copied from a PDF may hold a few.
        for name in match.could_be_from_charset
    }
    best = min(scores, key=scores.__getitem__, default=None)
    return "utf_8_sig" if best == "utf_8" else best
