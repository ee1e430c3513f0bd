"""Which font draws a character: the bundled Noto Sans if it can, else one of the system's."""

import os
from functools import cache, lru_cache
from pathlib import Path

import fontpkg  # type: ignore[import-untyped]
import uharfbuzz as hb  # type: ignore[import-untyped]

EM = 1000  # Every font is scaled to this many units.
_WEIGHT = 600


@lru_cache(maxsize=8192)
def font_for(character: str) -> hb.Font | None:
    if has(_bundled(), character):
        return _bundled()
    return next((font for font in _system_fonts() if has(font, character)), None)


def has(font: hb.Font, character: str) -> bool:
    return bool(font.get_nominal_glyph(ord(character)))


@cache
def _bundled() -> hb.Font:
    return _open(fontpkg.path("Noto Sans"))


@cache
def _system_fonts() -> list[hb.Font]:
    """Best match first. The files are mapped, not read, so a font costs little until it is used."""
    folders = (
        "/usr/share/fonts",
        "/usr/local/share/fonts",
        "~/.local/share/fonts",
        "~/.fonts",
        "/System/Library/Fonts",
        "/Library/Fonts",
        "~/Library/Fonts",
        os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
    )
    files = [
        file
        for folder in folders
        for file in Path(os.path.expanduser(folder)).glob("**/*.[otOT][tT][fcFC]")  # noqa: PTH111 - No home is fine.
        if os.access(file, os.R_OK) and file.is_file() and file.stem != "LastResort"  # That one is all tofu.
    ]
    fonts = map(_open, sorted(files, key=_preference))
    return [font for font in fonts if not (font.face.has_color_png or font.face.has_color_paint)]


def _preference(file: Path) -> tuple[bool | Path, ...]:
    name = file.stem.lower()
    slanted = "italic" in name or "oblique" in name
    return slanted, not name.startswith("notosans"), "sans" not in name, not name.endswith("bold"), file


def _open(file: Path) -> hb.Font:
    font = hb.Font(hb.Face(hb.Blob.from_file_path(file)))
    font.scale = (EM, EM)
    font.set_variations({"wght": _WEIGHT})
    return font
