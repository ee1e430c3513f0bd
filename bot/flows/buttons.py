"""Declaring a button, menu or text box, and its id: `o1:nonce:prompt:name:arguments`.

An id holds all that its handler needs, so it works after any restart. One that is no longer declared shows the
present state, so if a button's arguments come to mean something else, give it a new name.
"""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Literal, ParamSpec, get_args, get_origin

from bot.session.seats import Access
from bot.session.session import Flow
from bot.ui.reply import Action
from rules.basics.cards import Card, Suit

P = ParamSpec("P")

_ID = re.compile(r"o1:([0-9a-f]*):(\d{1,12}):([a-z]+):(.*)", re.ASCII | re.DOTALL)


class Lifetime(Enum):
    PROMPT = auto()
    """It answers one prompt, and does nothing once the game has moved on."""
    MESSAGE = auto()
    """It is disabled when a tap uses up its message."""
    PARTY = auto()
    """It stays enabled for as long as the party lasts."""
    ALWAYS = auto()
    """It belongs to no party."""


@dataclass(frozen=True)
class Declaration:
    handler: Flow[...]
    who: Access
    lasts: Lifetime
    arguments: tuple[object, ...]  # The types of what the id carries.
    extras: dict[str, object]


DECLARED: dict[str, Declaration] = {}


def button(name: str, *, who: Access, lasts: Lifetime) -> Callable[[Flow[P]], Flow[P]]:
    """Declare the handler of `board.action(name, ...)`.

    Its positional parameters are the id's arguments: `int`, `str`, `Card`, `Suit` or a `Literal`, and only the last
    may hold a colon. A keyword-only `value` gets what was chosen or typed, `heading` a text box's one-line field, and
    `prompt` the id's prompt number.
    """

    def declare(handler: Flow[P]) -> Flow[P]:
        _, *parameters = inspect.signature(handler).parameters.values()
        arguments = tuple(each.annotation for each in parameters if each.kind is not each.KEYWORD_ONLY)
        extras = {each.name: each.annotation for each in parameters if each.kind is each.KEYWORD_ONLY}
        if name in DECLARED or not re.fullmatch("[a-z]+", name):
            raise TypeError(f"A button needs a name of its own, in small letters: {name!r}")
        for each in parameters:
            typed = each.annotation in _READERS or get_origin(each.annotation) is Literal
            if not typed or each.default is not each.empty or not extras.keys() <= {"value", "heading", "prompt"}:
                raise TypeError(f"No id can fill in {each} for the button {name!r}")
        DECLARED[name] = Declaration(handler, who, lasts, arguments, extras)
        return handler

    return declare


@dataclass(frozen=True)
class Address:
    """An id that has come back."""

    nonce: str
    prompt: int
    name: str
    argument: str

    @property
    def declared(self) -> Declaration:
        return DECLARED[self.name]

    def filled_in(self, submitted: dict[str, str]) -> tuple[list[object], dict[str, object]]:
        """The handler's arguments. Raises `ValueError` if they are not of the declared types."""
        kinds = self.declared.arguments
        texts = self.argument.split(":", len(kinds) - 1) if kinds else []
        extras = {**submitted, "prompt": str(self.prompt)}
        return (
            [_read(text, kind) for text, kind in zip(texts, kinds, strict=True)],
            {name: _read(extras[name], kind) for name, kind in self.declared.extras.items()},
        )


def custom_id(action: Action) -> str:
    declared = DECLARED[action.name]
    texts = [f"{each.value}{each.suit}" if isinstance(each, Card) else str(each) for each in action.arguments]
    # An id has 100 characters, and those that carry a name have none to spare.
    prompt = action.prompt if declared.lasts is Lifetime.PROMPT or "prompt" in declared.extras else 0
    return f"o1:{action.nonce}:{prompt}:{action.name}:{':'.join(texts)}"


def parse(text: str) -> Address | None:
    match = _ID.fullmatch(text)
    if match is None or match[3] not in DECLARED:
        return None
    return Address(match[1], int(match[2]), match[3], match[4])


def _card(text: str) -> Card:
    return Card(int(text[:-1]), Suit(text[-1]))


_READERS: dict[object, Callable[[str], Any]] = {int: int, str: str, Card: _card, Suit: Suit}


def _read(text: str, kind: object) -> object:
    if kind in _READERS:
        return _READERS[kind](text)
    if text not in get_args(kind):
        raise ValueError(kind)
    return text
