"""The people in a party, their characters and modifiers, and who may act for whom."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules.basics import limits
from rules.basics.refusal import Refusal, Why, require_within

System = Literal["bx", "5e"]

_BX_STEPS = (4, 6, 9, 13, 16, 18)


def modifier(score: int, system: System) -> int:
    if system == "bx":
        return bisect_right(_BX_STEPS, score) - 3
    return (score - 10) // 2


@dataclass(frozen=True)
class Character:
    id: int
    name: str
    intelligence: int
    wisdom: int = 10
    constitution: int = 10
    charisma: int = 10
    int_modifier: int | None = None
    con_modifier: int | None = None
    player: int | None = None
    guide: bool = False
    impaired: bool = False

    def __post_init__(self) -> None:
        for score in (self.intelligence, self.wisdom, self.constitution, self.charisma):
            require_within(score, limits.SCORES, "score")
        for typed in (self.int_modifier, self.con_modifier):
            require_within(typed or 0, limits.MODIFIERS, "modifier")

    def int_bonus(self, system: System) -> int:
        return modifier(self.intelligence, system) if self.int_modifier is None else self.int_modifier

    def safe_watches(self, system: System) -> int:
        return max(1, modifier(self.constitution, system) if self.con_modifier is None else self.con_modifier)


@dataclass(frozen=True)
class Caller:
    """Whoever makes a move. Members are numbered within the party; a forgotten one is not in `members`."""

    member: int
    is_gm: bool
    party_has_gm: bool
    members: frozenset[int]
    names: Mapping[int, str] = field(default_factory=dict)
    refereed: bool = False  # By the bot, in an adventure.

    @property
    def locks_hold(self) -> bool:
        return self.party_has_gm or self.refereed

    @property
    def has_final_say(self) -> bool:
        return self.is_gm or not self.party_has_gm

    def may_act_as(self, member: int | None) -> bool:
        return self.is_gm or member == self.member or member not in self.members

    def may_act_for(self, character: Character) -> bool:
        return self.has_final_say if character.guide else self.may_act_as(character.player)

    def acting_for(self, character: Character) -> Character:
        if not self.may_act_for(character):
            raise self.not_theirs(character)
        return character

    def not_theirs(self, character: Character) -> Refusal:
        if character.guide:
            return Refusal(Why.A_GUIDE, name=character.name)
        return Refusal(Why.NOT_YOURS, name=character.name, player=self.name_of(character.player), gm=self.party_has_gm)

    def name_of(self, member: int | None) -> str:
        """Empty for one who has been forgotten."""
        return self.names.get(member or 0, "")


@dataclass(frozen=True)
class Who:
    """A character's name, or the member who leads with no character."""

    name: str | None
    guest: int | None = None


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
