"""The settings in words."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.ui.text import lines
from rules.basics.settings import DECLARED, Settings


@dataclass(frozen=True)
class Words:
    noun: str
    meaning: str


WORDS = {
    "system": Words("the system", "How scores become modifiers"),
    "pace": Words("the pace", "Hold nothing, every stage and encounter, or only what needs you"),
    "scale": Words("the scale", "A card's value is hours overland, and 15-minute turns elsewhere"),
    "randomiser": Words("the randomiser", "The deck, or a pool of eight d8"),
    "progress": Words("the progress", "Count miles, or one hex a reach"),
    "speed": Words("the speed", "Miles an hour"),
    "map_check": Words("the map check", "What picks success or failure: the same 2d6, or a separate d20"),
    "stage_minutes": Words("the stage time", "A stage's normal time"),
    "wander_chance": Words("the wandering chance", "The chance in 6 of a wandering monster; 0 is off"),
    "wander_minutes": Words("the wandering interval", "Minutes in a site for each wandering roll"),
    "explore": Words("who explores", "Whose taps move the party; under gm, a player's tap waits for you"),
    "turn_minutes": Words("the turn", "Minutes for a search, or to walk between two rooms"),
    "search_chance": Words("the search chance", "The chance in 6 that a search finds each secret link"),
    "hex_layout": Words("the hex layout", "Which columns or rows of your hex map are offset"),
    "pictures": Words("pictures", "Show the players' map on the card"),
}


def option_description(name: str) -> str:
    return f"{WORDS[name].meaning} ({Settings().as_typed(name)})"


def settings_text(settings: Settings) -> str:
    return lines("**Settings**", *(f"- `{name}`: {settings.as_typed(name)}" for name in DECLARED))


def changes_text(old: Settings, new: Settings, names: Iterable[str]) -> str:
    """A change that is not announced has a note of its own."""
    text = []
    for name in names:
        if old.as_typed(name) == new.as_typed(name):
            text.append(f"`{name}` was already **{new.as_typed(name)}**.")
        elif DECLARED[name].announced:
            text.append(f"`{name}` is now **{new.as_typed(name)}**.")
    return lines(*text)
