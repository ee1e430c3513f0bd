"""The party's state, its rest and light, and its characters."""

from typing import Literal

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import play
from bot.session.seats import Access
from bot.session.session import Session, reads, writes
from bot.session.visit import Visit
from bot.ui.help import help_text
from bot.ui.players import questions
from bot.ui.players.report import present, summary
from bot.ui.reply import Reply, private
from rules import roster, timekeeping
from rules.lights import LightKind
from rules.members import User
from rules.reach import watches
from rules.refusal import Refusal, Why
from rules.view import InWatch
from rules.viewing import map_labels

Player = User | Literal["nobody"] | None


async def show_help(_: Session, topic: str) -> Reply:
    return private(help_text(topic))


@reads
def status(visit: Visit) -> Reply:
    visit.require_party()
    board = visit.board
    return Reply((present(board, summary(board, map_labels(visit.game)), public=True),))


@writes
def rest(visit: Visit, hours: int) -> Reply:
    game = watches.rest(visit.game, visit.caller, hours)
    board = visit.board
    if isinstance(board.view.prompt, InWatch):
        return questions.rest_in_a_watch(board, board.view.prompt, hours)
    return play(visit, game)


@button("restnow", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def end_the_watch_and_rest(visit: Visit, hours: int) -> Reply:
    return play(visit, watches.rest(visit.game, visit.caller, hours))


@button("dismiss", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
async def dismiss(_: Session) -> Reply:
    return questions.DISMISSED


@button("rest", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def rest_fully(visit: Visit) -> Reply:
    return play(visit, watches.rest(visit.game, visit.caller))


@writes
def light(visit: Visit, kind: LightKind | Literal["out"], minutes: int | None) -> Reply:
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
