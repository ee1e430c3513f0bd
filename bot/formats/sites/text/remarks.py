"""What is said of a site or a map in our own text."""

from collections.abc import Iterable, Mapping

from bot.ui.citing import Excerpts, about, about_lines, about_texts, cited
from rules.basics.names import fold

FORMAT = "site text"

NO_AREAS = "There are no areas here. Write their names with links between, as in: exit - crypts"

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


def at_line(number: int, line: str) -> str:
    """With more of the line than other formats show, since the fault may be anywhere along it."""
    return f"Line {number} ({cited(line)})"


# One line

TIME_WITHOUT_LINK = "a time belongs after the area that a link leads to, as in: crypts - library (45m)"
HIDDEN_WITHOUT_LINK = "a secret belongs after the area that a link leads to, as in: crypts - library (secret)"
NEEDS_OWN_LINE = 'a note or a rename needs a line of its own. If ":" or "=" is part of a name, quote the name.'
NAME_MISSING = "an area's name is missing beside a sign. If the sign is part of a name, quote the name."


def line_too_long(limit: int) -> str:
    return f"it has more than {limit:,} characters. Split or shorten it."


def too_many_mentions(areas: int, links: int) -> str:
    return f"a site has at most {areas} areas and {links} links. Split it."


def unclosed_quote(text: str) -> str:
    return f"the quote in {cited(text)} is never closed. Add the closing quote."


def not_a_name(text: str, limit: int) -> str:
    return (
        f"{cited(text)} is not a name of at most {limit} characters on one line. "
        "Shorten it, and put the rest in a note, as in: ossuary: bones to the ceiling"
    )


# What a map may not have

_MAP_ADVICE = 'Join areas with " - ", and quote a name that has this sign in it.'
SECRET_ON_MAP = f"a map has no secret links (? or a bracket); only a site does. {_MAP_ADVICE}"
NOTE_ON_MAP = f"a map has no notes (:); only a site does. {_MAP_ADVICE}"
RENAME_ON_MAP = f"a map has no renames (=); only a site does. {_MAP_ADVICE}"
MARK_ON_MAP = (
    "a map has no (way:), (rooms), (called) or (aloud) marks; only a site does. Remove the mark, or quote the name."
)

# Renames


def renamed_twice(old: str) -> str:
    return f"{cited(old)} is renamed twice. Keep one of the two lines."


def nothing_to_rename(old: str) -> str:
    return f"there is no area {cited(old)} to rename. Check its spelling."


def name_taken(new: str) -> str:
    return (
        f"{cited(new)} is already another area. Pick another name or, "
        "if they are one area, use only one of its names in the links."
    )


# Guesses


def secret_by_bracket(links: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    return about_texts("Secret links, going by the brackets", [f"{a} ? {b}" for a, b in links])


def names_like_times(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Read as names, since a time is written like (45m) or (2h)", names)


def numbers_as_areas(meanings: Mapping[str, str]) -> tuple[str, ...]:
    return about("Numbers read as areas", [f"{number} as {cited(name)}" for number, name in meanings.items()])


def hyphens_as_links(line: int, names: Iterable[str]) -> str:
    return f"Line {line} was read as {cited(' - '.join(names))}. If it is one name, quote it."


# Warnings


def decoration_skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Skipped pictures, quotations, rules and fences", lines)


def name_like_a_list(line: int, name: str) -> str:
    return (
        f"{cited(name)} on line {line} is one area. If it is several, give each link its own line. "
        "If it is one, quote it."
    )


def note_without_link(where: str, name: str) -> str:
    return f"{where}: {cited(name)} has a note but no link."


def link_to_itself(where: str, name: str) -> str:
    return f"{where}: skipped a link from {cited(name)} to itself."


def link_timed_twice(where: str, name: str) -> str:
    return f"{where}: the link to {cited(name)} keeps its earlier time."


def link_both_secret_and_open(where: str, name: str) -> str:
    return f"{where}: the link to {cited(name)} is given twice; it is secret."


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


def unknown_room(name: str, rooms: Iterable[str]) -> str:
    cut_at_a_comma = (room for room in rooms if fold(name) in map(fold, room.split(",")))
    if whole := next(cut_at_a_comma, None):
        return f"there is no room {cited(name)}. Commas part the rooms, so put {cited(whole)} in quotes."
    return f"there is no room {cited(name)}. Check its spelling, or add it to a link. Put commas between rooms."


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
