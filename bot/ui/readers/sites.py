"""About a site in any format, and about those drawn in other tools."""

from collections.abc import Iterable, Sequence

from bot.ui.readers.citing import Excerpts, about, about_lines, about_texts, cited

# The label of a file's only choice.
SITE_CHOICE = "site"
CANVAS_CHOICE = "canvas"
DUNGEON_CHOICE = "dungeon"

UNNAMED_ROOM = "Unnamed"
UNNAMED_AREA = "Unnamed area"


def too_many_areas(limit: int) -> str:
    return f"This has more than {limit} areas, the most for one site. Split it in two."


def too_many_links(limit: int) -> str:
    return f"This has more than {limit} links, the most for one site. Split it in two."


def link_too_slow(days: int, text: str) -> str:
    return f"a link takes at most {days} days, not {cited(text)}. Add an area along the way."


def no_areas(format_name: str) -> str:
    return f"This {format_name} has no areas. Add some, and export it again."


def link_note(destination: str, label: str) -> str:
    return f"To {destination}: {label}"


def party_starts_at(name: str) -> str:
    return f"A party starts at {cited(name)}."


def notes_cut(limit: int, names: Sequence[str]) -> tuple[str, ...]:
    return about(f"Notes cut to {limit:,} characters", names)


def names_shortened(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Shortened, with the whole in the note", names)


def names_numbered(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Numbered, because the name was taken", names)


def loops_skipped(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Skipped links from an area to itself", names)


def secret_by_label(links: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    return about("Secret, going by the label", [f"{a} - {b}" for a, b in links])


def secret_and_open(links: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    return about("Secret, since one of the arrows between them is", [f"{a} - {b}" for a, b in links])


def secret_places(names: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Taken as secret, so every link in or out is secret", names)


def comments_not_kept(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Comments and headings are not saved", lines)


# Subgraphs and groups


def group_called(label: str) -> str:
    return "the group " + label.partition("\n")[0]


def groups_skipped(labels: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Skipped the labels of groups that are no area", labels)


def area_round(room: str) -> str:
    """The name of an area whose group was named like a room."""
    return f"{room} area"


def group_renamed(group: str, area: str) -> str:
    return f"The group {cited(group)} is the area {cited(area)}, because its name was taken."


def group_of_everything(group: str) -> str:
    return f"The group {cited(group)} is no area: it holds every room, so a map would have only one box."


def group_apart(group: str) -> str:
    return f"The group {cited(group)} is no area, since no open link joins its rooms."


def rooms_left_out(area: str, rooms: Iterable[str]) -> tuple[str, ...]:
    return about_texts(f"Left out of the area {cited(area)}, since no open link inside it leads there", rooms)


# The names of areas that the bot groups, which players read

AREA_STEMS = ("Area", "Zone", "Section")
WING_STEMS = (
    "Amber wing", "Azure wing", "Bronze wing", "Copper wing", "Coral wing", "Grey wing", "Hazel wing", "Indigo wing",
    "Lilac wing", "Ochre wing", "Olive wing", "Russet wing", "Sable wing", "Slate wing", "Teal wing", "Umber wing",
)  # fmt: skip


def numbered_area(stem: str, number: int) -> str:
    return f"{stem} {number}"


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
NO_ARROWS = "No arrows join the cards, so the site has no links yet."


def arrows_skipped(arrows: Iterable[tuple[str, str, str]]) -> tuple[str, ...]:
    """Each with the names at its ends, and its label."""
    items = [f"{cited(a or '?')} to {cited(b or '?')}" + (f" ({cited(text)})" if text else "") for a, b, text in arrows]
    return about("Skipped arrows to a group or to nothing", items)
