"""The little SVG that the pictures need. Text arrives as outlines, so no name is ever markup."""

from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]


class Drawing(NamedTuple):
    """Elements, and the room that they take to the right of and below the origin."""

    svg: str
    width: float
    height: float


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """An element. An underscore in an attribute's name stands for a hyphen."""
    pairs = " ".join(
        f'{key.replace("_", "-")}="{round(value, 3) if isinstance(value, float) else value}"'
        for key, value in attributes.items()
    )
    return f"<{name} {pairs}>{''.join(children)}</{name}>"


def moved(x: float, y: float, *children: str) -> str:
    return tag("g", *children, transform=f"translate({x:.1f} {y:.1f})")


def centred(drawing: Drawing, x: float = 0, y: float = 0, *, fill: str) -> str:
    return tag("g", moved(x - drawing.width / 2, y - drawing.height / 2, drawing.svg), fill=fill)


def beside(*drawings: Drawing, gap: float = 4) -> Drawing:
    """Left to right, with their middles level."""
    height = max(drawing.height for drawing in drawings)
    parts, left = [], 0.0
    for drawing in drawings:
        parts.append(moved(left, (height - drawing.height) / 2, drawing.svg))
        left += drawing.width + gap
    return Drawing("".join(parts), left - gap, height)


def stacked(*drawings: Drawing, gap: float = 0) -> Drawing:
    """Top to bottom, centred."""
    width = max(drawing.width for drawing in drawings)
    parts, top = [], 0.0
    for drawing in drawings:
        parts.append(moved((width - drawing.width) / 2, top, drawing.svg))
        top += drawing.height + gap
    return Drawing("".join(parts), width, top - gap)


def rectangle(width: float, height: float, **attributes: str | float) -> str:
    """Centred on the origin."""
    return tag("rect", x=-width / 2, y=-height / 2, width=width, height=height, **attributes)


def polyline(points: Iterable[Point]) -> str:
    """Path data that joins the points."""
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
