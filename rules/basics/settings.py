"""A party's settings. `/gm settings`, its announcements and the checks on an import all follow from these lines."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_type_hints

from rules.basics.cards import Randomiser
from rules.basics.characters import System
from rules.basics.clock import DAY, Scale
from rules.basics.hex_grid import Layout

MapCheck = Literal["2d6", "d20"]

Pace = Literal["automatic", "narrated", "encounters"]


@dataclass(frozen=True, kw_only=True)
class Setting:
    """A change to one that shapes only secret rolls must not be `announced`."""

    announced: bool
    within: tuple[float, float] | None = None
    fixed_in_a_watch: bool = False


@dataclass(frozen=True)
class Settings:
    system: Annotated[System, Setting(announced=True)] = "bx"
    pace: Annotated[Pace, Setting(announced=True)] = "automatic"
    scale: Annotated[Scale, Setting(announced=True, fixed_in_a_watch=True)] = "overland"
    randomiser: Annotated[Randomiser, Setting(announced=True, fixed_in_a_watch=True)] = "cards"
    progress: Annotated[Literal["miles", "hexes"], Setting(announced=True)] = "miles"
    speed: Annotated[float, Setting(announced=True, within=(0.1, 100.0))] = 3.0
    map_check: Annotated[MapCheck, Setting(announced=False)] = "2d6"
    stage_minutes: Annotated[int, Setting(announced=True, within=(1, DAY))] = 30
    wander_chance: Annotated[int, Setting(announced=False, within=(0, 6))] = 1
    wander_minutes: Annotated[int, Setting(announced=False, within=(1, DAY))] = 20
    explore: Annotated[Literal["gm", "players"], Setting(announced=True)] = "gm"
    turn_minutes: Annotated[int, Setting(announced=True, within=(1, DAY))] = 10
    search_chance: Annotated[int, Setting(announced=False, within=(0, 6))] = 2
    hex_layout: Annotated[Layout, Setting(announced=False)] = "even-columns-low"
    pictures: Annotated[bool, Setting(announced=True)] = True

    def as_typed(self, name: str) -> str:
        value = getattr(self, name)
        return f"{value:g}" if isinstance(value, float) else str(value)


DECLARED: dict[str, Setting] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Settings, include_extras=True).items()
}
