"""Hex keys as people type them: a hex, then what is in it."""

import re
from collections import Counter
from collections.abc import Iterable

from bot.formats.hex_keys import marks
from bot.formats.hex_keys import remarks as words
from bot.formats.hex_keys.builder import Key, KeyBuilder, hex_in
from bot.formats.reading import Reading
from bot.formats.text.lines import BULLET, DASHES, QUOTED, Lines, has_content, lines_at
from bot.formats.text.markup import HEADING
from bot.ui.citing import at_line
from rules.basics import limits
from rules.state.hex_key import KeyEntry, terrain_in

_ENTRY = re.compile(
    r"(?:#{1,6} )?[*_\[(]*+(?:hex ?)?#?"
    r"(?P<hex>-?\d{1,3}[.,:/]-?\d{1,3}|(?<=\()-?\d{1,3}, -?\d{1,3}"
    r"|\d{3,6}|[a-z]{1,2}-?\d{1,4}|(?<=hex )\d\d?)"
    rf"(?:[*_\])]|\\[\])])*+(?:\s*+(?:\\?[:：=]|\\?\.(?!\d)|(?:\\?[{DASHES}]|&[mn]dash;)++(?![\d>]))"
    r"(?:[*_]{1,2}(?=\s))?\s*+|\s++(?![,;|])|$)(?P<text>.*)",
    re.IGNORECASE,
)
_DICE = re.compile(r"d(?:4|6|8|10|12|20|66|100)")
_SEVERAL = re.compile(rf"\d{{4}} ?[{DASHES},&/] ?\d{{4}}")
_UNIT = re.compile(r"(?:[cegpsx]p|coins|feet|ft|lbs?|miles|yards|years)\b", re.IGNORECASE)


def _starts(lines: Lines) -> dict[int, re.Match[str]]:
    """The lines that begin an entry. Where headings name the hexes, the lines below them are only text."""
    starts = {number: match for number, line in lines if (match := _ENTRY.fullmatch(BULLET.sub("", line)))}
    headings = {number: match for number, match in starts.items() if HEADING.match(match[0])}
    certain = {number: match for number, match in starts.items() if not _DICE.fullmatch(match["hex"])}
    lettered = any(match["hex"][0].isalpha() for match in certain.values())
    if len(headings) > 1:
        return headings
    return starts if lettered else certain


def _amounts(starts: dict[int, re.Match[str]]) -> list[int]:
    """The lines such as `200 gp`: nothing marks the number as a hex, and the file writes its hexes another way."""
    padded = any(start["hex"][0] == "0" for start in starts.values())

    def form(place: str) -> str:
        return str(len(place)) if padded and place.isdigit() else re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", place))

    unmarked = {
        number: start
        for number, start in list(starts.items())[1:]
        if start[0].startswith((start["hex"] + " ", start["hex"] + "\xa0"))
        and start[0][len(start["hex"]) :].lstrip() == start["text"]
        and not re.fullmatch(r"0.*|\d\d\.\d\d", start["hex"])
    }
    usual = Counter(form(start["hex"]) for number, start in starts.items() if number not in unmarked)
    # A way of writing that most lines share is the file's, even if none of them is marked.
    common = Counter(form(start["hex"]) for start in starts.values())
    forms = {way for way, _ in usual.most_common(1)} | {
        way for way, n in common.items() if n > 3 and 2 * n > len(starts)
    }
    return [n for n, start in unmarked.items() if form(start["hex"]) not in forms or _UNIT.match(start["text"])]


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
    amounts = {number: starts.pop(number) for number in _amounts(starts)}
    blocks: list[tuple[int, list[str]]] = []
    skipped: list[int] = []
    stray: list[int] = []
    added, several = [], []
    ended = True
    for number, line in lines:
        if start := starts.get(number):
            bold = "**" if start[0].startswith("**") and start["text"].count("**") == 1 else ""
            blocks.append((number, [bold + marks.without_separator(start["text"])]))
            ended = False
        elif _SEVERAL.match(line):
            several.append(number)
        elif ended or HEADING.match(line) or not has_content(line):
            if has_content(line):
                (stray if blocks and not HEADING.match(line) else skipped).append(number)
            ended = ended or _ends(line, starts[blocks[-1][0]][0])
        else:
            blocks[-1][1].append(line)
            if number not in amounts:
                added.append(number)
    key, blank, lookalikes, wordy, cut = KeyBuilder(words.TEXT_FORMAT), [], [], [], []
    for number, block in blocks:
        where, place = at_line(number, starts[number][0]), hex_in(starts[number]["hex"])
        entries = [(entry, body) for entry, body in _entries(where, place, block) if entry.text] if place else []
        for entry, body in entries:
            key.add(where, entry)
            if marks.has_lookalike(body) and not QUOTED.fullmatch(body):
                lookalikes.append(number)
            if entry.terrain_only and len(terrain_in(entry.text)) > limits.TERRAIN_NAME:
                wordy.append(number)
            elif entry.terrain_only and terrain_in(entry.text) != entry.text:
                cut.append((entry.hex, terrain_in(entry.text)))
        if not entries:
            blank.append(number)
    key.guesses += words.terrain_cut(cut)
    key.warnings += words.long_terrain(lines_at(wordy, lines))
    key.warnings += words.marks_out_of_place(lines_at(lookalikes, lines))
    key.guesses += words.lines_added_above(lines_at(added, lines))
    key.guesses += words.titles_skipped(lines_at(skipped, lines))
    if any(len(start["hex"]) == 4 for start in starts.values()):
        short = [number for number, start in starts.items() if len(start["hex"]) == 3 and start["hex"].isdigit()]
        key.guesses += words.three_digit_hexes(lines_at(short, lines))
    key.warnings += words.amounts_added_above(lines_at(amounts, lines))
    key.warnings += words.lines_without_hex_skipped(lines_at(stray, lines))
    key.warnings += words.several_hexes_skipped(lines_at(several, lines))
    key.warnings += words.blank_lines_skipped(lines_at(blank, lines))
    return key.finish()


def _ends(line: str, start: str) -> bool:
    """Whether a heading or a rule ends the entry. One that is under a heading has its own rules and subheadings."""
    own, this = (len(heading[0].rstrip()) if (heading := HEADING.match(text)) else 0 for text in (start, line))
    return not own or 0 < this <= own


def _entries(where: str, place: str, block: list[str]) -> list[tuple[KeyEntry, str]]:
    """Terrain is no discovery, so the lines below it are an entry of their own."""
    first, *rest = list(filter(None, block)) or [""]
    if rest and marks.is_terrain(first) and (ground := marks.read(where, place, first))[0].text:
        return [ground, marks.read(where, place, "\n".join(rest))]
    return [marks.read(where, place, "\n".join([first, *rest]))]


def write(entries: Iterable[KeyEntry]) -> str:
    return "".join(f"{entry.hex}: {marks.write(entry)}\n" for entry in entries)
