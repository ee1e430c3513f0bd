"""Control characters, which belong neither in a message nor in stored text."""

import re

_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_CONTROLS = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def without_controls(text: str) -> str:
    """Only newlines and tabs remain."""
    return _CONTROLS.sub("", _BREAKS.sub("\n", text))
