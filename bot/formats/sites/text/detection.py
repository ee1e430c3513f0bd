"""Telling site text and prose from other lines, without reading them in full."""

import re
from collections import Counter
from itertools import pairwise

from bot.formats.text.lines import BULLET, Lines
from rules.basics import limits

SITE_MARK = "# Areas and links"
"""A first line that settles it, for a site whose names could pass for rolls or hexes."""

_LINK = re.compile(r"[ \xa0](?:[-–—?>]|<?-++>?)[ \xa0]|[-–—]>|→")
_NUMBERED = re.compile(r"(?:hex ?|[a-z]{1,2}-?|\W{1,3})?\d", re.IGNORECASE)
_ROOM_NUMBER = re.compile(r"(?<=\d)[.)] .*| \(.*")
_WAY = re.compile(r"[^:]*?\( ?way ?:", re.IGNORECASE)
_NOTE_MARK = re.compile(r":\s*+\((?:rooms|called|aloud)\)", re.IGNORECASE)
_OF_THE_SITE = re.compile(r"\((?:numbered|about)\)", re.IGNORECASE)
_SAMPLE = 300


def needs_mark(lines: list[str]) -> bool:
    """Whether these lines of site text could be taken for rolls, hexes or columns."""
    numbered = list(enumerate(filter(None, lines)))
    columns = not link_share(numbered) and any(re.search("[,;|]", line) for line in lines)
    return (columns or any(map(_NUMBERED.match, lines))) and not is_site_text(numbered)


def link_share(lines: Lines) -> float:
    sample = [line for line in lines[:_SAMPLE] if not line[1].startswith("#")]
    return sum(bool(_LINK.search(line)) for _, line in sample) / max(1, len(sample))


def prose_share(lines: Lines) -> float:
    """Of the lines that are no comments, those that could be neither links nor a note."""
    sample = [line[:500] for _, line in lines[:_SAMPLE] if not line.startswith("#")]
    names = (_LINK.split(re.sub(r"\(.*?\)|\".*?\"", "", line).partition(": ")[0].partition(" #")[0]) for line in sample)
    prose = sum(each[-1].endswith((".", "!")) or max(map(len, each)) > limits.NAME_LENGTH for each in names)
    return prose / max(1, len(sample))


def _outline(lines: Lines) -> tuple[list[list[str]], set[str]]:
    """Roughly, the names on each line of links, and the names that have notes."""
    sample = [
        line[:500].lower().replace("\xa0", " ").partition(": ")
        for _, line in lines[:_SAMPLE]
        if not line.startswith(("#", "|"))
    ]
    chains = [[name.strip('!" ') for name in _LINK.split(line)] for line, colon, _ in sample if not colon]
    return chains, {name for name, colon, _ in sample if colon}


def hangs_together(lines: Lines) -> bool:
    """Whether the lines, taken as links, mostly join up. Each row of a table or key stands alone."""
    chains, noted = _outline(lines)
    pieces: list[set[str]] = []
    for names in (*chains, *([name] for name in noted)):
        areas = {re.sub(r"(?<=\d)[.)]? .*", "", name) if name[:1].isdigit() else name for name in names}
        met = [piece for piece in pieces if piece & areas]
        pieces = [piece for piece in pieces if not piece & areas] + [areas.union(*met)]
    return any(len(names) > 1 for names in chains) and len(pieces) <= max(1, (len(chains) + len(noted)) / 2)


def is_marked(lines: Lines) -> bool:
    """Whether the lines have something that only site text has."""
    return bool(lines) and (lines[0][1] == SITE_MARK or _has_marks(lines, linked=True))


def is_site_text(lines: Lines) -> bool:
    """`1 - goblins` is a row and `1 - 2` a link. In a site, areas come up again."""
    if lines and lines[0][1] == SITE_MARK:
        return True
    chains, noted = _outline(lines)
    linked = [names for names in chains if len(names) > 1]
    if _has_marks(lines, linked=bool(linked)):
        return True
    uses = Counter(name for names in chains for name in names)
    if any(_NUMBERED.match(names[0]) for names in chains):
        # Rolls and hexes may repeat too, but they never come later in a line.
        later = {_ROOM_NUMBER.sub("", name) for names in linked for name in names[1:]}
        only_numbers = all(map(_NUMBERED.match, uses)) and all(len(n) > 2 or " " not in n[-1] for n in linked)
        return 2 * len(linked) > len(chains) and (
            only_numbers or any(_ROOM_NUMBER.sub("", names[0]) in later for names in linked)
        )
    if noted and noted <= uses.keys():
        return True
    repeated = "exit" in uses or any(uses[names[0]] > 1 for names in linked)
    return 2 * len(linked) >= max(1, len(chains)) and (repeated or (len(chains) == 1 and len(noted) <= 1))


def _has_marks(lines: Lines, *, linked: bool) -> bool:
    """A row or a hex may begin "(aloud)" too, so among numbered lines it takes a link as well."""
    sample = [line[:500] for _, line in lines[:_SAMPLE] if not line.startswith("#")]
    if any(map(_WAY.match, sample)) or any(map(_OF_THE_SITE.match, sample)):
        return True
    return any(map(_NOTE_MARK.search, sample)) and (linked or not any(map(_NUMBERED.match, sample)))


def is_prose(lines: Lines) -> bool:
    """Paragraphs, or sentences that run on from one line to the next."""
    sample = [line for _, line in lines[:_SAMPLE] if not line.startswith("#")]
    if not sample or sum(bool(BULLET.match(line)) for line in sample) > 1:
        return False
    if _LINK.search(sample[0][:70]) and not sample[0].endswith("."):
        return False
    sentences = sum(len(re.findall(r"[^\W\d][.!?](?: |$)", line[:2000])) for line in sample)
    run_on = sum(len(a) > 50 and a[-1] not in ".!?" and b[0].islower() for a, b in pairwise(sample))
    paragraphs = sentences > 2.5 * len(sample) or (len(sample) == 1 and sentences > 0 and len(sample[0]) > 60)
    listed = len(lines) > 5 and lines[-1][0] - lines[1][0] < len(lines)  # No blank lines part them.
    return (paragraphs and not listed) or (sentences > 1 and 3 * run_on >= len(sample) and sample[0][0].isupper())
