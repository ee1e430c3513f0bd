"""What the table is told. No event here has a field for a secret.

Events are stored: each `kind` and field name is part of the data format.
"""

from dataclasses import dataclass
from typing import Literal

from rules.basics.advice import Save
from rules.basics.cards import Card, Randomiser
from rules.basics.characters import Character, Who
from rules.basics.clock import LightKind, Scale
from rules.basics.supplies import Supply
from rules.views import Halt, StepKind


class Move:
    """An event that answers or replaces whatever the table was being asked."""


@dataclass(frozen=True)
class SampleLoaded(Move):
    kind: Literal["sample_loaded"] = "sample_loaded"


@dataclass(frozen=True)
class SeatChanged:
    member: int
    seated: bool
    kind: Literal["seat_changed"] = "seat_changed"


@dataclass(frozen=True)
class SettingChanged:
    name: str
    value: str
    kind: Literal["setting_changed"] = "setting_changed"


@dataclass(frozen=True)
class CharacterChanged:
    """Added if there is no `before`, removed if there is no `after`."""

    before: Character | None
    after: Character | None
    kind: Literal["character_changed"] = "character_changed"


@dataclass(frozen=True)
class Rested(Move):
    minutes: int
    refreshed: bool
    watched: bool = False  # The rest was of a kind that wandering monsters may break.
    kind: Literal["rested"] = "rested"


@dataclass(frozen=True)
class TimeSet:
    before: int
    after: int
    kind: Literal["time_set"] = "time_set"


@dataclass(frozen=True)
class LightLit:
    light: LightKind
    minutes: int
    kind: Literal["light_lit"] = "light_lit"


@dataclass(frozen=True)
class LightOut:
    light: LightKind
    burnt_out_at: int | None
    kind: Literal["light_out"] = "light_out"


@dataclass(frozen=True)
class LightRestored:
    light: LightKind
    minutes: int
    kind: Literal["light_restored"] = "light_restored"


@dataclass(frozen=True)
class SuppliesCounted:
    supplies: tuple[Supply, ...]
    typed: bool  # Or else these are the ones that the clock or a light has changed.
    kind: Literal["supplies_counted"] = "supplies_counted"


@dataclass(frozen=True)
class Weather:
    day: int
    text: str
    kind: Literal["weather"] = "weather"


@dataclass(frozen=True)
class KnowledgeShared(Move):
    kind: Literal["knowledge_shared"] = "knowledge_shared"


@dataclass(frozen=True)
class ActedFor:
    """The GM made this entry's move in someone's place."""

    who: Who
    kind: Literal["acted_for"] = "acted_for"


@dataclass(frozen=True)
class Shared:
    text: str
    kind: Literal["shared"] = "shared"


@dataclass(frozen=True)
class TakenBack:
    """The GM undid a change: the number of its entry in the players' log."""

    entry: int
    kind: Literal["taken_back"] = "taken_back"


@dataclass(frozen=True)
class Consulted(Move):
    orienteer: Who
    advisers: tuple[str, ...]
    save: Save
    d20: int | None  # None when the result was typed.
    passed: bool
    kind: Literal["consulted"] = "consulted"


@dataclass(frozen=True)
class WatchOpened(Move):
    orienteer: Who
    modifier: int
    hand_size: int
    randomiser: Randomiser
    watches_since_rest: int
    at_risk: tuple[str, ...]
    kind: Literal["watch_opened"] = "watch_opened"


@dataclass(frozen=True)
class OrienteerSwapped(Move):
    orienteer: Who
    kind: Literal["orienteer_swapped"] = "orienteer_swapped"


@dataclass(frozen=True)
class Dealt(Move):
    orienteer: Who
    hand: tuple[Card, ...]
    kind: Literal["dealt"] = "dealt"


@dataclass(frozen=True)
class ReachTravelled(Move):
    card: Card
    joker: bool
    scale: Scale
    spent: int
    miles: float
    hexes: int
    minutes: int | None = None  # Where arriving cut the reach short.
    through: tuple[tuple[str, str], ...] = ()  # Each hex and its terrain. The lost hear no hex.
    areas: tuple[str, ...] = ()  # In a site, those that it knowingly entered.
    kind: Literal["reach_travelled"] = "reach_travelled"


@dataclass(frozen=True)
class WatchEnded(Move):
    how: Literal["full", "early", "lost", "placed", "sheltered"]
    idle_minutes: int
    miles: float
    hexes: int
    found_the_way: bool
    at_risk: tuple[str, ...]
    kind: Literal["watch_ended"] = "watch_ended"


@dataclass(frozen=True)
class EncounterResolved(Move):
    encounter: Halt
    kind: Literal["encounter_resolved"] = "encounter_resolved"


@dataclass(frozen=True)
class SetOut(Move):
    """`reader` is empty where no character leads, and `map` where they go from memory."""

    reader: str
    map: str
    route: tuple[str, ...]
    unsure: bool
    kind: Literal["set_out"] = "set_out"


@dataclass(frozen=True)
class StageWaits(Move):
    kind: Literal["stage_waits"] = "stage_waits"


@dataclass(frozen=True)
class Arrived(Move):
    area: str
    minutes: int
    recognised: bool
    kind: Literal["arrived"] = "arrived"


@dataclass(frozen=True)
class NotArrived(Move):
    """Lost or stuck: the players cannot tell which."""

    toward: str
    minutes: int
    maybe_there: bool = False  # For all that they know, they are standing in it.
    kind: Literal["not_arrived"] = "not_arrived"


@dataclass(frozen=True)
class NoSuchWay(Move):
    area: str
    toward: str
    minutes: int
    kind: Literal["no_such_way"] = "no_such_way"


@dataclass(frozen=True)
class Interrupted(Move):
    kind: Literal["interrupted"] = "interrupted"


@dataclass(frozen=True)
class GoalDropped(Move):
    """The map no longer shows a way to one goal, and the journey goes on to the others."""

    goal: str
    kind: Literal["goal_dropped"] = "goal_dropped"


@dataclass(frozen=True)
class JourneyEnded(Move):
    how: Literal["arrived", "stopped", "no route"]
    goal: str
    kind: Literal["journey_ended"] = "journey_ended"


@dataclass(frozen=True)
class Placed(Move):
    area: str | None
    kind: Literal["placed"] = "placed"


@dataclass(frozen=True)
class MapChanged:
    how: Literal["given", "started", "drawn", "damaged", "mended", "removed"]
    map: str
    holder: str | None
    kind: Literal["map_changed"] = "map_changed"


@dataclass(frozen=True)
class AreaRenamed(Move):
    """Or a room. It replaces the prompt, whose buttons name them."""

    old: str
    new: str
    kind: Literal["area_renamed"] = "area_renamed"


@dataclass(frozen=True)
class Entered(Move):
    """With no `minutes`, the party has only looked about it, or has come by other means."""

    room: str
    area: str
    minutes: int
    first: bool
    aloud: str
    kind: Literal["entered"] = "entered"


@dataclass(frozen=True)
class ExploringOpened(Move):
    """For a party that is unsure where it is, and so cannot look about."""

    kind: Literal["exploring_opened"] = "exploring_opened"


@dataclass(frozen=True)
class Proposed(Move):
    step: StepKind
    label: str
    locked: bool
    way: int
    kind: Literal["proposed"] = "proposed"


@dataclass(frozen=True)
class Unlocked(Move):
    label: str
    kind: Literal["unlocked"] = "unlocked"


@dataclass(frozen=True)
class Halted(Move):
    why: Literal["refused", "locked", "gone", "no way out", "left"]
    minutes: int
    kind: Literal["halted"] = "halted"


@dataclass(frozen=True)
class Disoriented(Move):
    """A way has not led where it should, since the party was not where it believed."""

    minutes: int
    kind: Literal["disoriented"] = "disoriented"


@dataclass(frozen=True)
class Searched(Move):
    minutes: int
    found: bool
    kind: Literal["searched"] = "searched"


@dataclass(frozen=True)
class WayFound(Move):
    number: int
    label: str
    room: str
    kind: Literal["way_found"] = "way_found"


@dataclass(frozen=True)
class AreaSought(Move):
    """A heading in a site. With no `goal`, it is onward."""

    goal: str
    areas: int
    minutes: int
    kind: Literal["area_sought"] = "area_sought"


@dataclass(frozen=True)
class WayTaken(Move):
    """By a diamond."""

    number: int
    label: str
    kind: Literal["way_taken"] = "way_taken"


@dataclass(frozen=True)
class BearingsFound(Move):
    """In a site, after so many `minutes` of looking about, if any."""

    minutes: int
    kind: Literal["bearings_found"] = "bearings_found"


@dataclass(frozen=True)
class MapNoted:
    """With no `text`, the notes on that area or hex are rubbed out."""

    area: str
    text: str
    kind: Literal["map_noted"] = "map_noted"


@dataclass(frozen=True)
class Paused(Move):
    """The move waits for the GM."""

    why: Halt
    kind: Literal["paused"] = "paused"


@dataclass(frozen=True)
class TookOver:
    member: int
    who: Who
    kind: Literal["took_over"] = "took_over"


@dataclass(frozen=True)
class InHex(Move):
    """Placed there, or with `found`, having got its bearings back."""

    hex: str
    terrain: str
    place: str
    found: bool
    kind: Literal["in_hex"] = "in_hex"


@dataclass(frozen=True)
class HeadingSet(Move):
    """With no `hexes`, the goal is a compass direction. With no `goals`, the heading is dropped."""

    goals: tuple[str, ...]
    hexes: int | None
    minutes: int | None
    kind: Literal["heading_set"] = "heading_set"


@dataclass(frozen=True)
class HeadingLost(Move):
    goal: str  # Empty for onward.
    kind: Literal["heading_lost"] = "heading_lost"


@dataclass(frozen=True)
class Blocked(Move):
    hex: str
    terrain: str
    kind: Literal["blocked"] = "blocked"


@dataclass(frozen=True)
class GoalReached(Move):
    hex: str  # Empty in a site.
    place: str
    last: bool
    kind: Literal["goal_reached"] = "goal_reached"


@dataclass(frozen=True)
class BearingsLost(Move):
    """The party finds that it was not where it believed."""

    kind: Literal["bearings_lost"] = "bearings_lost"


@dataclass(frozen=True)
class PlaceLearnt:
    hex: str
    name: str  # With none, what was learnt of this hex is rubbed out.
    kind: Literal["place_learnt"] = "place_learnt"


@dataclass(frozen=True)
class AdventureBegun(Move):
    pitch: str
    rumour: str
    seeded_by: int | None  # The member who chose its seed.
    kind: Literal["adventure_begun"] = "adventure_begun"


@dataclass(frozen=True)
class Met:
    """What the bot tells of an encounter or a place, where no GM does."""

    text: str
    kind: Literal["met"] = "met"


@dataclass(frozen=True)
class Did(Move):
    deed: str
    outcome: str
    kind: Literal["did"] = "did"


@dataclass(frozen=True)
class KeyTurned:
    key: str
    kind: Literal["key_turned"] = "key_turned"


@dataclass(frozen=True)
class Forced(Move):
    minutes: int
    die: int
    gave: bool
    kind: Literal["forced"] = "forced"


@dataclass(frozen=True)
class AdventureEnded(Move):
    member: int
    kind: Literal["adventure_ended"] = "adventure_ended"


PartyEvent = (
    SampleLoaded
    | SeatChanged
    | SettingChanged
    | CharacterChanged
    | Rested
    | TimeSet
    | LightLit
    | LightOut
    | LightRestored
    | SuppliesCounted
    | Weather
    | KnowledgeShared
    | ActedFor
    | Paused
    | TookOver
    | Shared
    | TakenBack
)
ReachEvent = Consulted | WatchOpened | OrienteerSwapped | Dealt | ReachTravelled | WatchEnded | EncounterResolved
MapEvent = (
    SetOut
    | StageWaits
    | Arrived
    | NotArrived
    | NoSuchWay
    | Interrupted
    | GoalDropped
    | JourneyEnded
    | Placed
    | MapChanged
    | AreaRenamed
)
ExploringEvent = (
    Entered
    | ExploringOpened
    | Proposed
    | Unlocked
    | Halted
    | Disoriented
    | Searched
    | WayFound
    | AreaSought
    | WayTaken
    | BearingsFound
    | MapNoted
)
CountryEvent = InHex | HeadingSet | HeadingLost | Blocked | GoalReached | BearingsLost | PlaceLearnt
AdventureEvent = AdventureBegun | Met | Did | KeyTurned | Forced | AdventureEnded
PublicEvent = PartyEvent | ReachEvent | MapEvent | ExploringEvent | CountryEvent | AdventureEvent


def encounters_in(events: tuple[PublicEvent, ...]) -> list[Literal["threat", "discovery", "wandering"]]:
    """Those that are left to be described. A diamond that has led to a new room is not."""
    effects = [event.card.effect for event in events if isinstance(event, ReachTravelled)]
    new_room = any(isinstance(event, WayTaken) for event in events)
    met: list[Literal["threat", "discovery", "wandering"]] = [
        each for each in effects if each != "quiet" and not new_room
    ]
    return met + ["wandering" for event in events if isinstance(event, Interrupted)]


@dataclass(frozen=True)
class Told:
    """An entry of the log, as the players know it."""

    number: int
    member: int
    as_gm: bool
    at: int
    clock: int
    undone: bool
    events: tuple[PublicEvent, ...]
