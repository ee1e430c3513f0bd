"""What the bot says when a message, a file or a picture does not get through as it should."""

from collections.abc import Set
from enum import Enum, auto

NOT_POSTED = "That is saved, but I could not post it in this channel. `/party status` shows where things stand."
UNDELIVERED = "Discord would not take my answer. `/party status` shows where things stand."
BOX_READY = "The text box is ready."
BOX_FIRST_PAGE = "Text, line by line"
BOX_LATER_PAGE = "Continued"
NO_PICTURE = "-# I could not draw the picture."
CUT_SHORT = "*This is too long for Discord. The file below has all of it.*"

DRAWING = "Drawing the picture"
COPYING = "Copying the prep"
INVENTING = "Making it up"
READING = "Reading the file"


def working(doing: str, done: int, total: int) -> str:
    return f"⏳ {doing}: {100 * done // total}%" if total else f"⏳ {doing}."


def file_too_large(size: int, limit: int) -> str:
    return f"That file is too large: {size / 2**20:.1f} MB, and the limit is {limit >> 20} MB."


class Need(Enum):
    """What the bot must have in order to post in a channel."""

    MEMBERSHIP = auto()
    PLACE_IN_THREAD = auto()
    VIEW = auto()
    SEND = auto()
    SEND_IN_THREADS = auto()
    ATTACH = auto()


_REMEDIES = {
    Need.MEMBERSHIP: "- This server has my commands, but I am not a member. Add me again, with the `bot` scope.",
    Need.PLACE_IN_THREAD: "- I am not in this private thread. Mention me in it to add me.",
    Need.VIEW: "- I need the **View Channel** permission.",
    Need.SEND: "- I need the **Send Messages** permission.",
    Need.SEND_IN_THREADS: "- I need the **Send Messages in Threads** permission.",
    Need.ATTACH: "- I need the **Attach Files** permission.",
}


def lacking(needs: Set[Need]) -> str:
    opening = (
        "The game works here, but I cannot always post by myself. Your announcements may show as replies to your "
        "commands, and old buttons may look live. To put that right:"
    )
    return _with_remedies(opening, needs)


def not_copied(channel: int, needs: Set[Need]) -> str:
    opening = (
        f"That is saved, but I could not post it in <#{channel}>, whose party this thread shares. "
        "Tell the players there: `/party status` shows them where things stand."
    )
    return _with_remedies(opening, needs)


def _with_remedies(opening: str, needs: Set[Need]) -> str:
    return "\n".join([opening, *(_REMEDIES[need] for need in Need if need in needs)])
