"""Text Mapper: `0101 forest village "Label"`, among lines that only say how to draw the map."""

import re
from collections import defaultdict
from functools import partial

from bot.formats.choices import Choice
from bot.formats.hex_keys import remarks as words
from bot.formats.hex_keys import terrain
from bot.formats.hex_keys.builder import Key, KeyBuilder, name_in
from bot.formats.reading import Reading, Unreadable
from bot.formats.remarks import comments_not_kept
from bot.formats.text.lines import Lines, has_content
from bot.ui.citing import at_line
from rules.basics import limits
from rules.basics.hex_grid import Layout
from rules.state.hex_key import KeyEntry, hex_at

_REGION = re.compile(r"(?:(-?\d\d)(-?\d\d)(\d\d)?|(-?\d{2,3})\.(-?\d{2,3})(?:\.(\d\d))?)\s++(.*)")
_PATH = re.compile(r"-?\d\d[\d.]*+(?:-[-\d.]++)\s++[a-z][\w-]*+(?:\s++[\"“].*)?")
_DRAWING = re.compile(
    r"\S++\s++(?:attributes\s++\S+?=|path\s++(?:attributes|[Mm] ?-?\d)|(?:lib|xml)\s++<)"
    r"|(?:text|glow|label)\s++[\w-]++=|(?:license|other)\s++<|url\s++http|include\s++\S++$"
    r"|option\s++[a-z-]++(?:\s++\S++)?$"
)
_LABEL = re.compile(r'(?:\b([a-z]{1,20})=)?["“]([^"“”]*+)["”]\s*+\d*+(?:\s*+[a-z]++\([^()]*+\))*+')
_TYPES_AND_LABEL = re.compile(r'(?:[a-z][a-z\d-]*+ )++["“][^"”]++["”](?: \d++)?')
_BEFORE_COMMENT = re.compile(r'(?:["“][^"“”]*+["”]|(?!\s#)[^\n])*+')
_TYPES = re.compile(r"[a-z\d -]++")


def is_map(lines: Lines) -> bool:
    regions = [_uncommented(region[7])[0] for _, line in lines if (region := _REGION.fullmatch(line))]
    if not regions:
        return False
    if any(_DRAWING.match(line) or (_PATH.fullmatch(line) and line.index("-", 1) > 3) for _, line in lines):
        return 2 * len(regions) > sum(line[0].isdigit() and "-" not in line[:8] for _, line in lines)
    labelled = [rest for rest in regions if not _TYPES.fullmatch(rest)]
    return bool(labelled) and all(map(_TYPES_AND_LABEL.fullmatch, labelled))


def _uncommented(text: str) -> tuple[str, str]:
    """What a line says, and the comment after it."""
    said = _BEFORE_COMMENT.match(text) if "#" in text else None
    return (said[0].rstrip(), text[said.end() :].strip()) if said else (text, "")


def choices(lines: Lines) -> list[Choice[Key]]:
    """One for each level of the map."""
    levels: dict[int, list[tuple[int, str, str]]] = defaultdict(list)
    includes, unknown, paths, drawing, comments = [], [], [], [], []
    for number, line in lines:
        if region := _REGION.fullmatch(line):
            x, y, z = region.group(1, 2, 3) if region[1] else region.group(4, 5, 6)
            rest, comment = _uncommented(region[7])
            levels[int(z or 0)].append((number, hex_at(int(x), int(y)), rest))
            comments += [(number, comment)] if comment else []
        elif line.startswith("#"):
            comments += [(number, line)] if has_content(line) else []
        elif line.startswith("include "):
            includes.append(line.removeprefix("include "))
        elif _PATH.match(line):
            paths.append((number, line))
        elif _DRAWING.match(line) or line.startswith(("<", "license ")):
            drawing.append((number, line))
        elif not line.startswith("```"):
            unknown.append((number, line))
    warnings = [*words.lines_without_hex_skipped(unknown), *comments_not_kept(comments)]
    warnings += words.paths_skipped(paths) + words.drawing_skipped(drawing)
    warnings += words.includes_not_opened(includes)
    layout = _layout(lines)
    return [Choice(words.level(level), partial(_read, levels[level], layout, warnings)) for level in sorted(levels)]


def _layout(lines: Lines) -> Layout:
    """The options are those of Text Mapper's plugin for Obsidian."""
    options = {line.split()[1] for _, line in lines if line.startswith("option ")}
    if "horizontal" in options:
        return "odd-rows-right" if "swap-even-odd" in options else "even-rows-right"
    return "odd-columns-low" if "swap-even-odd" in options else "even-columns-low"


def _read(regions: list[tuple[int, str, str]], layout: Layout, warnings: list[str]) -> Reading[Key]:
    if len(regions) > limits.KEY_ENTRIES + limits.HEXES:
        raise Unreadable(words.too_many_entries(limits.KEY_ENTRIES))
    key = KeyBuilder(words.TEXT_MAPPER_FORMAT, layout, warnings=[*warnings])
    second = []
    for number, place, rest in regions:
        tagged = _LABEL.findall(rest)
        labels = [text if tag in ("", "name") else f"{tag}: {text}" for tag, text in tagged]
        label, types = ", ".join(filter(None, labels)).strip(), " ".join(_LABEL.sub(" ", rest).split())
        ground = terrain.in_types(types.split())
        if label or terrain.has_feature(types):
            text = f"{label} ({types})" if label and types else label or types
            name = name_in(next((text for tag, text in tagged if tag in ("", "name")), ""))
            key.add(at_line(number, rest), KeyEntry(place, text, name=name))
        elif types != ground:
            ground = ground or words.UNKNOWN_TERRAIN
            key.trimmed.append(words.hex_saying(place, types))
        if ground:
            key.add_terrain(place, ground)
            second += [(number, rest)] if key.terrain[place].text != ground else []
    key.warnings += words.second_terrain_lines(second)
    return key.finish()
