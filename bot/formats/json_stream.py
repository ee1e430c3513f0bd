"""A large JSON document, read a value at a time, with a bound on each value before it is built.

`json.loads` would build all of it first, and 64 MB of `{},` takes gigabytes.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, TextIO

_AHEAD = 128 * 1024  # Characters. The longest text that a caller allows must fit, with every one of them escaped.
_DEEPEST = 16
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class NotJson(Exception):
    pass


class TooDeep(Exception):
    pass


class TooMuch(Exception):
    def __init__(self, of: Literal["text", "list", "values", "characters"], limit: int) -> None:
        self.of, self.limit = of, limit


@dataclass(frozen=True)
class Bounds:
    """Of one value, with all that is inside it."""

    text: int  # The length of any one.
    list: int  # Likewise.
    values: int
    characters: int  # In all its texts together.


class JsonStream:
    def __init__(self, source: TextIO) -> None:
        self._source, self._text, self._at, self._ended = source, "", 0, False
        self._values = self._characters = 0

    def fields(self) -> Iterator[str]:
        """The names in the object that comes next. The caller reads the value of each."""
        seen = set()
        for _ in self._inside("{", "}"):
            name = self._scalar() if self._next() == '"' else None
            if not isinstance(name, str) or name in seen or not self._take(":"):
                raise NotJson
            seen.add(name)
            yield name

    def items(self) -> Iterator[None]:
        """Once for each item of the list that comes next, which the caller reads."""
        return self._inside("[", "]")

    def value(self, bounds: Bounds) -> Any:  # noqa: ANN401
        self._values = self._characters = 0
        return self._value(bounds, 0)

    def require_end(self) -> None:
        if self._next():
            raise NotJson

    def _value(self, bounds: Bounds, depth: int) -> object:
        """What is short is decoded in one go. What is not is opened, and its contents read in turn."""
        first, start = self._next(), self._at
        try:
            value, self._at = _DECODER.raw_decode(self._text, start)
        except RecursionError:
            raise TooDeep from None
        except ValueError as error:
            if first in {"[", "{"}:
                return self._opened(bounds, depth)
            if not self._ended and str(error).startswith("Unterminated string"):
                raise TooMuch("text", bounds.text) from None
            raise NotJson from None
        if depth or self._at - start > min(bounds.text, bounds.list, bounds.values, bounds.characters):
            self._count(value, bounds, depth)
        return value

    def _opened(self, bounds: Bounds, depth: int) -> object:
        self._count(None, bounds, depth)
        if self._next() == "{":
            fields = {}
            for name in self.fields():
                self._count(name, bounds, depth)
                fields[name] = self._value(bounds, depth + 1)
            return fields
        items: list[object] = []
        for _ in self.items():
            if len(items) == bounds.list:
                raise TooMuch("list", bounds.list)
            items.append(self._value(bounds, depth + 1))
        return items

    def _count(self, value: object, bounds: Bounds, depth: int) -> None:
        self._values += 1
        if depth > _DEEPEST:
            raise TooDeep
        if self._values > bounds.values:
            raise TooMuch("values", bounds.values)
        if isinstance(value, str):
            self._characters += len(value)
            if len(value) > bounds.text:
                raise TooMuch("text", bounds.text)
            if self._characters > bounds.characters:
                raise TooMuch("characters", bounds.characters)
        elif isinstance(value, list | dict):
            if len(value) > bounds.list:
                raise TooMuch("list", bounds.list)
            for each in value.values() if isinstance(value, dict) else value:
                self._count(each, bounds, depth + 1)

    def _scalar(self) -> object:
        try:
            value, self._at = _DECODER.raw_decode(self._text, self._at)
        except ValueError:
            raise NotJson from None
        return value

    def _inside(self, opening: str, closing: str) -> Iterator[None]:
        if not self._take(opening):
            raise NotJson
        if self._take(closing):
            return
        yield
        while self._take(","):
            yield
        if not self._take(closing):
            raise NotJson

    def _take(self, mark: str) -> bool:
        found = self._next() == mark
        self._at += found
        return found

    def _next(self) -> str:
        """The next character that is not a space, with plenty of what follows it in hand."""
        while True:
            spaces = _SPACE.match(self._text, self._at)
            self._at = spaces.end() if spaces else self._at
            if self._ended or len(self._text) - self._at >= _AHEAD:
                return self._text[self._at : self._at + 1]
            more = self._source.read(_AHEAD)
            self._text, self._at, self._ended = self._text[self._at :] + more, 0, not more
