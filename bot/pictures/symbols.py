"""How each thing looks, centred on the origin. Each differs from the rest in shape as well as colour."""

import math
from collections.abc import Iterable, Sequence

from bot.pictures import lettering
from bot.pictures.svg import Drawing, Point, centred, moved, polyline, rectangle, tag

PARCHMENT = "#eeddb4"
INK = "#35261a"
FADED = "#6b5335"
_CARD = "#fcf5e0"
RED = "#9c2a1c"
_BLUSH = "#f6d5c2"
_GREEN = "#2c5a34"
_MOSS = "#e0e9c6"
VIOLET = "#56308c"
BLUE = "#1d4f7a"
_YELLOW = "#ffd84d"
_AREA_INKS = ("#1d4f7a", "#8a3d10", "#1f5f55", "#7a2853", "#4d5a14")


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
        fill, edge, text = (_BLUSH, RED, INK) if unsure else (RED, INK, _CARD)
    radius = min(height / 2, 24) if way_out else 4
    parts = [
        moved(2, 4, rectangle(width, height, rx=radius, fill="#cdb583")),
        rectangle(width, height, rx=radius, fill=fill, stroke=edge, stroke_width=2.5),
    ]
    if way_out:
        inner = _CARD if fill == RED else edge
        parts.append(rectangle(width - 10, height - 10, rx=radius - 5, fill="none", stroke=inner, stroke_width=1.5))
    if name:
        parts.append(centred(name, fill=text))
    return "".join(parts)


def line(points: Iterable[Point], *, secret: bool = False, on_route: bool = False) -> str:
    """Its border of parchment shows which of two lines passes over the other."""
    width = 8 if on_route else 3.5
    colour = RED if on_route else FADED
    if secret:
        colour = VIOLET
    path = polyline(points)
    return tag(
        "g",
        tag("path", d=path, stroke=PARCHMENT, stroke_width=width + 5),
        tag("path", d=path, stroke=colour, stroke_width=width, stroke_dasharray="9 6" if secret else "none"),
        fill="none",
        stroke_linejoin="round",
    )


def stub(points: Sequence[Point]) -> str:
    """Dotted from its far end, so that the last dot is always as far from the question mark."""
    dots = tag(
        "path",
        d=polyline(reversed(points)),
        fill="none",
        stroke=BLUE,
        stroke_width=6,
        stroke_linecap="round",
        stroke_dasharray="0.1 11",
    )
    return dots + moved(*points[-1], unexplored())


def unexplored() -> str:
    disc = tag("circle", r=15, fill=BLUE, stroke=_CARD, stroke_width=2)
    return disc + centred(lettering.line("?", 24), fill=_CARD)


def area_ink(number: int) -> str:
    return _AREA_INKS[number % len(_AREA_INKS)]


def outline(width: float, height: float, number: int) -> str:
    """Thinner than any line, so that it is not taken for one."""
    ink = area_ink(number)
    return rectangle(width, height, rx=18, fill=ink, fill_opacity=0.13, stroke=ink, stroke_width=2)


def padlock() -> Drawing:
    """From the origin, to be set beside words."""
    shackle = tag("path", d="M6.5 15V10A6.5 6.5 0 0 1 19.5 10V15", fill="none", stroke=INK, stroke_width=4)
    body = moved(13, 23, rectangle(26, 19, rx=3, fill=INK), tag("circle", r=3.5, fill=_CARD))
    return Drawing(shackle + body, 26, 34)


def time_label(width: float, height: float, words: Drawing, *, secret: bool) -> str:
    return rectangle(width, height, rx=8, fill=PARCHMENT) + centred(words, fill=VIOLET if secret else INK)


def pin(*, unsure: bool) -> str:
    drop = tag(
        "path",
        d="M0 18C-5 10-14 4-14-6A14 14 0 0 1 14-6C14 4 5 10 0 18Z",
        fill=RED,
        stroke=_CARD,
        stroke_width=2.5,
    )
    eye = centred(lettering.line("?", 22), 0, -5, fill=_CARD) if unsure else tag("circle", cy=-6, r=5.5, fill=_CARD)
    return drop + eye


def cross() -> str:
    """The true position."""
    diamond = tag("path", d="M0-19 19 0 0 19-19 0Z", fill=VIOLET, stroke=_CARD, stroke_width=2.5)
    return diamond + tag("path", d="M-5.5-5.5 5.5 5.5M5.5-5.5-5.5 5.5", stroke=_CARD, stroke_width=3.5)


def ring(width: float, height: float) -> str:
    """Round the box of the true position, which must be found at a glance."""
    return rectangle(width + 14, height + 14, rx=12, fill="none", stroke=VIOLET, stroke_width=6)


def place() -> str:
    """A house, for any named place."""
    return tag("path", d="M0-13 12-2H9V10H-9V-2H-12Z", fill=INK, stroke=_CARD, stroke_width=2)


def entry() -> str:
    """A dot, for an entry of the key that has no name."""
    return tag("circle", r=6, fill=INK, stroke=_CARD, stroke_width=2)


def highlight(outline: str) -> str:
    """Round the hex that was asked for."""
    band = tag("path", d=outline, stroke=INK, stroke_width=9) + tag("path", d=outline, stroke=_YELLOW, stroke_width=5)
    return tag("g", band, fill="none", stroke_linejoin="round")


def name_plate(width: float, height: float, name: Drawing) -> str:
    return rectangle(width, height, rx=4, fill=_CARD, stroke=INK, stroke_width=1.5) + centred(name, fill=INK)


def trail(points: Iterable[Point]) -> str:
    dots = (tag("circle", cx=x, cy=y, r=4) for x, y in points)
    return tag("g", *dots, fill=BLUE, stroke=_CARD, stroke_width=1.5)


def arrow(points: Sequence[Point]) -> str:
    """Its tip is a little beyond the last point."""
    (from_x, from_y), (x, y) = points[-2:]
    turn = math.degrees(math.atan2(y - from_y, x - from_x))
    path = polyline(points)
    head = tag("path", d="M10 0-9-10V10Z", fill=RED, stroke=_CARD, stroke_width=1.5, transform=f"rotate({turn:.0f})")
    shaft = [tag("path", d=path, stroke=ink, stroke_width=width) for ink, width in ((_CARD, 8), (RED, 5))]
    return tag("g", *shaft, moved(x, y, head), fill="none", stroke_linejoin="round")


def tick() -> str:
    disc = tag("circle", r=15, fill=_GREEN, stroke=_CARD, stroke_width=2)
    return disc + tag("path", d="M-8 0-2.5 6 8-6", fill="none", stroke=_CARD, stroke_width=4)


def note(numbers: str, *, rightwards: bool = False) -> str:
    return _badge(numbers, radius=0, fill=_YELLOW, edge=INK, text=INK, rightwards=rightwards)


def stages(numbers: str) -> str:
    return _badge(numbers, radius=15, fill=RED, edge=_CARD, text=_CARD)


def onward(count: str) -> str:
    return _badge(f"+{count}", radius=3, fill=_CARD, edge=FADED, text=INK)


def _badge(words: str, *, radius: float, fill: str, edge: str, text: str, rightwards: bool = False) -> str:
    """It grows to one side only, so that on a corner it never reaches further from its box."""
    label = lettering.line(words, 22)
    width = max(30, label.width + 12)
    plate = rectangle(width, 30, rx=radius, fill=fill, stroke=edge, stroke_width=2)
    growth = width / 2 - 15
    return moved(growth if rightwards else -growth, 0, plate, centred(label, fill=text))
