"""The brackets that may follow a name in site text."""

import re

from bot.formats.reading import Unreadable
from bot.formats.sites.passages import minutes_of, says_locked
from bot.formats.sites.secrecy import BRACKET, SECRET, misspelt_flag, says_secret
from bot.ui.readers import site_marks as words

_ONLY_SECRET = re.compile(rf"(?:{SECRET.pattern})(?: (?:door|link|passage|way|room))?", re.IGNORECASE)
_UNCLOSED = re.compile(r"[(\[{][^)\]}]*+$")
_ASIDE = re.compile(r"[(\[{,].*|\w++(?=[)\]}])")
LAST_BRACKET = re.compile(rf"{BRACKET.pattern}$")


def fault_in(name: str) -> str | None:
    """A slip that would leave a secret room in plain sight, were it taken for part of the name."""
    if flag := misspelt_flag(" ".join(_ASIDE.findall(name[:200]))):
        return words.misspelt(flag)
    return words.BRACKET_UNCLOSED if _UNCLOSED.search(name[:200]) else None


def require_no_slip(name: str) -> None:
    if fault := fault_in(name):
        raise Unreadable(fault)


def ends_like_a_lock(name: str) -> bool:
    bracket = LAST_BRACKET.search(name)
    return bool(bracket and says_locked(bracket[1]))


def _read_label(label: str) -> tuple[int | None, str]:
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
            time, rest = _read_label(bracket[1].strip())
            if not says_secret(rest) and (rest or minutes or not time):
                break
            text, minutes, secret = text[: bracket.start()].rstrip(), minutes or time, f"{rest} {secret}".strip()
    return text, minutes, secret


def worth_a_note(secret: str) -> bool:
    return bool(secret) and not _ONLY_SECRET.fullmatch(secret)
