"""Hex keys as people type them: a hex, then what is in it."""

import re
from collections.abc import Iterable

from bot.imports.entries import Entries, Key, hex_in
from bot.imports.lines import BULLET, DASHES, Lines, quote
from bot.imports.markup import HEADING, read_typed, write_typed
from bot.imports.reading import Reading
from bot.imports.remarks import about
from rules.hexes import KeyEntry

_ENTRY = re.compile(
    r"(?:#{1,6} )?[*_\[(]*+(?:hex ?)?#?"
    r"(?P<hex>-?\d{1,3}[.,:/]-?\d{1,3}|(?<=\()-?\d{1,3}, -?\d{1,3}"
    r"|\d{3,6}|[a-z]{1,2}-?\d{1,4}|(?<=hex )\d\d?)"
    rf"[*_\])]*+(?:\s*+(?:[:：=]|\.(?!\d)|[{DASHES}]++(?!\d))"
    r"(?:[*_]{1,2}(?=\s))?\s*+|\s++(?![,;|])|$)(?P<text>.*)",
    re.IGNORECASE,
)
_DICE = re.compile(r"d(?:4|6|8|10|12|20|66|100)")
_SEVERAL = re.compile(rf"\d{{4}} ?[{DASHES},&/] ?\d{{4}}")
_FOUND = "(found)"


def _starts(lines: Lines) -> dict[int, re.Match[str]]:
    """The lines that begin an entry. Where headings name the hexes, the lines below them are only text."""
    starts = {number: match for number, line in lines if (match := _ENTRY.fullmatch(BULLET.sub("", line)))}
    headings = {number: match for number, match in starts.items() if HEADING.match(match[0])}
    certain = {number: match for number, match in starts.items() if not _DICE.fullmatch(match["hex"])}
    lettered = any(match["hex"][0].isalpha() for match in certain.values())
    return headings if len(headings) > 1 else starts if lettered else certain


def is_key(lines: Lines) -> bool:
    """Whether hexes, not rolls, begin the lines. A table of three dice as digits starts at 111."""
    sample = lines[:300]
    starts = _starts(sample)
    if not starts or next(iter(starts.values()))["hex"] in ("001", "111"):
        return False
    if any(HEADING.match(match[0]) for match in starts.values()):
        return len(starts) > 1 or len(sample) < 10
    numbered = sum(line[0].isdigit() and number not in starts for number, line in sample)
    # A long table reaches three digits too, but only after its first 99 rows.
    hexes = sum(numbered < 20 or len(match["hex"]) != 3 for match in starts.values())
    return hexes > numbered and 5 * len(starts) >= len(sample)


def read(lines: Lines) -> Reading[Key]:
    starts = _starts(lines)
    blocks: list[tuple[int, list[str]]] = []
    skipped, added, several = [], [], []
    ended = True
    for number, line in lines:
        if start := starts.get(number):
            bold = "**" if start[0].startswith("**") and start["text"].count("**") == 1 else ""
            blocks.append((number, [bold + start["text"]]))
            ended = False
        elif _SEVERAL.match(line):
            several.append(number)
        elif ended or HEADING.match(line) or not line.strip("-=*_`"):
            skipped.append(number)
            ended = ended or not HEADING.match(starts[blocks[-1][0]][0])
        else:
            blocks[-1][1].append(line)
            added.append(number)
    key, blank = Entries("key text"), []
    for number, (first, *rest) in blocks:
        found = first.lower().startswith(_FOUND)
        place = hex_in(starts[number]["hex"])
        text = read_typed("\n".join([first[len(_FOUND) * found :].lstrip(), *rest]))
        if place and text:
            key.add(f"Line {number}", place, text, found=found)
        else:
            blank.append(number)
    key.guesses += about("Lines with no hex, added to the entry above", added)
    key.guesses += about("Lines skipped as titles", skipped)
    if any(len(start["hex"]) == 4 for start in starts.values()):
        short = [number for number, start in starts.items() if len(start["hex"]) == 3 and start["hex"].isdigit()]
        key.guesses += about("Lines whose three digits were read as a hex", short)
    key.warnings += about("Skipped lines that name several hexes, which need a line each", several)
    key.warnings += about("Skipped lines with a hex and no text", blank)
    return key.finish()


def write(entries: Iterable[KeyEntry]) -> str:
    lines = []
    for entry in entries:
        text = quote(entry.text) if entry.text.lower().startswith(_FOUND) else write_typed(entry.text)
        lines.append(f"{entry.hex}: {_FOUND} {text}\n" if entry.found else f"{entry.hex}: {text}\n")
    return "".join(lines)
