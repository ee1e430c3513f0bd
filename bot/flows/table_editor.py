"""Typing or uploading a table, or every table of a file."""

from dataclasses import dataclass
from typing import Any

from bot import formats
from bot.flows.moves import rule_on
from bot.formats.reading import Reading
from bot.formats.sheets.grid import is_named_total
from bot.formats.tables.collection import NamedTables
from bot.session.transaction import Transaction
from bot.ui import editing as words
from bot.ui.editing import Form, WayIn
from bot.ui.gm import prep as prep_words
from bot.ui.gm.loose_ends import tables_in_force, totals_left_out, unknown_tables, unknown_terrain
from bot.ui.reply import Message, Reply
from bot.ui.text import lines
from rules.game import Game
from rules.gm import prep
from rules.state.tables import Scope, Table


@dataclass(frozen=True)
class TableEditor:
    scope: Scope
    site: str
    token: str = ""  # Of the draft that holds a scope too long for an id.
    whole_file: bool = False

    @property
    def form(self) -> Form:
        scope = self.scope
        detail = ", ".join(filter(None, (scope.name, *scope.areas, self.site, *scope.terrain, scope.when)))
        return words.table_form(
            f"scope:{self.token}" if self.token else f"{scope.kind}:{self.site}", scope.kind, detail
        )

    @property
    def is_nameless(self) -> bool:
        return self.scope.kind == "other" and not self.scope.name

    def read(self, data: bytes, choice: int | None) -> Reading[Any]:
        return formats.read_tables(data) if self.whole_file else formats.read_table(data, choice)

    def current(self, game: Game) -> str:
        table = game.table_for(self.scope)
        return formats.write_table(table) if table else ""

    def preview(self, value: Table) -> Message:
        return Message(lines(prep_words.table_preview(value), prep_words.READ_AT_DAWN * (self.scope.kind == "weather")))

    def save(self, tx: Transaction, reading: Reading[Any], way_in: WayIn) -> Reply:
        if way_in in {"all", "terrains"}:
            return self._save_all(tx, reading.value, by_terrain=way_in == "terrains")
        game = prep.save_table_for(tx.game, self.scope, reading.value)
        return rule_on(
            tx, game, lines(unknown_terrain(game, self.scope.terrain), unknown_tables(game, [reading.value]))
        )

    def _save_all(self, tx: Transaction, found: NamedTables, *, by_terrain: bool) -> Reply:
        totals = [name for name, _ in found if by_terrain and is_named_total(name)]
        tables = {name: table for name, table in found if name not in totals}
        game = prep.save_tables(tx.game, self.scope, tables.items(), by_terrain=by_terrain)
        remarks = lines(
            tables_in_force(game, self.scope, tables, by_terrain=by_terrain),
            totals_left_out(totals),
            prep_words.READ_AT_DAWN * (by_terrain and self.scope.kind == "weather"),
            unknown_terrain(game, tuple(tables) if by_terrain else ()),
            unknown_tables(game, tables.values()),
        )
        return rule_on(tx, game, remarks)
