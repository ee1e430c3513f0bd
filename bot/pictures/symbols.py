"""How each thing looks, centred on the origin. Each differs from the rest in shape as well as colour."""

from collections.abc import Iterable

from bot.pictures import lettering
from bot.pictures.svg import Drawing, Point, centred, moved, polyline, rectangle, tag

PARCHMENT = "#eeddb4"
INK = "#35261a"
FADED = "#6b5335"
_CARD = "#fcf5e0"
_RED = "#9c2a1c"
_BLUSH = "#f6d5c2"
_GREEN = "#2c5a34"
_MOSS = "#e0e9c6"
_VIOLET = "#56308c"


def box(
    width: float,
    height: float,
    name: Drawing | None = None,
    *,
    way_out: bool,
    here: bool = False,
    unsure: bool = False,
) -> str:
    fill, edge, text = (_MOSS, _GREEN, INK) if way_out else (_CARD, INK, INK)
    if here:
        fill, edge, text = (_BLUSH, _RED, INK) if unsure else (_RED, INK, _CARD)
    radius = min(height / 2, 24) if way_out else 4
    parts = [
        moved(2, 4, rectangle(width, height, rx=radius, fill="#cdb583")),
        rectangle(width, height, rx=radius, fill=fill, stroke=edge, stroke_width=2.5),
    ]
    if way_out:
        inner = _CARD if fill == _RED else edge
        parts.append(rectangle(width - 10, height - 10, rx=radius - 5, fill="none", stroke=inner, stroke_width=1.5))
    if name:
        parts.append(centred(name, fill=text))
    return "".join(parts)


def line(points: Iterable[Point], *, secret: bool = False, on_route: bool = False) -> str:
    """Its border of parchment shows which of two lines passes over the other."""
    width = 8 if on_route else 3.5
    colour = _RED if on_route else FADED
    if secret:
        colour = _VIOLET
    path = polyline(points)
    return tag(
        "g",
        tag("path", d=path, stroke=PARCHMENT, stroke_width=width + 5),
        tag("path", d=path, stroke=colour, stroke_width=width, stroke_dasharray="9 6" if secret else "none"),
        fill="none",
        stroke_linejoin="round",
    )


def time_label(width: float, height: float, words: Drawing, *, secret: bool) -> str:
    return rectangle(width, height, rx=8, fill=PARCHMENT) + centred(words, fill=_VIOLET if secret else INK)


def pin(*, unsure: bool) -> str:
    drop = tag(
        "path",
        d="M0 18C-5 10-14 4-14-6A14 14 0 0 1 14-6C14 4 5 10 0 18Z",
        fill=_RED,
        stroke=_CARD,
        stroke_width=2.5,
    )
    eye = centred(lettering.line("?", 22), 0, -5, fill=_CARD) if unsure else tag("circle", cy=-6, r=5.5, fill=_CARD)
    return drop + eye


def cross() -> str:
    """The true position."""
    diamond = tag("path", d="M0-19 19 0 0 19-19 0Z", fill=_VIOLET, stroke=_CARD, stroke_width=2.5)
    return diamond + tag("path", d="M-5.5-5.5 5.5 5.5M5.5-5.5-5.5 5.5", stroke=_CARD, stroke_width=3.5)


def stages(numbers: str) -> str:
    return _badge(numbers, radius=14, fill=_RED, edge=_CARD, text=_CARD)


def onward(count: str) -> str:
    return _badge(f"+{count}", radius=3, fill=_CARD, edge=FADED, text=INK)


def _badge(words: str, *, radius: float, fill: str, edge: str, text: str) -> str:
    """It grows to the left, so that on a right-hand corner it never reaches further from its box."""
    label = lettering.line(words, 19)
    width = max(28, label.width + 12)
    plate = rectangle(width, 28, rx=radius, fill=fill, stroke=edge, stroke_width=2)
    return moved(14 - width / 2, 0, plate, centred(label, fill=text))
