"""What only a GM is told.

Events are stored: each `kind` and field name is part of the data format.
"""

from dataclasses import dataclass
from typing import Literal

from rules.basics.dice import Roll
from rules.events.public import Told
from rules.state.hex_key import KeyEntry
from rules.state.map_roll import Cell, MapRoll, Seller
from rules.state.tables import Scope, ScopeKind, TableRoll

Stuck = Literal["nowhere", "elsewhere", "locked"]
"""Why a result did not move the party on: nowhere to stray to, not being in the map's site at all, or a lock."""


@dataclass(frozen=True)
class StageRolled:
    roll: MapRoll
    cell: Cell
    chosen_by_gm: bool
    really_in: str | None
    area_note: str
    area_invented: bool
    false_line_to: str | None
    wandering: tuple[int, ...]
    stages_ahead: int
    held: bool = False
    stuck: Stuck | None = None
    kind: Literal["stage_rolled"] = "stage_rolled"


@dataclass(frozen=True)
class EncounterRolled:
    """From the hex key, from a table, or from neither where the GM has prepared none."""

    table: ScopeKind
    keyed: KeyEntry | None = None
    rolled: TableRoll | None = None
    held: bool = False
    reason: str = ""
    scope: Scope | None = None
    site: str = ""  # The name of the scope's site.
    cut_short: bool = False  # It names a table that the limits on nesting left unrolled.
    hex: str = ""  # Where a discovery was rolled on a table.
    kind: Literal["encounter_rolled"] = "encounter_rolled"

    @property
    def text(self) -> str | None:
        if self.keyed:
            return self.keyed.prose
        return self.rolled.text if self.rolled else None

    @property
    def place(self) -> KeyEntry | None:
        """What could go on the players' map. One from a table is no entry of the key, so it has no text."""
        return self.keyed or (KeyEntry(self.hex, "") if self.hex else None)


@dataclass(frozen=True)
class HexesCrossed:
    hexes: tuple[str, ...]
    route: Literal["goes on", "finished", "suspended"]
    kind: Literal["hexes_crossed"] = "hexes_crossed"


@dataclass(frozen=True)
class DiceRolled:
    roll: Roll
    reason: str
    kind: Literal["dice_rolled"] = "dice_rolled"


@dataclass(frozen=True)
class MapRolledAlone:
    roll: MapRoll
    typed: bool
    kind: Literal["map_rolled_alone"] = "map_rolled_alone"


@dataclass(frozen=True)
class TrulyPlaced:
    site: str | None
    area: str | None
    area_note: str
    announced: bool
    kind: Literal["truly_placed"] = "truly_placed"


@dataclass(frozen=True)
class MapMade:
    map: str
    site: str
    areas: int
    maker_intelligence: int
    maker_from: Literal["character", "typed", "3d6", "copied"]
    seller: Seller | None
    reaction: int | None
    lie: bool
    kind: Literal["map_made"] = "map_made"


@dataclass(frozen=True)
class SetInSecret:
    """A setting of the party, or with `map`, a fact about that map."""

    name: str
    value: str
    map: str | None = None
    kind: Literal["set_in_secret"] = "set_in_secret"


@dataclass(frozen=True)
class MapRedrawn:
    map: str
    false_lines: tuple[tuple[str, str], ...]
    kind: Literal["map_redrawn"] = "map_redrawn"


@dataclass(frozen=True)
class PrepChanged:
    """`size` counts areas, rows, entries or hexes; with none, the prep was removed."""

    prep: Literal["site", "key", "route", "terrain"] | ScopeKind
    site: str | None
    size: int | None
    scope: Scope | None = None
    kind: Literal["prep_changed"] = "prep_changed"


@dataclass(frozen=True)
class Undone:
    """The number of the entry in the GM's log, or None for an import."""

    entry: int | None
    kind: Literal["undone"] = "undone"


@dataclass(frozen=True)
class RoomSeen:
    room: str
    note: str
    light_left: int | None
    known_as: str = ""
    kind: Literal["room_seen"] = "room_seen"


@dataclass(frozen=True)
class Recalled:
    """What the GM recorded here on earlier visits."""

    notes: tuple[str, ...]
    kind: Literal["recalled"] = "recalled"


@dataclass(frozen=True)
class WanderingRolled:
    dice: tuple[int, ...]
    kind: Literal["wandering_rolled"] = "wandering_rolled"


@dataclass(frozen=True)
class SearchRolled:
    """A die for each secret link, with the room beyond it. There is no `room` if they are not where they think."""

    room: str | None
    dice: tuple[tuple[str, int], ...]
    chance: int
    kind: Literal["search_rolled"] = "search_rolled"

    @property
    def missed(self) -> tuple[tuple[str, str], ...]:
        return tuple((self.room or "", to) for to, die in self.dice if die > self.chance)


@dataclass(frozen=True)
class HiddenWays:
    """The secret links that a discovery could be."""

    missed: tuple[tuple[str, str], ...]
    kind: Literal["hidden_ways"] = "hidden_ways"


@dataclass(frozen=True)
class RoomsCrossed:
    """On the way to where a stage or a reach ends, each with the start of its note."""

    rooms: tuple[tuple[str, str], ...]
    more: int = 0
    held: bool = False
    kind: Literal["rooms_crossed"] = "rooms_crossed"


@dataclass(frozen=True)
class NoteTaken:
    place: str
    text: str
    kind: Literal["note_taken"] = "note_taken"


@dataclass(frozen=True)
class PlacesReached:
    """The key's text for a hex that the party has come to: of what it knows there, and of what it has not found."""

    hex: str
    texts: tuple[str, ...]
    hidden: tuple[str, ...] = ()
    more: int = 0
    kind: Literal["places_reached"] = "places_reached"


@dataclass(frozen=True)
class LeftTheMap:
    hex: str
    kind: Literal["left_the_map"] = "left_the_map"


@dataclass(frozen=True)
class ReallyIn:
    """Where a party that is lost, or was moved unawares, now is."""

    hex: str
    terrain: str
    by_hand: bool = False
    kind: Literal["really_in"] = "really_in"


@dataclass(frozen=True)
class PrepCopied:
    sites: int
    tables: int
    entries: int
    seed: int | None = None  # If it was invented.
    kind: Literal["prep_copied"] = "prep_copied"


RollEvent = StageRolled | EncounterRolled | HexesCrossed | DiceRolled | MapRolledAlone
RulingEvent = (
    TrulyPlaced
    | MapMade
    | SetInSecret
    | MapRedrawn
    | PrepChanged
    | Undone
    | NoteTaken
    | ReallyIn
    | PlacesReached
    | LeftTheMap
    | PrepCopied
)
RoomEvent = RoomSeen | Recalled | WanderingRolled | SearchRolled | HiddenWays | RoomsCrossed
Holdable = StageRolled | EncounterRolled | RoomsCrossed  # What the GM is shown of a stage that waits.
SecretEvent = RollEvent | RulingEvent | RoomEvent


@dataclass(frozen=True)
class Entry:
    """An entry of the log, whole."""

    number: int
    told: Told  # Its number is 0 where the players were told nothing.
    noted: tuple[SecretEvent, ...]

    @property
    def missed(self) -> list[tuple[str, str]]:
        """Secret links that the GM may rule to be found after all."""
        noted = () if self.told.undone else self.noted
        return [link for event in noted if isinstance(event, SearchRolled | HiddenWays) for link in event.missed]
