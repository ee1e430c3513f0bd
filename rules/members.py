"""The people in a party."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class User:
    id: int
    name: str


@dataclass(frozen=True)
class Member:
    """The game and its log know a person only by `number`, so that forgetting one changes nothing else."""

    number: int
    user_id: int
    name: str
    is_gm: bool = False

    @property
    def user(self) -> User:
        return User(self.user_id, self.name)


Members = Mapping[int, Member]
