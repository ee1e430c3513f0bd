"""What a file says of a way. It is open only if every word is plain, so a word that we do not know can leak nothing."""

import re
from dataclasses import dataclass

from bot.formats.reading import Unreadable
from bot.formats.sites import remarks as words
from bot.formats.sites.secrecy import SECRET, sounds_secret
from rules.basics import clock, limits
from rules.basics.refusal import Refusal

_PAIRS = ("north south", "east west", "northeast southwest", "northwest southeast", "up down", "upstairs downstairs")
_OPPOSITE = {a: b for pair in _PAIRS for a, b in (pair.split(), pair.split()[::-1])}
_LETTERS = {"n": "north", "s": "south", "e": "east", "w": "west", "u": "up", "d": "down"}
_ONE_SIDED = {"left", "right", "ahead", "forward"}
_KINDS = (
    "door doorway trapdoor arch archway passage passageway corridor hallway tunnel stair staircase stairway stairwell "
    "step ladder rope gate portcullis grate hatch shaft chute ramp bridge opening crawl crawlway crawlspace crack hole "
    "path road trail fork portal"
)
_MAKES = (
    "iron oak wood wooden stone bronze brass steel metal narrow wide small large low tall long short double heavy "
    "steep spiral"
)
_SHOWN = {*_OPPOSITE, *_ONE_SIDED, *_KINDS.split(), *_MAKES.split()}
_JOINING = "locked a an the to into toward lead leading back via room area"
_UNSHOWN = set(_JOINING.split())

_AMOUNT = r"(?<![\w.])\d{1,4}+(?:[.,]\d++)? ?"
_TIME = re.compile(rf"(?:{_AMOUNT}[dhm][a-z]*+(?:\d++m?)? ?)++(?!\w)", re.IGNORECASE)
_SIZE = re.compile(rf"{_AMOUNT}(?:-?(?:ft|feet|foot)\b\.?|['’])", re.IGNORECASE)
_WORD = re.compile(r"\w++|[^\w\s()\[\],.:;/→←↔>=–—#-]")
_JOINED = re.compile(r"(?<=north|south)[- ](?=east|west)|(?<=trap)[- ](?=door)", re.IGNORECASE)
_LOCKED = re.compile(r"(?<!not )\blocked\b", re.IGNORECASE)
_LONGEST = 300


@dataclass(frozen=True)
class Passage:
    label: str = ""  # For the players.
    locked: bool = False
    minutes: int | None = None
    secret: bool = False  # The file says so, or draws it so.
    doubt: str = ""  # All that the file says, if that is more than plain words.


def described(text: str, *, dashed: bool = False) -> Passage:
    """`text` lacks the name of the room that the way leads to."""
    rest, minutes = text[:_LONGEST], None
    if (time := _TIME.search(rest)) and (minutes := minutes_of(time[0].strip())):
        rest = rest.replace(time[0], " ", 1)
    secret = sounds_secret(rest)
    said = [_spelt_out(word) for word in _WORD.findall(_JOINED.sub("", _SIZE.sub(" ", SECRET.sub(" ", rest))))]
    plain = len(text) <= _LONGEST and all(map(is_plain, said))
    label = " ".join(word for word in said if _stem(word) in _SHOWN) if plain else ""
    label = label if len(label) <= limits.WAY_LABEL else ""
    return Passage(label, says_locked(rest), minutes, secret or dashed, "" if plain else " ".join(text.split()))


def is_plain(word: str) -> bool:
    return _stem(word) in _SHOWN or _stem(word) in _UNSHOWN


def side_of(word: str) -> str:
    """In full, or nothing if it is no side."""
    word = _JOINED.sub("", word.lower())
    full = "".join(_LETTERS.get(letter, "?") for letter in word) if len(word) < 3 and word != "up" else word
    return full if full in _OPPOSITE else ""


def _spelt_out(word: str) -> str:
    """On many maps a lone S is a secret door."""
    return side_of(word) or word if word not in ("s", "S") and len(word) < 3 and word.lower() != "up" else word


def _stem(word: str) -> str:
    word = word.lower()
    stems = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ern"))
    return next((stem for stem in stems if stem in _SHOWN or stem in _UNSHOWN), word)


def from_behind(label: str) -> str:
    """The same way from its other end: a north door is a south door there, and a left one could be anywhere."""

    def opposite(word: re.Match[str]) -> str:
        turned = _OPPOSITE.get(_stem(word[0]), "")
        turned += "ern" if turned and word[0].endswith("ern") else ""
        return (turned.capitalize() if word[0][0].isupper() else turned) or word[0]

    turned = re.sub(r"\w+", opposite, label)
    return turned if _ONE_SIDED.isdisjoint(label.lower().split()) and len(turned) <= limits.WAY_LABEL else ""


def says_locked(text: str) -> bool:
    return bool(_LOCKED.search(text))


def minutes_of(text: str) -> int | None:
    """A time needs its unit, since "guard room (2)" is a name."""
    try:
        minutes = clock.parse_duration(text) if re.fullmatch(r"(?=.*[dhm])\d.{1,30}", text, re.IGNORECASE) else None
    except Refusal:
        return None
    if minutes and minutes > limits.LINK_MINUTES:
        days = limits.LINK_MINUTES // clock.DAY
        raise Unreadable(words.link_too_slow(days, text))
    return minutes
