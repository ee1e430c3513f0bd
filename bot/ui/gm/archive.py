"""Why an export cannot be loaded. These are plain text, not Markdown."""

from bot.ui.gm.settings import WORDS

BAD_CHECKSUM = "That export has been edited or damaged: its checksum does not match. Use the original."
IMPOSSIBLE_VALUE = "That export has been edited or damaged: it holds a value that no game can have."
NO_PARTY_IN_ZIP = "That zip file is not an Orienteer export: it has no party.json."
BAD_ZIP = "That zip file is truncated or damaged. Download the export again."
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


def flawed(part: str) -> str:
    noun = _PARTS.get(part) or f"the {part.replace('_', ' ')}"
    return f"That export has been edited or damaged: something is wrong with {noun}."
