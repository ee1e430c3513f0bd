"""What the bot says when a message, a file or a picture does not get through as it should."""

NOT_POSTED = "That is saved, but I could not post it in this channel. `/party status` shows where things stand."
UNDELIVERED = "Discord would not take my answer. `/party status` shows where things stand."
BOX_READY = "The text box is ready."
BOX_FIRST_PAGE = "Text, line by line"
BOX_LATER_PAGE = "Continued"
NO_PICTURE = "-# I could not draw the picture."
CUT_SHORT = "*This is too long for Discord. The file below has all of it.*"


def file_too_large(size: int, limit: int) -> str:
    return f"That file is too large: {size / 2**20:.1f} MB, and the limit is {limit >> 20} MB."
