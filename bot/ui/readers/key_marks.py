"""About the marks in key text. Each follows a `where`."""

from bot.ui.readers.citing import cited

_EXAMPLE = "0303: (known) (safe) Lakeside. A walled town. (site: Sewers)"
MALFORMED = (
    f'this is nearly a mark. Give each mark its own pair of brackets, as in "{_EXAMPLE}" or "0601: (terrain) forest". '
    "If it is no mark, put the text in quotes."
)
NO_TEXT = f"there are marks here, but no text. Say what the place is, as in: {_EXAMPLE}"


def known_without_name(limit: int) -> str:
    return (
        f"players call a (known) place by its first phrase, which must have 1 to {limit} characters. "
        "Start with a short name and a full stop, or add one, as in: (name: Old tower)"
    )


def given_twice(mark: str) -> str:
    return f"an entry has only one ({mark}: …). Remove the other, or give it a line of its own with the same hex."


def not_a_name(mark: str, text: str, limit: int) -> str:
    return f"{cited(text)} is not a name of 1 to {limit} characters. Write it as in: ({mark}: Old tower)"
