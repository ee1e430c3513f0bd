"""A room's text for the GM, and the part of it that is labelled to be read aloud."""

import re
from itertools import takewhile

from bot.formats.sites.room_key.paragraphs import FIELD, Paragraph
from bot.formats.text.markup import without_markup

QUOTE = "> "
"""Begins each line of a quote in a room's note, so that the GM can still have it read out."""

_ALOUD = r"read[- _]?aloud(?: text)?"
_CALLOUT = r"\[!([^\]]{1,40}+)\][-+]? *+"
LABEL = re.compile(
    rf"(?:\[!(?:note|info|quote)\][-+]? *+)?[*_(\[]*+{_ALOUD}[*_)\]]*+(?:[:.]|\s[-–—]|$)[*_ ]*+", re.IGNORECASE
)
_NAMED_ALOUD = re.compile(rf"\b{_ALOUD}\b", re.IGNORECASE)
_LIKE_A_QUOTE = re.compile(r"(?:|(?:block)?quote|cite|.*descripti\w++.*|.*boxed.*)", re.IGNORECASE)
_BOXED = re.compile(r"[*_]*+boxed[- ]?text[*_]*+:[*_ ]*+", re.IGNORECASE)
# Comments, spoilers, pictures, and all that follows a label of the GM's such as "Trap:".
_ASIDES = re.compile(
    r"<!--.*?(?:-->|$)|%%.*?(?:%%|$)|\|\|.*?(?:\|\||$)|!\[[^\[\]]*+\]\]?(?:\([^()]*+\))?|!\[\[[^\[\]]*+\]\]"
    r"|\^\[[^\[\]]*+\]|<\w++ [^<>]*+(?<!/)>.*|[(\[][*_]*+[A-Z]{2}\b[^()\[\]]*+[)\]]"
)
_LATER_FIELD = re.compile(rf"(?:(?<=[.!?\"”*_] )|(?<=<br>))(?:{FIELD.pattern})")


def split(body: list[Paragraph]) -> tuple[str, str, list[Paragraph]]:
    """The text that is read aloud, the GM's note, and the labels that are not heeded.

    Only the first labelled passage is read, and not one under a lower heading or a cue such as "If they knock:".
    """
    spoken: list[str] = []
    note: list[str] = []
    unheeded = []
    at, too_late = 0, False
    while at < len(body):
        each, labelled = body[at], _is_labelled(body, at)
        cued = each.line.depth > 1 or (at > 0 and body[at - 1].plain.endswith(":"))
        too_late = too_late or (not labelled and bool(spoken or each.heading))
        passage = _passage(body, at, labelled=labelled)
        heard, kept = _parted(passage)
        if labelled and not (too_late or cued):
            spoken += heard
        elif passage:
            unheeded += [each] * labelled
            note += [""] * bool(note and note[-1].startswith(QUOTE))
            note += [QUOTE + text for text in heard]
        elif note and each.line.wrapped and not (spoken or FIELD.match(each.text) or note[-1].startswith(QUOTE)):
            note[-1] += f" {each.plain or each.text}"
        else:
            text = (each.plain or each.text).removeprefix(">")  # A picture has no words but its address.
            note.append(re.sub(_CALLOUT, r"(\1) ", text).strip())
        note += kept
        at += len(passage) or 1
    return "\n".join(spoken), "\n".join(note), unheeded


def _is_labelled(body: list[Paragraph], at: int) -> bool:
    """Inside a box of another name, such as a comment, a label counts for nothing."""
    each, box = body[at], body[at].box
    if box and _NAMED_ALOUD.search(box.name):
        return not (at and body[at - 1].box is box)
    return bool(LABEL.match(each.text) and (not box or _LIKE_A_QUOTE.fullmatch(box.name) or each.text[:2] == "[!"))


def _passage(body: list[Paragraph], at: int, *, labelled: bool) -> list[Paragraph]:
    """The quote, box or labelled paragraph that starts here, if any. A label alone takes in what follows it."""
    first = body[at]
    if not (
        labelled
        or _BOXED.match(first.text)
        or (first.box and not first.lazy and _LIKE_A_QUOTE.fullmatch(first.box.name))
    ):
        return []
    passage = [first]
    if not first.box and not _words(first) and at + 1 < len(body) and not body[at + 1].heading:
        following = body[at + 1]
        if not following.box or _LIKE_A_QUOTE.fullmatch(following.box.name):
            passage.append(following)
    box = passage[-1].box

    def is_inside(each: Paragraph) -> bool:
        """What is posted unasked stops where the marks do."""
        return box is not None and each.box is box and not (each.lazy and labelled)

    return passage + list(takewhile(is_inside, (body[index] for index in range(at + len(passage), len(body)))))


def _words(paragraph: Paragraph) -> str:
    text = paragraph.text
    label = LABEL.match(text) or _BOXED.match(text)
    text = text[label.end() :] if label else re.sub(rf"^{_CALLOUT}", "", text)
    return "" if LABEL.fullmatch(text) or _BOXED.fullmatch(f"{text}:") else text


def _parted(passage: list[Paragraph]) -> tuple[list[str], list[str]]:
    """What the players may hear of it, and what is the GM's all the same."""
    heard: list[str] = []
    kept: list[str] = []
    ended = False
    for each in passage:
        text = _words(each)
        field = FIELD.match(text) or _LATER_FIELD.search(text)
        cut = 0 if ended or (each.line.heading and text) else field.start() if field else len(text)
        ended = ended or cut < len(text)
        kept += (*_ASIDES.findall(text[:cut]), without_markup(text[cut:]) or text[cut:])
        if said := without_markup(_ASIDES.sub("", text[:cut])):
            joins = bool(heard) and each.line.wrapped
            heard[len(heard) - joins :] = [f"{heard[-1]} {said}" if joins else said]
    return [line for text in heard for line in text.split("\n")], list(filter(None, kept))
