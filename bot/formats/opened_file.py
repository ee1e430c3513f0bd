"""A file, opened as far as it can be without knowing what it is for."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property

from bot.formats import remarks as words
from bot.formats.reading import UPLOAD_BYTES, Unreadable
from bot.formats.sheets import delimited, markdown, workbook
from bot.formats.sheets.grid import Grid
from bot.formats.sheets.remarks import WORKBOOK_EMPTY
from bot.formats.text.document import Document, lines_of, parse
from bot.formats.text.encoding import encoding_of
from bot.formats.text.lines import Lines, has_content, numbered_lines
from bot.ui.citing import without_controls

_FOREIGN = {
    rb"\x89PNG": words.PNG,
    rb"\xff\xd8\xff": words.JPEG,
    rb"GIF8[79]a|RIFF....WEBP": words.OTHER_PICTURE,
    rb"(?:<\?xml[^>]*+>\s*+)?<(?:!DOCTYPE )?svg": words.SVG,
    rb"%PDF-": words.PDF,
    rb"\xd0\xcf\x11\xe0": words.OLD_OFFICE,
    rb"\{\\rtf": words.RTF,
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": words.COMPRESSED,
    rb"\s*+<(?i:\?xml|!doctype|html)": words.WEB_PAGE,
    rb"\s*+(?:(?:sequence|state|class|er)Diagram|mindmap\s*+\n)": words.OTHER_MERMAID,
    rb"version https://git-lfs": words.GIT_LFS,
    rb"\s*+(?:strict )?(?:di)?graph [\w\" ]*+\{": words.GRAPHVIZ,
}
# A table's first row may begin with another table's {name}.
_JSON = re.compile(r'\s*+(?:\{(?![^\s{}":][^{}":\n]*+\})|\[\s*+[\[{"\]]\s*+[\[{"]|\[\s*+(?:[{"\]]|\d++\s*+,))')
_COMMENT = re.compile(r"^[ \t]*+//.*", re.MULTILINE)
_FENCE = re.compile(r"^(?:```|~~~)(?!mermaid)\w*+[ \t]*+$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---[ \t]*+\n[\w-]++:.{0,2000}?\n---[ \t]*+$", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class OpenedFile:
    """It has text, or JSON, or sheets. The text lacks any front matter or fence round the whole."""

    text: str = ""
    json: dict[str, object] | list[object] | None = None
    sheets: list[Grid] = field(default_factory=list)
    guesses: tuple[str, ...] = ()

    @cached_property
    def document(self) -> Document:
        return parse(self.text)

    @cached_property
    def lines(self) -> Lines:
        return lines_of(self.text)

    @cached_property
    def tables(self) -> list[Grid]:
        """Those that stand among the lines of a document."""
        return markdown.grids(self.lines)

    @cached_property
    def grids(self) -> list[Grid]:
        """The text as rows and columns, if it can be seen that way."""
        return self.sheets or self.tables or delimited.grids(self.text)


def open_file(data: bytes) -> OpenedFile:
    if len(data) > UPLOAD_BYTES:
        raise Unreadable(words.too_large(UPLOAD_BYTES // 2**20))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        if sheets := workbook.grids(data):
            return OpenedFile(sheets=sheets)
        raise Unreadable(WORKBOOK_EMPTY)
    for signature, message in _FOREIGN.items():
        if re.match(signature, data, re.DOTALL):
            raise Unreadable(message)
    if not (encoding := encoding_of(data)):
        raise Unreadable(words.BINARY)
    text = without_controls(data.decode(encoding)).lstrip("\ufeff")
    guesses: tuple[str, ...] = () if encoding.startswith("utf") else (words.decoded_as(encoding),)
    if matter := _FRONT_MATTER.match(text):
        guesses += words.front_matter_skipped([line for line in numbered_lines(matter[0]) if has_content(line[1])])
        text = "\n" * matter[0].count("\n") + text[matter.end() :]
    if _FENCE.match(text.lstrip()) and text.count("```") <= 2:
        text = _FENCE.sub("", text)
    if not text.strip():
        raise Unreadable(words.EMPTY)
    if _JSON.match(uncommented := _COMMENT.sub("", text)):
        return OpenedFile(json=_json(uncommented), guesses=guesses)
    return OpenedFile(text, guesses=guesses)


def _json(text: str) -> dict[str, object] | list[object]:
    try:
        value: dict[str, object] | list[object] = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Unreadable(words.json_broken(error.lineno)) from None
    except (RecursionError, ValueError):
        raise Unreadable(words.JSON_TOO_DEEP) from None
    return value
