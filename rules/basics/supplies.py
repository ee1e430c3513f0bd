"""Named counts that the clock and the lights spend. They are no inventory: nothing is forbidden at zero."""

import re
from dataclasses import dataclass

from rules.basics.clock import LightKind
from rules.basics.names import fold

_FUEL: dict[LightKind, str] = {"torch": r"\btorch(?:es)?\b", "lantern": r"\boil\b"}
_LOW = 2  # Days, or lights.


@dataclass(frozen=True)
class Supply:
    name: str
    count: int  # As it was typed.
    daily: int = 0
    used: int = 0  # Since then, even past zero, so that setting the clock back gives back no more than there was.

    @property
    def left(self) -> int:
        return max(0, self.count - self.used)

    def fuels(self, kind: LightKind) -> bool:
        return bool(re.search(_FUEL[kind], fold(self.name)))

    @property
    def is_low(self) -> bool:
        return self.left <= _LOW * (self.daily or 1) and bool(self.daily or any(map(self.fuels, _FUEL)))
