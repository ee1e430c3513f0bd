"""The party's state, its story, its rest, light and supplies, and its characters."""

from typing import Literal

from bot.flows.buttons import Lifetime, button
from bot.flows.editing import open_editor
from bot.flows.editors import SuppliesEditor
from bot.flows.moves import play
from bot.session.seats import Access
from bot.session.session import Session, reads, writes
from bot.session.transaction import Transaction
from bot.ui.board import Board
from bot.ui.players import adventure, prompts, questions
from bot.ui.players.card import card
from bot.ui.players.recap import describe_recap
from bot.ui.players.report import summary
from bot.ui.reply import Reply
from rules.basics.characters import User
from rules.basics.clock import LONGEST_CAMP, LightKind, until_dawn
from rules.basics.refusal import Refusal, Why
from rules.events.public import Move, TakenBack
from rules.play import resting, roster, timekeeping, who_acts
from rules.play.who_acts import require_a_part
from rules.showing.party import map_labels
from rules.showing.recap import last_sitting, unexplored
from rules.views import InWatch, OnJourney

_PATIENCE_SECONDS = 24 * 60 * 60
_UNTIL_DAWN = 0

Player = User | Literal["nobody"] | None


@reads
def status(tx: Transaction) -> Reply:
    tx.require_party()
    board = tx.board
    controls = prompts.buttons(board)
    if _waits_for_a_player(board) and _may_be_taken_over(tx):
        controls += (prompts.take_over(board),)
    controls += tuple(each for each in adventure.ending(board, asked_for=True) if each not in controls)
    return Reply((card(board, summary(board, map_labels(tx.game)), controls),))


@button("takeover", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def take_over(tx: Transaction) -> Reply:
    if not _may_be_taken_over(tx):
        raise Refusal(Why.TOO_SOON)
    return play(tx, who_acts.take_over(tx.game, tx.caller))


def _waits_for_a_player(board: Board) -> bool:
    prompt = board.view.prompt
    return isinstance(prompt, InWatch | OnJourney) and prompt.player in board.members


def _may_be_taken_over(tx: Transaction) -> bool:
    if not tx.caller.party_has_gm:
        return True
    entries = tx.latest_entries(public=True)
    asked = (entry for entry in entries if any(isinstance(event, Move | TakenBack) for event in entry.told.events))
    return bool(entries) and tx.origin.at - next(asked, entries[-1]).told.at >= _PATIENCE_SECONDS


@writes
def rest(tx: Transaction, hours: int) -> Reply:
    return _rest(tx, hours, sure=False)


@button("camp", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def camp(tx: Transaction) -> Reply:
    return _rest(tx, _UNTIL_DAWN, sure=False)


@button("rest", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def rest_fully(tx: Transaction) -> Reply:
    return _rest(tx, resting.FULL_REST_HOURS, sure=False)


@button("restnow", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def end_the_watch_and_rest(tx: Transaction, hours: int) -> Reply:
    return _rest(tx, hours, sure=True)


def _rest(tx: Transaction, hours: int, *, sure: bool) -> Reply:
    game, caller, board = tx.game, tx.caller, tx.board
    resting.require_free_to_rest(game, caller)
    begins = resting.camp_begins(game)
    if not sure and (begins > game.party.clock or (hours == _UNTIL_DAWN and until_dawn(begins) > LONGEST_CAMP)):
        return questions.before_resting(board, begins, hours)
    if hours == _UNTIL_DAWN:
        return play(tx, resting.camp(game, caller, tx.rng))
    return play(tx, resting.rest(game, caller, tx.rng, hours))


@button("dismiss", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
async def dismiss(_: Session) -> Reply:
    return questions.DISMISSED


@writes
def light(tx: Transaction, kind: LightKind | Literal["out"], minutes: int | None) -> Reply:
    require_a_part(tx.game, tx.caller)
    if kind == "out":
        if minutes is not None:
            raise Refusal(Why.OPTION_UNUSED, option="minutes", kind=kind)
        return play(tx, timekeeping.put_out(tx.game))
    return play(tx, timekeeping.light(tx.game, kind, minutes))


@writes
def edit_supplies(tx: Transaction) -> Reply:
    require_a_part(tx.game, tx.caller)
    return open_editor(tx, SuppliesEditor())


@reads
def recap(tx: Transaction) -> Reply:
    tx.require_party()
    entries = tx.stored.event_log.latest_told()
    sitting = last_sitting(entries, by_post=tx.game.party.settings.pace == "encounters")
    return Reply((card(tx.board, describe_recap(sitting, unexplored(tx.game))),))


@writes
def add_character(tx: Transaction, name: str, details: roster.Details, player: Player) -> Reply:
    details = _played_by(tx, details, player)
    return play(tx, roster.add(tx.game, tx.caller, name, **details))


@writes
def edit_character(tx: Transaction, name: str, new_name: str | None, details: roster.Details, player: Player) -> Reply:
    details = _played_by(tx, details, player)
    return play(tx, roster.edit(tx.game, tx.caller, name, new_name, **details))


@writes
def remove_character(tx: Transaction, name: str) -> Reply:
    return play(tx, roster.remove(tx.game, tx.caller, name))


def _played_by(tx: Transaction, details: roster.Details, player: Player) -> roster.Details:
    if player is None:
        return details
    return {**details, "player": tx.stored.enrol(player).number if isinstance(player, User) else None}
