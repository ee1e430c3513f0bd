"""Autocomplete: what to offer for what has been typed so far."""

import re
from collections.abc import Iterable
from contextlib import suppress

from rules.namelists import find_all, quoted
from rules.names import fold
from rules.refusal import Refusal

MOST = 25
LONGEST = 100


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Names that begin with `typed`, then those that contain it."""
    key = fold(typed[:LONGEST])
    found = [name for name in names if key in fold(name)]
    return sorted(found, key=lambda name: (not fold(name).startswith(key), fold(name)))[:MOST]


def continuing(typed: str, names: Iterable[str], joiner: str) -> list[str]:
    """For a list of names: the list so far, with each way to finish its last name."""
    known = tuple(names)
    if len(typed) > LONGEST:
        return []
    for start in (0, *(gap.end() for gap in re.finditer(r"[\s>,]+", typed))):
        head, endings = typed[:start].rstrip(" >,"), matching(typed[start:].lstrip('"'), known)
        with suppress(Refusal):
            done = find_all(head, known, "name") if head and endings else ()
            lists = [done] if done and not typed[start:] else []
            lists += [(*done, ending) for ending in endings if (ending,) != done[-1:]]
            if texts := [joiner.join(map(quoted, each)) for each in lists]:
                return [text for text in texts if len(text) <= LONGEST][:MOST]  # Left out, never cut.
    return []
