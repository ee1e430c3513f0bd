"""The text of a key entry that was a row of a sheet: its name and description as prose, then its other cells."""

import re
from collections.abc import Iterable

DESCRIPTION = re.compile(r"(?:\w+[ _])?desc(?:ription)?|notes?|text|details?|contents?|summary", re.IGNORECASE)

_HEADING = r"[^:;.,\n]{1,40}"
_HEADED = re.compile(f"{_HEADING}: ")
_NEXT_CELL = re.compile(f"; (?={_HEADING}: )")


def row_text(name: str, description: str, others: Iterable[str]) -> str:
    """Each of `others` has its heading, and gets a line."""
    opening = (
        description if re.match(rf"{re.escape(name)}(?!\w)", description) else f"{name.rstrip('.')}. {description}"
    )
    return "\n".join(filter(None, (opening if name and description else name or description, *others)))


def without_headings(text: str, name: str) -> str:
    """Earlier releases stored a row as `Name: …; Description: …`. Any other text stays as it is."""
    if not _HEADED.match(text):
        return text
    cells = {cell: cell.split(": ", 1) for cell in _NEXT_CELL.split(text)}
    named = next((cell for cell, (_, value) in cells.items() if value == name), "")
    told = next((cell for cell, (heading, _) in cells.items() if cell != named and DESCRIPTION.fullmatch(heading)), "")
    if not (named or told):
        return text
    others = (cell for cell in cells if cell not in (named, told))
    return row_text(named and name, told and cells[told][1], others)
