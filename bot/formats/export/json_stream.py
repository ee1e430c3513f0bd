"""A large JSON document, read a value at a time, with a bound on each value before it is built.

`json.loads` would build all of it first, and 64 MB of `{},` takes gigabytes.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, TextIO

import ijson

_CHUNK = 100_000  # Characters. The longest text that a caller allows must fit, with every one of them escaped.
_DEEPEST = 16
_LONGEST_NAME = 100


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
    def __init__(self, source: TextIO, longest_text: int) -> None:
        self._events = _events(source, longest_text)
        self._put_back: list[tuple[str, Any]] = []
        self._values = self._characters = 0

    def fields(self) -> Iterator[str]:
        """The names in the object that comes next. The caller reads the value of each."""
        if self._next()[0] != "start_map":
            raise NotJson
        return self._names()

    def items(self) -> Iterator[None]:
        """Once for each item of the list that comes next, which the caller reads."""
        if self._next()[0] != "start_array":
            raise NotJson
        for event in iter(self._next, ("end_array", None)):
            self._put_back.append(event)
            yield

    def value(self, bounds: Bounds) -> Any:  # noqa: ANN401
        self._values = self._characters = 0
        return self._value(self._next(), bounds, 0)

    def require_end(self) -> None:
        if next(self._events, None):
            raise NotJson

    def _next(self) -> tuple[str, Any]:
        return self._put_back.pop() if self._put_back else next(self._events)

    def _names(self) -> Iterator[str]:
        seen = set()
        for _, name in iter(self._next, ("end_map", None)):
            if name in seen or len(name) > _LONGEST_NAME:
                raise NotJson
            seen.add(name)
            yield name

    def _value(self, event: tuple[str, Any], bounds: Bounds, depth: int) -> object:
        kind, value = event
        self._values += 1
        if depth > _DEEPEST:
            raise TooDeep
        if self._values > bounds.values:
            raise TooMuch("values", bounds.values)
        if kind == "start_map":
            return {name: self._value(self._next(), bounds, depth + 1) for name in self._names()}
        if kind == "start_array":
            firsts = islice(iter(self._next, ("end_array", None)), bounds.list + 1)
            value = [self._value(first, bounds, depth + 1) for first in firsts]
            if len(value) > bounds.list:
                raise TooMuch("list", bounds.list)
        elif kind == "string":
            self._characters += len(value)
            if len(value) > bounds.text:
                raise TooMuch("text", bounds.text)
            if self._characters > bounds.characters:
                raise TooMuch("characters", bounds.characters)
        return value


def _events(source: TextIO, longest: int) -> Iterator[tuple[str, Any]]:
    """The parser is fed by hand, since on its own it would gather a text of any length, in quadratic time."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)
    try:
        while chunk := source.read(_CHUNK):
            parser.send(chunk.encode())
            if not events and len(chunk) == _CHUNK:
                raise TooMuch("text", longest)
            yield from events
            events.clear()
        parser.close()
    except ijson.JSONError:
        yield from events  # What came before the fault tells the caller what kind of file this is.
        raise NotJson from None
    yield from events
