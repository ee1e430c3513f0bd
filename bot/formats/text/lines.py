"""What our text formats have in common: clean lines, quoting, and the limit on a note's length."""

import re
from collections.abc import Collection

from bot.formats import remarks as words
from bot.formats.reading import Unreadable
from bot.ui.citing import without_controls
from rules.basics import limits

DASHES = "-‐‑‒–—―−"
QUOTES = '"“”„'
# A phone may close a curly quote with any other, but inside straight quotes curly ones are only text.
QUOTED = re.compile(r'"(?:[^"\\]|\\.)*+"|[“”„](?:[^"“”\\]|\\.)*+["“”]')

BULLET = re.compile(r"^[-*+•–—]\s++")
MOST_LINES = 50_000

Lines = list[tuple[int, str]]

_NO_CONTENT = re.compile(rf"[{DASHES}=*_+:|>#\s─-╿]*+(?:(?:```|~~~)[`~]*+\w*+|\^[\w-]++)?")
_ESCAPE = re.compile(r'\\([n\\"“”])')


def numbered_lines(text: str) -> Lines:
    """The lines that are not blank, stripped, each with its number."""
    lines = without_controls(text).removeprefix("\ufeff").rstrip().split("\n", MOST_LINES)
    if len(lines) > MOST_LINES:
        raise Unreadable(words.too_many_lines(MOST_LINES))
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]


def has_content(line: str) -> bool:
    """Rules, borders, fences and Obsidian's block ids have none."""
    return not _NO_CONTENT.fullmatch(line)


def lines_at(numbers: Collection[int], lines: Lines) -> Lines:
    texts = dict(lines) if numbers else {}
    return [(number, texts[number]) for number in numbers]


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def unquote(text: str) -> str:
    """Text that is not wholly inside one pair of quotes stays as it is."""
    if not QUOTED.fullmatch(text):
        return text
    return _ESCAPE.sub(lambda match: "\n" if match[1] == "n" else match[1], text[1:-1])


def quote_if_needed(text: str) -> str:
    """For text that runs to the end of its line."""
    safe = text != "" and text == text.strip() and "\n" not in text and text[0] not in QUOTES
    return text if safe else quote(text)


def checked_text(text: str, where: str) -> str:
    """A note, table result or key entry, fit to be stored."""
    if len(text) > limits.TEXT_LENGTH:
        raise Unreadable(words.text_too_long(where, len(text), limits.TEXT_LENGTH))
    return without_controls(text).replace("\t", " ")
