"""The words inside Markdown, HTML, wiki links and Foundry's tags.

A full Markdown parser would take seconds over a hostile file, and would read `2d6*10, 1d4*5` as emphasis.
"""

import html
import re

from bot.imports.lines import QUOTED, quote, quote_if_needed, unquote, without_controls

_BLOCK_TAGS = "br|p|div|li|ul|ol|tr|h[1-6]|hr|table|section|blockquote"
_INLINE_TAGS = "a|b|i|u|s|em|strong|span|font|small|big|sub|sup|code|img|td|th|tbody|thead|center|mark"
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (rf"</?(?:{_BLOCK_TAGS})(?:\s[^<>]*+)?/?>", "\n"),
        (r"</t[dh]>", " "),
        (rf"</?(?:{_INLINE_TAGS})(?:\s[^<>]*+)?/?>", ""),
        (r"@\w++\[[^\[\]]*+\]\{([^{}]*+)\}", r"\1"),
        (r"\[\[/[a-z]++ ([^\[\]#]*+)[^\[\]]*+\]\](?:\{[^{}]*+\})?", r"\1"),
        (r"!?\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]", r"\1"),
        (r"!?\[([^\[\]]*+)\]\([^()\s]*+\)", r"\1"),
        (r"\*\*([^*\n]*+(?:\*[^*\n]++\*[^*\n]*+)?)\*\*", r"\1"),
        (r"(?<![\w*\\])\*(?!\s)([^*\n]++)(?<!\s)\*(?![\w*])", r"\1"),
        (r"(?<![\w\\])(__?+)(?!\s)([^_\n]++)\1(?!\w)", r"\2"),
        (r"`([^`\n]++)`", r"\1"),
        (r"\\([*_|\[\]#.+-])", r"\1"),
    )
]
_MARKED = re.compile(r"[<\[*_`\\&]")
_ENTITY = re.compile(r"&(?:\w{2,10}|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
HEADING = re.compile(r"#{1,6}\s++")


def plain(text: str) -> str:
    """Without markup, stray spaces or blank lines."""
    if _MARKED.search(text):
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
        text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    lines = (" ".join(line.split()) for line in without_controls(text).split("\n"))
    return "\n".join(filter(None, lines))


def read_typed(text: str) -> str:
    """A typed result or entry. Quotes keep it exactly as it is."""
    return unquote(text) if QUOTED.fullmatch(text) else plain(text)


def write_typed(text: str) -> str:
    return quote_if_needed(text) if plain(text) == text else quote(text)
