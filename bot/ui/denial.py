"""Refusals that come from the bot, not from the rules of the game."""

from enum import Enum, auto
from typing import TypeVar

T = TypeVar("T")


class Denial(Enum):
    NOT_A_GM = auto()
    SEAT_EMPTY = auto()
    NEVER_HAD_A_GM = auto()
    ALREADY_STARTED = auto()
    SAMPLE_NEEDS_ROOM = auto()
    ADVENTURE_NEEDS_ROOM = auto()
    ALREADY_SEATED = auto()
    NOT_SEATED = auto()
    BOT_CANNOT_SIT = auto()
    NOTHING_TO_UNDO = auto()
    NOTE_UNDONE = auto()
    SEARCH_UNDONE = auto()
    NOT_YOUR_PARTY = auto()
    NOT_YOUR_OTHER_PARTY = auto()
    SAME_PARTY = auto()
    COPY_OVERTAKEN = auto()
    REMOVED = auto()
    DRAFT_GONE = auto()
    PREP_TOO_LARGE = auto()
    OVER_QUOTA = auto()
    EXPORT_TOO_LARGE = auto()
    UPLOAD_LOST = auto()
    SERVERS_ONLY = auto()
    TOO_FAST = auto()
    STOPPING = auto()
    CUT_SHORT = auto()
    JOB_TOO_LARGE = auto()


class Denied(Exception):
    def __init__(self, denial: Denial, *names: str) -> None:
        super().__init__(denial)
        self.denial = denial
        self.names = names  # Of whoever or whatever is in the way.


def still_there(thing: T | None) -> T:
    """For what a button names: it must be that very site or map, never one with a like name."""
    if thing is None:
        raise Denied(Denial.REMOVED)
    return thing
