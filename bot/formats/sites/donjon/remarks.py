"""The names and notes that a donjon dungeon is given."""

from collections.abc import Iterable, Mapping

FORMAT = "donjon dungeon"
EXITS = {"up": "Stairs up", "down": "Stairs down"}
WAY_OUT = "Way out"

# A trap or a lock does not show until the door is tried, and a secret door is a panel once it is found.
_LOOKS = {"arch": "archway", "portcullis": "portcullis", "secret": "panel"}


def corridor(number: int) -> str:
    return f"C{number}. Corridor"


def door_label(side: str, kind: str) -> str:
    return f"{side} {_LOOKS.get(kind, 'door')}"


def exit_label(stairs: str) -> str:
    """As it is seen on the way in, so stairs that lead up and out are first taken down."""
    return {"up": "stairs down", "down": "stairs up"}.get(stairs, "passage")


def door_note(side: str, room: int | None, texts: Iterable[str]) -> str:
    return f"{side.capitalize()}{f', to {room}' if room else ''}: {'. '.join(texts)}"


def in_the_corridor(feature: str) -> str:
    return f"In the corridor outside: {feature}"


def size(width: int, height: int) -> str:
    return f"{width} by {height} feet."


def detail(kind: str, texts: Iterable[str]) -> str:
    return f"{kind.replace('_', ' ').capitalize()}: {'; '.join(texts)}"


def about(name: str, details: Mapping[str, str | None], wandering: Mapping[str, str]) -> list[str]:
    rolls = [f"{roll}: {text}" for roll, text in wandering.items()]
    general = (detail(kind, [text]) for kind, text in details.items() if text)
    return [name, *general, *["Wandering monsters"] * bool(rolls), *rolls]
