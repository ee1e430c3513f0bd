"""What players may read of an arrow's label. When in doubt, it stays with the GM."""

import re

from bot.formats.sites.link_labels import says_locked
from bot.formats.sites.secrecy import sounds_secret
from rules import limits
from rules.names import clean_name
from rules.refusal import Refusal

# Hazards, rulings, asides in brackets, and whatever tells where the way goes.
_FOR_THE_GM = re.compile(
    r"[(\[]|\d\s?(?:%|gp\b|in\W?6)|\b(?:\d*+d\d|dc(?![a-z])|(?:illus|poison|ambush|alarm|trigger|invisib|teleport|disguis)"
    r"|(?:trap(?:s|ped)?|keys?|password|fake|false|mimic|cursed?|save|check|roll|damage|guarded|gm|dm|behind|"
    r"to|leads?|if|unless|when|only|needs?|requires?|one.way)\b(?<!\btrap(?= door)))",
    re.IGNORECASE,
)
_LOCKED = re.compile(
    r"^locked(?:\W*+$|[,;:]| (?!(?:from|by|with|until|and|at|on|in)\b))|[,;] ?locked$|\(locked\)", re.IGNORECASE
)
_PAIRS = (("north", "south"), ("east", "west"), ("up", "down"), ("n", "s"), ("e", "w"))
_OPPOSITE = dict(_PAIRS) | {b: a for a, b in _PAIRS}
_DIRECTION = re.compile(
    r"\b(?:north|south)(?=(?:east|west)?(?:ern|wards?)?\b)|(?:\b|(?<=north)|(?<=south))(?:east|west)(?=(?:ern|wards?)?\b)"
    r"|\b(?:up|down)(?=(?:stairs|hill|stream|wards?)?\b)|^[ns](?=[ew]?$)|(?:^|(?<=^[ns]))[ew]$",
    re.IGNORECASE | re.ASCII,
)
_ONE_SIDED = re.compile(r"\b(?:left|right|ahead|forward|back|in|out)\b", re.IGNORECASE)


def public_label(label: str) -> str | None:
    """Without the word "locked", so it may be empty. None if the label is not for players."""
    if len(label) > 2 * limits.WAY_LABEL:
        return None
    text = _LOCKED.sub("", label).strip()
    if sounds_secret(text) or says_locked(text) or _FOR_THE_GM.search(text):
        return None
    try:
        text = clean_name(text) if text else ""
    except Refusal:
        return None
    return text if len(text) <= limits.WAY_LABEL else None


def from_behind(label: str) -> str:
    """The same way from its other end: a north door is a south door there, and a left one could be anywhere."""
    turned = _DIRECTION.sub(_opposite, label)
    return "" if _ONE_SIDED.search(label) or len(turned) > limits.WAY_LABEL else turned


def _opposite(word: re.Match[str]) -> str:
    opposite = _OPPOSITE[word[0].lower()]
    if word[0].isupper():
        return opposite.upper()
    return opposite.capitalize() if word[0].istitle() else opposite
