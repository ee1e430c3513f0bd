"""About a site in any format, and about those drawn in other tools."""

from collections.abc import Iterable

from bot.ui.citing import Excerpts, about, about_lines, about_texts, cited

# The label of a file's only choice.
SITE_CHOICE = "site"
CANVAS_CHOICE = "canvas"
DUNGEON_CHOICE = "dungeon"

UNNAMED_ROOM = "Unnamed"
UNNAMED_AREA = "Unnamed area"
THE_SITE = "the site itself"


def too_many_rooms(limit: int) -> str:
    return f"This has more than {limit} rooms, the most for one site. Split it in two."


def too_many_links(limit: int) -> str:
    return f"This has more than {limit} links, the most for one site. Split it in two."


def link_too_slow(days: int, text: str) -> str:
    return f"a link takes at most {days} days, not {cited(text)}. Add an area along the way."


def no_rooms(format_name: str) -> str:
    return f"This {format_name} has no rooms. Add some, and export it again."


def room_name(number: str, title: str) -> str:
    return f"{number}. {title}" if title else f"No. {number}"


def link_note(destination: str, label: str) -> str:
    return f"To {destination}: {label}"


def party_starts_at(name: str) -> str:
    return f"A party starts at {cited(name)}."


def note_cut(limit: int, place: str, rest: str) -> str:
    return f"A note holds {limit:,} characters, so that of {cited(place)} ends before {cited(rest)}."


def names_numbered(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Numbered, because the name was taken", names)


def loops_skipped(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Skipped links from an area to itself", names)


def secret_places(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Taken as secret, as is every link that the file gives it", names)


# Subgraphs and groups


def group_called(label: str) -> str:
    return "the group " + label.partition("\n")[0]


def area_round(room: str) -> str:
    """The name of an area whose group was named like a room."""
    return f"{room} area"


def zone(number: int) -> str:
    """The GM's name for an area that the bot has grouped."""
    return f"Zone {number}"


# Mermaid

MERMAID_FORMAT = "Mermaid flowchart"
UNTITLED_DIAGRAM = "Diagram"


def flowchart_too_long(areas: int) -> str:
    return f"This flowchart is too long for a site of {areas} areas. Split it."


def flowchart_broken(line: int, text: str) -> str:
    return (
        f"Line {line}: {cited(text)} is not Mermaid that can be read. "
        'Write each link as: A["Great hall"] --> B["Crypt"]'
    )


def undrawn_skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Skipped, as Mermaid does not draw it or a later label replaces it", lines)


def classes_skipped(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Skipped classes, which only style the drawing", names)


def subgraphs_entered(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Links to a subgraph lead to its first room", names)


# Obsidian Canvas

CANVAS_FORMAT = "Obsidian Canvas"


def arrows_skipped(arrows: Iterable[tuple[str, str, str]]) -> tuple[str, ...]:
    """Each with the names at its ends, and its label."""
    items = [f"{cited(a or '?')} to {cited(b or '?')}" + (f" ({cited(text)})" if text else "") for a, b, text in arrows]
    return about("Skipped arrows to a group or to nothing", items)
