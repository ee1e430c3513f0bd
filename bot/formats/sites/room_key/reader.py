"""One series of a file as a site."""

from collections import Counter
from itertools import pairwise

from bot.formats.opened_file import OpenedFile
from bot.formats.reading import Reading, Unreadable
from bot.formats.sheets.grid import Grid
from bot.formats.sites import secrecy
from bot.formats.sites.builder import Link, Room, SiteBuilder, require_site_size
from bot.formats.sites.remarks import room_name
from bot.formats.sites.room_key import aloud, exit_lists, exits, sheet
from bot.formats.sites.room_key import remarks as words
from bot.formats.sites.room_key.paragraphs import paragraphs
from bot.formats.sites.room_key.series import Entry, Series, in_document, ranked
from rules.state.site_plan import SitePlan

_MOST_LINES, _MOST_CHARACTERS = 8_000, 1_000_000
_MOST_CHOICES = 8


def series_in(file: OpenedFile, sheets: list[Grid]) -> list[Series]:
    """Likeliest first. `sheets` are the grids of a file that is nothing else."""
    if sheets:
        return ranked(sheet.in_grids(sheets, []), [])
    document = paragraphs("\n".join(file.text[:_MOST_CHARACTERS].split("\n", 3 * _MOST_LINES)[: 3 * _MOST_LINES]))
    document = document[:_MOST_LINES]
    found = ranked((*in_document(document), *sheet.in_grids(file.tables, document)), document)
    return [series for series in found if len(series.rooms) > 1][:_MOST_CHOICES] or found[:1]


def has_exits(series: Series) -> bool:
    return any(any(exit_lists.lines_in(room.body)) for room in series.rooms[:12])


def label(series: Series) -> str:
    return words.series(
        [room.title or room_name(room.label.number if room.label else "?", "") for room in series.rooms]
    )


def read(file: OpenedFile, series: Series) -> Reading[SitePlan]:
    require_site_size(len(series.rooms), 0)
    if len(file.lines) > _MOST_LINES or len(file.text) > _MOST_CHARACTERS or file.text.count("\n") >= 3 * _MOST_LINES:
        raise Unreadable(words.TOO_LONG)
    site, rooms = SiteBuilder(series.format, numbered=True), series.rooms
    runs = _runs(rooms)
    unheeded = []
    for index, (entry, number) in enumerate(zip(rooms, _numbers(rooms, runs), strict=True)):
        spoken, note, labels = aloud.split(entry.body)
        unheeded += [(each.line.number, each.text) for each in labels]
        # A line of one word, "Secret", only begins a part of the text.
        marks = (each.plain for each in entry.body if not each.heading and not each.plain.rstrip(":.").isalpha())
        hidden = entry.secret or any(map(secrecy.marks_its_room, marks))
        site.rooms[index] = Room(room_name(number, entry.title), False, [note], spoken, hidden, _areas(entry))
    for other in series.others:
        note = "\n".join(filter(None, aloud.split(other.body)[:2]))
        site.groups[other] = Room(other.title, notes=[note])
    _add_links(site, rooms, runs)
    site.guesses += words.not_aloud(unheeded)
    linked = {end for link in site.links for end in (link.a, link.b)}
    start = min(site.rooms, key=lambda key: (key not in linked, site.rooms[key].is_secret(start=True)))
    site.rooms[start].way_out = True
    site.rooms = {start: site.rooms[start]} | site.rooms
    return site.finish()


def _areas(entry: Entry) -> tuple[Entry, ...]:
    return (entry.area, *_areas(entry.area)) if entry.area else ()


def _runs(rooms: list[Entry]) -> list[int]:
    """For each room, how often the numbers have started again."""
    runs, seen = [0], set[str]()
    for before, room in pairwise(rooms):
        seen |= {before.label.number} if before.label else set()
        again = bool(room.label and room.label.number in seen and room.area is not before.area)
        seen = set() if again else seen
        runs.append(runs[-1] + again)
    return runs


def _numbers(rooms: list[Entry], runs: list[int]) -> list[str]:
    """For the ways box, so no two are alike. Where they start again, room 3 of the second lot is 2.3."""
    if sum(bool(room.label) for room in rooms) <= len(rooms) / 2:
        return [str(number) for number in range(1, len(rooms) + 1)]
    numbers: list[str] = []
    uses: Counter[str] = Counter()
    last = "0"
    for room, run in zip(rooms, runs, strict=True):
        last = last if not room.label else f"{run + 1}.{room.label.number}" if runs[-1] else room.label.number
        uses[last] += 1
        numbers.append(last if uses[last] == 1 else f"{last}.{uses[last]}")
    return numbers


def _add_links(site: SiteBuilder, rooms: list[Entry], runs: list[int]) -> None:
    finder = exits.Finder([(room.label.number if room.label else "", room.title, room.alias) for room in rooms], runs)
    nowhere, unmarked, lines_left = {}, [], _MOST_LINES
    for index, room in enumerate(rooms):
        found = []
        for paragraph, line, around in exit_lists.lines_in(room.body):
            for to, passage in finder.exits(index, line, around):
                found.append(passage.secret or bool(passage.doubt))
                if to is None or (to == exits.OUTSIDE and found[-1]):
                    nowhere[paragraph.line.number] = paragraph.plain
                elif to == exits.OUTSIDE:
                    site.rooms[index].way_out = True
                else:
                    site.link(Link(index, to, passage))
            if (lines_left := lines_left - 1 - len(line) // 20) < 0:
                raise Unreadable(words.TOO_LONG)
        if found and not any(found) and secrecy.says_secret(site.rooms[index].notes[0]):
            unmarked.append(site.rooms[index].label)
    site.warnings += words.leading_nowhere(sorted(nowhere.items())) + words.secret_in_prose(unmarked)
