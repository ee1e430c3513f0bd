"""What every reader returns, or raises."""

from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from bot.ui.citing import bounded, in_full
from rules.basics.hex_grid import Layout

T_co = TypeVar("T_co", covariant=True)

UPLOAD_BYTES = 2 * 1024 * 1024


class Unreadable(Exception):
    """The message names the cause, and the line if there is one. It is plain text, not Markdown."""


class Doubt(NamedTuple):
    """A link that is secret only because not every word about it is plain."""

    a: str
    b: str
    words: str


@dataclass(frozen=True)
class Reading(Generic[T_co]):
    value: T_co
    format: str
    guesses: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    # Where a file holds several diagrams, tables or columns: a label for each, and which one was read.
    choices: tuple[str, ...] = ()
    chosen: int = 0
    # For a site in our own text: (old name, new name). The value already uses the new names.
    renames: tuple[tuple[str, str], ...] = ()
    doubts: tuple[Doubt, ...] = ()
    # For a hex key, if the file says or implies how its hexes lie.
    layout: Layout | None = None
    # Every remark in full, where `shortened` had to cut some.
    details: str = ""

    def shortened(self) -> "Reading[T_co]":
        """With remarks that are few and short enough for a preview."""
        guesses, warnings = bounded(self.guesses), bounded(self.warnings)
        remarks = (*self.guesses, *self.warnings)
        details = "" if set(remarks) <= {*guesses, *warnings} else in_full(remarks)
        return replace(self, guesses=guesses, warnings=warnings, details=details)
