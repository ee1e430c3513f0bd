"""The editors of a map's lines: one that is held, and one that is about to be handed over."""

from dataclasses import dataclass, replace

from bot.flows.moves import play, rule_on
from bot.formats.reading import Reading
from bot.formats.sites import site_text
from bot.session.visit import Visit
from bot.ui import editing as words
from bot.ui.editing import Form, WayIn
from bot.ui.gm.status import map_truth
from bot.ui.reply import Message, Reply
from rules.game import Game
from rules.maps import handouts, own_maps
from rules.maps.plan import Plan
from rules.maps.sketch import Sketch
from rules.refusal import Refusal, Why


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
    return Reading(reading.value.sketch, reading.format, reading.guesses, reading.warnings).shortened()
