"""About a room key or a sheet of rooms, and the names that players get for its rooms."""

from collections.abc import Iterable, Sequence

from bot.ui.readers.citing import Excerpts, about, about_lines, about_texts

KEY_FORMAT = "room key"
SHEET_FORMAT = "sheet of rooms"

ROOM = "Room"
AREA = "Area"

WALKING_ORDER = (
    "Players get numbers in walking order instead of your names, with a letter where no open way leads from the start."
)
TOO_LONG = "This key has too much text for one site. Split the key, or keep only the rooms."
_ADD_EXITS = {
    KEY_FORMAT: 'Give each room a line such as "Exits: north to 2, secret door to 4", and upload it again.',
    SHEET_FORMAT: 'Fill the exits column as in "north to 2, secret door to 4", and upload it again.',
}


def no_exits(format_name: str) -> str:
    return f"No exits were found, so the rooms have no links yet. {_ADD_EXITS[format_name]}"


def room_name(number: str, title: str) -> str:
    if not title:
        return f"No. {number}"
    return f"{number}. {title}" if number else title


def skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Skipped, as part of no room or area", lines)


def leading_nowhere(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Exits that name no room of this key are only in the notes", lines)


def not_aloud(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Quotes that may be for the GM are in the notes, and not read aloud", lines)


def cut(limit: int, lines: Excerpts) -> tuple[str, ...]:
    return about_lines(f"Cut short or left out, since a note holds {limit:,} characters", lines)


def secret_in_doubt(links: Sequence[tuple[str, str]]) -> tuple[str, ...]:
    return about("Secret, since the room's text tells of a hidden way", [f"{a} - {b}" for a, b in links])


def secret_rooms(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Taken for secret rooms, so all their links are secret", names)
