"""The text boxes for a site's ways, and for reading a room out."""

from collections.abc import Iterable, Sequence

from bot.ui.editing import MOST_PAGES, PAGE_LENGTH, TITLE_LENGTH, fit, pages
from bot.ui.reply import Action, Button, Message, TextBox
from bot.ui.text import cut, listed, shortened, units
from rules.state.tables import without_secrets

_EXAMPLE = "!1-2-3-5, 2-4 (stairs), 4-5 (iron door, locked)\n4?6, 5?7"
_HELP = "# - joins two rooms, ? is a secret way and ! a way out. Players read the brackets: !1-2?3, 2-4 (iron door)"
_ROOM_TO_TYPE = 1_000

TOO_MANY = Message("These ways are too many for a text box. Use **Set the ways** in a room's note, or `/prep site`.")
OVERTAKEN = "Someone changed these ways while you were typing. Send the text again to overwrite their edit."


def removed(links: Sequence[tuple[str, str]]) -> str:
    named = listed((f"{a} to {b}" for a, b in links), 8)
    return f"**Removed**, since they were not in the box: {named}. `/gm undo` brings them back." if links else ""


def with_comments(links: list[str], hints: Iterable[str]) -> str:
    """As many as leave room to type."""
    room = max(PAGE_LENGTH, (MOST_PAGES - 2) * PAGE_LENGTH - sum(map(units, links))) - _ROOM_TO_TYPE
    fitting = (hint for hint in hints if (room := room - units(hint) - 1) > 0)
    text = "\n".join((*links, "", _HELP, *fitting))
    return text if len(pages(text)) <= MOST_PAGES else "\n".join(links)


def box(title: str, text: str, submit: Action, opener: Action) -> TextBox | None:
    filled = pages(text)
    if not fit(filled):
        return None
    spare = ("",) * (len(filled) < MOST_PAGES and units(filled[-1]) > PAGE_LENGTH - _ROOM_TO_TYPE)
    return TextBox(shortened(f"Ways: {title}", TITLE_LENGTH), submit, filled + spare, _EXAMPLE, _opening(opener))


def read_out_box(room: str, text: str, submit: Action, opener: Action) -> TextBox:
    title = shortened(f"Read out: {room}", TITLE_LENGTH)
    page = cut(without_secrets(text), PAGE_LENGTH)
    return TextBox(title, submit, (page,), "What they see", _opening(opener))


def _opening(action: Action) -> Button:
    return Button("Open the text box", action, "primary")
