"""A scene's boxes, lines, stubs and outlines, with their marks."""

from collections.abc import Mapping, Sequence

from bot.pictures import lettering, symbols
from bot.pictures.facts import Facts
from bot.pictures.geometry import Rect, along
from bot.pictures.labels import Label
from bot.pictures.layout import lay_out
from bot.pictures.svg import Drawing, Point, beside, centred, moved, stacked
from bot.pictures.timetable import Time
from rules.basics.clock import DAY, HOUR
from rules.basics.map_graph import Box, Line
from rules.basics.names import fold

_NAME_SIZES = (28, 25, 22)
_NAME_WIDTH = 150
_NAME_LINES = 3
_SMALL = 22
_LEAST_WIDTH = 96
_PADDING = 32, 26
_BADGE_ROOM = 20
_BADGE_PITCH = 34
_QUERY_ROOM = 20  # Between a stub's words and the middle of its question mark.
_STUB, _DASHED_STUB = 20, 32  # Of a line, on each side of its time. The longer holds two dashes and their gaps.

_MOST_CELLS, _INSET_CELLS = 20, 9  # For boxes and stubs together.
_MOST_ON_A_BOX = 5


def chart(facts: Facts) -> tuple[Drawing, list[Time]]:
    """The chart, and the times and locks that have no clear place on it.

    To the layout, an area's heading and the end of a stub are boxes too, so nothing can cover them.
    """
    boxes = facts.graph.boxes
    numbers = {fold(box.name): number for number, box in enumerate(boxes)}
    stubs = stub_words(facts.unexplored, len(boxes) + len(facts.areas), facts.here, inset=facts.inset)
    names = [_name(facts, key, counting_ways=stubs.get(key) == []) for key in numbers]
    sizes = [(max(_LEAST_WIDTH, name.width + _PADDING[0]), name.height + _PADDING[1]) for name in names]

    headings, groups = [], []
    for heading, rooms in facts.areas:
        headings.append(lettering.paragraph(heading, _NAME_SIZES, _NAME_WIDTH + _PADDING[0], _NAME_LINES))
        groups.append([len(sizes), *(numbers[room] for room in rooms)])
        sizes.append(headings[-1][1:])
    ends = {}
    for key, labels in stubs.items():
        for label in labels:
            words = lettering.paragraph(label, (24, _SMALL), _NAME_WIDTH - 30, _NAME_LINES)
            ends[numbers[key], len(sizes)] = words
            sizes.append((words.width + 2 * _QUERY_ROOM, words.height + 2 * _QUERY_ROOM))

    lines = {(numbers[fold(line.a)], numbers[fold(line.b)]): line for line in facts.graph.lines}
    secret = {link for link, line in lines.items() if line.ends in facts.secret}
    tags = {link: _tag(facts, line) for link, line in lines.items() if line.minutes or line.ends in facts.locked}
    layout = lay_out(
        sizes,
        [*lines, *ends],
        {
            link: Label(tag.width + 8, tag.height, _DASHED_STUB if link in secret else _STUB)
            for link, tag in tags.items()
        },
        groups,
        inset=facts.inset,
    )

    parts = [
        moved(x, y, symbols.outline(width, height, number))
        for number, (x, y, width, height) in enumerate(layout.outlines)
    ]
    for link, line in sorted(lines.items(), key=lambda item: item[1].ends in facts.legs):
        parts.append(symbols.line(layout.paths[link], secret=link in secret, on_route=line.ends in facts.legs))
    parts.extend(_stub(layout.paths[link], words) for link, words in ends.items())
    for link, (x, y, width, height) in layout.labels.items():
        parts.append(moved(x, y, symbols.time_label(width, height, tags[link], secret=link in secret)))
    for number, (heading_words, group) in enumerate(zip(headings, groups, strict=True)):
        parts.append(centred(heading_words, *layout.boxes[group[0]][:2], fill=symbols.area_ink(number)))
    parts.extend(_box(facts, box, rect, name) for box, rect, name in zip(boxes, layout.boxes, names, strict=False))

    x, y, width, height = layout.bounds.grown(_BADGE_ROOM)
    left_over = [_listed(facts, lines[link]) for link in tags if link not in layout.labels]
    return Drawing(moved(width / 2 - x, height / 2 - y, *parts), width, height), left_over


def _name(facts: Facts, key: str, *, counting_ways: bool) -> Drawing:
    name = lettering.paragraph(facts.captions[key], _NAME_SIZES, _NAME_WIDTH, _NAME_LINES)
    if not counting_ways:
        return name
    query = Drawing(moved(16, 17, symbols.unexplored()), 32, 34)
    return stacked(name, beside(query, lettering.line(ways(len(facts.unexplored[key])), _SMALL)))


def _box(facts: Facts, box: Box, rect: Rect, name: Drawing) -> str:
    """Each kind of mark keeps to one corner."""
    key = fold(box.name)
    here = key == facts.here
    right, bottom = rect.width / 2 - 2, rect.height / 2
    parts = [symbols.box(rect.width, rect.height, name, way_out=box.way_out, here=here, unsure=facts.unsure)]
    if key == facts.truly:
        parts.append(symbols.ring(rect.width, rect.height))
    if here:
        parts.append(moved(-right, -bottom, symbols.pin(unsure=facts.unsure)))
    if stages := [str(number) for number, area in enumerate(facts.route, 1) if area == key]:
        listed = ", ".join(stages) if len(stages) <= 2 else f"{stages[0]}…"
        parts.append(moved(right, -bottom - 2, symbols.stages(listed)))
    if key in facts.onward:
        parts.append(moved(right, bottom + 2, symbols.onward(str(facts.onward[key]))))
    marks = []
    if key == facts.truly:
        marks.append(symbols.cross())
    if key in facts.visited:
        marks.append(symbols.tick())
    if notes := [str(note.number) for note in facts.notes if note.area == facts.captions[key]]:
        marks.append(symbols.note(", ".join(notes) if len(notes) <= 2 else f"…{notes[-1]}", rightwards=True))
    parts.extend(moved(place * _BADGE_PITCH - right, bottom + 2, mark) for place, mark in enumerate(marks))
    return moved(rect.x, rect.y, *parts)


def _stub(path: list[Point], words: Drawing) -> str:
    """It stops short of its words, at a question mark."""
    x, y = path[-1]
    room = Rect(x, y, words.width, words.height).grown(_QUERY_ROOM) if words.width else Rect(x, y, 0, 0)
    points = [point for point in along(path, 4) if not room.holds(point)]
    return symbols.stub(points) + centred(words, x, y, fill=symbols.BLUE)


def _tag(facts: Facts, line: Line) -> Drawing:
    parts = [symbols.padlock()] if line.ends in facts.locked else []
    if line.minutes:
        parts.append(lettering.line(_time(line.minutes), _SMALL))
    return beside(*parts)


def _listed(facts: Facts, line: Line) -> Time:
    words = ["locked"] if line.ends in facts.locked else []
    if line.minutes:
        words.append(_time(line.minutes))
    return Time(facts.captions[fold(line.a)], facts.captions[fold(line.b)], ", ".join(words))


def _time(minutes: int) -> str:
    if minutes < HOUR:
        return f"{minutes} min"  # On a map, "10m" would be read as metres.
    amounts = {"d": minutes // DAY, "h": minutes % DAY // HOUR, "m": minutes % HOUR}
    return " ".join(f"{amount}{unit}" for unit, amount in amounts.items() if amount)


def stub_words(
    labels: Mapping[str, Sequence[str]], boxes: int, here: str, *, inset: bool = False
) -> dict[str, list[str]]:
    """The words at the end of each stub, by area. An area with no room for a stub has an empty list.

    Every area gets one before any gets two. After that, the area that the party is in comes first.
    """
    room = (_INSET_CELLS if inset else _MOST_CELLS) - boxes
    shares = dict.fromkeys(sorted(labels, key=lambda area: area != here), 0)
    for most in (1, _MOST_ON_A_BOX):
        for area, share in shares.items():
            more = max(0, min(most - share, len(labels[area]) - share, room))
            shares[area] += more
            room -= more
    return {area: _words(labels[area], share) for area, share in shares.items()}


def ways(count: int) -> str:
    return "1 way" if count == 1 else f"{count} ways"


def _words(labels: Sequence[str], share: int) -> list[str]:
    if share in (0, len(labels)):
        return list(labels[:share])
    rest = len(labels) - share + 1
    return [*labels[: share - 1], f"{rest} more" if share > 1 else ways(rest)]
