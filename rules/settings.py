"""A party's settings. Each default is the first choice."""

from dataclasses import dataclass
from typing import Literal

System = Literal["bx", "5e"]
Pace = Literal["automatic", "narrated"]
Scale = Literal["overland", "urban", "underground"]
Randomiser = Literal["cards", "d8"]
Progress = Literal["miles", "hexes"]
MapCheck = Literal["2d6", "d20"]

SLOWEST, FASTEST = 0.1, 100.0
INTERVALS = range(1, 24 * 60 + 1)
CHANCES = range(7)

FOR_GM_ONLY = frozenset({"map_check", "wander_chance", "wander_minutes"})
"""These shape only secret rolls, so a change to them is not announced."""


@dataclass(frozen=True)
class Settings:
    system: System = "bx"
    pace: Pace = "automatic"
    scale: Scale = "overland"
    randomiser: Randomiser = "cards"
    progress: Progress = "miles"
    speed: float = 3.0
    map_check: MapCheck = "2d6"
    stage_minutes: int = 30
    wander_chance: int = 1
    wander_minutes: int = 20


def pip_minutes(scale: Scale) -> int:
    """What one point of a card's value takes: an hour, or a 15-minute turn."""
    return 60 if scale == "overland" else 15
