"""Which of a room's block quotes players may hear. When in doubt, one stays with the GM."""

import re

from bot.formats.sites.link_labels import hides
from bot.formats.sites.room_exits import EXITS, ROOM_WORD
from bot.formats.text.document import Document, Line

_ALOUD = r"(?:read[- _]?aloud|boxed(?:[- ]?text)?|description)"
# What only says that a quote is for the players: an Obsidian callout with its title, or a label.
LABEL = re.compile(
    rf"^(?:\[!(?:{_ALOUD}|aloud|read|quote)\][-+]? *+(?:{_ALOUD}$)?"
    rf"|\[!(?!gm|dm|secret)\w++\][-+]? *+{_ALOUD}\W*+$|[*_]*+{_ALOUD}[*_]*+:[*_ ]*+)",
    re.IGNORECASE,
)
# A paragraph that says it is to be read aloud counts as a quote. A mere "Description:" is often the GM's.
_CALLED_ALOUD = re.compile(r"[*_]*+(?:read[- _]?aloud|boxed[- ]?text)[*_]*+:[*_ ]*+\S", re.IGNORECASE)
_CUE_ENDS = (":", "**")
_UNCLOSED = re.compile(r"<!--(?!.{0,500}-->)|^%%(?!.{0,500}%%)|<details|^:::\s?(?:gm|dm|secret|spoiler)", re.IGNORECASE)
_FOR_THE_GM = re.compile(
    rf"\[!|!\[|%%|<!--|\|| to \d|→|\b(?:(?-i:AC|H[DP]|DC|[GD]M|STR|DEX|CR|XP|ML)(?![a-zA-Z])|\d*+d\d|"
    r"\d++ ?(?:hp|[gsc]p)\b|p[gp]?\. ?\d|(?:password|is (?:really|actually|an? mimic)|attacks? (?:any\w*+|if))\b|"
    rf"hp:? ?\d|{ROOM_WORD} [a-z]?\d|\d-in-\d|(?:armou?r class|hit (?:points|dice)|saving throw|save (?:vs|or)|"
    r"referee|game ?master|dungeon master|pcs?|players?|trapped|if (?:they|the party|the characters|anyone))\b)"
    rf"|^\W*+(?:{EXITS}|[gd]m|notes?|traps?|treasure|tactics|development|tip"
    r"|warden|keeper|judge|spoilers?|warning|hint|solution|(?:sl|mj|dj|мастер)\b|spielleit)[\w ]{0,12}[*_]*+[:.]",
    re.IGNORECASE,
)
_ON_ENTERING = re.compile(r"\b(?:aloud|boxed|description|enter\w*+|arriv\w++|first)\b", re.IGNORECASE)
_HANDOUT = re.compile(r"\b(?:letter|note|journal|diary|scroll|message|riddle)\b[^.!?]{0,60}[.:]$", re.IGNORECASE)
_LATER = re.compile(r"\b(?:if|when|once|after|should|reads|says|[gd]m|secret|hidden|notes?|trap)\b", re.IGNORECASE)


def split(body: Document) -> tuple[Document, Document]:
    """The quoted lines that are read aloud, and those that are not."""
    quotes: list[tuple[bool, Document]] = []
    aside, before = False, Line(0, "")
    for line in body:
        if line.heading and not line.quoted:
            aside = not _ON_ENTERING.search(line.text)
        elif quotes and _finishes_a_sentence(line, quotes[-1][1]):
            quotes[-1][1].append(line)
        elif (line.text.startswith(">") or _is_labelled(line)) and not line.fenced:
            if not quotes or quotes[-1][1][-1].number != line.number - 1:
                # Such as "If they open the chest, read:".
                cue = re.split(r"[.!?] ", before.text[-200:])[-1] if before.text.endswith(_CUE_ENDS) else ""
                later = bool(_LATER.search(cue)) and (hides(cue) or not re.search("(?i)enter|arriv", cue))
                # After the description, a quote that begins in bold is a sidebar.
                sidebar = bool(quotes) and line.words.startswith("**") and not LABEL.match(line.words)
                quotes.append((aside or later or sidebar or bool(_HANDOUT.search(before.text[-200:])), []))
            quotes[-1][1].append(line)
        aside = aside or bool(_UNCLOSED.search(line.text[:500]))
        before = line
    aloud: Document = []
    kept: Document = []
    for later, lines in quotes:
        texts = [LABEL.sub("", line.words) for line in lines]
        private = later or any(
            line.heading or hides(text) or _FOR_THE_GM.search(text) for line, text in zip(lines, texts, strict=True)
        )
        (kept if private else aloud).extend(lines)
    return aloud, kept


def _is_labelled(line: Line) -> bool:
    return bool(_CALLED_ALOUD.match(line.text)) and not line.text.endswith(_CUE_ENDS)


def _finishes_a_sentence(line: Line, quote: Document) -> bool:
    """Of a labelled paragraph. Any other line below one may be the GM's own."""
    last = quote[-1]
    cut_short = line.wrapped and line.number == last.number + 1 and re.search(r"[\w,]$", last.text)
    return bool(cut_short and line.text[:1].islower() and _is_labelled(quote[0]))
