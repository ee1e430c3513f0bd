"""The marks round a typed entry's text: `(known) (safe) Highford. A walled town. (site: Sewers)`."""

import re
from dataclasses import replace

from bot.formats.hex_keys import remarks as words
from bot.formats.hex_keys.builder import name_in
from bot.formats.reading import Unreadable
from bot.formats.text.lines import DASHES, QUOTED, QUOTES, quote, unquote
from bot.formats.text.markup import read_typed, without_markup, write_typed
from bot.ui.citing import located
from rules.basics import limits
from rules.state.hex_key import KeyEntry, first_phrase

_FLAG = "found|terrain|known|safe"
_QUOTED_NAME = r'"(?:[^"\\]|\\.){0,200}+"|[“”„](?:[^"“”\\]|\\.){0,200}+["“”]'
_NAMING = rf"\( ?(?P<kind>name|site) ?[:：]\s*+(?P<name>(?:{_QUOTED_NAME})\s*+|(?:[^()\n]|\([^()\n]*+\))*+)\)"
_LEADING = re.compile(rf"(?:\( ?(?P<flag>{_FLAG}) ?\)|{_NAMING})\s*+", re.IGNORECASE)
_TRAILING = re.compile(rf"{_NAMING}\.?\s*+", re.IGNORECASE)
_NEARLY = re.compile(rf"\( ?(?:{_FLAG}|name|site)\s*+(?:[:：)\]]|$|[,;/& ]*+(?:and )?(?:{_FLAG})\b)", re.IGNORECASE)
_UNCLOSED = re.compile(r"\( ?(?:name|site) ?[:：][^()]*+$", re.IGNORECASE)
_SEPARATOR = re.compile(rf"[{DASHES}:：=|~•·→⇒>*_\\ ]++")
_FIRST_WORD = re.compile(r"(\S{1,30}+)\s*+")


def without_separator(typed: str) -> str:
    """Without the dash or the like that parts it from its hex or its marks, in whatever markup."""
    for _ in range(3):
        word = _FIRST_WORD.match(typed)
        if not (word and _SEPARATOR.fullmatch(without_markup(word[1]))):
            break
        typed = typed[word.end() :]
    return typed


def has_lookalike(text: str) -> bool:
    return bool(_NEARLY.search(text))


def is_terrain(typed: str) -> bool:
    return any((mark["flag"] or "").lower() == "terrain" for mark in _leading(typed))


def _leading(typed: str) -> list[re.Match[str]]:
    marks: list[re.Match[str]] = []
    while mark := _LEADING.match(typed, marks[-1].end() if marks else 0):
        marks.append(mark)
    return marks


def read(where: str, place: str, typed: str) -> tuple[KeyEntry, str]:
    """The entry, and what was typed for its text, with any quotes."""
    marks = _leading(typed)
    rest = without_separator(typed[marks[-1].end() :]) if marks else typed
    lines = [_without_trailing(line) for line in rest.split("\n")]
    body = "\n".join(line for line, _ in lines if line)
    marks += [mark for _, trailing in lines for mark in trailing]
    if not QUOTED.fullmatch(body) and (_NEARLY.match(body) or _UNCLOSED.search(body)):
        raise Unreadable(located(where, words.MALFORMED))
    flags = {mark["flag"].lower() for mark in marks if not mark["kind"]}
    name, site = _named(where, "name", marks), _named(where, "site", marks)
    entry = KeyEntry(
        place,
        read_typed(body) or name,
        found="found" in flags,
        terrain_only="terrain" in flags,
        known="known" in flags,
        safe="safe" in flags,
        name=name,
        site=site,
    )
    if not entry.text and (entry.known or entry.safe or site):
        raise Unreadable(located(where, words.NO_TEXT))
    if entry.known and not name:
        entry = replace(entry, name=name_in(first_phrase(entry.text)))
        if not entry.name:
            raise Unreadable(located(where, words.known_without_name(limits.NAME_LENGTH)))
    return entry, body


def _without_trailing(line: str) -> tuple[str, list[re.Match[str]]]:
    quoted = QUOTED.match(line)
    marks, end = [], len(line)
    for mark in reversed(list(_TRAILING.finditer(line, quoted.end() if quoted else 0))):
        if mark.end() == end:
            marks.append(mark)
            end = mark.start()
    return line[:end].rstrip(), marks


def _named(where: str, kind: str, marks: list[re.Match[str]]) -> str:
    given = [mark["name"].strip() for mark in marks if (mark["kind"] or "").lower() == kind]
    if not given:
        return ""
    if len(given) > 1:
        raise Unreadable(located(where, words.given_twice(kind)))
    if name := name_in(read_typed(given[0])):
        return name
    raise Unreadable(located(where, words.not_a_name(kind, unquote(given[0]), limits.NAME_LENGTH)))


def write(entry: KeyEntry) -> str:
    flags = {"found": entry.found, "terrain": entry.terrain_only, "known": entry.known, "safe": entry.safe}
    parts = [f"({flag})" for flag, is_set in flags.items() if is_set]
    if entry.name and not (entry.known and entry.name == name_in(first_phrase(entry.text))):
        parts.append(f"(name: {_written_name(entry.name)})")
    misleads = has_lookalike(entry.text) or without_separator(entry.text) != entry.text
    parts.append(quote(entry.text) if misleads else write_typed(entry.text))
    if entry.site:
        parts.append(f"(site: {_written_name(entry.site)})")
    return " ".join(parts)


def _written_name(name: str) -> str:
    return name if set(name).isdisjoint(f"(){QUOTES}") and without_markup(name) == name else quote(name)
