"""What is said of a file as a whole. Each reader's own words are in the `remarks.py` beside it.

Remarks are plain text, escaped on their way into a message. A function that lists things returns a tuple: one remark,
or none when there is nothing to list. What starts in lower case follows a `where`.
"""

from typing import Literal

from bot.ui.citing import Excerpts, about_lines, about_rows, cited

Kind = Literal["site", "table", "key"]
Checkable = Literal[Kind, "terrain"]
Appearance = Literal[Kind, "json", "mermaid", "sheet", "prose", "lines"]
JsonFormat = Literal["canvas", "watabou", "donjon", "foundry"]

# Files that no reader takes

_PICTURE_ADVICE = "Type what it shows, or export it as text or JSON."
PNG = f"This looks like a PNG picture, which cannot be read. {_PICTURE_ADVICE}"
JPEG = f"This looks like a JPEG picture, which cannot be read. {_PICTURE_ADVICE}"
SVG = f"This looks like an SVG picture, which cannot be read. {_PICTURE_ADVICE}"
OTHER_PICTURE = f"This looks like a picture, which cannot be read. {_PICTURE_ADVICE}"
PDF = "This looks like a PDF. Copy the text out of it."
OLD_OFFICE = "This looks like an old or password-protected Office file. Save it as xlsx, CSV or plain text."
WORD = "This looks like a Word document. Copy its text, or save it as plain text."
OPEN_DOCUMENT = "This looks like an OpenDocument file. Save it as xlsx, CSV or plain text."
RTF = "This looks like rich text (RTF). Save it as plain text."
ZIP = "This looks like a zip archive. Unpack it, and upload one file from it."
COMPRESSED = "This looks like a compressed archive. Unpack it first."
WEB_PAGE = "This looks like a web page or XML. Copy the text out of it, or export it as CSV."
OTHER_MERMAID = "This looks like Mermaid, but no flowchart. Make it one."
GIT_LFS = "This looks like a Git LFS pointer. Download the file that it stands for."
GRAPHVIZ = "This looks like a Graphviz graph. Write its links as: hall - crypt."
BINARY = "This looks like binary data, or text in an unusual encoding. Save it as UTF-8 text, CSV, xlsx or JSON."
EMPTY = "This is empty. Check that the file was saved with its text."


def too_large(megabytes: int) -> str:
    return f"This file is larger than {megabytes} MB. Keep only the part that you need."


# Text


def decoded_as(encoding: str) -> str:
    return f"The text was read as {encoding.replace('cp', 'windows-')}. If letters look wrong, save the file as UTF-8."


def too_many_lines(limit: int) -> str:
    return f"This has more than {limit:,} lines. Keep only the part that you need."


def text_too_long(where: str, length: int, limit: int) -> str:
    return f"{where}: the text has {length:,} characters and the limit is {limit:,}. Shorten it."


# JSON

JSON_TOO_DEEP = "This JSON is nested too deeply, or holds a huge number. Export it again."
_JSON_FORMATS: dict[JsonFormat, str] = {
    "canvas": "an Obsidian Canvas",
    "watabou": "a One Page Dungeon",
    "donjon": "a donjon dungeon",
    "foundry": "a Foundry table",
}


def json_broken(line: int) -> str:
    return f"Line {line}: this looks like JSON, but it is broken or cut short here. Export it again."


def json_field_too_long(source: JsonFormat, field: str) -> str:
    return f'This looks like {_JSON_FORMATS[source]}, but "{field}" has too many items. Split it.'


def json_field_wrong(source: JsonFormat, field: str) -> str:
    return f'This looks like {_JSON_FORMATS[source]}, but "{field}" is missing or has a wrong value. Export it again.'


# The wrong kind of prep

_APPEARANCES: dict[Appearance, str] = {
    "site": "a site",
    "table": "a table",
    "key": "a hex key",
    "json": "JSON from some other program",
    "mermaid": 'a Mermaid diagram without a "flowchart" line',
    "sheet": "a sheet with no column of rolls or hexes",
    "prose": "prose",
    "lines": "plain lines of text",
}
_ADVICE: dict[Kind, str] = {
    "site": (
        "A site is a room key, with a heading, number or bold name for each room, or lines such as: exit - crypts. "
        "Mermaid, Watabou, donjon and Canvas files also work."
    ),
    "table": "A table is lines such as: 1-2 goblins. Markdown, CSV, xlsx and Foundry tables also work.",
    "key": 'A hex key is lines such as: 0304 Ruined tower. Text Mapper and a sheet with a "Hex" column work.',
}


NO_ROOMS = f"No rooms were found in this. {_ADVICE['site']}"


def no_known_kind(seen: Appearance) -> str:
    return f"This looks like {_APPEARANCES[seen]}, not a site, a table or a hex key."


def wrong_kind(seen: Appearance, wanted: Kind) -> str:
    return f"This looks like {_APPEARANCES[seen]}, not {_APPEARANCES[wanted]}. {_ADVICE[wanted]}"


# Choices


def no_such_choice(last: int) -> str:
    return f"There is no such choice: this file offers {f'0 to {last}' if last else 'only 0'}."


def choice_failed(label: str, reason: str) -> str:
    return f"Could not read {cited(label)}. {reason}"


def too_many_choices(limit: int) -> str:
    return f"Only {limit} choices are offered. Split the file to reach the others."


def titled_choice(title: str, line: int) -> str:
    return f"{title} (line {line})"


# What no choice reads


def front_matter_skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Skipped as front matter", lines)


def rest_skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Skipped, as no part of what was read", lines)


def table_skipped(title: str, rows: Excerpts) -> tuple[str, ...]:
    which = f"the table {cited(title)}, which" if title else "a table that"
    return about_rows(f"Skipped {which} could not be read as this kind of prep", rows)


def named(kind: Checkable) -> str:
    return "terrain speeds" if kind == "terrain" else f"a {kind}"


def read_as(kind: Checkable, format_name: str) -> str:
    return f"Read as {named(kind)}: {format_name}"


def also_holds(kind: Kind) -> str:
    return f"This file also holds a {kind}. Read it with: --as {kind}"


def choice(index: int, label: str, *, was_read: bool) -> str:
    if was_read:
        return f"Choice {index} (read): {label}"
    return f"Choice {index}: {label}"


def renamed(old: str, new: str) -> str:
    return f"Renamed: {old} = {new}"


def guess(remark: str) -> str:
    return f"Guess: {remark}"


def warning(remark: str) -> str:
    return f"Warning: {remark}"


def needs_the_gm(remark: str) -> str:
    return "For the GM: " + remark.replace("\n", "\n    ")


def in_full(details: str) -> tuple[str, ...]:
    return (f"In full:\n{details.rstrip()}",) if details else ()


def comments_not_kept(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Comments and headings are not saved", lines)
