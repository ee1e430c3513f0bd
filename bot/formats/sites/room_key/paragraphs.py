"""A document as headings and paragraphs, each with the quote or box that it stands in."""

import re
from dataclasses import dataclass
from functools import cached_property

from bot.formats.text.document import Line, parse
from bot.formats.text.lines import has_content
from bot.formats.text.markup import without_markup

FIELD = re.compile(r"[*_]*+(?:[A-Z]{2,3} )?[^\W\d]++[*_]*+:|\*\*[^*]{1,40}+(?:(?<=[.:])\*\*|\*\*[.:])|\||\[!")
"""How a line begins that is something new, such as `Exits:`, however the line above it ends."""

_TIGHT_HEADING = re.compile(r"^(#{2,6}+|#(?=[A-Z0-9]\S*+ ))(?=[^\s#])", re.MULTILINE)
_LAYOUT = re.compile(
    r"\{%[^%\n]{0,200}+%\}|\{\{(?:pageNumber|footnote)[^{}\n]*+\}\}|\{[#.][\w -]*+\}|</?div[^<>]*+>|</?aside[^<>]*+>"
    r"|^\\(?:page|column)\w*+$|\{\{[\w,-]*+|\}\}|^:++ ?[\w-]*+$"
)
# What opens a box, with its name, and what closes it.
_BOXES = [
    (re.compile(opening, re.IGNORECASE), closing)
    for opening, closing in (
        (r"\{\{(?!wide\b)([a-z][\w,-]*+)", "}}"),
        (r"<div[^<>]{0,200}?class=.([^<>'\"]{0,80}?(?:descr|aloud|boxed|secret|gm|dm)[\w -]*+)", "</div>"),
        (r":::++ ?([\w -]++)", ":::"),
        (r"```ad-([\w-]++)", "```"),
        (r"<(blockquote)", "</blockquote>"),
        (r"<(aside)", "</aside>"),
        (r"<(details)", "</details>"),
        (r"(<!--)", "-->"),
        (r"(%%)", "%%"),
    )
]
_CALLOUT = re.compile(r"\[!([^\]]{1,40}+)\][-+]? *+")
_STOPS = tuple('.!?:*_"”)|>')
_HARD_WRAPPED = 60  # A line so long was probably broken by an editor.


@dataclass(eq=False)
class Box:
    name: str = ""  # A plain block quote has none.


@dataclass
class Paragraph:
    """Or a heading, a row or an item. Its lines may have been wrapped by hand."""

    line: Line
    text: str  # With its inline markup.
    box: Box | None = None
    lazy: bool = False  # Markdown counts it to the quote above, though it has no `>`.

    @property
    def heading(self) -> int:
        return 0 if self.box else self.line.heading

    @cached_property
    def plain(self) -> str:
        return without_markup(self.text)


def paragraphs(text: str) -> list[Paragraph]:
    found: list[Paragraph] = []
    box, closing, above = None, "", Line(0, "")
    for line in parse(_TIGHT_HEADING.sub(r"\1 ", text)):
        words, was = line.words, box
        if closing and line.heading and box and "descr" in box.name:  # It was never closed.
            box, closing = None, ""
        rest = line.text
        if not closing:
            box = box if _is_quoted(line) and _is_quoted(above) and line.number == above.number + 1 else None
            if opened := next(((name, end) for start, end in _BOXES if (name := start.match(line.text))), None):
                box, closing, rest = Box(opened[0][1]), opened[1], line.text[opened[0].end() :]
            elif line.quoted and (callout := _CALLOUT.match(words)):
                box = Box(callout[1])
            elif line.quoted:
                box = box or Box()
        words = _LAYOUT.sub("", words).strip() if has_content(line.text) else ""
        if words and found and box is was and line.number == above.number + 1 and _runs_on(above, line):
            found[-1].text += f" {words}"
        elif words:
            found.append(Paragraph(line, words, box, bool(box) and not closing and not line.text.startswith(">")))
        if closing and closing in rest:
            box, closing = None, ""
        above = line
    return found


def _is_quoted(line: Line) -> bool:
    return line.quoted or line.text.startswith(">")


def _runs_on(above: Line, line: Line) -> bool:
    """Whether the line finishes a sentence of the one above."""
    if above.text.endswith(_STOPS) or not has_content(above.text) or FIELD.match(line.words) or above.heading:
        return False
    if "![" in line.text:  # A picture alone keeps its address.
        return False
    long = len(above.text) >= _HARD_WRAPPED
    if line.item:  # Such as "3." after "a passage leads to".
        return long and line.text[0].isdigit() and above.text[-1].islower() and not above.item
    return line.wrapped and (long or line.words[:1].islower()) and bool(_LAYOUT.sub("", above.text).strip())
