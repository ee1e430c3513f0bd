"""The series of like things in a document, any of which may be its rooms, likeliest first."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise

from bot.formats.sites.naming import Label, label_after, label_of
from bot.formats.sites.room_key import aloud, exit_lists
from bot.formats.sites.room_key import remarks as words
from bot.formats.sites.room_key.paragraphs import Paragraph
from bot.formats.text.markup import without_markup
from rules.basics import limits

_BOLD = re.compile(r"(\*\*+|__+)(.{1,120}?)\1[\s.:–—-]*+")
_NAME = re.compile(r"([^.:!?]{1,50}+)(?:[.:](?:\s++|$)|$)|(.{1,50}?)\s[-–—]\s")
_NAME_ALONE = re.compile(r"[A-Z][\w'’ -]{2,40}")
_ROOM_WORDS = ("room", "area", "location")
_MOST_SERIES = 24
_FULL_PARAGRAPH = 150  # Characters. The items of a list within a room are mostly shorter.


@dataclass(eq=False)
class Entry:
    """A room, or a heading above rooms."""

    title: str
    label: Label | None = None
    area: "Entry | None" = None
    body: list[Paragraph] = field(default_factory=list)
    secret: bool = False
    alias: str = ""  # Its id in a sheet.

    @property
    def size(self) -> int:
        return len(self.title) + sum(len(each.text) for each in self.body)


@dataclass
class Series:
    format: str
    rooms: list[Entry]
    others: list[Entry]  # Headings and whatever else is in no room.
    level: int = 0  # Of its headings, if it is a series of those.
    introduced: bool = False  # Its first member follows some text under the same heading.
    declared: bool = False  # A table's own heading says that its rows are rooms.

    @property
    def in_order(self) -> bool:
        labels = [room.label for room in self.rooms if room.label]
        rising = sum(a.order < b.order for a, b in pairwise(labels))
        return len(labels) == len(self.rooms) and rising >= max(1, 0.6 * (len(labels) - 1))

    @property
    def never_restarts(self) -> bool:
        numbers = {room.label.number for room in self.rooms if room.label}
        return self.in_order and len(numbers) == len(self.rooms) and len({id(room.area) for room in self.rooms}) > 1

    @property
    def distinct(self) -> int:
        """A heading such as "Treasure", which comes again and again, is no room."""
        if self.in_order:
            return len(self.rooms)
        return sum(uses == 1 for uses in Counter(room.title for room in self.rooms).values())


def ranked(found: Iterable[Series], document: list[Paragraph]) -> list[Series]:
    """Those labelled in order come first, and then the longest. A list inside one room is neither."""
    found = list(found)
    headings = sum(bool(each.heading) for each in document)

    def is_substantial(series: Series) -> bool:
        size = sum(room.size for room in series.rooms)
        share = size / max(1, size + sum(other.size for other in series.others))
        least = 0.15 if size > _FULL_PARAGRAPH * len(series.rooms) else 0.6 if series.introduced else 0.3
        return bool(series.level) or series.declared or share >= least

    def is_chapters(outer: Series) -> bool:
        """Such as `Level 1` and `Level 2`, with the rooms inside them."""
        word = outer.rooms[0].label.word if outer.rooms[0].label else ""
        return any(
            (inner.level > outer.level or not inner.level)
            and inner.distinct >= 1.5 * len(outer.rooms)
            and (inner.never_restarts or (word not in _ROOM_WORDS and (inner.in_order or (word and inner.level))))
            and is_substantial(inner)
            for inner in found
        )

    def rank(series: Series) -> tuple[int, bool, int, bool]:
        if not is_substantial(series) or (series.level and series.in_order and is_chapters(series)):
            return 0, False, series.distinct, False
        if series.in_order or series.declared:
            return 2, bool(series.level), series.distinct, False
        sections = len({id(room.area) for room in series.rooms})
        return int(bool(series.level) or sections <= max(1, headings // 2)), False, series.distinct, not series.level

    return sorted(found, key=rank, reverse=True)


def in_document(document: list[Paragraph]) -> Iterator[Series]:
    outside = {
        at: each for at, each in enumerate(document) if not (each.box or each.line.fenced or each.text[0] == "|")
    }
    heads = {index: _head(each) for index, each in outside.items() if each.heading or each.line.depth < 2}
    seen: list[list[int]] = []
    ways = (*_by_headings(document, heads), *_by_paragraphs(document, heads))
    for starts in sorted(ways, key=len, reverse=True):
        if starts not in seen and len(seen) < _MOST_SERIES and len(starts) > (not document[starts[0]].heading):
            seen.append(starts)
            yield _cut(document, {index: heads[index] for index in starts[: limits.AREAS + 1]})


@dataclass(frozen=True)
class _Head:
    """How a heading or a paragraph begins."""

    label: Label | None
    title: str
    rest: str
    bold: bool = False
    trailing: bool = False  # Its label comes last, which is too weak a mark to make a series.


def _head(paragraph: Paragraph) -> _Head:
    text = paragraph.text
    if paragraph.heading:
        title = " ".join(paragraph.plain.split()).strip("# ")
        label = (leading := label_of(title)) or label_after(title)
        return _Head(label, (label.rest if label else title).strip(" .:–—-\\"), "", trailing=not leading)
    bold = _BOLD.match(text)
    label = label_of(without_markup(bold[2] + "." * text[bold.end(2) :][2:].startswith(".")) if bold else text)
    if bold and not (label and not label.rest):
        return _Head(label, (label.rest if label else without_markup(bold[2])).strip(" .:"), text[bold.end() :], True)
    if not label or not (bold or label.stopped or label.word or _NAME_ALONE.fullmatch(label.rest)):
        return _Head(None, "", text)
    rest = text[bold.end() :] if bold else label.rest
    name = _BOLD.match(rest) or _NAME.match(rest)
    title = without_markup(name[name.lastindex or 0]).strip(" .:") if name else ""
    if not name or (name.re is _NAME and len(title.split()) > 4) or exit_lists.HEAD.match(rest):
        return _Head(label, "", rest, bool(bold))
    return _Head(label, title, rest[name.end() :], bool(bold))


def _by_headings(document: list[Paragraph], heads: dict[int, _Head]) -> Iterator[list[int]]:
    headings = [index for index in heads if document[index].heading and not _is_part_of_a_room(heads[index])]
    alike, labelled = defaultdict(list), defaultdict(list)
    for index in headings:
        alike[document[index].heading].append(index)
        if (label := heads[index].label) and not heads[index].trailing:
            labelled[document[index].heading, label.word].append(index)
    for (level, word), starts in sorted(labelled.items(), key=lambda item: -len(item[1]))[:_MOST_SERIES]:
        # A lower heading is one of them if its label fits in between, as 2a does below 2.
        orders = {index: label.order for index in headings if (label := heads[index].label) and label.word == word}
        members = list(starts)
        for index, order in orders.items():
            at = bisect_left(starts, index)
            fits = at and orders[starts[at - 1]] < order and all(order < orders[later] for later in starts[at : at + 1])
            members += [index] if fits and document[index].heading > level else []
        # Among many headings, a few such as "3 Pit Traps" only begin with a count.
        marked = word or any(label.stopped for index in starts if (label := heads[index].label))
        if len(members) > 1 and (marked or 2 * len(starts) >= len(alike[level])):
            yield sorted(members)
    yield from alike.values()


def _by_paragraphs(document: list[Paragraph], heads: dict[int, _Head]) -> Iterator[list[int]]:
    sections = list(accumulate(bool(each.heading) for each in document))
    alike: dict[tuple[object, ...], list[int]] = defaultdict(list)
    titles = Counter(head.title for head in heads.values())
    for index, head in heads.items():
        line = document[index].line
        bulleted = line.text != line.words
        if head.label and not line.heading:
            alike[head.label.word, head.bold, bulleted, head.label.number.isalpha()].append(index)
        elif head.bold and titles[head.title] == 1 and not _is_part_of_a_room(head):
            alike[(bulleted,)].append(index)
    for key, starts in alike.items():
        if len(key) == 1:
            yield starts
            continue
        by_section = groupby(starts[: 10 * limits.AREAS], sections.__getitem__)
        runs = [_fullest_run(list(group), document, heads) for _, group in by_section]
        # Under each heading the numbers may start again. A list of much shorter items, such as rumours, is apart.
        fullness = [sum(len(document[index].text) for index in run) / len(run) for run in runs]
        main = max(range(len(runs)), key=lambda at: fullness[at] * len(runs[at]))
        together = list(runs[main])
        for at, run in enumerate(runs):
            label = heads[run[0]].label
            if at != main and (fullness[at] > fullness[main] / 2 or (label and label.number not in ("1", "A"))):
                together += run
        yield sorted(together)
        yield from runs


def _fullest_run(starts: list[int], document: list[Paragraph], heads: dict[int, _Head]) -> list[int]:
    """A number that comes again begins a list within a room."""
    runs: list[list[int]] = []
    sizes: list[int] = []
    orders = {index: label.order for index in starts if (label := heads[index].label)}
    for index in starts:
        open_to_it = [at for at, run in enumerate(runs[:20]) if orders[run[-1]] < orders[index]]
        just_above = [at for at in open_to_it if document[runs[at][-1]].line.number == document[index].line.number - 1]
        at = max(just_above or open_to_it, key=sizes.__getitem__, default=len(runs))
        if at == len(runs):
            runs.append([])
            sizes.append(0)
        runs[at].append(index)
        sizes[at] += len(document[index].text)
    return max(runs, key=lambda run: run[-1] - run[0] + sum(len(document[index].text) for index in run) / 20)


def _is_part_of_a_room(head: _Head) -> bool:
    return bool(exit_lists.HEAD.match(f"{head.title}:") or aloud.LABEL.match(f"{head.title}:"))


def _cut(document: list[Paragraph], starts: dict[int, _Head]) -> Series:
    first = min(starts)
    introduced = first > 0 and not document[first - 1].heading
    series = Series(words.KEY_FORMAT, [], [], document[first].heading, introduced)
    above: list[tuple[int, Entry]] = []
    current, depth = None, 7  # A heading no deeper than this ends the current entry.
    for index, each in enumerate(document):
        level = each.heading
        ends = level and (index in starts or (level <= depth and not _is_part_of_a_room(_head(each))))
        if ends:
            above = [(outer, entry) for outer, entry in above if outer < level]
        if head := starts.get(index):
            body = [Paragraph(each.line, head.rest)] if head.rest.strip("*_ .:") else []
            current = Entry(head.title, head.label, above[-1][1] if above else None, body)
            depth = level or (above[-1][0] if above else 1) + 1
            series.rooms.append(current)
        elif ends or current is None:
            current, depth = Entry(each.plain if level else "", area=above[-1][1] if above else None), 7
            current.body += [] if level else [each]
            series.others.append(current)
            above += [(level, current)] if level else []
        else:
            current.body.append(each)
    return series
