"""The rules' dataclasses as stored JSON: `{"format": 1, "data": ...}`."""

from contextlib import suppress
from dataclasses import dataclass
from operator import itemgetter
from threading import Lock
from typing import Annotated, Any, Generic, Literal, TypeVar

from cachetools import LRUCache
from pydantic import ConfigDict, Discriminator, TypeAdapter

from rules.dungeon.maps.handouts import Handout
from rules.events.public import PublicEvent
from rules.events.secret import SecretEvent
from rules.game import PART_TYPES, Part
from rules.state.party import Party
from rules.state.tables import Scope

T = TypeVar("T")

_STORED_AS = {"graph": "sketch", "hex_route": "route"}  # Fields whose stored name is another.
_LETTERS_REMEMBERED = 6_000_000  # Of stored text. Its parts and their indexes take about ten times that in bytes.
_LETTERS_OF_OVERHEAD = 200


@dataclass(frozen=True)
class _Stored(Generic[T]):
    # An error's text reaches the log, so it must not quote the game.
    __pydantic_config__ = ConfigDict(
        hide_input_in_errors=True,
        extra="forbid",
        allow_inf_nan=False,
        alias_generator=lambda name: _STORED_AS.get(name, name),
    )

    format: Literal[1]
    data: T


class Codec(Generic[T]):
    def __init__(self, shape: Any) -> None:  # noqa: ANN401
        self.adapter: TypeAdapter[_Stored[T]] = TypeAdapter(_Stored[shape])

    def dump(self, value: T) -> str:
        return self.adapter.dump_json(_Stored(1, value), by_alias=True).decode()

    def load(self, text: str) -> T:
        return self.adapter.validate_json(text).data


PARTY = Codec[Party](Party)
TOLD = Codec[tuple[PublicEvent, ...]](tuple[Annotated[PublicEvent, Discriminator("kind")], ...])
NOTED = Codec[tuple[SecretEvent, ...]](tuple[Annotated[SecretEvent, Discriminator("kind")], ...])
HANDOUT = Codec[Handout](Handout)
SCOPE = Codec[Scope](Scope)


class _PartCodec(Codec[Part]):
    """Parts are immutable, so one text need be decoded only once, and its part keeps the indexes that it builds."""

    def dump(self, value: Part) -> str:
        text = super().dump(value)
        self._remember(text, value)
        return text

    def load(self, text: str) -> Part:
        with _lock:
            known = _decoded.get((self, text))
        return known[0] if known else self._remember(text, super().load(text))

    def _remember(self, text: str, part: Part) -> Part:
        with _lock, suppress(ValueError):  # It is larger than the whole cache.
            _decoded.setdefault((self, text), (part, len(text) + _LETTERS_OF_OVERHEAD))
        return part


_decoded: LRUCache[tuple[_PartCodec, str], tuple[Part, int]] = LRUCache(_LETTERS_REMEMBERED, itemgetter(1))
_lock = Lock()

PARTS = {prefix: _PartCodec(shape) for prefix, shape in PART_TYPES.items()}


def for_part(path: str) -> Codec[Part]:
    return PARTS[path.partition("/")[0]]
