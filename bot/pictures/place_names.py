"""Where on the country each place's name goes."""

from collections.abc import Sequence
from itertools import product

from bot.pictures import lettering
from bot.pictures.geometry import Rect
from bot.pictures.svg import Drawing, Point

_SIZE = 20
_WIDEST = 200
_GAPS = (17, 30, 48, 66)  # From the middle of a place's mark to the edge of its name.
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.6, 1), (-0.6, 1), (0.6, -1), (-0.6, -1))


def name_label(name: str) -> Drawing:
    return lettering.line(lettering.shortened(name, _SIZE, _WIDEST), _SIZE)


def clear_spot(
    label: Drawing, mark: Point, bounds: Rect, taken: Sequence[Rect], detail: Sequence[Point]
) -> Rect | None:
    """Near its mark and on nothing that is taken, hiding as little detail as it can."""
    width, height = label.width + 10, label.height + 2
    room = Rect(bounds.x, bounds.y, bounds.width - width, bounds.height - height)
    others = [rect for rect in taken if not rect.holds(mark)]
    choices = []
    for gap, (across, down) in product(_GAPS, _SIDES):
        x, y = mark[0] + across * (gap + width / 2), mark[1] + down * (gap + height / 2)
        spot = Rect(x, y, width, height)
        if room.holds((x, y)) and not any(map(spot.grown(2).overlaps, taken)):
            hidden = sum(map(spot.grown(6).holds, detail))
            crossed = sum(rect.meets(mark, (x, y)) for rect in others)
            choices.append((hidden + 5 * crossed + gap / 10, spot))
    return min(choices, key=lambda choice: choice[0])[1] if choices else None
