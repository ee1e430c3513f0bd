"""From SVG to pixels."""

import math

import resvg_py

from bot.pictures.svg import Drawing, tag

# Time goes by the pixel, so a small drawing is enlarged only as far as a phone can show, and a large one
# is reduced while its names stay readable.
_USUAL_PIXELS = 600_000
_LEAST_ZOOM, _MOST_ZOOM = 0.62, 1.5
_MOST_PIXELS = 9_000_000  # Keeps the densest map well within Discord's upload limit.


def png(drawing: Drawing) -> bytes:
    area = drawing.width * drawing.height
    zoom = min(max(_LEAST_ZOOM, math.sqrt(_USUAL_PIXELS / area)), _MOST_ZOOM, math.sqrt(_MOST_PIXELS / area))
    document = tag(
        "svg",
        drawing.svg,
        xmlns="http://www.w3.org/2000/svg",
        width=round(drawing.width * zoom),
        height=round(drawing.height * zoom),
        viewBox=f"0 0 {drawing.width:.1f} {drawing.height:.1f}",
    )
    return resvg_py.svg_to_bytes(svg_string=document, skip_system_fonts=True)
