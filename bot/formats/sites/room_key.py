"""A room key or a sheet of rooms as a site."""

import re
from collections import Counter
from dataclasses import replace
from itertools import chain

from bot.formats.opened_file import OpenedFile
from bot.formats.reading import Reading, Unreadable
from bot.formats.sites import room_aloud
from bot.formats.sites.builder import Link, Room, SiteBuilder, require_site_size
from bot.formats.sites.drawn_groups import areas_of
from bot.formats.sites.link_labels import says_secret
from bot.formats.sites.room_entries import MOST_LINES, Entry, Layout
from bot.formats.sites.room_exits import OUTSIDE, Exit
from bot.formats.sites.secrecy import tells_of_secret_room
from bot.formats.sites.wing_names import WingNames
from bot.formats.text.document import Document
from bot.formats.text.lines import Lines, has_content
from bot.formats.text.markup import without_markup
from bot.ui.readers import rooms as words
from bot.ui.readers.citing import one_line
from bot.ui.readers.sites import UNNAMED_AREA
from bot.ui.readers.watabou import WING_LETTERS, numbered
from rules import limits
from rules.maps.plan import Plan
from rules.names import fold

_MOST_CHARACTERS, _MOST_PHRASES = 400_000, 12_000
_ENTRANCE = re.compile(r"\b(?:entrance|entry|start|mouth)\b", re.IGNORECASE)


def read(file: OpenedFile, layout: Layout) -> Reading[Plan]:
    require_site_size(len(layout.rooms), 0)
    lines = len(file.document) + sum(len(sheet.rows) for sheet in file.sheets)
    if lines > MOST_LINES or sum(len(line.text) for room in layout.rooms for line in room.body) > _MOST_CHARACTERS:
        raise Unreadable(words.TOO_LONG)
    return _Reader(layout).read()


class _Reader:
    def __init__(self, layout: Layout) -> None:
        finder = layout.finder(_MOST_PHRASES)
        found = [finder.exits(index, room.body) for index, room in enumerate(layout.rooms)]
        self._layout, self._rooms = layout, layout.rooms
        self._exits = [sorted(exits, key=lambda way: not way.listed) for exits, _ in found]
        self._hints = [hints for _, hints in found]
        self._links = [(a, way.to, way) for a, exits in enumerate(self._exits) for way in exits if way.to is not None]
        self._links = [link for link in self._links if link[1] != OUTSIDE]
        self._pairs = {frozenset(link[:2]) for link in self._links}
        require_site_size(0, len(self._pairs))
        self._site = SiteBuilder(layout.format)
        self._cut: Lines = []

    def read(self) -> Reading[Plan]:
        rooms, site = self._rooms, self._site
        # Among headings with no numbers, one that no exit touches is an introduction or an appendix.
        touched = set().union(*self._pairs) | {index for index, exits in enumerate(self._exits) if exits}
        kept = [
            i for i, room in enumerate(rooms) if i in touched or room.number or not (self._pairs and room.line.heading)
        ]
        hidden = [index for index in kept if _is_secret(rooms[index])]
        entrances = [
            i
            for i in kept
            if _ENTRANCE.search(rooms[i].title) and (i == kept[0] or not (rooms[i].number or i in hidden))
        ]
        start = (entrances or [index for index in kept if index not in hidden] or kept)[0]
        secret = self._secret_links([index for index in hidden if index != start])
        wings = self._wings([start, *kept], secret)
        aloud: dict[int, str] = {}
        held_back: Document = []
        for index in chain(*wings):
            room = rooms[index]
            spoken, private = room_aloud.split(room.body)
            aloud[index], heard = self._text(spoken, 0), set(map(id, spoken))
            held_back += private
            note = self._text([line for line in room.body if id(line) not in heard], len(room.title) + 20)
            way_out = index == start or any(way.to == OUTSIDE and not way.secret for way in self._exits[index])
            site.rooms[index] = Room(self._name(index), way_out, [note])
        self._add_links(secret)
        site.guesses.append(words.WALKING_ORDER)
        site.warnings += [] if self._pairs else [words.no_exits(site.format)]
        site.warnings += words.leading_nowhere(_cited([w.line for exits in self._exits for w in exits if w.to is None]))
        site.guesses += words.not_aloud(_cited(held_back))
        reading = site.finish()
        names = dict(zip(site.rooms, reading.value.sketch.names, strict=True))
        unused = [*self._layout.others, *(room for index, room in enumerate(rooms) if index not in names)]
        return self._with_areas(reading, [[(names[i], rooms[i], aloud[i]) for i in wing] for wing in wings], unused)

    def _name(self, index: int) -> str:
        return words.room_name(self._rooms[index].number, self._rooms[index].title)

    def _secret_links(self, hidden: list[int]) -> set[frozenset[int]]:
        secret = {frozenset((a, b)) for a, b, way in self._links if way.secret or a in hidden or b in hidden}
        for a, b, _ in self._links:
            areas = {self._rooms[a].area, self._rooms[b].area}
            if len(areas) > 1 and any(area and says_secret(area.title[:200]) for area in areas):
                secret.add(frozenset((a, b)))
        doubted = {
            frozenset((room, other)): (self._name(room), self._name(other))
            for room, hints in enumerate(self._hints)
            for hint in {(hint.side, hint.kind): hint for hint in hints[:50]}.values()
            for other in self._meant(room, hint, secret)
        }
        self._site.guesses += words.secret_rooms(map(self._name, hidden))
        self._site.guesses += words.secret_in_doubt([names for pair, names in doubted.items() if pair not in secret])
        return secret | doubted.keys()

    def _meant(self, room: int, hint: Exit, secret: set[frozenset[int]]) -> list[int]:
        """Where a hidden way may lead, if the text does not say. Failing all else, it is any way onward."""
        exits = [(way.to, way) for way in self._exits[room] if way.to is not None and way.to != OUTSIDE]
        if same_side := [to for to, way in exits if hint.side and way.side == hint.side]:
            return same_side
        others = {other for pair in self._pairs if room in pair for other in pair} - {room}
        if exits and (unlisted := sorted(other for other in others.difference(dict(exits)) if other > room)):
            return unlisted
        if any(frozenset((room, other)) in secret for other in others):
            return []
        others -= {to for to, way in exits if hint.side and way.side}
        same_kind = {to for to, way in exits if hint.kind and way.kind.endswith(hint.kind)} & others
        onward = {other for other in others if other > room}
        return sorted(same_kind & onward or onward or same_kind or others)

    def _wings(self, starts: list[int], secret: set[frozenset[int]]) -> list[list[int]]:
        """What hangs together without secret links, in walking order. The first is in plain sight."""
        onward: dict[int, set[int]] = {}
        for pair in self._pairs - secret:
            for room in pair:
                onward.setdefault(room, set()).update(pair)
        wings: list[list[int]] = []
        for start in starts:
            if not any(start in wing for wing in wings):
                wings.append(walk := [start])
                for room in walk:
                    walk += sorted(onward.get(room, set()).difference(walk))
        return wings

    def _add_links(self, secret: set[frozenset[int]]) -> None:
        mentions: dict[tuple[int, int], list[Exit]] = {}
        for a, b, way in self._links:
            mentions.setdefault((a, b), []).append(way)
        for (a, b), ways in sorted(mentions.items()):
            side = next((way.side for way in ways if way.side), "")
            kind = next((way.kind for way in ways + mentions.get((b, a), []) if way.kind), "")
            label = f"{kind} {side}" if side in ("up", "down") else f"{side} {kind}"
            parts = (label.strip(), "locked" * any(way.locked for way in ways), max(way.time for way in ways))
            self._site.link(Link(a, b, frozenset((a, b)) in secret, ", ".join(filter(None, parts))))

    def _text(self, lines: Document, reserved: int) -> str:
        text, room = "", limits.TEXT_LENGTH - reserved
        for line in lines:
            if len(text) > room:
                self._cut.append((line.number, line.text))
            elif has_content(line.text) and (raw := room_aloud.LABEL.sub("", line.words)):
                said = without_markup(raw) or raw  # A picture has no words but its address.
                text += (" " if line.wrapped and said[0].islower() else "\n") * bool(text) + said
                self._cut += [(line.number, line.text)] * (len(text) > room)
        return text[:room].strip()

    def _with_areas(
        self, reading: Reading[Plan], wings: list[list[tuple[str, Entry, str]]], unused: list[Entry]
    ) -> Reading[Plan]:
        """Each wing is grouped and numbered by itself, so that nothing in plain sight depends on a secret room."""
        plan, letters, counts = reading.value, WingNames(WING_LETTERS), Counter[str]()
        letter_of: dict[str, str] = {}
        groups: dict[Entry, list[str]] = {}
        for wing in wings:
            letter = "" if wing is wings[0] else letters.pick(wing[0][0])
            letter_of |= {name: letter for name, _, _ in wing}
            for heading in dict.fromkeys(room.area for _, room, _ in wing):
                members = [name for name, room, _ in wing if room.area is heading]
                if heading and len(members) > 1 and (letter or len(members) < len(wing)):
                    groups.setdefault(heading, members)
        areas, remarks = areas_of(plan, [(_area_name(heading), members) for heading, members in groups.items()])
        headings = {area.name: next(h for h, members in groups.items() if area.rooms[0] in members) for area in areas}
        called = []
        places = [(name, words.ROOM, letter) for name, letter in letter_of.items()]
        for name, word, letter in places + [(area.name, words.AREA, letter_of[area.rooms[0]]) for area in areas]:
            counts[word + letter] += 1
            called.append((name, numbered(word, counts[word + letter], letter)))
        notes = list(plan.notes)
        for name, heading in headings.items():
            title = [heading.line] * (len(heading.title) > limits.NAME_LENGTH)
            notes.append((name, self._text(title + heading.body, 0)))
        aloud = [(name, text) for wing in wings for name, _, text in wing]
        plan = Plan.of(plan.sketch, plan.secret_links, notes, areas=areas, called=called, aloud=aloud, ways=plan.ways)
        used = set(headings.values())
        skipped = [line for entry in unused if entry not in used for line in (entry.line, *entry.body)]
        remarks += words.cut(limits.TEXT_LENGTH, sorted(self._cut))
        remarks += words.skipped(_cited([line for line in skipped if has_content(line.text)]))
        return replace(reading, value=plan, warnings=(*reading.warnings, *remarks))


def _is_secret(room: Entry) -> bool:
    # A heading or label of one word, "Secret", only begins a part of the text.
    texts = (line.words for line in room.body if not line.heading and not line.words.strip("*_").isalpha())
    return room.secret or says_secret(room.title) or any(map(tells_of_secret_room, texts))


def _area_name(heading: Entry) -> str:
    name = one_line(without_markup(heading.title[:500]), limits.NAME_LENGTH)
    return name if fold(name) else UNNAMED_AREA


def _cited(lines: Document) -> Lines:
    return sorted({(line.number, line.words) for line in lines})
