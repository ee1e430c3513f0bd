"""Why an export cannot be loaded. These are plain text, not Markdown."""

from bot.ui.gm.settings import WORDS
from rules.basics import limits

BAD_CHECKSUM = "That export has been edited or damaged: its checksum does not match. Use the original."
IMPOSSIBLE_VALUE = "That export has been edited or damaged: it holds a value that no game can have."
NO_PARTY_IN_ZIP = "That zip file is not an Orienteer export: it has no party.json."
BAD_ZIP = "That zip file is truncated or damaged. Download the export again."
UNUSUAL_ZIP = "That zip file is packed in a way that I do not read. Use the original, or the party.json inside it."
TOO_DEEP = "That file is nested too deeply to be an Orienteer export."
BAD_JSON = "That export is truncated or damaged: it is not valid JSON. Download it again."
NOT_AN_EXPORT = "That is not an Orienteer export. Use a file from /gm export, or /prep for your own prep."

_PARTS = {
    **{name: words.noun for name, words in WORDS.items()},
    "name_or_die": "a name or a table's die",
    "character_names": "the characters' names",
    "position": "the party's position",
    "site": "a site",
    "map": "a map",
    "maker": "a map's maker",
    "table": "a table",
    "table_row": f"a table's row, which may have {limits.TEXT_LENGTH:,} characters",
    "room_text": f"a room's note or description, which may have {limits.TEXT_LENGTH:,} characters",
    "key_entry": f"an entry of the hex key, which may have {limits.TEXT_LENGTH:,} characters",
    "key_size": f"the hex key, which may have {limits.KEY_ENTRIES:,} entries in {limits.HEXES:,} hexes",
}
_TOO_MUCH = {
    "text": "a text of more than {:,} characters",
    "list": "a list of more than {:,} items",
    "values": "more than {:,} values",
    "characters": "more than {:,} characters of text",
}


def too_large(limit: int) -> str:
    return f"That file is too large: an export unpacks to at most {limit >> 20} MB."


def too_new(version: int, known: int) -> str:
    return (
        f"That export is from a newer Orienteer (format version {version}; I read up to {known}). "
        "Ask my host to upgrade."
    )


def invalid(where: str, fault: str) -> str:
    return f"That export has been edited or damaged, at {where}: {fault}."


def too_much(where: str, of: str, limit: int) -> str:
    return invalid(where, f"it has {_TOO_MUCH[of].format(limit)}, which no game can have")


def too_much_prep(limit: int) -> str:
    return f"That export has more than {limit >> 20} MB of sites, tables and key, the most that a party may have."


def unknown_field(name: str) -> str:
    return invalid(name[:40], "an export has no such field")


def missing_field(name: str) -> str:
    return invalid(name, "it is missing")


def flawed(part: str) -> str:
    noun = _PARTS.get(part) or f"the {part.replace('_', ' ')}"
    return f"That export has been edited or damaged: something is wrong with {noun}."
