"""Where the party is, where it believes it is, and where it is going."""

from dataclasses import dataclass

from rules.basics.names import fold
from rules.state.map_roll import Cell, MapRoll
from rules.state.site_plan import UNNUMBERED, Link
from rules.views import StepKind

MEMORY = 0
NOBODY = 0


@dataclass(frozen=True)
class Spot:
    site: int
    area: str  # By its public name.
    true_room: str | None = None  # Unless that is the area's name too. Empty where the party only imagines the place.

    @property
    def room(self) -> str:
        return self.area if self.true_room is None else self.true_room

    @property
    def in_full(self) -> str:
        """For the GM, who must match it to what the players were told."""
        return (
            f"{self.true_room} ({self.area})" if self.true_room and not self.area.startswith(UNNUMBERED) else self.room
        )


@dataclass(frozen=True)
class Heading:
    """Where the cards carry a party in a site. With no `goal` it goes onward, to wherever it has not been."""

    goal: str = ""
    path: tuple[tuple[str, int | None], ...] = ()  # Each area ahead, with its line's own time on the party's maps.
    to_way_out: bool = False  # It goes on to that very room.
    made: int = 0  # Minutes spent on the next line.


@dataclass(frozen=True)
class Position:
    """With no spot, the party is out in the open. `true` and `previous` are secret.

    The true area is always in its site's plan. The known one need not be: a map can show a way in that is not there.
    """

    known: Spot | None = None
    unsure: bool = False
    true: Spot | None = None
    previous: str | None = None
    back: str | None = None  # The room just left by an unexplored way.
    left_by: Spot | None = None  # The way out that the party stands outside.
    heading: Heading | None = None  # Moving by any other means ends it.

    def known_in(self, site: int) -> str | None:
        return self.known.area if self.known and self.known.site == site else None

    def truly_in(self, site: int) -> str | None:
        return self.true.area if self.true and self.true.site == site else None

    def sure_of(self, area: str) -> bool:
        return self.known is not None and not self.unsure and fold(self.known.area) == fold(area)

    def name_of_goal(self, area: str, *, to_way_out: bool) -> str:
        return "the way out" if to_way_out and self.sure_of(area) else area

    @property
    def knows_the_truth(self) -> bool:
        known, true = self.known, self.true
        if known is None or true is None or self.unsure:
            return False
        return known.site == true.site and fold(known.room) == fold(true.room)


@dataclass(frozen=True)
class Held:
    """A stage that waits for the GM. The seed fixes its other dice, so it plays out as the GM saw it."""

    roll: MapRoll
    seed: int


@dataclass(frozen=True)
class Journey:
    map: int  # Or `MEMORY`.
    reader: int  # Or `NOBODY`.
    goals: tuple[str, ...]
    held: Held | None = None
    to_way_out: bool = False  # It goes on to that very room.


@dataclass(frozen=True)
class Step:
    """One move of exploring. `name` is a place's public name, or for a GM's `link`, the next room's true one."""

    kind: StepKind
    way: int = 0
    name: str = ""
    by: int | None = None  # The member who proposed it.


@dataclass(frozen=True)
class Proposal:
    """A step that waits for the GM. With a `roll`, it is a stage that has been rolled and has come to a lock."""

    step: Step
    label: str
    lock: Link | None = None
    roll: MapRoll | None = None
    cell: Cell | None = None
