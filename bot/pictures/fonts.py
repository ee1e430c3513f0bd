"""Which font draws a character: the bundled Noto Sans if it can, else one of the system's."""

import os
from contextlib import suppress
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
    return next((font for font in system_fonts() if has(font, character)), None)


def has(font: hb.Font, character: str) -> bool:
    return bool(font.get_nominal_glyph(ord(character)))


@cache
def _bundled() -> hb.Font:
    return _open(fontpkg.path("Noto Sans"))


@cache
def system_fonts() -> list[hb.Font]:
    """Best match first. The files are mapped, not read, so a font costs little until it is used."""
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    folders = [f"{folder}/fonts" for folder in shared.split(":") if folder]
    folders += [
        "~/.local/share/fonts",
        "~/.fonts",
        "/System/Library/Fonts",
        "/Library/Fonts",
        "~/Library/Fonts",
    ]
    folders.append(os.environ.get("WINDIR", "C:/Windows") + "/Fonts")
    files: list[Path] = []
    for folder in folders:
        with suppress(OSError, RuntimeError):  # A container's user may have no home.
            files += Path(folder).expanduser().glob("**/*.[otOT][tT][fcFC]")
    fonts = []
    for file in sorted(files, key=_preference):
        if file.stem != "LastResort":  # macOS's font of placeholders claims every character.
            with suppress(hb.HarfBuzzError):
                fonts.append(_open(file))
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
