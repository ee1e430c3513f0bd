"""A file, opened as far as it can be without knowing what it is for."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from bot.formats.reading import UPLOAD_BYTES, Unreadable
from bot.formats.sheets import delimited, markdown, workbook
from bot.formats.sheets.grid import Grid
from bot.formats.text.encoding import decode
from bot.formats.text.lines import Lines, numbered_lines, without_controls

Model = TypeVar("Model", bound=BaseModel)

_PICTURE = "picture, which cannot be read. Type what it shows, or export it as text or JSON"
_FOREIGN = {
    rb"\x89PNG": f"a PNG {_PICTURE}",
    rb"\xff\xd8\xff": f"a JPEG {_PICTURE}",
    rb"GIF8[79]a|RIFF....WEBP": f"a {_PICTURE}",
    rb"(?:<\?xml[^>]*+>\s*+)?<(?:!DOCTYPE )?svg": f"an SVG {_PICTURE}",
    rb"%PDF-": "a PDF. Copy the text out of it",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as xlsx, CSV or plain text",
    rb"\{\\rtf": "rich text (RTF). Save it as plain text",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a compressed archive. Unpack it first",
    rb"\s*+<(?i:\?xml|!doctype|html)": "a web page or XML. Copy the text out of it, or export it as CSV",
    rb"\s*+(?:(?:sequence|state|class|er)Diagram|mindmap\s*+\n)": "Mermaid, but no flowchart. Make it one",
    rb"version https://git-lfs": "a Git LFS pointer. Download the file that it stands for",
    rb"\s*+(?:strict )?(?:di)?graph [\w\" ]*+\{": "a Graphviz graph. Write its links as: hall - crypt",
}
_JSON = re.compile(r'\s*+(?:\{|\[\s*+[\[{"\]]\s*+[\[{"]|\[\s*+(?:[{"\]]|\d++\s*+,))')
_COMMENT = re.compile(r"^[ \t]*+//.*", re.MULTILINE)
_FENCE = re.compile(r"^(?:```|~~~)(?!mermaid)\w*+[ \t]*+$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---[ \t]*+\n[\w-]++:.{0,2000}?\n---[ \t]*+$", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Upload:
    """It has text, or JSON, or sheets."""

    text: str = ""
    json: dict[str, object] | list[object] | None = None
    sheets: list[Grid] = field(default_factory=list)
    guesses: tuple[str, ...] = ()

    @cached_property
    def lines(self) -> Lines:
        return numbered_lines(self.text)

    @cached_property
    def grids(self) -> list[Grid]:
        """The text as rows and columns, if it can be seen that way."""
        return self.sheets or markdown.grids(self.lines) or delimited.grids(self.text)


def open_upload(data: bytes) -> Upload:
    if len(data) > UPLOAD_BYTES:
        raise Unreadable(f"This file is larger than {UPLOAD_BYTES // 2**20} MB. Keep only the part that you need.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        if sheets := workbook.grids(data):
            return Upload(sheets=sheets)
        raise Unreadable("This workbook is empty. Save it again with its cells filled in.")
    for signature, what in _FOREIGN.items():
        if re.match(signature, data, re.DOTALL):
            raise Unreadable(f"This looks like {what}.")
    text, guesses = decode(data)
    text = _unwrapped(without_controls(text).lstrip("\ufeff"))
    if not text.strip():
        raise Unreadable("This is empty. Check that the file was saved with its text.")
    if _JSON.match(uncommented := _COMMENT.sub("", text)):
        return Upload(json=_json(uncommented), guesses=guesses)
    return Upload(text, guesses=guesses)


def _unwrapped(text: str) -> str:
    """Without front matter, or a code fence round the whole. Every line keeps its number."""
    if matter := _FRONT_MATTER.match(text):
        text = "\n" * matter[0].count("\n") + text[matter.end() :]
    return _FENCE.sub("", text) if _FENCE.match(text.lstrip()) and text.count("```") <= 2 else text


def _json(text: str) -> dict[str, object] | list[object]:
    try:
        value: dict[str, object] | list[object] = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"Line {error.lineno}: this looks like JSON, but it is broken or cut short here. Export it again."
        ) from None
    except (RecursionError, ValueError):
        raise Unreadable("This JSON is nested too deeply, or holds a huge number. Export it again.") from None
    return value


def validated(model: type[Model], value: object, what: str) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = ".".join(map(str, fault["loc"]))
        cause = "has too many items" if fault["type"] == "too_long" else "is missing or has a wrong value"
        remedy = "Split it" if fault["type"] == "too_long" else "Export it again"
        raise Unreadable(f'This looks like {what}, but "{place}" {cause}. {remedy}.') from None
