"""The GM's own moves: the truth, secret rolls, settings, and setting things by hand."""

from dataclasses import replace
from typing import Any

from bot.flows.moves import pending, rule_on
from bot.session.session import reads, writes
from bot.session.visit import Visit
from bot.ui.gm import status as words
from bot.ui.gm.settings import settings_text
from bot.ui.gm.sites import ways_on
from bot.ui.players.report import present
from bot.ui.reply import Reply, private
from bot.ui.text import lines
from rules import refereeing, timekeeping
from rules.exploring.truth import true_ways
from rules.maps import placing
from rules.maps.score import Score
from rules.view import Waiting


@reads
def status(visit: Visit) -> Reply:
    board = visit.board
    text = words.beside_the_truth(board, visit.game)
    return Reply((pending(visit, text) if isinstance(board.view.prompt, Waiting) else present(board, text),))


@writes
def roll(visit: Visit, dice: str, reason: str) -> Reply:
    return rule_on(visit, refereeing.roll(visit.game, visit.rng, dice, " ".join(reason.split())))


@writes
def roll_map(visit: Visit, score: Score, total: int | None) -> Reply:
    wis_unused = score.maker_intelligence is None and score.wisdom != score.intelligence
    game = refereeing.roll_map_alone(visit.game, visit.rng, score, total)
    return rule_on(visit, game, words.WIS_UNUSED if wis_unused else "")


@writes
def place(visit: Visit, area: str | None, site: str | None, *, announce: bool) -> Reply:
    game = placing.place(visit.game, area, site, announce=announce)
    return rule_on(
        visit, game, lines("" if announce and true_ways(game) else ways_on(game), words.out_of_their_site(game))
    )


@reads
def show_time(visit: Visit) -> Reply:
    return private(words.the_time(visit.game.party.clock))


@writes
def set_time(visit: Visit, add: str | None, to: str | None) -> Reply:
    return rule_on(visit, timekeeping.set_time(visit.game, to=to, add=add))


@writes
def configure(visit: Visit, changes: dict[str, Any]) -> Reply:
    settings = replace(visit.game.party.settings, **changes)
    return rule_on(visit, refereeing.configure(visit.game, visit.caller, visit.rng, settings), settings_text(settings))
