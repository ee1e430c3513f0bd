"""The names in site text: `2` as short for `2. Guard room`, and renames."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from bot.formats.reading import Unreadable
from bot.formats.sites.text import remarks as words
from bot.formats.sites.text.line_syntax import Statements, blaming
from rules.basics.names import fold

_BARE = re.compile(r"(\d++)\.?")
_LEADING = re.compile(r"(\d++)(?:[.)]? |[.)](?=\D))")


def meanings(names: Iterable[str]) -> dict[str, str]:
    """Each bare number among the names that exactly one of the others starts with, and that other."""
    bare: dict[str, str] = {}
    starting: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        if number := _BARE.fullmatch(name):
            bare[name] = number[1]
        elif number := _LEADING.match(name):
            starting[number[1]].setdefault(fold(name), name)
    return {name: full for name, n in bare.items() if len(starting[n]) == 1 for full in starting[n].values()}


def spell_out(statements: Statements) -> tuple[str, ...]:
    """Replaces the numbers that are not quoted, and returns the guess."""
    groups = {fold(said.mentions[0].name) for said in statements.values() if said.kind == "rooms"}
    meant = meanings(m.name for said in statements.values() for m in said.areas if fold(m.name) not in groups)
    for old, new in (said.mentions for said in statements.values() if said.kind == "rename"):
        if fold(meant.get(old.name, "")) == fold(new.name):
            del meant[old.name]  # The rename says so already, and maps must follow it.
    used = {}
    for number, said in statements.items():
        short = {m: meant[m.name] for m in said.areas if m.name in meant and not m.quoted}
        mentions = tuple(replace(m, name=short[m]) if m in short else m for m in said.mentions)
        statements[number] = replace(said, mentions=mentions)
        used.update({mention.name: name for mention, name in short.items()})
    return words.numbers_as_areas(used)


def read_renames(statements: Statements) -> tuple[tuple[str, str], ...]:
    pairs = {n: (s.mentions[0].name, s.mentions[1].name) for n, s in statements.items() if s.kind == "rename"}
    first_use = {
        fold(mention.name): number
        for number, said in reversed(statements.items())
        if said.kind in ("chain", "rooms")
        for mention in (said.mentions if said.kind == "chain" else said.mentions[:1])
    }
    vacated = {fold(old) for old, _ in pairs.values()}
    olds, news = set(), set()
    for number, (old, new) in pairs.items():
        was, now = fold(old), fold(new)
        with blaming(number, statements[number].line):
            if was in olds:
                raise Unreadable(words.renamed_twice(old))
            if was not in first_use and now not in first_use:
                raise Unreadable(words.nothing_to_rename(old))
            # The old name above the rename and the new one below it are plainly one area.
            both = was in first_use and now in first_use and not first_use[was] < number < first_use[now]
            if now in news or (both and now not in vacated):
                raise Unreadable(words.name_taken(new))
        olds.add(was)
        news.add(now)
    return tuple(pairs.values())
