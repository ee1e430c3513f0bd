"""Why the rules say no. The words for each reason belong to whoever shows it."""

from enum import Enum, auto
from typing import Literal

Subject = Literal[
    # Things with names
    "area", "character", "map", "place", "site", "supply", "table",
    # Things counted
    "areas", "characters", "entries", "goals", "keyed_hexes", "places", "tables", "terrains",
    "hexes", "letters", "links", "maps", "notes", "sites", "stages", "supplies", "words",
    # Numbers with a range
    "count", "day", "light_minutes", "modifier", "rest_hours", "score", "total",
    # What only a GM decides
    "player", "player_or_guide", "recovery", "save",
    # Prep
    "discovery", "key", "other", "route", "terrain", "threat", "wandering", "weather",
]  # fmt: skip


class Why(Enum):
    # Input
    NAME_EMPTY = auto()
    NAME_TOO_LONG = auto()
    NAME_NOT_ONE_LINE = auto()
    NAME_TAKEN = auto()
    UNKNOWN = auto()
    AMBIGUOUS = auto()
    TOO_MANY = auto()
    LIST_TOO_TANGLED = auto()
    OUT_OF_RANGE = auto()
    BAD_DICE = auto()
    DICE_TOO_LARGE = auto()
    WORDS_AFTER_DICE = auto()
    BAD_DURATION = auto()
    BAD_TIME = auto()
    BAD_HEX = auto()
    NOTHING_TO_CHANGE = auto()
    OPTION_UNUSED = auto()
    GUIDE_WITH_PLAYER = auto()
    # Who may act
    NOT_YOURS = auto()
    A_GUIDE = auto()
    NOT_LEADING = auto()
    LED_LAST = auto()
    GM_SETS_THAT = auto()
    NAME_A_CHARACTER = auto()
    NO_CHARACTERS = auto()
    WAITING_FOR_GM = auto()
    NOTHING_WAITS = auto()
    # Reaches
    HAND_DEALT = auto()
    WATCH_OPEN = auto()
    NO_WATCH = auto()
    BETWEEN_WATCHES = auto()
    ADVICE_COMES_FIRST = auto()
    NOT_IN_HAND = auto()
    CERTAINLY_LOST = auto()
    GM_SWAPS_ORIENTEER = auto()
    MODIFIER_NOT_ALLOWED = auto()
    HAND_SIZE_FIXED = auto()
    ODDS_OF_THIS_WATCH = auto()
    OWN_ADVISER = auto()
    NO_LIGHT = auto()
    # Maps
    NO_MAP = auto()
    MAP_OF_ELSEWHERE = auto()
    NOT_IN_A_SITE = auto()
    NO_WAY_IN = auto()
    ON_ANOTHER_MAP = auto()
    ROUTE_ON_ANOTHER_MAP = auto()
    OFF_THE_MAP = auto()
    NO_ROUTE = auto()
    ALREADY_THERE = auto()
    NAME_THE_START = auto()
    NOT_ON_MAP = auto()
    NO_JOURNEY = auto()
    MAP_NOT_TYPED = auto()
    MAP_ALREADY_DRAWN = auto()
    AREA_IN_USE = auto()
    # Exploring
    GM_OPENS_A_SITE = auto()
    NOTHING_TO_EXPLORE = auto()
    PLACE_THEM_FIRST = auto()
    NOT_EXPLORING = auto()
    NOT_WHERE_THEY_THINK = auto()
    NOTHING_TO_FIND = auto()
    NOTHING_TO_NOTE = auto()
    NO_NOTES = auto()
    NOTE_EMPTY = auto()
    AREA_OR_HEX = auto()
    # The country, play by post, and other parties
    NO_HEX = auto()
    HAS_A_HEX = auto()
    NOTHING_REVEALED = auto()
    NOT_ON_A_GRID = auto()
    FIRST_HEX_IS_TOLD = auto()
    UNKNOWN_GOAL = auto()
    HOW_FAR = auto()
    UNKNOWN_PLACE = auto()
    NO_PATH = auto()
    NO_HEADING = auto()
    ALREADY_IN_HEX = auto()
    LAST_KNOWN_HEX = auto()
    NO_WAY_KNOWN = auto()
    NAME_THE_PLACE = auto()
    PLACE_KNOWN = auto()
    PLACE_OR_HEX = auto()
    NO_PART = auto()
    NOTHING_TO_TAKE_OVER = auto()
    TOO_SOON = auto()
    NAME_THE_TABLE = auto()
    NO_PREP_THERE = auto()
    NOTHING_TO_COPY = auto()
    SITE_NOT_HERE = auto()
    ALREADY_COPIED = auto()
    # Adventures
    AT_A_LOCK = auto()
    NO_ADVENTURE = auto()
    NOT_ENDED = auto()
    ALREADY_ROLLED = auto()
    FAR_FROM_THE_SITE = auto()
    # Prep
    NO_SITE = auto()
    NAME_A_SITE = auto()
    NAME_REPEATED = auto()
    SITE_IN_USE = auto()
    SITE_HAS_MAPS = auto()
    NO_SUCH_PREP = auto()
    NOT_KEYED = auto()
    HANDOUT_OUTDATED = auto()
    ALREADY_SHARED = auto()


class Refusal(Exception):
    """A move that the rules do not allow. Its facts hold nothing that the caller may not know."""

    def __init__(self, why: Why, *, what: Subject | None = None, **facts: str | int | tuple[str, ...]) -> None:
        super().__init__(why)
        self.why = why
        self.what = what
        self.facts = facts


def require_within(value: int, allowed: range, what: Subject) -> None:
    if value not in allowed:
        raise Refusal(Why.OUT_OF_RANGE, what=what, low=allowed[0], high=allowed[-1])


def require_at_most(count: int, limit: int, what: Subject) -> None:
    if count > limit:
        raise Refusal(Why.TOO_MANY, what=what, limit=limit)
