"""From SVG to pixels."""

import math

import resvg_py

from bot.pictures.svg import Drawing, tag

_SHARP_ZOOM = 1.5
_SHARP_PIXELS = 1_200_000  # Enough for any phone, so a larger drawing is not enlarged.
_MOST_PIXELS = 9_000_000  # Keeps the densest map within Discord's upload limit.


def png(drawing: Drawing) -> bytes:
    area = drawing.width * drawing.height
    zoom = min(_SHARP_ZOOM, max(1, math.sqrt(_SHARP_PIXELS / area)), math.sqrt(_MOST_PIXELS / area))
    document = tag(
        "svg",
        drawing.svg,
        xmlns="http://www.w3.org/2000/svg",
        width=round(drawing.width * zoom),
        height=round(drawing.height * zoom),
        viewBox=f"0 0 {drawing.width:.1f} {drawing.height:.1f}",
    )
    return resvg_py.svg_to_bytes(svg_string=document, skip_system_fonts=True)
