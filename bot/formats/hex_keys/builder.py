"""The entries of a hex key, from any format, checked and put in order."""

import re
from dataclasses import dataclass, field, replace

from bot.formats.hex_keys import remarks as words
from bot.formats.reading import Reading, Unreadable
from bot.formats.text.lines import checked_text
from rules.basics import limits
from rules.basics.hex_grid import Layout
from rules.basics.names import clean_name
from rules.basics.refusal import Refusal
from rules.state.hex_key import KeyEntry, parse_hex

Key = tuple[KeyEntry, ...]


def hex_in(text: str) -> str | None:
    """Also as in `Hex 0304`, `(3, 4)` and `03-04`."""
    bare = re.sub(r"^hex\b|[\s()'\"=]", "", text.lower()).rstrip(".:")
    try:
        return parse_hex(re.sub(r"(?<=\d)[-;](?=-?\d)", ".", bare))
    except Refusal:
        return None


def name_in(text: str) -> str:
    """Blank if the text will not do as a name."""
    try:
        return clean_name(text)
    except Refusal:
        return ""


@dataclass
class KeyBuilder:
    format: str
    layout: Layout | None = None
    entries: list[KeyEntry] = field(default_factory=list)
    terrain: dict[str, KeyEntry] = field(default_factory=dict)  # By hex, where it is not typed as an entry.
    trimmed: list[str] = field(default_factory=list)  # Hexes with no place, of which only the terrain is kept.
    guesses: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, where: str, entry: KeyEntry) -> None:
        self.entries.append(replace(entry, text=checked_text(entry.text, where)))
        if len(self.entries) > limits.KEY_ENTRIES:
            raise Unreadable(words.too_many_entries(limits.KEY_ENTRIES))

    def add_terrain(self, place: str, text: str, *, safe: bool = False) -> None:
        """A hex keeps the first terrain that it is given."""
        if place not in self.terrain or self.terrain[place].text == words.UNKNOWN_TERRAIN:
            self.terrain[place] = KeyEntry(place, text, terrain_only=True, safe=safe)

    def finish(self) -> Reading[Key]:
        """Terrain follows its hex's places, which are matched across an edit by their order."""
        entries = [*self.entries, *self.terrain.values()]
        if not entries:
            raise Unreadable(words.NO_ENTRIES)
        if len({entry.hex for entry in entries}) > limits.HEXES:
            raise Unreadable(words.too_many_hexes(limits.HEXES))
        kept, surplus = entries[: limits.KEY_ENTRIES], entries[limits.KEY_ENTRIES :]
        guesses = (
            *words.terrain_read(entry.text for entry in kept[len(self.entries) :]),
            *self.guesses,
            *words.only_terrain_kept(self.trimmed),
        )
        warnings = (*words.terrain_dropped([entry.hex for entry in surplus], limits.KEY_ENTRIES), *self.warnings)
        key = tuple(sorted(kept, key=lambda entry: entry.hex))
        return Reading(key, self.format, guesses, warnings, layout=self.layout)
