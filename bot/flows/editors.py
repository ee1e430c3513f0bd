"""The things that can be typed or uploaded. Each says how it reads, what it holds now, and how it is saved."""

from dataclasses import dataclass
from typing import Any, Protocol, cast, get_args

from bot import formats
from bot.flows.map_editors import HandoutEditor, MapEditor
from bot.flows.moves import play, rule_on
from bot.flows.site_editor import SiteEditor
from bot.flows.table_editor import TableEditor
from bot.formats import supplies
from bot.formats.reading import Reading
from bot.session import seats
from bot.session.seats import Access
from bot.session.transaction import Transaction
from bot.ui import editing as words
from bot.ui.denial import still_there
from bot.ui.editing import Form, WayIn
from bot.ui.gm import prep as prep_words
from bot.ui.gm.country import for_players, terrain_text
from bot.ui.gm.loose_ends import unknown_terrain
from bot.ui.players.terms import supplies_text
from bot.ui.reply import Message, Reply
from bot.ui.text import lines
from rules.basics.supplies import Supply
from rules.game import Game
from rules.gm import prep
from rules.play import timekeeping
from rules.state.hex_key import KeyEntry, Terrain
from rules.state.tables import Scope, TableKind


class Editor(Protocol):
    @property
    def form(self) -> Form: ...

    def read(self, data: bytes, choice: int | None) -> Reading[Any]: ...

    def current(self, game: Game) -> str: ...

    def preview(self, value: Any) -> Message: ...  # noqa: ANN401

    def save(self, tx: Transaction, reading: Reading[Any], way_in: WayIn, /) -> Reply: ...


def editor_for(tx: Transaction, target: str) -> Editor:
    """All but those of a character's own map and of supplies are for a GM. Targets are stored, in ids and drafts."""
    kind, _, name = target.partition(":")
    if kind.isdecimal():
        return MapEditor(name, int(kind))
    if kind == "supplies":
        return SuppliesEditor()
    seats.require(tx, Access.GM)
    atlas = tx.game.atlas
    if kind in get_args(TableKind):
        site = still_there(atlas.site_called(name)) if name else None
        return TableEditor(Scope(cast(TableKind, kind), site.id if site else None), site.name if site else "")
    if kind == "scope":
        scope = tx.scope(name)
        site = still_there(next((each for each in atlas.sites if each.id == scope.site), None)) if scope.site else None
        return TableEditor(scope, site.name if site else "", name)
    if kind == "amended":
        return SiteEditor.from_json(name)
    if kind == "terrain":
        return TerrainEditor()
    if kind == "lines":
        return MapEditor(still_there(atlas.map_called(name)).name)
    if kind == "handout":
        return HandoutEditor(name, tx.handout(name))
    return SiteEditor(name) if kind == "site" else KeyEditor(from_a_file=name == "file")


@dataclass(frozen=True)
class SuppliesEditor:
    @property
    def form(self) -> Form:
        return words.SUPPLIES

    def read(self, data: bytes, choice: int | None) -> Reading[tuple[Supply, ...]]:  # noqa: ARG002
        return supplies.read(data.decode())

    def current(self, game: Game) -> str:
        return supplies.write(game.party.supplies)

    def preview(self, value: tuple[Supply, ...]) -> Message:
        return Message(supplies_text(value))

    def save(self, tx: Transaction, reading: Reading[tuple[Supply, ...]], _: WayIn) -> Reply:
        return play(tx, timekeeping.count_supplies(tx.game, tx.caller, reading.value))


@dataclass(frozen=True)
class TerrainEditor:
    @property
    def form(self) -> Form:
        return words.terrain_form("terrain:")

    def read(self, data: bytes, choice: int | None) -> Reading[tuple[Terrain, ...]]:
        return formats.read_terrain(data, choice)

    def current(self, game: Game) -> str:
        return formats.write_terrain(game.terrains) if game.terrains else ""

    def preview(self, value: tuple[Terrain, ...]) -> Message:
        return Message(terrain_text(value))

    def save(self, tx: Transaction, reading: Reading[tuple[Terrain, ...]], _: WayIn) -> Reply:
        game = prep.save_terrains(tx.game, reading.value)
        return rule_on(tx, game, unknown_terrain(game, tuple(terrain.name for terrain in reading.value)))


@dataclass(frozen=True)
class KeyEditor:
    from_a_file: bool

    @property
    def form(self) -> Form:
        return words.key_form("key:file" if self.from_a_file else "key:")

    def read(self, data: bytes, choice: int | None) -> Reading[tuple[KeyEntry, ...]]:
        return formats.read_key(data, choice)

    def current(self, game: Game) -> str:
        key = game.key()
        return formats.write_key(key) if key else ""

    def preview(self, value: tuple[KeyEntry, ...]) -> Message:
        return Message(prep_words.key_preview(value))

    def save(self, tx: Transaction, reading: Reading[tuple[KeyEntry, ...]], _: WayIn) -> Reply:
        # The text box shows what has been found, but the GM's own file knows nothing of it.
        as_marked = not self.from_a_file or any(entry.found for entry in reading.value)
        game = prep.set_layout(prep.save_key(tx.game, reading.value, as_marked=as_marked), reading.layout)
        found = prep_words.found_marks(tx.game.key(), game.key(), carried=not as_marked)
        return rule_on(tx, game, lines(found, for_players(game)))
