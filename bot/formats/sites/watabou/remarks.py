"""About a One Page Dungeon, and the names and notes that it is given, having none of its own."""

from collections.abc import Iterable

from bot.ui.citing import about, about_texts

FORMAT = "One Page Dungeon"

ENTRANCE = "Entrance"
STAIRS_DOWN = "Stairs down"
WAY_OUT = "Way out"
ROOM = "Room"
JUNCTION = "Junction"

PASSAGE = "passage"
DOOR = "door"
ARCHWAY = "archway"
STAIRS = "stairs"
STEPS = "steps"
PANEL = "panel"  # A secret door, once it is found.
HIDDEN_DOOR = "secret door"
PORTCULLIS = "portcullis"
LOCKED_DOOR = "locked door"
BARRED_DOOR = "barred door"

IRREGULAR_DOORS = "The doors are not as the generator lays them, so corridors join the rooms they touch."


def numbered(name: str, number: int) -> str:
    return f"{name} {number}"


def way_label(step: tuple[int, int], kind: str) -> str:
    """`step` is east and south."""
    east, south = step
    if abs(east) > abs(south):
        return f"east {kind}" if east > 0 else f"west {kind}"
    return f"south {kind}" if south > 0 else f"north {kind}"


def too_large(squares: int) -> str:
    return f"This dungeon covers more than {squares:,} squares. Export a smaller one."


def notes_skipped(texts: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Skipped notes that lie in no room", texts)


def scenery_skipped(columns: object, water: object) -> tuple[str, ...]:
    return about("Skipped as scenery", [name for name, drawn in (("columns", columns), ("water", water)) if drawn])


def other_way_note(destination: str, label: str) -> str:
    return f"Also to {destination}: {label}"


def printed_note(reference: str | int, text: str) -> str:
    return f"Printed as {reference}: {text}" if reference else text


def round_room(width: int) -> str:
    return f"Round, {width} squares across"


def square_room(width: int, height: int) -> str:
    return f"{width} by {height} squares"


def bearing(east: int, south: int) -> str:
    """In squares from the start. West and north are negative."""
    legs = ((south, f"{south} south"), (-south, f"{-south} north"), (east, f"{east} east"), (-east, f"{-east} west"))
    taken = [leg for squares, leg in legs if squares > 0]
    if not taken:
        return "in the middle of the start"
    return f"{' and '.join(taken)} of the start"


def finding_note(facts: Iterable[str]) -> str:
    """From an area's shape, its bearing, or both."""
    return ", ".join(facts) + "."
