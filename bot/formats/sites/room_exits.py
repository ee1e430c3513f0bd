"""The exits in a room's text: in a list of them, in links, and in phrases such as "door to 4"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import unquote

from bot.formats.reading import Unreadable
from bot.formats.sites.link_labels import UNSEEN, hides, says_locked
from bot.formats.text.document import Document, Line
from bot.formats.text.markup import without_markup
from bot.ui.readers.rooms import TOO_LONG
from rules.names import fold

NUMBER = r"(?!0\d[\d.]\d|0\d\d)(?:(?-i:[A-Z]{1,2})-?)?\d{1,3}+(?:[.-]\d\d?+(?!\d))?[a-z]?(?!\w)|(?-i:[A-Z])(?![\w'’])"
ROOM_WORD = r"(?:room|area|location|chamber|cave|rm\.?)"
EXITS = (
    r"(?:\w++ )?(?:exits?|connections?|connect(?:s|ed) to|leads to|links|ways (?:out|on)|"
    r"ausg[aä]nge?|verbindungen|sorties|salidas?|saídas?|uscit[ae]|wyjścia|выходы?)\b"
)
DIRECTION = r"(?:north|south)(?:[- ]?(?:east|west))?|east|west|up|down|[ns][ew]?|[ewud]"
OUTSIDE = -1

_NOUN = (
    r"trap ?door|door(?:way)?|arch(?:way)?|passage(?:way)?|corridor|hallway|tunnel|stair(?:s|case|way|well)?|steps|"
    r"ladder|gate|portcullis|shaft|chute|hatch|ramp|bridge|opening|crawl(?:way|space)?|crack|fissure|hole|grate|panel|"
    r"path|portal"
)
_SIDES = {"n": "north", "s": "south", "e": "east", "w": "west", "u": "up", "d": "down"}
_TO = ("to ", "toward ", "towards ", "→ ", "> ")
_LONGEST_NAME = 8  # In words.


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_WORD = re.compile(r"[^\W_]++")
_NEXT_WORD = re.compile(r"(?:(?<=\w)(?:[-_ '’]|['’] | & ))?([^\W_]{1,40}+)")
_WAY = _pattern(rf"\b(?:(iron|oak|wooden|stone|bronze|brass|double|spiral|narrow|wide|low) )?({_NOUN})(e?s)?\b")
_SIDE = _pattern(
    r"\b((?:north|south)(?:[- ]?(?:east|west))?|east|west|up|down)(?:ern|wards?)?\b"
    r"|(?:^\W{0,3}|\()([ns][ew]?|[ewud])(?![\w'’])|\b((?-i:[NS][EW]?|[EW])) to\b"
)
_GOING = _pattern(
    r"\b(?:lead(?:s|ing)?|opens|connect|continu|descend|ascend|climb|exit|beyond|way\b|back\b|go\b|goes|reached|entered|"
    r"access|north|south|east|west)"
)
_NO_WAY = _pattern(
    r"\b(?:keys? (?:to|for|of|that|which|opens|unlocks)|fle[ed]s?|retreats?|no (?:door|way|exit|passage))\b"
    r"|(?:\d|\b(?:next|close|similar|identical|due|adjacent|belongs?|clue|map|password))\s(?:to\s)$"
    r"|\b(?:in|of|see)\s(?:the\s)?$"
)
_FROM = _pattern(rf"\b(?:{_NOUN}|reached|entered|access\w*+)\W(?:only\W)?from\W$")
_HEAD = _pattern(rf"\W{{0,3}}+({EXITS}|(?:\w++ )?(?:doors|passages)(?=:))(?: ?\([^()]{{0,30}}\))?\s*+(?:[:–—=-]|$)")
_COLUMNS = _pattern(rf"(?:\|[^|\d]{{0,30}}+){{0,5}}?\| ?({EXITS}|direction|destination) ?\|\D*+$")
_LINK = re.compile(
    r"(?<!!)(?:\[\[([^\[\]|]{1,200}+)(?:\|([^\[\]]{0,200}+))?\]\]|\[([^\[\]]{1,200}+)\]\(([^()]{1,200}+)\))"
)
_ARROW = rf"→|[-=]>|\b(?:{DIRECTION})\s?[:=]|^\W{{0,3}}(?:{DIRECTION})\s[-–—]"
_IN_PROSE = _pattern(
    rf"(?P<arrow>{_ARROW})\s*+|\b(?:(?:in|on)?to|towards?|from|connects with|opens on|"
    r"beyond (?:is|lies)|joins)\s|(?=[(⟦])"
)
_IN_LIST = re.compile(r"(?<![\w'’⟦.])(?=[\w⟦])")
_AND = _pattern(r"\s?(?:,? (?:and|or|&)|[,/])\s?(?:to )?")
_NUMBERED = _pattern(
    rf"[(\[]?(?:(?P<level>level \d++)[,:]? )?(?P<word>{ROOM_WORD}s? ?|[#§]){{0,2}}(?P<number>{NUMBER})"
)
_AFTER_NUMBER = _pattern(
    rf"\s*+(?:$|[,;!?)\](|/&⟦]|[.:–—](?!\d)|-\s)|\s(?:and|or|via|through|by|is|are|which|where|on|at|behind|if|but|while|then|"
    r"that|when|once|after|only|across|past|along|near|"
    rf"with|from|to(?! \d)|below|above|beyond|under(?:water)?|lies|stands|{UNSEEN}|locked|{DIRECTION})\b"
)
_AMOUNT = _pattern(r"\b(?:dc|level|floor|str|\d+ ?(?:in|-in-))\s?$")
_PLURAL = _pattern(r"(?:door|passage|way|tunnel|arche|exit)s")
_OUT = _pattern(r"(?:outside|outdoors|surface|daylight|way out|(?:exit|out)(?=\W*+$|[,;]))\b")
_UNFINISHED = re.compile(r"\b(?:to|into|(?:to|in) (?:room|area))$")
_SAME_WAY = _pattern(rf"(?:it|this|which|(?:the|this) (?:{_NOUN})) (?:is|lies)\b")
_SENTENCE = re.compile(r"(?<!\bft)(?<!\b[Rr]m)(?<!\b[NSEW])[.!?;]\s(?![(⟦])|\n")
_BREAK = _pattern(r"(\([^()]{0,200}+\))|[,;|·•]|\s(?:and|or|while|but|/)\s|\.\s")
_SECRETS = _pattern(rf"\[!(?:[gd]m|secret|spoiler)|(?:[gd]m )?(?:secrets|{UNSEEN})(?: [\w&]++){{0,2}} ?(?:[:.]|$)")
_SPOILER = re.compile(r"(?<![\w|])\|\|(?!\s)([^|]++)\|\|")
_TIME = _pattern(r"(?:(?<=\()|(?<=, ))\d{1,2} ?(?:min(?:ute)?s?|h(?:ours?)?)(?=[,)])")
_HIDDEN_WAY = _pattern(
    rf"\b(?:secret|hidden|concealed|disguised|illusory|hides|conceals|hiding|concealing) "
    r"(?:(?!(?:in|by|under|behind)\b)[\w-]++ ){0,2}"
    rf"(?:{_NOUN}|exit|entrance|way)s?\b|\b(?:{_NOUN}|exit|entrance|way)s?\b[^.]{{0,40}}?"
    r"(?:\b(?:is|are|lies) (?:[\w-]++ )?|\()(?:secret|hidden|concealed|disguised)"
    r"|\bwall is (?:an )?illus"
)


class Place(NamedTuple):
    number: str
    title: str
    alias: str
    area: str


@dataclass(frozen=True)
class Exit:
    line: Line
    to: int | None  # An index into the rooms, or OUTSIDE. None if the key has no such room.
    side: str = ""
    kind: str = ""  # Only common words for a way, since players read it.
    secret: bool = False
    locked: bool = False
    time: str = ""
    listed: bool = False


def runs_on(above: Line, line: Line) -> bool:
    """A wrapped line may begin with a room's number."""
    return line.number == above.number + 1 and bool(_UNFINISHED.search(above.text[-12:]))


def _is_under(caption: Line, line: Line) -> bool:
    if caption.heading:
        return not 0 < line.heading <= caption.heading
    return line.depth > caption.depth or (caption.quoted and line.quoted and not line.words.startswith("[!"))


def _slug(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text).removeprefix("the ")))


def _number(text: str) -> str:
    return re.sub(r"(?<=[A-Z])-", "", text.upper()).lstrip("0")


class Finder:
    """It gives up after `most_phrases` sentences, links and places where a room could be named."""

    def __init__(self, places: Sequence[Place], most_phrases: int) -> None:
        self._places, self._phrases_left = places, most_phrases
        self._known: dict[str, list[int]] = {}
        self._endings: dict[str, list[int]] = {}  # "to the hall" may mean the Great Hall.
        self._words: set[str] = set()
        self._runs: list[int] = []  # How often the numbers have started again, by each room.
        run: set[str] = set()
        restarts = 0
        for index, (number, title, alias, _) in enumerate(places):
            run, restarts = ({number}, restarts + 1) if number and number in run else (run | {number}, restarts)
            self._runs.append(restarts)
            name = _WORD.findall(fold(re.sub(r"(?<=.)[(\[].*|^\[.*?\]", "", title[:100])))
            self._words.update(name)
            aliases = [alias, *re.findall(r"[(\[](\w++[-_][\w-]++)[)\]]", title[:100])]
            self._words.update(_WORD.findall(fold(" ".join(aliases))))
            spellings = (" ".join(name), *aliases, *(f"{word}{number}{title}" for word in ("", "room", "area")), title)
            for key in {f"#{_number(number)}" * bool(number), *map(_slug, spellings)} - {""}:
                self._known.setdefault(key, []).append(index)
            for first in range(1, min(len(name), _LONGEST_NAME)):
                self._endings.setdefault("".join(name[first:]), []).append(index)

    def exits(self, room: int, body: Document) -> tuple[list[Exit], list[Exit]]:
        """Those that say where they lead, and the hidden ways that do not."""
        found: list[Exit] = []
        hints: list[Exit] = []
        latest = False  # The sentence before had an exit.
        caption: Line | None = None  # Such as "Secrets", while its section, list or callout lasts.
        for line, text, head in self._passages(room, body):
            hinted = False
            if not (caption and _is_under(caption, line)):
                caption = line if _SECRETS.match(text) else None
            veiled = hides(head) if head else bool(caption)
            for sentence in [text] if head else _SENTENCE.split(text):
                self._count()
                exits = list(self._in_sentence(room, line, sentence, listed=bool(head)))
                about_last = latest and (_SAME_WAY.match(sentence) or line.depth > found[-1].line.depth > 0)
                if about_last and not exits:
                    secret, locked = hides(sentence), says_locked(sentence)
                    way = found.pop()
                    found.append(replace(way, secret=way.secret or secret, locked=way.locked or locked))
                    continue
                found += [replace(way, secret=way.secret or hinted or veiled) for way in exits]
                if hinted and exits:
                    hints.pop()
                latest, hinted = bool(exits), not exits and hides(sentence) and bool(_HIDDEN_WAY.search(sentence))
                if hinted:
                    hints.append(_described(line, sentence[:500], ""))
        return [way for way in found if way.to != room], hints

    def _passages(self, room: int, body: Document) -> Iterator[tuple[Line, str, str]]:
        """Each paragraph or item, with the words that head it if it is in a list of exits."""
        paragraphs: list[tuple[Line, list[str]]] = []
        for above, line in zip([Line(0, ""), *body], body, strict=False):
            text = without_markup(_LINK.sub(lambda link: self._link(room, link), line.words.replace("⟦", "[")))
            goes_on = line.wrapped and text[:1].islower() and not re.match(r"[\w ]{1,20}:", text)
            if paragraphs and (goes_on or runs_on(above, line)):
                paragraphs[-1][1].append(text)
            elif not line.fenced:
                paragraphs.append((line, [text]))
        head, top, first = "", Line(0, ""), False
        for line, parts in paragraphs:
            # Each sentence between Discord's spoiler bars counts as a comment.
            text = _SPOILER.sub(lambda spoiler: "%%" + spoiler[1].replace(". ", ". %%"), " ".join(parts))
            below = line.depth > top.depth or (not top.depth and (first or line.wrapped))
            if start := _HEAD.match(text):
                head, top, text = start[1], line, text[start.end() :].strip()
            elif columns := _COLUMNS.match(text):
                head, top, text = columns[1], line, ""
            elif not below or line.heading or (line.wrapped and not (first or _SIDE.match(text) or "|" in text)):
                head = ""
            first = bool(start and not text)
            if not head and (inline := re.search(rf"[.!?|]\s({EXITS}):", text, re.IGNORECASE)):
                yield line, text[: inline.start()], ""
                yield line, text[inline.end() :], inline[1]
            elif text:
                yield line, re.sub(r"^\| ?([^|]{1,40}+)\|", r"\1:", text) if head else text, head

    def _link(self, room: int, link: re.Match[str]) -> str:
        """A link to a room becomes its words and `⟦index⟧`."""
        self._count()
        target = re.split("[#/]", unquote(link[1] or link[4]))[-1].removesuffix(".md")
        shown = link[2] or link[3] or ""
        numbered = _NUMBERED.match(target) or _NUMBERED.fullmatch(shown)
        to = self._find(room, _slug(target), f"#{_number(numbered['number'])}" if numbered else "", _slug(shown))
        if to is None or "://" in link[0]:
            return shown or target
        return f"{shown} ⟦{to}⟧" if _WAY.search(shown) or _SIDE.fullmatch(shown) or hides(shown) else f"⟦{to}⟧"

    def _find(self, room: int, *keys: str, area: str = "") -> int | None:
        """Where numbers start again on each level, one means a room of the same level."""
        rooms = next((self._known[key] for key in keys if key in self._known), [])
        if area:
            return next((index for index in rooms if area.lower() in self._places[index].area.lower()), None)
        return min(rooms, key=lambda index: self._runs[index] != self._runs[room], default=None)

    def _count(self) -> None:
        self._phrases_left -= 1
        if self._phrases_left < 0:
            raise Unreadable(TOO_LONG)

    def _target(self, room: int, text: str, at: int, *, loosely: bool = False) -> tuple[int | None, int] | None:
        """The room that is named here, and where its name ends."""
        self._count()
        at += 4 * (text[at : at + 4].lower() == "the ")
        if link := re.match(r"⟦(\d{1,4})⟧", text[at : at + 7]):
            return min(int(link[1]), len(self._places) - 1), at + link.end()
        if named := self._named(room, text, at, loosely=loosely):
            return named
        if (found := _NUMBERED.match(text, at)) and not _AMOUNT.search(text[max(0, at - 9) : at]):
            to = self._find(room, f"#{_number(found['number'])}", area=found["level"] or "")
            title = self._places[to].title.lower().removeprefix("the ")[:4] if to is not None else ""
            titled = title and text[found.end() : found.end() + 12].lower().lstrip(". ").startswith((title, "the "))
            sure = found["word"] or titled or _AFTER_NUMBER.match(text, found.end())
            if sure and (to is not None or not re.match(r"[A-Z]$|[NSEWUD]++-", found["number"])):
                return to, found.end()
        return (OUTSIDE, out.end()) if (out := _OUT.match(text, at)) else None

    def _named(self, room: int, text: str, at: int, *, loosely: bool) -> tuple[int, int] | None:
        """The longest name that begins here. "Room 4" is a number, even if a room is called Room."""
        names: list[tuple[str, int]] = []
        name = ""
        while len(names) < _LONGEST_NAME and (word := _NEXT_WORD.match(text, at)) and fold(word[1]) in self._words:
            name, at = name + fold(word[1]), word.end()
            names.append((name, at))
        for name, end in reversed(names):
            to = self._find(room, name)
            if to is None and loosely and len(rooms := self._endings.get(name, [])) == 1:
                to = rooms[0]
            if to is not None and not re.match(r" [A-Z]?\d", text[end : end + 3]):
                return to, end
        return None

    def _targets(self, room: int, text: str, *, listed: bool) -> Iterator[tuple[int | None, int, int]]:
        end = 0
        for anchor in (_IN_LIST if listed else _IN_PROSE).finditer(text):
            at = anchor.end()
            target = self._target(room, text, at, loosely=listed and text.endswith(_TO, 0, at)) if at >= end else None
            if not target or not (listed or _leads_on(text[max(0, at - 150) : at], anchor, text[at : at + 2])):
                continue
            while target:
                yield target[0], at, (end := target[1])
                more = None if listed else _AND.match(text, end)
                at = more.end() if more else end
                target = more and self._target(room, text, at)

    def _in_sentence(self, room: int, line: Line, text: str, *, listed: bool) -> Iterator[Exit]:
        """An exit has its own clause. Words about a secret in a clause with no exit count on both sides of it."""
        clauses: list[list[tuple[int | None, int, int]]] = []
        spans: list[tuple[int, int]] = []
        end = 0
        for target in self._targets(room, text, listed=listed):
            breaks = [each for each in _BREAK.finditer(text, end, target[1]) if not each[1]]
            if breaks or not clauses:
                clauses.append([])
                spans.append((breaks[0].start() if breaks and end else 0, breaks[-1].end() if breaks else 0))
            clauses[-1].append(target)
            end = target[2]
        spans.append((len(text), len(text)))
        if listed and not clauses and re.search(r"\d|\bto\b|→|->", text):
            yield Exit(line, None, secret=hides(text))
        shared = False  # As in "secret doors to 3 and 4".
        for targets, (wide, start), (stop, wide_stop) in zip(clauses, spans, spans[1:], strict=False):
            # In a list, "stairs to the Crypt" does not name a room called Stairs.
            chosen = [each for each in targets if text.endswith(_TO, 0, each[1]) or not listed] or targets
            _, head, tail = chosen[0]
            way = _described(line, text[start:head][-300:], text[tail:stop][:300])
            shared = hides(text[wide:head]) or (shared and not (way.side or way.kind))
            secret = shared or hides(text[tail:wide_stop])
            shared = shared and not (listed and way.kind and not _PLURAL.search(text[start:head]))
            locked = says_locked(text[start if wide else 0 : head] + text[tail:wide_stop])
            for to in dict.fromkeys(each[0] for each in chosen):
                yield replace(way, to=to, secret=secret, locked=locked, listed=listed)


def _leads_on(before: str, anchor: re.Match[str], ahead: str) -> bool:
    """Whether the words before a room's name or number make it an exit."""
    if _NO_WAY.search(before) or (anchor[0].lower().startswith("from") and not _FROM.search(before)):
        return False
    if anchor["arrow"] or ahead.startswith("⟦"):
        return True
    if ahead.startswith("(") and ahead[1:].isdigit():
        # "Goblins (3)" is a count.
        near = before[-40:].rstrip()
        if not re.search(rf"(?:(?i:{_NOUN}|north|south|east|west)|to (?:the |[A-Z])[\w' -]*+)$", near):
            return False
    return bool(
        _WAY.search(before) or _GOING.search(before) or re.match(r"(?i)\W*+(?:up|down|to|[nsew])\b", before[:9])
    )


def _described(line: Line, before: str, after: str) -> Exit:
    way = [*_WAY.finditer(before)][-1:] or [*_WAY.finditer(after)][:1]
    sides = [*_SIDE.finditer(before.strip()), *_SIDE.finditer("x" + after)]
    side = next((word.lower() for found in sides for word in found.groups() if word), "")
    side = "".join(map(_SIDES.__getitem__, side)) if len(side) < 3 and side != "up" else re.sub("[- ]", "", side)
    time = _TIME.search(after)
    kind = way[0][0].lower() if way else ""
    if way and way[0][3] and not way[0][1]:  # Each of "doors to 2 and 3" is one door.
        kind = way[0][2].lower()
    return Exit(line, None, side, kind, time=time[0] if time else "")
