"""What our text formats have in common: clean lines, quoting, and the limit on a note's length."""

import re

from bot.formats.reading import Unreadable
from rules import limits

DASHES = "-‐‑‒–—―−"
QUOTES = '"“”„'
# A phone may close a curly quote with any other, but inside straight quotes curly ones are only text.
QUOTED = re.compile(r'"(?:[^"\\]|\\.)*+"|[“”„](?:[^"“”\\]|\\.)*+["“”]')

BULLET = re.compile(r"^[-*+•–—]\s++")
MOST_LINES = 50_000

Lines = list[tuple[int, str]]

_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_CONTROLS = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ESCAPE = re.compile(r'\\([n\\"“”])')


def without_controls(text: str) -> str:
    """Only newlines and tabs remain."""
    return _CONTROLS.sub("", _BREAKS.sub("\n", text))


def numbered_lines(text: str) -> Lines:
    """The lines that are not blank, stripped, each with its number."""
    lines = without_controls(text).removeprefix("\ufeff").rstrip().split("\n", MOST_LINES)
    if len(lines) > MOST_LINES:
        raise Unreadable(f"This has more than {MOST_LINES:,} lines. Keep only the part that you need.")
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def unquote(text: str) -> str:
    """Text that is not wholly inside one pair of quotes stays as it is."""
    if not QUOTED.fullmatch(text):
        return text
    return _ESCAPE.sub(lambda match: "\n" if match[1] == "n" else match[1], text[1:-1])


def quote_if_needed(text: str) -> str:
    """For text that runs to the end of its line."""
    plain = text and text == text.strip() and "\n" not in text and text[0] not in QUOTES
    return text if plain else quote(text)


def checked_text(text: str, where: str) -> str:
    """A note, table result or key entry, fit to be stored."""
    if len(text) > limits.TEXT_LENGTH:
        raise Unreadable(
            f"{where}: the text has {len(text):,} characters and the limit is {limits.TEXT_LENGTH:,}. Shorten it."
        )
    return without_controls(text).replace("\t", " ")
