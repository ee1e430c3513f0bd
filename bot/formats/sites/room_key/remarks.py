"""About a room key, a sheet of rooms and the ways box."""

from collections.abc import Iterable, Sequence

from bot.ui.citing import Excerpts, about_lines, about_texts, cited, one_line

KEY_FORMAT = "room key"
SHEET_FORMAT = "sheet of rooms"

TOO_LONG = "This key has too much text for one site. Split the key, or keep only the rooms."


def series(names: Sequence[str]) -> str:
    """The label of a choice."""
    return f"{len(names)} room{'s' * (len(names) != 1)}: " + ", ".join(one_line(name, 28) for name in names[:3])


def leading_nowhere(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Exits that name no room of this key are only in the notes", lines)


def not_aloud(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Not read aloud, since it may be for later than the party's entering", lines)


def secret_in_prose(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("The text speaks of something secret, but the list of exits marks none, in", names)


# The ways box. What starts in lower case follows a `where`.

NO_WAYS = "There are no links here. Type them as in: 1-2-3, 2?4"
SIGN_ASTRAY = "each - or ? goes between two rooms, and a bracket after the room that it leads to: 1-2 (stairs)?3"


def no_such_room(typed: str, first: Sequence[str], last: str) -> str:
    return f"there is no room {cited(typed)}. The rooms are {', '.join(first)} … {last}. Put a comma between chains."


def joined_to_nothing(lone: str, room: str) -> str:
    return f"{cited(lone)} is joined to nothing. Type each way with both its ends, as in: {room}-{lone}"


def linked_to_itself(room: str) -> str:
    return f"{cited(room)} cannot lead to itself."


def mentions(room: str, others: Sequence[str]) -> Iterable[str]:
    return (f"# {room} mentions {other}" for other in others)
