"""About the speeds of terrain."""

from collections.abc import Iterable

from bot.ui.citing import Excerpts, about, about_lines, cited

TEXT_FORMAT = "terrain text"
CHOICE = "terrain"
_EXAMPLES = '"forest: 2/3", "road: 150%" or "sea: impassable"'
NO_TERRAIN = f"No terrain here has a speed. Write one on each line, such as {_EXAMPLES}."


def too_many(limit: int) -> str:
    return f"This has more than {limit} kinds of terrain, the most allowed. Leave out those at full speed."


def titles_skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Skipped as titles, having no speed", lines)


def rounded(speeds: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    return about("Rounded", [f"{cited(name)} to {speed}" for name, speed in speeds])


# Each of these follows a `where`.

NOT_A_SPEED = f"this is not a terrain and its share of full speed. Write it like {_EXAMPLES}."
LIKE_A_DATE = "a spreadsheet seems to have turned this fraction into a date. Write it like 0.5 or 50% instead."


def not_speeds(heading: str) -> str:
    return (
        f"{cited(heading)} does not seem to be a share of full speed, where 1/2 takes twice as long. "
        'Give those shares in a column headed "Speed".'
    )


def out_of_range(slowest: str, fastest: int) -> str:
    return f"a speed is from {slowest} to {fastest} times full speed. Write it like {_EXAMPLES}."


def not_a_name(text: str, limit: int) -> str:
    return f"{cited(text)} is not a name of 1 to {limit} characters. Write the terrain as the hex key does."


def given_twice(name: str) -> str:
    return f"{cited(name)} already has a speed. Keep one of the two."
