"""The editors of a map's lines: one that is held, and one that is about to be handed over."""

from dataclasses import dataclass, replace

from bot.flows.moves import play, rule_on
from bot.formats.reading import Reading
from bot.formats.sites.text import reader as site_text
from bot.session.transaction import Transaction
from bot.ui import editing as words
from bot.ui.editing import Form, WayIn
from bot.ui.gm.status import map_truth
from bot.ui.reply import Message, Reply
from rules.basics.map_graph import MapGraph
from rules.basics.refusal import Refusal, Why
from rules.dungeon.maps import handouts, own_maps
from rules.game import Game
from rules.state.site_plan import SitePlan


@dataclass(frozen=True)
class MapEditor:
    """A held map's lines: the GM's edit, or with `maker`, that character's own drawing."""

    name: str
    maker: int | None = None

    @property
    def form(self) -> Form:
        return words.map_form(f"{self.maker or 'lines'}:{self.name}", self.name)

    def read(self, data: bytes, choice: int | None) -> Reading[MapGraph]:  # noqa: ARG002
        return _read_lines(data)

    def current(self, game: Game) -> str:
        held_map = game.atlas.map_called(self.name)
        return site_text.write(SitePlan.of(game.graph(held_map.id))) if held_map else ""

    def preview(self, value: MapGraph) -> Message:
        return words.map_preview(value)

    def save(self, tx: Transaction, reading: Reading[MapGraph], _: WayIn) -> Reply:
        if self.maker is None:
            return rule_on(tx, handouts.redraw_map(tx.game, self.name, reading.value))
        maker = tx.game.party.character(self.maker)
        if maker is None:
            raise Refusal(Why.NAME_A_CHARACTER, option="maker")
        drawing = own_maps.choose_drawing(tx.game, tx.caller, self.name, maker.name)
        told = play(tx, own_maps.type_map(tx.game, drawing, reading.value)).messages[0]
        return Reply((words.map_drawn(told),))


@dataclass(frozen=True)
class HandoutEditor:
    """The lines of a map that the GM has yet to hand over."""

    token: str
    handout: handouts.Handout

    @property
    def form(self) -> Form:
        return words.map_form(f"handout:{self.token}", self.handout.made.map)

    def read(self, data: bytes, choice: int | None) -> Reading[MapGraph]:  # noqa: ARG002
        return _read_lines(data)

    def current(self, game: Game) -> str:  # noqa: ARG002
        return site_text.write(SitePlan.of(self.handout.graph))

    def preview(self, value: MapGraph) -> Message:
        return words.map_preview(value)

    def save(self, tx: Transaction, reading: Reading[MapGraph], _: WayIn) -> Reply:
        tx.take_draft(self.token)
        return give_handout(tx, replace(self.handout, graph=reading.value))


def give_handout(tx: Transaction, handout: handouts.Handout) -> Reply:
    game = handouts.hand_out(tx.game, handout)
    return rule_on(tx, game, map_truth(game, game.atlas.maps[-1]))


def _read_lines(data: bytes) -> Reading[MapGraph]:
    reading = site_text.parse(data.decode(), secrets=False)
    return Reading(reading.value.graph, reading.format, reading.guesses, reading.warnings).shortened()
