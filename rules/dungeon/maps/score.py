"""Reading a map: the reader's score, the roll and its odds, and whether a bought map lies."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

from rules.basics.characters import Character
from rules.basics.settings import MapCheck
from rules.state.atlas import Map
from rules.state.map_roll import Hindrance, MapRoll, Score, Seller, cell_for

_HIGHEST_LIE: dict[Seller, int] = {"upstanding": 3, "lawful": 5, "neutral": 7, "chaotic": 11}
SELLERS = tuple(_HIGHEST_LIE)


def reading_score(
    reader: Character, held_map: Map, *, off_the_map: bool = False, from_memory: bool = False, dark: bool = False
) -> Score:
    hindrances: dict[Hindrance, bool] = {
        "damaged": held_map.damaged,
        "incomplete": held_map.incomplete,
        "impaired": reader.impaired,
        "lie": held_map.lie,
        "off the map": off_the_map,
        "memory": from_memory,
        "dark": dark,
    }
    return Score(
        reader.intelligence,
        reader.wisdom,
        None if held_map.maker == reader.id else held_map.maker_intelligence,
        tuple(name for name, applies in hindrances.items() if applies),
    )


def sells_a_lie(seller: Seller, reaction: int) -> bool:
    return reaction % 2 == 1 and reaction <= _HIGHEST_LIE[seller]


def roll_map(score: Score, check: MapCheck, rng: Random, total: int | None = None) -> MapRoll:
    dice = () if total else (rng.randint(1, 6), rng.randint(1, 6))
    return MapRoll(score, total or sum(dice), rng.randint(1, 20) if check == "d20" else None, dice)


@dataclass(frozen=True)
class StageOdds:
    arrive: Fraction
    lost: Fraction
    stuck: Fraction


@cache
def stage_odds(score: int, check: MapCheck) -> StageOdds:
    d20s = range(1, 21) if check == "d20" else (None,)
    throws = Counter(cell_for(score, a + b, d20).outcome for a, b, d20 in product(range(1, 7), range(1, 7), d20s))
    arrive, stuck = Fraction(throws["arrive"], throws.total()), Fraction(throws["stuck"], throws.total())
    return StageOdds(arrive, 1 - arrive - stuck, stuck)
