"""Finding a room's list of exits: an `Exits:` line, list or table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from bot.formats.sites import passages
from bot.formats.sites.room_key.paragraphs import FIELD, Paragraph
from bot.formats.sites.secrecy import sounds_secret
from bot.formats.text.markup import without_markup
from rules.basics.names import fold

EXITS = r"(?:exits?|connections?|(?:connects|leads) to|ausg[aä]nge?|sorties|salidas?|saídas?|uscit[ae]|wyjścia|выходы?)"
HEAD = re.compile(rf"\W{{0,3}}+(\w++ )?{EXITS}( ?\([^()]{{0,40}}+\))?[*_ ]*+(?:[:=]|(?<=s )[-–—] |\.?$)", re.IGNORECASE)

_INLINE = re.compile(rf"(?<=[.!?|)\"”] )(?:\w++ )?{EXITS}:", re.IGNORECASE)
_VEIL = re.compile(r"<!--|%%|(\|\||~~)(?=\S[^|~]*?[,;][^|~]*+\1)")  # It may cover several exits.
_COLUMN = re.compile(rf"{EXITS}|direction", re.IGNORECASE)
_LINK = re.compile(r"(?<!!)(?:\[\[([^\[\]|]{1,200}+)\|([^\[\]]{0,200}+)\]\]|\[([^\[\]]{1,200}+)\]\(([^()]{1,200}+)\))")


class Listed(NamedTuple):
    """One line of a list of exits."""

    paragraph: Paragraph
    text: str
    around: str  # Words that bear on the whole list, such as the `Secret` of `Secret exits:`, or a GM's callout.


def lines_in(body: Sequence[Paragraph]) -> Iterator[Listed]:
    heading = ""
    for at, each in enumerate(body):
        text = _in_words(each.text)
        head = HEAD.match(text) or ((inline := _INLINE.search(text)) and HEAD.match(text, inline.start()))
        heading = text.removesuffix("s") if each.heading and not head else heading
        above = body[at - 1].plain if at else ""
        cue = above if above.endswith(":") and not HEAD.match(above) else ""  # "If they drain the pool:"
        around = " ".join((heading if sounds_secret(heading) else "", cue, each.box.name if each.box else ""))
        around += f" {veil[0]}" if (veil := _VEIL.search(text)) else ""
        if _is_row(each):
            if not (at and _is_next_row(body[at - 1], each)):
                yield from (Listed(row, line, around) for row, line in _table(body, at))
        elif head and not each.line.fenced:
            around += "" if fold(head[1] or "") in ("obvious", "visible") else f" {head[1] or ''}{head[2] or ''}"
            yield from (Listed(item, line, around) for item, line in _items(body, at, text[head.end() :].strip()))


def by_side(side: str, cell: str) -> str:
    return f"{side}: {cell.replace(',', ' ')}" if cell.strip("-–— ") else ""


def _items(body: Sequence[Paragraph], at: int, rest: str) -> list[tuple[Paragraph, str]]:
    """The `rest` of the line that heads the list, and what hangs below it. An item's own items are about it."""
    head, lines = body[at], [(body[at], rest)] if rest else []
    for each in (body[index] for index in range(at + 1, len(body))):
        by_its_side = passages.side_of(re.split(r"\W", each.plain[:20])[0])
        apart = lines and each.line.text == each.line.words and each.line.item and not lines[-1][0].text[0].isdigit()
        belongs = (
            (each.line.depth > head.line.depth and not apart)
            or (each.line.wrapped and (by_its_side or each.text[0].islower()))
            or (not lines and (by_its_side or not FIELD.match(each.text)))
        )
        if not belongs or each.heading or _is_row(each) or HEAD.match(each.plain):
            break
        if lines and lines[-1][0] is not head and (each.line.depth > lines[-1][0].line.depth or not each.line.item):
            lines[-1] = lines[-1][0], f"{lines[-1][1]}, {_in_words(each.text)}"
        else:
            lines.append((each, _in_words(each.text)))
    return lines


def _table(body: Sequence[Paragraph], at: int) -> Iterator[tuple[Paragraph, str]]:
    """With a column for each side, or a row for each way."""
    header = _cells(body[at])
    sides = [passages.side_of(cell) for cell in header]
    while (at := at + 1) < len(body) and _is_next_row(body[at - 1], body[at]):
        cells = list(zip(header, sides, _cells(body[at]), strict=False))
        # A tick says what its column's heading says.
        said = [name if fold(cell) in ("yes", "x", "✓") else cell for name, side, cell in cells if not side]
        others = " ".join(cell.replace(",", " ") for cell in said if fold(cell) not in ("no", "-"))
        if sum(map(bool, sides)) > 1:
            ways = (by_side(side, cell) for _, side, cell in cells if side)
            yield from ((body[at], f"{way} {others}") for way in ways if way)
        elif any(map(_COLUMN.fullmatch, header)):
            yield body[at], others


def _is_row(each: Paragraph) -> bool:
    return each.text.startswith("|") and not each.text.startswith("||")


def _is_next_row(above: Paragraph, each: Paragraph) -> bool:
    return _is_row(above) and _is_row(each) and each.line.wrapped


def _cells(row: Paragraph) -> list[str]:
    return [cell.strip() for cell in _in_words(row.text).strip("|").split("|")]


def _in_words(text: str) -> str:
    """A link is its target, after whatever it says of the way."""

    def spelt_out(link: re.Match[str]) -> str:
        shown, target = link[2] or link[3] or "", link[1] or unquote(link[4]).replace("-", " ")
        target = re.split("[#/]", target)[-1].removesuffix(".md")
        return shown if fold(shown) in fold(target) or "://" in link[0] else f"{shown} ({target})"

    return without_markup(_LINK.sub(spelt_out, text))
