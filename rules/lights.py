"""Torches and lanterns."""

from dataclasses import dataclass
from typing import Literal

LightKind = Literal["torch", "lantern"]
BURNS_FOR: dict[LightKind, int] = {"torch": 60, "lantern": 240}


@dataclass(frozen=True)
class Light:
    kind: LightKind
    ends: int
    minutes: int | None = None  # As lit, if that was stored.

    @property
    def lasts(self) -> int:
        return BURNS_FOR[self.kind] if self.minutes is None else self.minutes
