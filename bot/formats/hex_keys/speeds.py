"""How fast each terrain is crossed: `forest: 2/3`, typed or in two columns."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from bot.formats.choices import Choice
from bot.formats.hex_keys import speed_remarks as words
from bot.formats.hex_keys.builder import name_in
from bot.formats.hex_keys.remarks import columns_left_out
from bot.formats.opened_file import OpenedFile
from bot.formats.reading import Reading, Unreadable
from bot.formats.remarks import comments_not_kept, too_many_lines
from bot.formats.sheets.dates import date_as_pair
from bot.formats.sheets.grid import NO_HEADER, Grid, adds_up, column_label, is_named_total, used_columns
from bot.formats.sheets.remarks import MARKDOWN_FORMAT, totals_skipped
from bot.formats.text.lines import BULLET, DASHES, QUOTED, quote
from bot.formats.text.markup import read_typed, without_markup
from bot.ui.citing import Excerpts, at_line, located
from rules.basics import limits
from rules.basics.names import fold
from rules.state.hex_key import Terrain

Terrains = tuple[Terrain, ...]

_SLOWEST = Fraction(1, 100)
_LONGEST_LINE = 200
_MOST_ROWS = 5_000
_WORDS = {"impassable": "0", "impassible": "0", "half": "1/2", "full": "1", "normal": "1", "double": "2"}
_SPEED = (
    r"[x×]?(?:(?:(?P<whole>\d) )?(?P<over>\d{1,3}) ?[/⁄] ?(?P<under>[1-9]\d{0,2})"
    rf"|(?P<decimal>(?:\d{{0,3}}[.,]\d{{1,20}}|\d{{1,4}})(?:e[-+]0?\d)?) ?(?P<percent>%)?|(?P<word>{'|'.join(_WORDS)}))"
    r"(?: ?[x×]| speed)?\.?"
)
_CELL = re.compile(_SPEED, re.IGNORECASE)
_LINE = re.compile(
    rf"(?P<name>{QUOTED.pattern}|[^:：=,;|]+?)(?: ?[:：=] ?| [{DASHES}] | )(?P<speed>{_SPEED})", re.IGNORECASE
)
_COMMENT = re.compile(r"(?<!\S)#(?!\d).*")
_NAME_HEADING = re.compile(r"terrain(?: type)?|name|type|biome")
_SPEED_HEADING = re.compile(r"\b(?:speed|pace|rate|multiplier)\b")
_OTHER_MEASURE = re.compile(r"\b(?:cost|time|hours?|days?|miles?|km|mph|hexes|penalty)\b")


class _Row(NamedTuple):
    number: int
    text: str
    name: str
    speed: str
    comment: str = ""


def choices(file: OpenedFile) -> list[Choice[Terrains]]:
    """Commas and tabs make columns, unless as many lines can be read as typed, like `hills 0,5`."""
    if len(file.lines) > _MOST_ROWS or sum(len(grid.rows) for grid in file.sheets) > _MOST_ROWS:
        raise Unreadable(too_many_lines(_MOST_ROWS))
    typed = [_typed_row(number, line) for number, line in file.lines]
    in_columns = sum(len(row.cells) > 1 for grid in file.grids for row in grid.rows)
    as_typed = sum(bool(row.speed) for row in typed)
    if in_columns > as_typed or (in_columns and file.grids[0].format == MARKDOWN_FORMAT):
        return [Choice(grid.title or words.CHOICE, partial(_read_grid, grid), grid=grid) for grid in file.grids]
    return [Choice(words.CHOICE, partial(_read, typed, words.TEXT_FORMAT))]


def _typed_row(number: int, line: str) -> _Row:
    bare = BULLET.sub("", line)
    quoted = QUOTED.match(bare)
    found = _COMMENT.search(bare, quoted.end() if quoted else 0)
    said, comment = (bare[: found.start()], found[0]) if found else (bare, "")
    text = _plain(said.strip()) if len(said) <= _LONGEST_LINE else ""
    if match := _LINE.fullmatch(text) or _LINE.fullmatch(without_markup(text)):
        return _Row(number, line, read_typed(match["name"]), match["speed"], comment)
    return _Row(number, line, line, "", comment)


def _plain(text: str) -> str:
    """With single spaces, and a closing `½` as `1/2`."""
    return " ".join(re.sub(r"[¼-¾⅐-⅞]$", lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), text).split())


def _read_grid(grid: Grid) -> Reading[Terrains]:
    wide = [row for row in grid.rows if len(row.cells) > 1]
    if not wide:
        return _read([_typed_row(*row.excerpt()) for row in grid.rows], grid.format)
    first = next((row for row in wide[:10] if any(_NAME_HEADING.fullmatch(row.short(c)) for c in row.cells)), wide[0])
    has_speed = any(_CELL.fullmatch(_plain(cell)) or date_as_pair(cell) for cell in map(first.short, first.cells))
    first, header = (wide[0], NO_HEADER) if has_speed else (first, first)
    speeds = [column for column in header.cells if _SPEED_HEADING.search(header.short(column))]
    names = [column for column in header.cells if _NAME_HEADING.fullmatch(header.short(column))]
    name = next((column for column in (*names, *first.cells) if column not in speeds), min(first.cells))
    speed = next(column for column in (*speeds, *first.cells) if column != name)
    if _OTHER_MEASURE.search(header.short(speed)):
        raise Unreadable(located(header.where(), words.not_speeds(header.heading(speed))))
    rows = [
        _Row(*row.excerpt(), without_markup(row.cells.get(name, "")), without_markup(row.cells.get(speed, "")))
        for row in grid.rows
        if row.number > header.number and row.cells != header.cells
    ]
    above = [row.excerpt() for row in grid.rows if row.number <= header.number]
    totals = _totals(rows)
    reading = _read([row for row in rows if row not in totals], grid.format, above[:-1] if speeds or names else above)
    unread = [c for c in used_columns(row for row in grid.rows if row.number > header.number) if c not in (name, speed)]
    left_out = columns_left_out(column_label(header, column) for column in unread)
    skipped = totals_skipped(row.text for row in sorted(totals))
    return replace(reading, guesses=reading.guesses + left_out, warnings=grid.warnings + skipped + reading.warnings)


def _totals(rows: Sequence[_Row]) -> set[_Row]:
    """A road at 1 below two terrains at 1/2 is their sum too, so without the word it must be over double speed."""
    *others, last = [float(_fraction(row.speed) or 0) for row in rows] or [0]
    named = {row for row in rows if is_named_total(row.name)}
    return named or ({rows[-1]} if last > 2 and adds_up(last, others) else set())


def _read(rows: Sequence[_Row], format_name: str, above: Excerpts = ()) -> Reading[Terrains]:
    terrains: dict[str, Terrain] = {}
    titles, rounded = [*above], []
    comments = [(row.number, row.comment) for row in rows if row.comment]
    for row in (row for row in rows if row.text != row.comment):
        where = at_line(row.number, row.text)
        if not (terrains or row.speed or re.search(r"[:=] ?\S", row.text)):
            titles.append((row.number, row.text))
            continue
        exact, name = _speed(where, row.speed), name_in(row.name.replace("\n", " "))
        if not 0 < len(name) <= limits.TERRAIN_NAME:
            raise Unreadable(located(where, words.not_a_name(row.name, limits.TERRAIN_NAME)))
        if fold(name) in terrains:
            raise Unreadable(located(where, words.given_twice(name)))
        if len(terrains) == limits.TERRAINS:
            raise Unreadable(words.too_many(limits.TERRAINS))
        speed = exact.limit_denominator(_SLOWEST.denominator)
        terrains[fold(name)] = Terrain(name, speed.numerator, speed.denominator)
        if speed != exact:
            rounded.append((name, str(speed)))
    if not terrains:
        raise Unreadable(words.NO_TERRAIN)
    warnings = words.titles_skipped(titles) + comments_not_kept(comments)
    return Reading(tuple(terrains.values()), format_name, words.rounded(rounded), warnings)


def _fraction(text: str) -> Fraction | None:
    if not (match := _CELL.fullmatch(_plain(text))):
        return None
    if match["under"]:
        return int(match["whole"] or 0) + Fraction(int(match["over"]), int(match["under"]))
    number = _WORDS.get(fold(match["word"]), "0") if match["word"] else match["decimal"].replace(",", ".")
    return Fraction(number) / (100 if match["percent"] else 1)


def _speed(where: str, text: str) -> Fraction:
    if (speed := _fraction(text)) is None:
        raise Unreadable(located(where, words.LIKE_A_DATE if date_as_pair(text.lower()) else words.NOT_A_SPEED))
    if speed and not _SLOWEST <= speed <= limits.FASTEST_TERRAIN:
        raise Unreadable(located(where, words.out_of_range(str(_SLOWEST), limits.FASTEST_TERRAIN)))
    return speed


def write(terrains: Iterable[Terrain]) -> str:
    lines = []
    for terrain in terrains:
        name = terrain.name if re.fullmatch(r"[^\W\d_](?:[^\W_]|[ /'-])*", terrain.name) else quote(terrain.name)
        lines.append(f"{name}: {Fraction(terrain.numerator, terrain.denominator) or 'impassable'}\n")
    return "".join(lines)
