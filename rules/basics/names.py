"""Names as people type them: any case, accents, spacing or style of quote."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from rules.basics import limits
from rules.basics.refusal import Refusal, Subject, Why

_PLAIN = str.maketrans("‘’‚‛ʼ´“”„«»‐‑‒–—―−øłđ", "''''''\"\"\"\"\"-------old")
# Only the accents of Latin, Greek and Cyrillic: in other scripts a mark makes a different letter.
_IGNORED = re.compile("[\u0300-\u036f\u200b-\u200d\u2060\ufe0e\ufe0f\ufeff]")
_CONTROLS = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_NAMES_REMEMBERED = 12_000


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN)).casefold()
    return " ".join(_IGNORED.sub("", letters).split())


class _Folded(dict[str, str]):
    """Unlike `lru_cache`, it can decline to keep what is too long to be a name."""

    def __missing__(self, name: str) -> str:
        key = _fold(name)
        if len(name) <= limits.NAME_LENGTH:
            if len(self) >= _NAMES_REMEMBERED:
                self.clear()
            self[name] = key
        return key


fold = _Folded().__getitem__
"""The form in which two spellings of one name are equal. A move asks for the same ones thousands of times."""


def counting_order(name: str) -> list[str | int]:
    """A sort key that puts Room 2 before Room 10."""
    pieces = re.split(r"(\d{1,9})", fold(name))
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


def clean_name(typed: str) -> str:
    """A new name, tidied, or a refusal."""
    if _CONTROLS.search(typed.strip()):
        raise Refusal(Why.NAME_NOT_ONE_LINE)
    name = " ".join(unicodedata.normalize("NFC", _DIRECTION_OVERRIDES.sub("", typed)).split())
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(Why.NAME_TOO_LONG, length=len(name), limit=limits.NAME_LENGTH)
    if not fold(name):
        raise Refusal(Why.NAME_EMPTY)
    return name


def one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", _DIRECTION_OVERRIDES.sub("", text)).split())


def unused_name(typed: str, taken: Iterable[str], what: Subject) -> str:
    name = clean_name(typed)
    if fold(name) in map(fold, taken):
        raise Refusal(Why.NAME_TAKEN, what=what, name=name)
    return name


def numbered_name(wanted: str, taken: Iterable[str]) -> str:
    """`wanted`, shortened to fit, with a number after it if it is taken."""
    used = set(map(fold, taken))
    name, number = wanted[: limits.NAME_LENGTH].strip(), 1
    while fold(name) in used:
        number += 1
        name = f"{wanted[: limits.NAME_LENGTH - len(str(number)) - 1].strip()} {number}"
    return name


class Names:
    """Looks names up by the whole, else by the beginning, else by the last words, else by a later word.

    Where that finds several or none, a number stands for the one name that has that very number.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._by_key = {fold(name): name for name in names}
        self.all = tuple(self._by_key.values())
        self.keys = tuple(self._by_key)

    def __contains__(self, key: str) -> bool:
        return key in self._by_key

    def meant_by(self, key: str, found: Sequence[str] | None = None) -> tuple[str, ...]:
        """`found` is what `having` gives for the key, if the caller has that already."""
        if key in self._by_key:
            return (self._by_key[key],)
        found, ending = having(key, self.keys) if found is None else found, f" {key}"
        found = [n for n in found if n.startswith(key)] or [n for n in found if n.endswith(ending)] or found
        if len(found) != 1 and key[-1:].isdigit():
            among = found or (self.keys if key.isdigit() else ())
            found = [name for name in among if key in name and _has_number(name, key)] or found
        return tuple(self._by_key[name] for name in found)


def having(key: str, among: Iterable[str]) -> list[str]:
    """The folded names in which `key` starts at a word."""
    later = f" {key}"
    return [name for name in among if key in name and (later in name or name.startswith(key))] if key else []


def _has_number(name: str, key: str) -> bool:
    """`2` means "2. Guard room", "A2" or "02", but not "20. Crypt"."""
    at = -1
    while (at := name.find(key, at + 1)) >= 0:
        if not (name[at + len(key) :][:1].isdecimal() or name[:at].rstrip("0")[-1:].isdecimal()):
            return True
    return False


def find(typed: str, names: Iterable[str], what: Subject) -> str:
    known, key = Names(names), fold(typed[: 4 * limits.NAME_LENGTH])
    meant = known.meant_by(key if key in known else key.strip('" '))
    if len(meant) == 1:
        return meant[0]
    raise Refusal(Why.AMBIGUOUS if meant else Why.UNKNOWN, what=what, typed=typed, candidates=meant or known.all)
