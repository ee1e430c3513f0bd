"""Small pieces of wording, and the escaping that keeps users' text from being read as Markdown."""

import re
from collections.abc import Iterable
from fractions import Fraction

from rules.basics import clock

_MARKUP = re.compile(r"[\\*_~|`<\[\]@]|:(?=//|[\w+-]+:)")
_LINE_MARKER = re.compile(r"^([ \t]*)(?:([-+#>])|(\d+)([.)])(?=\s|$))", re.MULTILINE)
_BLOCK = re.compile(r">|- |  ")


def escaped(text: str) -> str:
    """Every piece of a user's text goes through here on its way into a message."""
    return unmarked(_MARKUP.sub(r"\\\g<0>", text))


def unmarked(text: str) -> str:
    """No line starts a list, a heading or a quote."""
    return _LINE_MARKER.sub(r"\1\3\\\2\4", text)


def bold(text: str) -> str:
    return f"**{escaped(text)}**"


def quote(text: str) -> str:
    return "\n".join(f"> {escaped(line)}" for line in text.splitlines())


def units(text: str) -> int:
    """Its length in UTF-16, where an emoji is two. Discord does not say how it counts, and this is the stricter way."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def cut(text: str, length: int) -> str:
    """To `length` units, and never through a character."""
    return text[:length].encode("utf-16-le", "surrogatepass")[: 2 * length].decode("utf-16-le", "ignore")


def shortened(text: str, length: int) -> str:
    return text if units(text) <= length else cut(text, length - 1).rstrip("\\ ") + "…"


def listed(names: Iterable[str], most: int = 20) -> str:
    """`Mira, Odo and Brann`, escaped."""
    items = [f"“{escaped(name)}”" if ", " in name else escaped(name) for name in names]
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def route(names: Iterable[str]) -> str:
    return " > ".join(map(escaped, names))


def counted(count: float, noun: str, plural: str | None = None) -> str:
    number = f"{count:,.2f}".rstrip("0").rstrip(".")
    if count == 1:
        return f"{number} {noun}"
    return f"{number} {plural or noun + 's'}"


def span(minutes: int) -> str:
    days, rest = divmod(minutes, clock.DAY)
    parts = zip((days, *divmod(rest, clock.HOUR)), ("day", "hour", "minute"), strict=True)
    return " ".join(counted(count, unit) for count, unit in parts if count) or "no time"


def time_of_day(minutes: int) -> str:
    return "{:02}:{:02}".format(*divmod(minutes % clock.DAY, clock.HOUR))


def moment(minutes: int) -> str:
    return f"day {clock.day_of(minutes)}, {time_of_day(minutes)}"


def percent(chance: Fraction) -> str:
    """Never rounds to a certainty that is not one."""
    whole = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and whole in {0, 100}:
        return "over 99%" if whole else "under 1%"
    return f"{whole}%"


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def commas(*parts: str | None) -> str:
    return ", ".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def lines(*parts: str | None) -> str:
    """One under another. A gap follows a quote or a list, which would otherwise swallow the next line."""
    joined: list[str] = []
    for part in filter(None, parts):
        block = _BLOCK.match(joined[-1].rpartition("\n")[2]) if joined else None
        if block and not part.startswith("> " if block[0] == ">" else "- "):
            joined.append("")
        joined.append(part)
    return "\n".join(joined)
