"""What the players may see of a game. No type here has a field for a secret."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.basics.cards import Card, Encounter, Randomiser
from rules.basics.characters import Character, System, Who
from rules.basics.clock import Light, Scale
from rules.basics.hex_grid import Layout
from rules.basics.map_graph import MapGraph
from rules.basics.settings import Pace
from rules.basics.supplies import Supply

Halt = Encounter | Literal["wandering", "lost", "arrival", "room"]
NOWHERE = "nowhere"  # The goal that drops a heading.
ONWARD = "onward"  # In a site, to wherever the party has not been.
StepKind = Literal["way", "room", "area", "back", "search", "out", "enter", "link", "open", "draw"]


@dataclass(frozen=True)
class InWatch:
    """The orienteer selects from `hand`, or with none dealt, draws or ends the watch."""

    orienteer: Who
    player: int | None
    randomiser: Randomiser
    scale: Scale
    spent: int
    hand: tuple[Card, ...]
    nothing_fits: Fraction


@dataclass(frozen=True)
class OnJourney:
    reader: str  # Empty where no character leads.
    player: int | None
    goal: str


@dataclass(frozen=True)
class Waiting:
    encounter: Halt | None  # None for a stage of a journey.


@dataclass(frozen=True)
class WayView:
    number: int
    label: str  # May be empty.
    room: str


@dataclass(frozen=True)
class InRoom:
    """What the party may do next in exploring. `rooms` and `areas` are those that it can go to."""

    room: str
    area: str
    ways: tuple[WayView, ...]
    rooms: tuple[str, ...]
    areas: tuple[str, ...]
    can_go_back: bool
    way_out: Literal["here", "known"] | None


@dataclass(frozen=True)
class Astray:
    """Unsure where it is, and on no journey."""


@dataclass(frozen=True)
class Outside:
    """Between watches, with a hex or just beyond the way out of a site that it was exploring."""


@dataclass(frozen=True)
class CountryView:
    """Where the party believes it is. While it is lost, where it last knew."""

    hex: str
    terrain: str
    place: str
    miles_out: float  # From that place.
    goal: str | None
    by_way_of: str | None  # The next goal, if it is not the last.
    hexes_to_go: int | None  # None toward a compass direction.
    places: tuple[tuple[str, str], ...]  # The nearest others that it knows: each hex and name.


@dataclass(frozen=True)
class CountryMap:
    """The country near the party. `places` has the far ones too."""

    here: CountryView
    lost: bool
    layout: Layout
    radius: int
    terrain: tuple[tuple[str, str], ...]
    places: tuple[tuple[str, str, int], ...]  # A hex, a name, and how many hexes away it is.
    trail: tuple[str, ...]
    path: tuple[str, ...]


@dataclass(frozen=True)
class SiteHeading:
    goal: str  # Empty for onward.
    areas_to_go: int


@dataclass(frozen=True)
class Proposing:
    step: StepKind
    label: str
    locked: bool
    way: int


Prompt = InWatch | OnJourney | Waiting | InRoom | Astray | Outside | Proposing | None


@dataclass(frozen=True)
class PartyView:
    clock: int
    system: System
    pace: Pace
    characters: tuple[Character, ...]
    lights: tuple[Light, ...]
    supplies: tuple[Supply, ...]
    watches_since_rest: int
    at_risk: tuple[str, ...]
    miles: float
    hexes: int
    lost: bool
    last_known: str | None
    room: str | None  # In that area, while it explores.
    unsure: bool
    prompt: Prompt
    dark: bool
    country: CountryView | None  # In the open, for a party that has a hex.
    can_enter: bool
    heading: SiteHeading | None
    goals: tuple[str, ...]  # The nearest areas that it could head for.


@dataclass(frozen=True)
class AdventureView:
    goal: str  # Empty when the errand is settled.
    carried: tuple[str, ...]
    deeds: tuple[str, ...]  # What can be done here and now.
    ended: bool


@dataclass(frozen=True)
class Unexplored:
    ways: tuple[WayView, ...]  # Of the site that the party is in, or has just left.
    sites: tuple[tuple[str, int], ...]  # Other known places that it has been into, with how many ways are left.
    places: tuple[str, ...]  # Those that it has never been to.


@dataclass(frozen=True)
class MapLabel:
    name: str  # Empty for the party's memory.
    holder: str | None
    maker: str | None
    damaged: bool


@dataclass(frozen=True)
class MapView:
    label: MapLabel
    graph: MapGraph
    last_known: str | None
    unsure: bool
    route: tuple[str, ...]
    room: str | None = None
    stubs: tuple[tuple[str, WayView], ...] = ()  # Each with its area, as the notes are.
    notes: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class HandOdds:
    nothing_fits: Fraction
    quiet_fits: Fraction
    discovery_fits: Fraction
    all_threats: Fraction


@dataclass(frozen=True)
class AdviceOdds:
    advisers: tuple[str, ...]
    save: Fraction
    hand_size: int
    if_passed: HandOdds


@dataclass(frozen=True)
class Forecast:
    orienteer: Who
    randomiser: Randomiser
    scale: Scale
    hand_size: int
    room: int
    odds: HandOdds | None  # None while a hand is dealt: the next one depends on what she selects.
    advice: tuple[AdviceOdds, ...] = ()
    if_failed: HandOdds | None = None
