"""The things that can be typed or uploaded. Each says how it reads, what it holds now, and how it is saved."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol, cast, get_args

from bot import formats
from bot.flows.moves import play, rule_on
from bot.formats.reading import Reading
from bot.formats.sites import site_text
from bot.pictures.scene import nearby
from bot.session.visit import Visit
from bot.ui import ids
from bot.ui.denial import Denial, Denied, still_there
from bot.ui.gm import prep as wording
from bot.ui.ids import Action
from bot.ui.reply import Button, Message, Reply
from bot.ui.text import bold, lines, listed
from rules import prep
from rules.game import Game
from rules.hexes import KeyEntry
from rules.maps import drawing, handouts, placing, sites
from rules.maps.plan import Plan
from rules.maps.position import Position
from rules.maps.sketch import Sketch
from rules.names import numbered_name
from rules.refusal import Refusal, Why
from rules.tables import Table, TableKind

WAYS_IN = {"enter": "start the party there", "map": "start there with a map"}
_MAP_EXAMPLE = "exit - outer gates - crypts\ncrypts - library (45m)\ncaves - !river mouth"


class Editor(Protocol):
    example: ClassVar[str]
    takes_files: ClassVar[bool]

    @property
    def target(self) -> str:
        """What `editor_for` needs to make this editor again."""

    @property
    def title(self) -> str: ...

    def read(self, data: bytes, choice: int | None) -> Reading[Any]: ...

    def current(self, visit: Visit) -> str: ...

    def preview(self, value: Any) -> Message: ...  # noqa: ANN401

    def save(self, visit: Visit, reading: Reading[Any], way_in: str) -> Reply: ...


@dataclass(frozen=True)
class SiteEditor:
    name: str
    example: ClassVar = "exit - gates - crypts - library (45m)\ncrypts ? ossuary\nossuary: a note for the GM"
    takes_files: ClassVar = True

    @property
    def target(self) -> str:
        return f"site:{self.name}"

    @property
    def title(self) -> str:
        return f"Site: {self.name}"

    def read(self, data: bytes, choice: int | None) -> Reading[Plan]:
        return formats.read_site(data, choice)

    def current(self, visit: Visit) -> str:
        site = visit.game.atlas.site_called(self.name)
        return site_text.write(visit.game.plan(site.id)) if site else ""

    def preview(self, value: Plan) -> Message:
        picture = wording.site_picture(self.name, value, nearby(value.sketch, None), Position())
        return Message(lines(wording.site_preview(value), _cut_off(value)), picture=picture)

    def save(self, visit: Visit, reading: Reading[Plan], way_in: str) -> Reply:
        def rule(visit: Visit) -> Game:
            game = sites.save_site(visit.game, self.name, reading.value, reading.renames)
            return enter(visit, game, self.name, way_in) if way_in else game

        def warnings(game: Game) -> str:
            stale = listed(sites.mismatched_maps(game, game.atlas.find_site(self.name)))
            return stale and f"**Warning:** these maps no longer match the site: {stale}."

        reply = rule_on(visit, rule, warnings)
        if visit.game.party.position.truly_in(visit.game.atlas.find_site(self.name).id):
            return reply
        buttons = (
            Button(label.capitalize(), ids.make(visit.board, Action.ENTER, way, self.name))
            for way, label in ways_in(visit).items()
        )
        return Reply((replace(reply.messages[0], controls=tuple(buttons)), *reply.messages[1:]))


def ways_in(visit: Visit) -> dict[str, str]:
    return {way: label for way, label in WAYS_IN.items() if way != "map" or visit.game.party.characters}


def enter(visit: Visit, game: Game, site: str, way_in: str) -> Game:
    """Put the party at the site's first area, perhaps with a found map in the hands of its best reader."""
    game = placing.place(game, None, site)
    if way_in != "map":
        return game
    if not game.party.characters:
        raise Refusal(Why.NO_CHARACTERS)
    reader = max(game.party.characters, key=lambda each: max(each.intelligence, each.wisdom))
    name = numbered_name("Found map", (sheet.name for sheet in game.atlas.maps))
    return handouts.give_map(game, visit.rng, name, reader.name, site_name=site)


def _cut_off(plan: Plan) -> str:
    areas = listed(plan.cut_off(), 8)
    return areas and f"**Warning:** cut off from {bold(plan.first_area)}, with no link: {areas}."


@dataclass(frozen=True)
class TableEditor:
    kind: TableKind
    site: str | None
    example: ClassVar = "1-2 2d4 goblins\n3-5 a rockfall\n6 an ogre, asleep"
    takes_files: ClassVar = True

    @property
    def target(self) -> str:
        return f"{self.kind}:{self.site or ''}"

    @property
    def title(self) -> str:
        return f"{self.kind.capitalize()} table{f': {self.site}' if self.site else ''}"

    def read(self, data: bytes, choice: int | None) -> Reading[Table]:
        return formats.read_table(data, choice)

    def current(self, visit: Visit) -> str:
        table = visit.game.table(self.kind, visit.game.atlas.find_site(self.site).id if self.site else None)
        return formats.write_table(table) if table else ""

    def preview(self, value: Table) -> Message:
        return Message(wording.table_preview(value))

    def save(self, visit: Visit, reading: Reading[Table], way_in: str) -> Reply:  # noqa: ARG002
        return rule_on(visit, lambda v: prep.save_table(v.game, self.kind, self.site, reading.value))


@dataclass(frozen=True)
class KeyEditor:
    example: ClassVar = "0304 Ruined tower\n0305 A ford, and a ferryman's hut"
    takes_files: ClassVar = True
    target = "key:"
    title = "Hex key"

    def read(self, data: bytes, choice: int | None) -> Reading[tuple[KeyEntry, ...]]:
        return formats.read_key(data, choice)

    def current(self, visit: Visit) -> str:
        key = visit.game.key()
        return formats.write_key(key) if key else ""

    def preview(self, value: tuple[KeyEntry, ...]) -> Message:
        return Message(wording.key_preview(value))

    def save(self, visit: Visit, reading: Reading[tuple[KeyEntry, ...]], way_in: str) -> Reply:  # noqa: ARG002
        return rule_on(visit, lambda v: prep.save_key(v.game, reading.value))


@dataclass(frozen=True)
class MapEditor:
    """A held map's lines: the GM's edit, or with `maker`, that character's own drawing."""

    name: str
    maker: int | None = None
    example: ClassVar = _MAP_EXAMPLE
    takes_files: ClassVar = False

    @property
    def target(self) -> str:
        return f"{self.maker or 'lines'}:{self.name}"

    @property
    def title(self) -> str:
        return self.name

    def read(self, data: bytes, choice: int | None) -> Reading[Sketch]:  # noqa: ARG002
        reading = site_text.parse(data.decode(), secrets=False)
        return Reading(reading.value.sketch, reading.format, reading.guesses, reading.warnings)

    def current(self, visit: Visit) -> str:
        sheet = visit.game.atlas.map_called(self.name)
        return site_text.write(Plan.of(visit.game.sketch(sheet.id))) if sheet else ""

    def preview(self, value: Sketch) -> Message:
        return Message(f"Areas: {listed(value.names, 10)}.")

    def save(self, visit: Visit, reading: Reading[Sketch], way_in: str) -> Reply:  # noqa: ARG002
        if self.maker is None:
            return rule_on(visit, lambda v: handouts.redraw_map(v.game, self.name, reading.value))
        maker = visit.game.party.character(self.maker)
        if maker is None:
            raise Refusal(Why.NAME_A_CHARACTER, option="maker")
        chosen = drawing.choose_drawing(visit.game, visit.caller, self.name, maker.name)
        reply = play(visit, lambda v: drawing.type_map(v.game, chosen, reading.value))
        told = reply.messages[0]
        hint = "See it with `/map show`, and follow it with `/map travel`."
        return Reply((replace(told, text=f"{told.text} {hint}"),))


def editor_for(visit: Visit, target: str) -> Editor:
    """Every editor but that of a character's own map is for a GM only."""
    kind, _, name = target.partition(":")
    if kind.isdecimal():
        return MapEditor(name, int(kind))
    if not visit.caller.is_gm:
        raise Denied(Denial.NOT_A_GM)
    if kind in get_args(TableKind):
        return TableEditor(
            cast(TableKind, kind), still_there(visit.game.atlas.site_called(name)).name if name else None
        )
    if kind == "lines":
        return MapEditor(still_there(visit.game.atlas.map_called(name)).name)
    return SiteEditor(name) if kind == "site" else KeyEditor()
