"""What is written about a link: in a bracket after an area, or on an arrow."""

import re

from bot.formats.reading import Unreadable
from bot.ui.readers import sites as words
from rules import clock, limits
from rules.refusal import Refusal

UNSEEN = (
    r"(?:secret|hidden|concealed|[gd]m[- ]only|geheim(?:tür|gang|raum|kammer|treppe)|"
    r"(?:geheim|verborgen|versteckt)(?:e[mnrs]?)?|secrètes?|(?:cach|dérob)ée?s?|"
    r"(?:secret|segret|ocult|escondid|nascost)[ao]s?|(?:ukryt|sekretn|tajn)[aey]|"
    r"(?:(?:по)?тайн|секретн|скрыт)(?:ая|ый|ой|ое))"
)
_SECRET = re.compile(rf"(?<!not )(?<!\bno )\b{UNSEEN}\b|隠し|秘密|暗[门門]", re.IGNORECASE)
_HIDING = re.compile(
    r"\b(?:hid(?:es|ing)|conceal(?:s|ing)|disguised|camouflaged|illus(?:ory|ion\w*+)|secretly|"
    r"(?:once|if) (?:discovered|found)|(?:false|fake|sliding|revolving) (?:wall|back|floor|panel)|"
    r"invisible (?:door|bridge|stair)\w*+|(?:swing|slide|pivot|rotate)s? (?:aside|away)|"
    r"dc ?\d++ to (?:find|spot|notice)|"
    r"(?:search|(?:pull|press|lift|mov)ing|check|perception|investigation)[^.;]{0,50}? (?:reveal|find|uncover|open)s)\b"
    r"|\b(?:behind|under|beneath) (?:\w++ ){0,2}(?:tapestr|book(?:case|shel)|painting|rug\b|carpet|false)"
    r"|\([^()]{0,12}(?:perception|investigation)"
    # Marks: (S), site text's question mark, and comments.
    r"|\(s\)(?<!\w\(s\))|(?:^|, )\? ?$|%%|<!--",
    re.IGNORECASE,
)
_LOCKED = re.compile(r"(?<!not )\blocked\b", re.IGNORECASE)
_ONLY_SECRET = re.compile(rf"(?:{_SECRET.pattern})(?: (?:door|link|passage|way|room))?", re.IGNORECASE)
_NEARLY_A_FLAG = re.compile(
    r"lo?c?k+e?d|lock|lcoked|lokced|se[cr]{1,2}e?r?te?|hid+e?n|hiddden|conce?a?led", re.IGNORECASE
)
BRACKET = re.compile(r"[(\[]([^()\[\]]{1,200}+)[)\]]")
LAST_BRACKET = re.compile(rf"{BRACKET.pattern}$")


def says_secret(label: str) -> bool:
    return bool(_SECRET.search(label))


def hides(text: str) -> bool:
    """Whether words about a way tell that it must be found, even if they do not call it secret."""
    return says_secret(text) or bool(_HIDING.search(text))


def says_locked(label: str) -> bool:
    return bool(_LOCKED.search(label))


def is_like_a_flag(word: str) -> bool:
    """Whether it is "locked" or a word for secret, however it is spelt."""
    return bool(_NEARLY_A_FLAG.fullmatch(word))


def ends_like_a_flag(name: str) -> bool:
    bracket = LAST_BRACKET.search(name)
    return bool(bracket and (says_locked(bracket[1]) or is_like_a_flag(bracket[1])))


def read_label(label: str) -> tuple[int | None, str]:
    """The link's time, and whatever else the label says."""
    if len(label) > 200:
        return None, label
    for part in (label, *re.split(r"[,;()]", label), _ONLY_SECRET.sub("", label)):
        if minutes := minutes_of(part.strip()):
            return minutes, label.replace(part.strip(), "", 1).replace("()", "").strip(",; ")
    return None, label


def without_brackets(text: str) -> tuple[str, int | None, str]:
    """A name, then the time and the words about a secret that were in brackets after it."""
    minutes, secret = None, ""
    for _ in ("time", "secret"):
        if bracket := LAST_BRACKET.search(text):
            time, rest = read_label(bracket[1].strip())
            if not says_secret(rest) and (rest or minutes or not time):
                break
            text, minutes, secret = text[: bracket.start()].rstrip(), minutes or time, f"{rest} {secret}".strip()
    return text, minutes, secret


def worth_a_note(secret: str) -> bool:
    return bool(secret) and not _ONLY_SECRET.fullmatch(secret)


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
