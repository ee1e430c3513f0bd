"""About the marks in site text. Each follows a `where`."""

from bot.ui.readers.citing import Excerpts, about_lines, cited

# Ways

_WAY = "hall - stair (way: iron door, locked)"
WAY_WITHOUT_LINK = f"a way belongs after the room that a link leads to, as in: {_WAY}"
WAY_UNCLOSED = f"a way ends with a bracket, and has others only inside quotes. Write it as in: {_WAY}"
WAY_EMPTY = f"the way is empty. Remove it, or fill it in, as in: {_WAY}"
WAY_NOT_LAST = f"a link has one way, after the room's whole name. Put it all in one bracket, as in: {_WAY}"
NEARLY_A_WAY = f"this is nearly a way. If it is part of a name, quote the name. Otherwise write it as in: {_WAY}"
TOO_MANY_LABELS = (
    'a way has at most two labels, one for each side. Quote a label that has "/" in it, '
    "or write it as in: hall - shrine (way: north arch / south arch)"
)


def not_a_label(text: str, limit: int) -> str:
    return (
        f"{cited(text)} is not a label of at most {limit} characters on one line. "
        "Shorten it, and put the rest in a note or in the room's (aloud) text."
    )


def locks_in_names(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Only words that players read, since a lock is marked (way: locked)", lines)


def misspelt(flag: str) -> str:
    return f'a word here is nearly "{flag}". Correct it, or if players may read it, put the name or label in quotes.'


BRACKET_UNCLOSED = "a bracket is never closed. Close it, or put the name in quotes."
NUMBERED_WHAT = "(numbered) takes rooms, areas or both, as in: (numbered) rooms, areas"


def way_given_twice(where: str, name: str) -> str:
    return f"{where}: the link to {cited(name)} keeps its earlier way."


# Marks at the start of a note

EXAMPLES = {
    "rooms": "Upper tomb: (rooms) porch, hall",
    "called": "shrine: (called) painted room",
    "aloud": "shrine: (aloud) Faded saints line the walls.",
}
NEARLY_A_MARK = (
    "this is nearly a mark. Each of (rooms), (called) and (aloud) has its own line, and comes straight after the "
    f'colon, as in "{EXAMPLES["called"]}". A (way: …) follows a link. If it is no mark, quote the name or note.'
)
AREA_AS_WAY_OUT = 'only a room can be a way out. Move the "!" to one of the rooms in a link, as in: !porch - hall'


def mark_empty(mark: str) -> str:
    return f"nothing follows ({mark}). Remove the line, or fill it in, as in: {EXAMPLES[mark]}"


def unknown_room(name: str) -> str:
    return (
        f"there is no room {cited(name)}. Check its spelling, or add it to a link. "
        "Put commas between rooms, and quote a name that has one in it."
    )


def unknown_place(name: str) -> str:
    return f"there is no room or area {cited(name)}. Check its spelling, or add it to a link."


def room_in_two_areas(room: str, area: str) -> str:
    return f"{cited(room)} is already in {cited(area)}. A room has one area, so take it off one of the two lists."


def area_named_like_room(name: str) -> str:
    return f"{cited(name)} is both an area and a room. Give the area another name, and use only rooms in links."


def called_twice(place: str, name: str) -> str:
    return f"{cited(place)} is already called {cited(name)}. Keep one of the two lines."


def public_name_repeated(name: str) -> str:
    return f"players would know two places as {cited(name)}. Give one of them another (called) name."


def aloud_on_area(name: str) -> str:
    return f"{cited(name)} is an area, and text is read aloud on entering a room. Give it to one of the area's rooms."
