"""Markdown in site text: the lines that say nothing about the site, and what may be wrapped round a name."""

import re

from bot.formats.sites.text import remarks as words
from bot.formats.sites.text.detection import SITE_MARK
from bot.formats.text.lines import BULLET, Lines

_LINK = r"\[\[[^\[\]]{1,200}+\]\]|\[[^\[\]]{1,200}+\]\([^()\s]{0,300}+\)"
_EMPHASIS = "|".join(rf"{re.escape(m)}[^{m[0]}]{{1,200}}+{re.escape(m)}" for m in ("***", "**", "*", "__", "_", "`"))
WRAPPED = rf"{_LINK}|{_EMPHASIS}"
"""A name in a link or in emphasis. A dash or colon in it is no sign."""

_BEFORE = re.compile(rf"{BULLET.pattern}(?:\[[ xX]\]\s++)?")
_WHOLE_LINE = re.compile(rf"(?:{_EMPHASIS})")
_COLON_INSIDE = re.compile(r"^(\*{1,3}+|_{1,2}+)([^*_:]{1,200}+):\1")
_PICTURE = r"(?:[-*+] )?(?:\[?!\[[^\[\]]*+\]\(|!\[\[[^\[\]]{0,200}?\.\w{3,6}(?:\||\]\])|<img\b)"
_DECORATION = re.compile(rf"```|~~~|> |{_PICTURE}|([-*_=])(?: *+\1){{2,}}+$")
_COMMENT = re.compile(r"#|%%|\*\*[^-–—→>?:=*(]++:?\*\*:?$")  # A line of bold words is a heading.
_UNDERLINE = re.compile(r"={3,}+|-{3,}+")
_TITLE = re.compile(r"[^-–—→>?:=]++")


def sifted(lines: Lines) -> tuple[Lines, Lines, tuple[str, ...]]:
    """The lines to be read, the comments and headings, and a remark on the rest."""
    underlined = {number - 1 for number, line in lines if _UNDERLINE.fullmatch(line)}
    kept, comments, skipped = [], [], []
    unclosed = False
    for number, line in lines:
        if unclosed or line.startswith("<!--"):
            unclosed = "-->" not in line
            comments.append((number, line))
        elif _COMMENT.match(line) or (number in underlined and _TITLE.fullmatch(line)):
            comments.append((number, line))
        elif _DECORATION.match(line):
            skipped.append((number, line))
        else:
            kept.append((number, line))
    return kept, [(n, line) for n, line in comments if line != SITE_MARK], words.decoration_skipped(skipped)


def unwrapped(line: str) -> str:
    """Without its bullet, or emphasis round the whole of it. `**Gate:** shut` is `**Gate**: shut`."""
    line = _COLON_INSIDE.sub(r"\1\2\1:", _BEFORE.sub("", line))
    return line.strip("*_`") if _WHOLE_LINE.fullmatch(line) else line
