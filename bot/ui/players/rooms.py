"""The controls of a room."""

from collections.abc import Mapping
from typing import Literal

from bot.ui.board import Board
from bot.ui.players.terms import way_names
from bot.ui.reply import Button, Control, Menu
from bot.ui.text import shortened
from rules.basics.names import fold
from rules.views import NOWHERE, ONWARD, InRoom

MenuName = Literal["ways", "places"]
Pages = Mapping[MenuName, int]  # The option that a menu starts at, if not its first.

_MOST_WAY_BUTTONS = 15
_PAGE = 24  # A menu has 25 options, and one turns the page.
_LABEL_LENGTH = 80


def controls(board: Board, room: InRoom, pages: Pages) -> tuple[Control, ...]:
    offered: list[Control] = []
    if len(room.ways) > _MOST_WAY_BUTTONS:
        offered.append(_menu(board, room, "ways", pages.get("ways", 0)))
    else:
        offered += (Button(label, board.action("way", number), "primary") for label, number in _way_labels(room))
    if room.rooms or room.areas:
        offered.append(_menu(board, room, "places", pages.get("places", 0)))
    offered.append(Button("Search", board.action("search")))
    if room.can_go_back:
        offered.append(Button("Back", board.action("back")))
    if room.way_out:
        offered.append(Button("Way out: leave" if room.way_out == "here" else "Way out", board.action("out")))
    return tuple(offered)


def goals(board: Board) -> Menu:
    options = [(f"{name} (by cards)", name) for name in board.view.goals if fold(name) not in {ONWARD, NOWHERE}]
    dropped = [("Nowhere: drop the heading", NOWHERE)] if board.view.heading else []
    return Menu(
        "Head for", board.action("toward"), (("Onward, to somewhere new (by cards)", ONWARD), *options, *dropped)
    )


def _way_labels(room: InRoom) -> list[tuple[str, int]]:
    labels = []
    for way, name in zip(room.ways, way_names(room.ways), strict=True):
        label = name
        if way.room != room.room:
            label = f"{shortened(way.room, _LABEL_LENGTH - len(label) - 2)}: {label}"
        labels.append((label, way.number))
    return labels


def _menu(board: Board, room: InRoom, menu: MenuName, start: int) -> Menu:
    """Each value is a kind of step and its argument, or `page` and where that starts."""
    if menu == "ways":
        title, options = "Unexplored ways", [(label, f"way:{number}") for label, number in _way_labels(room)]
    else:
        title, options = "Go to", [(name, f"room:{name}") for name in room.rooms]
        options += ((f"{name} (map roll)", f"area:{name}") for name in room.areas)
    if len(options) > _PAGE + 1:
        following = start + _PAGE if start + _PAGE < len(options) else 0
        options = [*options[start : start + _PAGE], ("More…" if following else "From the top…", f"page:{following}")]
    return Menu(title, board.action("step", menu), tuple(options))
