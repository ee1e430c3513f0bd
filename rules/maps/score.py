"""The score that a map roll is made against, and whether a bought map lies."""

from dataclasses import dataclass
from typing import Literal

from rules.characters import Character
from rules.maps.atlas import Map

Hindrance = Literal["damaged", "incomplete", "impaired", "lie", "off the map", "ruling", "memory"]
Seller = Literal["upstanding", "lawful", "neutral", "chaotic"]

_HIGHEST_LIE: dict[Seller, int] = {"upstanding": 3, "lawful": 5, "neutral": 7, "chaotic": 11}


@dataclass(frozen=True)
class Score:
    intelligence: int
    wisdom: int
    maker_intelligence: int | None  # None on the reader's own map.
    hindrances: tuple[Hindrance, ...] = ()

    @property
    def value(self) -> int:
        if self.maker_intelligence is None:
            whole = self.intelligence
        else:
            whole = min(self.maker_intelligence, max(self.intelligence, self.wisdom))
        return whole // 2 if self.hindrances else whole


def reading_score(reader: Character, sheet: Map, *, off_the_map: bool = False, from_memory: bool = False) -> Score:
    hindrances: dict[Hindrance, bool] = {
        "damaged": sheet.damaged,
        "incomplete": sheet.incomplete,
        "impaired": reader.impaired,
        "lie": sheet.lie,
        "off the map": off_the_map,
        "memory": from_memory,
    }
    return Score(
        reader.intelligence,
        reader.wisdom,
        None if sheet.maker == reader.id else sheet.maker_intelligence,
        tuple(name for name, applies in hindrances.items() if applies),
    )


def sells_a_lie(seller: Seller, reaction: int) -> bool:
    return reaction % 2 == 1 and reaction <= _HIGHEST_LIE[seller]
