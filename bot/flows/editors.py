"""The things that can be typed or uploaded. Each says how it reads, what it holds now, and how it is saved."""

from dataclasses import dataclass, replace
from typing import Any, Protocol, cast, get_args

from bot import formats
from bot.flows.moves import play, rule_on
from bot.formats.reading import Reading
from bot.formats.sites import site_text
from bot.session import seats
from bot.session.seats import Access
from bot.session.visit import Visit
from bot.ui import editing as words
from bot.ui.denial import still_there
from bot.ui.editing import Form, WayIn
from bot.ui.gm import prep as prep_words
from bot.ui.gm import sites as site_words
from bot.ui.gm.status import map_truth
from bot.ui.reply import Message, Reply
from bot.ui.text import lines
from rules import prep
from rules.exploring import opening
from rules.game import Game
from rules.hexes import KeyEntry
from rules.maps import handouts, own_maps, sites
from rules.maps.plan import Plan
from rules.maps.sketch import Sketch
from rules.refusal import Refusal, Why
from rules.tables import Table, TableKind


class Editor(Protocol):
    @property
    def form(self) -> Form: ...

    def read(self, data: bytes, choice: int | None) -> Reading[Any]: ...

    def current(self, game: Game) -> str: ...

    def preview(self, value: Any) -> Message: ...  # noqa: ANN401

    def save(self, visit: Visit, reading: Reading[Any], way_in: WayIn, /) -> Reply: ...


def editor_for(visit: Visit, target: str) -> Editor:
    """Every editor but that of a character's own map is for a GM only. Targets are stored, in ids and drafts."""
    kind, _, name = target.partition(":")
    if kind.isdecimal():
        return MapEditor(name, int(kind))
    seats.require(visit, Access.GM)
    atlas = visit.game.atlas
    if kind in get_args(TableKind):
        return TableEditor(cast(TableKind, kind), still_there(atlas.site_called(name)).name if name else None)
    if kind == "lines":
        return MapEditor(still_there(atlas.map_called(name)).name)
    if kind == "handout":
        return HandoutEditor(name, visit.handout(name))
    return SiteEditor(name) if kind == "site" else KeyEditor(from_a_file=name == "file")


@dataclass(frozen=True)
class SiteEditor:
    name: str

    @property
    def form(self) -> Form:
        return words.site_form(f"site:{self.name}", self.name)

    def read(self, data: bytes, choice: int | None) -> Reading[Plan]:
        return formats.read_site(data, choice)

    def current(self, game: Game) -> str:
        site = game.atlas.site_called(self.name)
        return site_text.write(game.plan_as_written(site.id)) if site else ""

    def preview(self, value: Plan) -> Message:
        return site_words.preview(self.name, value)

    def save(self, visit: Visit, reading: Reading[Plan], way_in: WayIn) -> Reply:
        plan = reading.value
        if way_in == "group":
            plan = formats.grouped(plan) or plan
        game = sites.save_site(visit.game, self.name, plan, reading.renames)
        if way_in == "explore":
            game = opening.enter(game, self.name)
        elif way_in in {"enter", "map"}:
            game = handouts.start_in(game, visit.rng, self.name, site_words.FOUND_MAP if way_in == "map" else None)
        site = game.atlas.find_site(self.name)
        remark = site_words.mismatched(sites.mismatched_maps(game, site))
        if game.past(site.id).opened and not way_in:
            remark = lines(remark, site_words.NEW_WAYS)
        note, *told = rule_on(visit, game, remark).messages
        if not game.party.position.truly_in(site.id):
            note = replace(note, controls=words.ways_in(visit.board, self.name))
        return Reply((note, *told))


@dataclass(frozen=True)
class TableEditor:
    kind: TableKind
    site: str | None

    @property
    def form(self) -> Form:
        return words.table_form(f"{self.kind}:{self.site or ''}", self.kind, self.site)

    def read(self, data: bytes, choice: int | None) -> Reading[Table]:
        return formats.read_table(data, choice)

    def current(self, game: Game) -> str:
        table = game.table(self.kind, game.atlas.find_site(self.site).id if self.site else None)
        return formats.write_table(table) if table else ""

    def preview(self, value: Table) -> Message:
        return Message(prep_words.table_preview(value))

    def save(self, visit: Visit, reading: Reading[Table], _: WayIn) -> Reply:
        return rule_on(visit, prep.save_table(visit.game, self.kind, self.site, reading.value))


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

    def save(self, visit: Visit, reading: Reading[tuple[KeyEntry, ...]], _: WayIn) -> Reply:
        # The text box shows what has been found, but the GM's own file knows nothing of it.
        as_marked = not self.from_a_file or any(entry.found for entry in reading.value)
        game = prep.save_key(visit.game, reading.value, as_marked=as_marked)
        return rule_on(visit, game, prep_words.found_marks(visit.game.key(), game.key(), carried=not as_marked))


@dataclass(frozen=True)
class MapEditor:
    """A held map's lines: the GM's edit, or with `maker`, that character's own drawing."""

    name: str
    maker: int | None = None

    @property
    def form(self) -> Form:
        return words.map_form(f"{self.maker or 'lines'}:{self.name}", self.name)

    def read(self, data: bytes, choice: int | None) -> Reading[Sketch]:  # noqa: ARG002
        return _read_lines(data)

    def current(self, game: Game) -> str:
        sheet = game.atlas.map_called(self.name)
        return site_text.write(Plan.of(game.sketch(sheet.id))) if sheet else ""

    def preview(self, value: Sketch) -> Message:
        return words.map_preview(value)

    def save(self, visit: Visit, reading: Reading[Sketch], _: WayIn) -> Reply:
        if self.maker is None:
            return rule_on(visit, handouts.redraw_map(visit.game, self.name, reading.value))
        maker = visit.game.party.character(self.maker)
        if maker is None:
            raise Refusal(Why.NAME_A_CHARACTER, option="maker")
        drawing = own_maps.choose_drawing(visit.game, visit.caller, self.name, maker.name)
        told = play(visit, own_maps.type_map(visit.game, drawing, reading.value)).messages[0]
        return Reply((words.map_drawn(told),))


@dataclass(frozen=True)
class HandoutEditor:
    """The lines of a map that the GM has yet to hand over."""

    token: str
    handout: handouts.Handout

    @property
    def form(self) -> Form:
        return words.map_form(f"handout:{self.token}", self.handout.made.map)

    def read(self, data: bytes, choice: int | None) -> Reading[Sketch]:  # noqa: ARG002
        return _read_lines(data)

    def current(self, game: Game) -> str:  # noqa: ARG002
        return site_text.write(Plan.of(self.handout.sketch))

    def preview(self, value: Sketch) -> Message:
        return words.map_preview(value)

    def save(self, visit: Visit, reading: Reading[Sketch], _: WayIn) -> Reply:
        visit.take_draft(self.token)
        return give_handout(visit, replace(self.handout, sketch=reading.value))


def give_handout(visit: Visit, handout: handouts.Handout) -> Reply:
    game = handouts.hand_out(visit.game, handout)
    return rule_on(visit, game, map_truth(game, game.atlas.maps[-1]))


def _read_lines(data: bytes) -> Reading[Sketch]:
    reading = site_text.parse(data.decode(), secrets=False)
    return Reading(reading.value.sketch, reading.format, reading.guesses, reading.warnings)
