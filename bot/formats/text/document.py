"""The structure of a document, line by line: headings, lists, block quotes, code and wrapped lines.

The Markdown parser is given only how each line begins. Its work is then small whatever the lines hold, it cannot read
`2d6*10, 1d4*5` as emphasis, and a row such as `3-4 rats` can count as the list item that its writer meant.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

import pyromark

from bot.formats.text.lines import Lines, numbered_lines

_DEEPEST = 24  # Columns of indentation.
_QUOTES = re.compile(r"(?: {0,3}> ?){0,3}+")
_KEPT = re.compile(r"#{1,6}(?=\s|$)|```(?=[^`]*+$)|~~~|(?:===|----)(?=[-=]*+\s*+$)")
_RULE = re.compile(r"([-*_])(?: *+\1){2,}+\s*+")
_ITEM = re.compile(r"[-*+•–—]\s|[*_(\[]{0,3}+\d|[a-z][.)]\s")
_UNDERLINE = re.compile(r"^[ \t>]*+(?:===|----)[-=]*+[ \t]*+$", re.MULTILINE)
_QUOTE = {"BlockQuote": None}
_MARKS = re.compile(r"(?:>\s*+){0,9}+(?:#{1,6}(?:\s++|$)|[-*+•–—]\s++)?")


@dataclass(slots=True)
class Line:
    number: int
    text: str  # Stripped, but with its `#`, `>` or bullet.
    indented: bool = False
    heading: int = 0  # Its level.
    depth: int = 0  # How many lists it is in. Any line that begins with a number is an item.
    item: bool = False  # It begins a list item.
    quoted: bool = False
    fenced: bool = False
    wrapped: bool = False  # It goes on with the paragraph of the line above.

    @property
    def words(self) -> str:
        """Without its `#`, `>` or bullet."""
        return self.text if self.fenced else _MARKS.sub("", self.text, count=1)


Document = list[Line]
"""Blank lines are left out, and an underlined heading is given `#` signs in place of its underline."""


def parse(text: str) -> Document:
    lines = numbered_lines(text)
    last = lines[-1][0] if lines else 0
    skeleton = _skeleton(text.split("\n", last)[:last])
    found = {number: Line(number, line, skeleton[number - 1].startswith(" ")) for number, line in lines}
    starts = [0, *accumulate(len(line) + 1 for line in skeleton)]
    inside: list[object] = []
    for event, span in pyromark.events_with_range("\n".join(skeleton)):
        first = bisect_right(starts, span["start"])
        if not isinstance(event, dict):
            if event == "SoftBreak" and first + 1 in found:
                found[first + 1].wrapped = True
        elif "End" in event:
            inside.pop()
        elif "Start" in event:
            inside.append(tag := dict(event)["Start"])
            if tag == "Item":
                found[first].item = True
            elif isinstance(tag, dict):
                _mark_block(found, first, bisect_right(starts, span["end"] - 1), tag)
        elif first in found:
            found[first].depth, found[first].quoted = inside.count("Item"), _QUOTE in inside
    return list(found.values())


def lines_of(text: str) -> Lines:
    """As they are in its `Document`. Only an underline makes that worth parsing."""
    return [(line.number, line.text) for line in parse(text)] if _UNDERLINE.search(text) else numbered_lines(text)


def _skeleton(lines: list[str]) -> list[str]:
    texts = [line.strip() for line in lines]
    indents = [len(line[: line.find(text[:1])].expandtabs(4)) for line, text in zip(lines, texts, strict=True)]
    margin = min((indent for indent, text in zip(indents, texts, strict=True) if text), default=0)
    return [
        line and " " * min(indent - margin, _DEEPEST) + _beginning(line, below)
        for indent, line, below in zip(indents, texts, [*texts[1:], ""], strict=False)
    ]


def _beginning(line: str, below: str) -> str:
    """A numbered line is a heading if it is underlined to its own length."""
    rest = _QUOTES.sub("", line, count=1) if line[0] == ">" else line
    quotes = "> " * line.count(">", 0, len(line) - len(rest))
    if kept := _KEPT.match(rest):
        return quotes + kept[0] + (" x" if rest.startswith("#") else "")
    if not rest or _RULE.fullmatch(rest):
        return quotes + (rest and "***")
    underlined = abs(len(below) - len(line)) < 2 and below.startswith(("===", "----"))
    return quotes + ("- x" if _ITEM.match(rest) and not underlined else "x")


def _mark_block(found: dict[int, Line], first: int, last: int, tag: dict[str, object]) -> None:
    """Dashes under several lines part them from what follows, whatever Markdown makes of them."""
    match tag:
        case {"Heading": {"level": str(name)}} if last <= first + 1:
            found[first].heading = level = int(name[1])
            if last > first:
                found[first].text = f"{'#' * level} {found[first].text}"
                del found[last]
        case {"CodeBlock": {"Fenced": _}}:
            for number in found.keys() & range(first, last + 1):
                found[number].fenced = True
