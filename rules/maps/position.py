"""Where the party is, where it believes it is, and where it is going."""

from dataclasses import dataclass

from rules.maps.map_roll import MapRoll
from rules.names import fold


@dataclass(frozen=True)
class Spot:
    site: int
    area: str


@dataclass(frozen=True)
class Position:
    """With no spot, the party is out in the open. `true` and `previous` are secret.

    The true area is always in its site's plan. The known one need not be: a map can show a way in that is not there.
    """

    known: Spot | None = None
    unsure: bool = False
    true: Spot | None = None
    previous: str | None = None

    def known_in(self, site: int) -> str | None:
        return self.known.area if self.known and self.known.site == site else None

    def truly_in(self, site: int) -> str | None:
        return self.true.area if self.true and self.true.site == site else None

    def sure_of(self, area: str) -> bool:
        return self.known is not None and not self.unsure and fold(self.known.area) == fold(area)

    @property
    def knows_the_truth(self) -> bool:
        return self.true is not None and bool(self.known_in(self.true.site)) and self.sure_of(self.true.area)


@dataclass(frozen=True)
class Held:
    """A stage that waits for the GM. The seed fixes its other dice, so it plays out as the GM saw it."""

    roll: MapRoll
    seed: int


@dataclass(frozen=True)
class Journey:
    map: int
    reader: int
    goals: tuple[str, ...]
    held: Held | None = None
