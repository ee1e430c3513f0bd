"""The entries of a hex key, from any format, checked and put in order."""

import re
from dataclasses import dataclass, field

from bot.formats.reading import Reading, Unreadable
from bot.formats.text.lines import checked_text
from bot.ui.readers import keys as words
from rules import limits
from rules.hexes import KeyEntry, parse_hex
from rules.refusal import Refusal

Key = tuple[KeyEntry, ...]


def hex_in(text: str) -> str | None:
    """Also as in `Hex 0304`, `(3, 4)` and `03-04`."""
    bare = re.sub(r"^hex\b|[\s()'\"=]", "", text.lower()).rstrip(".:")
    try:
        return parse_hex(re.sub(r"(?<=\d)[-;](?=-?\d)", ".", bare))
    except Refusal:
        return None


@dataclass
class KeyBuilder:
    format: str
    entries: list[KeyEntry] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, where: str, place: str, text: str, *, found: bool = False, terrain_only: bool = False) -> None:
        self.entries.append(KeyEntry(place, checked_text(text, where), found, terrain_only))
        if len(self.entries) > limits.KEY_ENTRIES:
            raise Unreadable(words.too_many_entries(limits.KEY_ENTRIES))

    def finish(self) -> Reading[Key]:
        if not self.entries:
            raise Unreadable(words.NO_ENTRIES)
        if len({entry.hex for entry in self.entries}) > limits.HEXES:
            raise Unreadable(words.too_many_hexes(limits.HEXES))
        key = tuple(sorted(self.entries, key=lambda entry: entry.hex))
        return Reading(key, self.format, tuple(self.guesses), tuple(self.warnings))
