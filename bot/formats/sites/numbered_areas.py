"""In site text, `2` is short for `2. Guard room`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from bot.formats.sites.line_syntax import Statements
from bot.ui.readers import site_text as words
from rules.names import fold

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
