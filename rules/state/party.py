"""The live state of a party: everything that an ordinary move reads or changes."""

from dataclasses import dataclass, field

from rules.basics import clock
from rules.basics.characters import Caller, Character, Who
from rules.basics.clock import Light, LightKind, Scale
from rules.basics.name_lists import find_all
from rules.basics.names import find
from rules.basics.refusal import Refusal, Why
from rules.basics.settings import Settings
from rules.basics.supplies import Supply
from rules.state.adventure import Adventure
from rules.state.country import Country
from rules.state.hex_key import HexRoute
from rules.state.position import Held, Journey, Position, Proposal
from rules.state.watch import Leader, Watch
from rules.views import Halt


@dataclass(frozen=True)
class Party:
    settings: Settings = field(default_factory=Settings)
    clock: int = clock.START
    characters: tuple[Character, ...] = ()
    characters_ever: int = 0
    lights: tuple[Light, ...] = ()
    burnt_out: tuple[Light, ...] = ()  # The last of each kind, in case the clock is set back.
    put_by: tuple[tuple[LightKind, int], ...] = ()  # Those that were put out, with the minutes left in them.

    watch: Watch | None = None
    last_leader: Leader | None = None
    watches_since_rest: int = 0
    miles: float = 0.0
    hexes: int = 0
    lost: bool = False
    unresolved: Halt | None = None
    hex_route: HexRoute | None = None

    position: Position = field(default_factory=Position)
    journey: Journey | None = None
    last_map: int | None = None
    new_map: int | None = None  # Just started, and so the one to show, until the party next travels.
    last_reader: int | None = None
    minutes_since_wandering_roll: int = 0

    proposal: Proposal | None = None
    has_used_light: bool = False
    country: Country | None = None
    stand_in: int | None = None  # The member who has taken over the present prompt.
    supplies: tuple[Supply, ...] = ()
    adventure: Adventure | None = None

    def character(self, character_id: int | None) -> Character | None:
        return next((each for each in self.characters if each.id == character_id), None)

    def find_character(self, typed: str) -> Character:
        if not self.characters:
            raise Refusal(Why.NO_CHARACTERS)
        named = {each.name: each for each in self.characters}
        return named[find(typed, named, "character")]

    def find_characters(self, typed: str) -> list[Character]:
        if not self.characters:
            raise Refusal(Why.NO_CHARACTERS)
        named = {each.name: each for each in self.characters}
        return [named[name] for name in dict.fromkeys(find_all(typed, named, "character"))]

    def who(self, leader: Leader) -> Who:
        character = self.character(leader.character)
        return Who(character.name if character else None, leader.guest)

    def leader_name(self, caller: Caller) -> str:
        """Of whoever leads this watch, or led the last."""
        who = self.who(self.watch.leader if self.watch else self.last_leader or Leader())
        return who.name or caller.name_of(who.guest)

    def at_risk(self) -> tuple[str, ...]:
        """Who risks exhaustion in one more watch."""
        return tuple(
            each.name
            for each in self.characters
            if not each.guide and self.watches_since_rest >= each.safe_watches(self.settings.system)
        )

    @property
    def scale(self) -> Scale:
        """In a site, cards count turns whatever the setting."""
        return "underground" if self.position.known and self.settings.scale == "overland" else self.settings.scale

    @property
    def held(self) -> Held | None:
        return self.journey.held if self.journey else None

    def require_not_waiting(self) -> None:
        if self.held or self.unresolved or self.proposal:
            at_a_lock = self.adventure and self.proposal and self.proposal.lock
            raise Refusal(Why.AT_A_LOCK if at_a_lock else Why.WAITING_FOR_GM)
