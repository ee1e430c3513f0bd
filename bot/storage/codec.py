"""The rules' dataclasses as stored JSON: `{"format": 1, "data": ...}`."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import ConfigDict, Discriminator, TypeAdapter

from rules.events.public import PublicEvent
from rules.events.secret import SecretEvent
from rules.game import PART_TYPES, Part
from rules.maps.handouts import Handout
from rules.party import Party
from rules.tables import Scope

T = TypeVar("T")


@dataclass(frozen=True)
class _Stored(Generic[T]):
    # An error's text reaches the log, so it must not quote the game.
    __pydantic_config__ = ConfigDict(hide_input_in_errors=True, extra="forbid", allow_inf_nan=False)

    format: Literal[1]
    data: T


class Codec(Generic[T]):
    def __init__(self, shape: Any) -> None:  # noqa: ANN401
        self.adapter: TypeAdapter[_Stored[T]] = TypeAdapter(_Stored[shape])

    def dump(self, value: T) -> str:
        return self.adapter.dump_json(_Stored(1, value)).decode()

    def load(self, text: str) -> T:
        return self.adapter.validate_json(text).data


PARTY = Codec[Party](Party)
TOLD = Codec[tuple[PublicEvent, ...]](tuple[Annotated[PublicEvent, Discriminator("kind")], ...])
NOTED = Codec[tuple[SecretEvent, ...]](tuple[Annotated[SecretEvent, Discriminator("kind")], ...])
HANDOUT = Codec[Handout](Handout)
SCOPE = Codec[Scope](Scope)
PARTS = {prefix: Codec[Part](shape) for prefix, shape in PART_TYPES.items()}


def for_part(path: str) -> Codec[Part]:
    return PARTS[path.partition("/")[0]]
