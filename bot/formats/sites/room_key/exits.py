"""Reading a line of exits, such as `north door to 2, secret hatch to the Crypt`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from bot.formats.sites import passages
from bot.formats.sites.naming import first_phrase, plain_number
from bot.formats.sites.passages import Passage
from rules.basics.names import fold

OUTSIDE = -1

# Outside brackets: the end of an item, a comma, an "and", or the end of a sentence.
_JOINTS = ";,&."
_JOINT = re.compile(r"[(\[][^()\[\]]{0,200}+[)\]]|([;·•\n]|(?<!\|)\|(?!\|))|(,)|( (?:and|or|&) )|(?<!ft)(\.(?: |$))")
_TOKEN = re.compile(r"\w++(?:[.'’-]\w++)*+|[→:>=–—-]")
_LEADING_SIDE = re.compile(r"^([nsewud]{1,2})(?:-(?=\d)|(?=\W++\w))", re.IGNORECASE)
_ON_A_LEVEL = re.compile(r"level (\d++),? (?:room|area) (\d++)", re.IGNORECASE)
_UNIT = re.compile(r" ?(?:ft|feet|foot|min|['’])")
_TO = {"to", "into", "toward", "towards", "→", ":", ">", "=", "-", "–", "—"}
_FILLERS = {"the", "room", "rooms", "area", "areas"}
_OUT = {("outside",), ("out",), ("exit",), ("surface",), ("way", "out")}
_LONGEST_NAME = 8  # In words.
_LONGEST_LINE, _LONGEST_ITEM = 1_000, 300

_Key = tuple[str, ...]


@dataclass(eq=False)
class _Item:
    """What lies between two joints."""

    text: str
    joint: str  # The one before it.
    to: int | None = None
    before: str = ""
    after: str = ""
    anchored: bool = False  # Its room follows "to", an arrow or a colon.
    asides: list[str] = field(default_factory=list)  # Words from other items that may be about this one.


class Finder:
    """Knows each room by its number, its name and its id. Where numbers start again, the room's own run comes first."""

    def __init__(self, rooms: Sequence[tuple[str, str, str]], runs: Sequence[int]) -> None:
        self._runs = runs
        self._known: dict[_Key, list[int]] = {}
        self._parts: dict[_Key, list[int]] = {}  # After "to", "the hall" may mean the Great Hall.
        for index, (number, title, alias) in enumerate(rooms):
            name = _key(first_phrase(title[:100]))[:_LONGEST_NAME]
            for key in {name, *map(_key, (number, title[:100], alias[:100], f"{runs[index] + 1}.{number}"))} - {()}:
                self._known.setdefault(key, []).append(index)
            for key in {part for cut in range(1, len(name)) for part in (name[:cut], name[cut:])}:
                self._parts.setdefault(key, []).append(index)

    def exits(self, room: int, line: str, around: str) -> Iterator[tuple[int | None, Passage]]:
        """Each leads to the index of a room, or `OUTSIDE`, or to None if the key has no such room."""
        text = _ON_A_LEVEL.sub(r"\1.\2", line[:_LONGEST_LINE]).replace("_", " ")
        for item in _with_asides([self._item(room, part, joint) for part, joint in _parts(text)]):
            own = passages.described(f"{item.before} {item.after}")
            more = passages.described(" ".join((*item.asides, around, line[_LONGEST_LINE:])))
            said = " ".join(" ".join((item.text, *item.asides, around)).split())
            passage = Passage(own.label, own.locked or more.locked, own.minutes or more.minutes)
            yield (
                item.to,
                replace(passage, secret=own.secret or more.secret, doubt=said * bool(own.doubt or more.doubt)),
            )

    def _item(self, room: int, text: str, joint: str) -> _Item:
        # A letter that leads an exit is its side, even an S, unless it is part of a room's number.
        letters = _LEADING_SIDE.match(text)
        if (
            letters
            and (side := passages.side_of(letters[1]))
            and not ("-" in letters[0] and _key(text)[:1] in self._known)
        ):
            text = f"{side} {text[letters.end() :].lstrip()}"
        tokens = [each for each in _TOKEN.finditer(text[:_LONGEST_ITEM]) if fold(each[0]) not in _FILLERS]
        key = tuple(fold(plain_number(each[0])) for each in tokens)
        anchors = [at for at in range(1, len(key)) if key[at - 1] in _TO]
        for at in (*anchors, *range(len(key))):
            to, end = self._named(room, key, at, loosely=at in anchors)
            # "A door" does not name room A, nor does "stairs up" name a room called Stairs.
            common = at not in anchors and end == at + 1 < len(key) and passages.is_plain(key[at])
            if to is None or common or _UNIT.match(text, tokens[at].end()):
                continue
            while (again := self._named(room, key, end + (key[end : end + 1] in {("-",), (":",)})))[0] == to:
                end = again[1]  # As in "2 (Well)".
            after = text[tokens[end - 1].end() :]
            return _Item(text, joint, to, text[: tokens[at].start()], after, at in anchors)
        return _Item(text, joint)

    def _named(self, room: int, key: _Key, at: int, *, loosely: bool = False) -> tuple[int | None, int]:
        """The room with the longest name that begins here, and where that ends."""
        for end in range(min(len(key), at + _LONGEST_NAME), at, -1):
            part = self._parts.get(key[at:end], []) if loosely else []
            if rooms := self._known.get(key[at:end]) or (part if len(part) == 1 else []):
                return min(rooms, key=lambda index: self._runs[index] != self._runs[room]), end
            if key[at:end] in _OUT:
                return OUTSIDE, end
        return None, at


def _key(text: str) -> _Key:
    words = (fold(plain_number(word)) for word in _TOKEN.findall(text.replace("_", " ")))
    return tuple(word for word in words if word not in _FILLERS)


def _parts(line: str) -> Iterator[tuple[str, str]]:
    start, joint = 0, ";"
    for gap in _JOINT.finditer(f"{line};"):
        if gap.lastindex:
            if (text := line[start : gap.start()].strip("-–— ")) and fold(text) != "none":
                yield text, joint
            start, joint = gap.end(), _JOINTS[gap.lastindex - 1]


def _with_asides(items: list[_Item]) -> list[_Item]:
    """The exits. Words that lead nowhere count for the exits on both sides of them, and a sentence for all."""
    anchored = any(item.anchored for item in items)
    exits: list[_Item] = []
    waiting: list[str] = []
    lead = ""
    for item, following in zip_longest(items, items[1:]):
        if not _is_an_exit(item, among_anchored=anchored):
            opens_an_item = item.joint == ";" and following and following.joint == ","
            for earlier in exits if item.joint == "." else [] if opens_an_item else exits[-1:]:
                earlier.asides.append(item.text)
            waiting += [item.text] if passages.described(item.text).doubt or not exits else []
            continue
        item.asides += waiting if item.joint != ";" or not exits else []
        if item.joint != ";" and not item.before.strip(" ([#"):  # As in "secret doors to 3 and 4".
            item.asides += [lead] if item.joint == "&" or re.search(r"[a-z]s\b", lead) else []
            if exits and item.joint in "&.":
                exits[-1].asides.append(item.after)
        else:
            lead = item.before
        exits.append(item)
        waiting = []
    return exits


def _is_an_exit(item: _Item, *, among_anchored: bool) -> bool:
    """`DC 3` is none, though there is a room 3. `west to the forest` is one, though it leads to no room."""
    if item.to is None:
        way, *to = re.split(r" to |→|->|:", item.text, maxsplit=1)
        return item.text.isdigit() or bool(to and passages.described(way).label)
    if item.anchored:
        return True
    if passages.described(item.before).doubt and not passages.described(item.before).secret:
        return item.before.rstrip()[-1:] in "([|?" or not (among_anchored or item.before.rstrip().isupper())
    return not (among_anchored and item.after.lstrip()[:1].isalpha() and passages.described(item.after).doubt)
