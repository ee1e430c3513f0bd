"""The words inside Markdown, HTML, wiki links and Foundry's tags.

The parser in `document` is for structure alone: within a line, CommonMark reads `2d6*10, 1d4*5` as emphasis.
"""

import html
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from bot.formats.text.lines import QUOTED, quote, quote_if_needed, unquote
from bot.ui import secret_sections
from bot.ui.citing import without_controls
from rules.basics import dice, limits

_BLOCK_TAGS = "br|p|div|li|ul|ol|tr|h[1-6]|hr|table|section|blockquote"
_INLINE_TAGS = "a|b|i|u|s|em|strong|span|font|small|big|sub|sup|code|img|td|th|tbody|thead|center|mark"
_FORMULA = r"[-+–−\w\\{}<>=≤≥~.,%*× ]"
MATHS = re.compile(rf"\$(?<![\w$\\]\$)\$?+(?! )({_FORMULA}{{1,60}}+)(?<! )\$\$?+(?!\w)|\\\(({_FORMULA}{{1,60}}?)\\\)")
_LATEX = re.compile(r"\\(?:text\w*+|math\w++|times|[lg]eq?|sim|l?dots|[,;! ])|[{}]|\\(?=%)|--")
_LATEX_SIGNS = {r"\times": "×", r"\sim": "~", r"\dots": "…", r"\ldots": "…", "--": "-", r"\textendash": "-"} | {
    rf"\{name}{end}": sign for name, sign in (("le", "≤"), ("ge", "≥")) for end in ("", "q")
}


def _inline_roll(match: re.Match[str]) -> str:
    """Foundry shows the label in the formula's place, but the dice must survive to be rolled."""
    formula, label = match[1].strip(), match[2] or ""
    if label and (any(dice.in_text(label)) or not any(dice.in_text(formula))):
        return label
    return f"{formula} {label}".strip()


def _maths(match: re.Match[str]) -> str:
    return _without_latex(match[1] or match[2]) or match[0]


@lru_cache(maxsize=4096)
def _without_latex(formula: str) -> str:
    """Only numbers and dice are unwrapped."""
    words = _LATEX.sub(lambda command: _LATEX_SIGNS.get(command[0], ""), formula).strip()
    return words if any(map(str.isdigit, words)) else ""


# Each rewrite is tried only on text that has its sign.
_REWRITES: list[tuple[str, re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (sign, re.compile(pattern, re.IGNORECASE), replacement)
    for sign, pattern, replacement in (
        (">", rf"</?(?:{_BLOCK_TAGS})(?:\s[^<>]*+)?/?>", "\n"),
        ("</t", r"</t[dh]>", " "),
        (">", rf"</?(?:{_INLINE_TAGS})(?:\s[^<>]*+)?/?>", ""),
        ("]{", r"@\w++\[[^\[\]]*+\]\{([^{}]*+)\}", r"\1"),
        ("[[", r"\[\[(?:/[a-z]++ |(?=\d*+d\d))([^\[\]#|]*+)(?:#[^\[\]]*+)?\]\](?:\{([^{}]*+)\})?", _inline_roll),
        ("]]", r"!?\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]", r"\1"),
        ("`dice", r"`dice(?:-mod|[-+])?: ?([^`|\\]*+)[^`]*+`", r"\1"),
        ("](", r"!?\[([^\[\]]*+)\]\([^()\s]*+\)", r"\1"),
        ("$", MATHS.pattern, _maths),
        ("\\(", MATHS.pattern, _maths),
        ("**", r"\*\*([^*\n]*+(?:\*[^*\n]++\*[^*\n]*+)?)\*\*", r"\1"),
        ("*", r"(?<![\w*\\])\*(?!\s)([^*\n]++)(?<!\s)\*(?![\w*])", r"\1"),
        ("_", r"(?<![\w\\])(__?+)(?!\s)([^_\n]++)\1(?!\w)", r"\2"),
        ("`", r"`([^`\n]++)`", r"\1"),
        ("\\", r"\\(?=[*_|\[\]#.+!=>~:-])", ""),
    )
]
_ENTITY = re.compile(r"&(?:\w{2,10}|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_SIGNS = re.compile(r"[<>\[\]`$\\*_&]|  ")
_LONGEST = 10 * limits.TEXT_LENGTH  # Anything longer is refused or cut anyway.
HEADING = re.compile(r"#{1,6}\s++")


def without_markup(text: str) -> str:
    """Without markup, stray spaces or blank lines."""
    if len(text) > _LONGEST:
        return text
    if text.isprintable() and not _SIGNS.search(text):  # Most text. A whole key is written out on the writer.
        return unicodedata.normalize("NFC", text.strip())
    text = secret_sections.marked(text)
    for sign, pattern, replacement in _REWRITES:
        if sign in text:
            text = pattern.sub(replacement, text)
    text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    lines = (" ".join(line.split()) for line in without_controls(text).split("\n"))
    return unicodedata.normalize("NFC", "\n".join(filter(None, lines)))


def read_typed(text: str) -> str:
    """A typed result or entry. Quotes keep it exactly as it is."""
    return unquote(text) if QUOTED.fullmatch(text) else without_markup(text)


def write_typed(text: str) -> str:
    return quote_if_needed(text) if without_markup(text) == text else quote(text)
