"""The ids of buttons, menus and text boxes: `o1:nonce:prompt:action:argument`.

An id holds all that its handler needs, so it works after any restart. Ids that have been sent live on in old
messages: add actions, but never change what one means.
"""

import re
from dataclasses import dataclass
from enum import StrEnum

from bot.ui.board import Board

_ID = re.compile(r"o1:([0-9a-f]*):(\d{1,12}):([a-z]+):(.*)", re.ASCII | re.DOTALL)


class Action(StrEnum):
    PICK = "pick"
    JOKER = "joker"
    WILD = "wild"
    HAND = "hand"
    DRAW = "draw"
    END = "end"
    REST = "rest"
    PRESS_ON = "press"
    STOP = "stop"
    GO_ON = "go"
    ANNOUNCE = "announce"
    CHANGE = "change"
    LOCATE = "locate"

    NOTES = "notes"
    SHARE = "share"
    LOG = "log"
    GM_LOG = "gmlog"
    WHOLE_MAP = "map"
    WHOLE_SITE = "site"
    ENTER = "enter"
    EDIT = "edit"
    BLANK = "blank"
    RETRY = "retry"
    BOX = "box"
    CHOOSE = "choose"
    SAVE = "save"
    DELETE = "delete"
    IMPORT = "import"
    CANCEL = "cancel"


ANSWERS = frozenset(
    {
        *(Action.PICK, Action.JOKER, Action.WILD, Action.HAND, Action.DRAW, Action.END, Action.REST),
        *(Action.PRESS_ON, Action.STOP, Action.GO_ON, Action.ANNOUNCE, Action.CHANGE, Action.LOCATE),
    }
)
"""These answer one prompt, and do nothing once the game has moved on."""

LASTING = frozenset({Action.NOTES, Action.SHARE, Action.WHOLE_MAP, Action.WHOLE_SITE})
"""These stay enabled when the other buttons on their message are spent."""


@dataclass(frozen=True)
class Address:
    nonce: str
    prompt: int
    action: Action
    argument: str


def make(board: Board, action: Action, *arguments: object) -> str:
    prompt = board.prompt if action in ANSWERS or action is Action.NOTES else 0
    return f"o1:{board.nonce}:{prompt}:{action}:{':'.join(map(str, arguments))}"


def parse(text: str) -> Address | None:
    match = _ID.fullmatch(text)
    if match is None or match[3] not in tuple(Action):
        return None
    return Address(match[1], int(match[2]), Action(match[3]), match[4])


def answers(text: str) -> bool:
    address = parse(text)
    return address is not None and address.action in ANSWERS
