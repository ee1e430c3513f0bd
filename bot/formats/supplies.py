"""Supplies, as lines such as `rations: 12, 3 a day`."""

import re

from bot.formats.reading import Reading, Unreadable
from bot.ui.citing import cited
from rules.basics import limits
from rules.basics.names import one_line, unused_name
from rules.basics.refusal import require_at_most, require_within
from rules.basics.supplies import Supply

_COUNT = r"\d{1,3}(?:,\d{3}){1,3}|\d{1,12}"
_DAILY = rf"(?: ?[,;(] ?| )(?P<daily>{_COUNT}) ?(?:(?:a|per|each|every|/) ?day|daily)\)?"
_FORMS = (
    re.compile(rf"(?P<name>.+?) ?[:=] ?(?P<count>{_COUNT})(?:{_DAILY})?\.?", re.IGNORECASE),
    re.compile(rf"(?P<count>{_COUNT})x? (?P<name>[^\d:=]+?)(?:{_DAILY})?\.?", re.IGNORECASE),
    re.compile(rf"(?P<name>[^\d:=]+?) x?(?P<count>{_COUNT})(?:{_DAILY})?\.?", re.IGNORECASE),
)
_LONGEST_LINE = 2 * limits.NAME_LENGTH


def read(text: str) -> Reading[tuple[Supply, ...]]:
    """A lone `-` is none."""
    supplies: list[Supply] = []
    for number, typed in enumerate(text.splitlines(), 1):
        line = one_line(typed).lstrip("-*• ")
        if not line:
            continue
        match = next(filter(None, (form.fullmatch(line) for form in _FORMS if len(line) <= _LONGEST_LINE)), None)
        if match is None:
            raise Unreadable(f"Line {number} ({cited(line)}) is not like torches: 6, or rations: 12, 3 a day.")
        count, daily = (int((match[part] or "0").replace(",", "")) for part in ("count", "daily"))
        require_within(max(count, daily), limits.SUPPLY_COUNTS, "count")
        supplies.append(Supply(unused_name(match["name"], (each.name for each in supplies), "supply"), count, daily))
        require_at_most(len(supplies), limits.SUPPLIES, "supplies")
    return Reading(tuple(supplies), "supplies")


def write(supplies: tuple[Supply, ...]) -> str:
    return "".join(f"{each.name}: {each.left}{f', {each.daily} a day' * bool(each.daily)}\n" for each in supplies)
