"""The party's state, its rest and light, and its characters."""

from dataclasses import replace
from typing import Literal

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import play
from bot.session.seats import Access
from bot.session.session import Session, reads, writes
from bot.session.visit import Visit
from bot.ui.board import Board
from bot.ui.players import prompts, questions
from bot.ui.players.report import present, summary
from bot.ui.reply import Reply
from rules import resting, roster, standing_in, timekeeping
from rules.events.public import Move, TakenBack
from rules.halting import ends_without_loss
from rules.lights import LightKind
from rules.members import User
from rules.pausing import require_a_part
from rules.refusal import Refusal, Why
from rules.view import InWatch, OnJourney
from rules.viewing import map_labels

_PATIENCE_SECONDS = 24 * 60 * 60
_UNTIL_DAWN = 0

Player = User | Literal["nobody"] | None


@reads
def status(visit: Visit) -> Reply:
    visit.require_party()
    board = visit.board
    message = present(board, summary(board, map_labels(visit.game)), public=True)
    if _waits_for_a_player(board) and _may_be_taken_over(visit):
        message = replace(message, controls=(*message.controls, prompts.take_over(board)))
    return Reply((message,))


@button("takeover", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def take_over(visit: Visit) -> Reply:
    if not _may_be_taken_over(visit):
        raise Refusal(Why.TOO_SOON)
    return play(visit, standing_in.take_over(visit.game, visit.caller))


def _waits_for_a_player(board: Board) -> bool:
    prompt = board.view.prompt
    return isinstance(prompt, InWatch | OnJourney) and prompt.player in board.members


def _may_be_taken_over(visit: Visit) -> bool:
    if not visit.caller.party_has_gm:
        return True
    entries = visit.latest_entries(public=True)
    asked = (entry for entry in entries if any(isinstance(event, Move | TakenBack) for event in entry.told.events))
    return bool(entries) and visit.origin.at - next(asked, entries[-1]).told.at >= _PATIENCE_SECONDS


@writes
def rest(visit: Visit, hours: int) -> Reply:
    return _rest(visit, hours, sure=False)


@button("camp", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def camp(visit: Visit) -> Reply:
    return _rest(visit, _UNTIL_DAWN, sure=False)


@button("rest", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def rest_fully(visit: Visit) -> Reply:
    return _rest(visit, resting.FULL_REST_HOURS, sure=False)


@button("restnow", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def end_the_watch_and_rest(visit: Visit, hours: int) -> Reply:
    return _rest(visit, hours, sure=True)


def _rest(visit: Visit, hours: int, *, sure: bool) -> Reply:
    game, caller, board = visit.game, visit.caller, visit.board
    resting.require_free_to_rest(game, caller)
    if isinstance(board.view.prompt, InWatch) and not (sure or ends_without_loss(game)):
        return questions.rest_in_a_watch(board, board.view.prompt, hours)
    if hours == _UNTIL_DAWN:
        return play(visit, resting.camp(game, caller, visit.rng))
    return play(visit, resting.rest(game, caller, visit.rng, hours))


@button("dismiss", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
async def dismiss(_: Session) -> Reply:
    return questions.DISMISSED


@writes
def light(visit: Visit, kind: LightKind | Literal["out"], minutes: int | None) -> Reply:
    require_a_part(visit.game, visit.caller)
    if kind == "out":
        if minutes is not None:
            raise Refusal(Why.OPTION_UNUSED, option="minutes", kind=kind)
        return play(visit, timekeeping.put_out(visit.game))
    return play(visit, timekeeping.light(visit.game, kind, minutes))


@writes
def add_character(visit: Visit, name: str, details: roster.Details, player: Player) -> Reply:
    details = _played_by(visit, details, player)
    return play(visit, roster.add(visit.game, visit.caller, name, **details))


@writes
def edit_character(visit: Visit, name: str, new_name: str | None, details: roster.Details, player: Player) -> Reply:
    details = _played_by(visit, details, player)
    return play(visit, roster.edit(visit.game, visit.caller, name, new_name, **details))


@writes
def remove_character(visit: Visit, name: str) -> Reply:
    return play(visit, roster.remove(visit.game, visit.caller, name))


def _played_by(visit: Visit, details: roster.Details, player: Player) -> roster.Details:
    if player is None:
        return details
    return {**details, "player": visit.stored.enrol(player).number if isinstance(player, User) else None}
