"""Putting facts into words. A row may have several fields, with ` | ` between them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random

from rules.basics import dice
from rules.state.tables import Table, filled_in, roll_on

Lore = Mapping[str, Table]

_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] ))[a-z]")


@dataclass(frozen=True)
class Teller:
    """`{name}` is a fact if there is one of that name, and else a roll on that table."""

    lore: Lore
    rng: Random
    facts: Mapping[str, str] = field(default_factory=dict)
    dealt: dict[str, list[str]] = field(default_factory=dict)  # Shared with the tellers that are made from this one.

    def knowing(self, **facts: str) -> "Teller":
        return replace(self, facts={**self.facts, **facts})

    def settling(self, table: str, *names: str) -> "Teller":
        """The fields of a row become facts of these names. Each may use those before it."""
        teller = self
        for name, text in zip(names, self.fields(table), strict=True):
            teller = teller.knowing(**{name: teller.phrase(text)})
        return teller

    def deal(self, table: str) -> str:
        """A row as it is written. None comes again until all the others have."""
        rows, dealt = self.lore[table].rows, self.dealt.setdefault(table, [])
        fresh = [row.text for row in rows if row.text not in dealt]
        dealt.append(self.rng.choice(fresh) if fresh else dealt[-len(rows)])
        return dealt[-1]

    def fields(self, table: str) -> list[str]:
        return self.deal(table).split(" | ")

    def phrase(self, text: str) -> str:
        return dice.without_notation(filled_in(dice.roll_in_text(text, self.rng), self._result)[0])

    def say(self, text: str) -> str:
        return _in_sentences(self.phrase(text))

    def row(self, text: str) -> str:
        """With only the facts filled in, so that its dice and tables are rolled in play."""
        return _in_sentences(filled_in(text, self.facts.get)[0])

    def rows(self, table: str, most: int) -> list[str]:
        return [self.row(self.deal(table)) for _ in self.lore[table].rows[:most]]

    def _result(self, name: str) -> str | None:
        if name in self.facts:
            return self.facts[name]
        is_even = self.lore[name].die.startswith("d")
        return dice.roll_in_text(self.deal(name), self.rng) if is_even else roll_on(self.lore[name], self.rng).text


def _in_sentences(text: str) -> str:
    return _SENTENCE_START.sub(lambda letter: letter[0].upper(), text)
