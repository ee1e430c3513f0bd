"""Making a move, and showing where things stand."""

from collections.abc import Callable
from dataclasses import replace

from bot.session.visit import Visit
from bot.storage.journal import Entry
from bot.ui import refusals
from bot.ui.denial import Denial, Denied
from bot.ui.gm import controls, status
from bot.ui.gm.notes import describe_notes
from bot.ui.players import prompts
from bot.ui.players.report import present, report, summary
from bot.ui.reply import Answer, Message, Reply, private
from bot.ui.text import lines
from rules.events.secret import EncounterRolled, StageRolled
from rules.game import Game
from rules.maps.journey import held_notes
from rules.reach import reaches
from rules.refusal import Refusal, Why
from rules.view import Waiting, map_labels

Rule = Callable[[Visit], Game]
Remark = Callable[[Game], str]  # What else to tell the GM, from the game as it is afterwards.


def play(visit: Visit, rule: Rule) -> Reply:
    """The table hears what happened. A GM who made the move gets its secrets at once, in private."""
    entry = visit.commit(rule(visit))
    if entry is None:
        return Reply((present(visit.board, public=True),))
    told = (report(visit.board, entry.told),) if entry.told.events else ()
    noted = (gm_note(visit, entry),) if entry.noted and visit.caller.is_gm else ()
    return Reply(told + noted)


def rule_on(visit: Visit, rule: Rule, remark: Remark | None = None) -> Reply:
    """A GM's command: the reply is private, and any announcement is a message of its own."""
    waiting = held_notes(visit.game)
    entry = visit.commit(rule(visit))
    note = gm_note(visit, entry) if entry else Message("")
    note = replace(note, text=lines(note.text, remark(visit.game) if remark else "") or "Done.")
    if waiting and visit.game.party.held and held_notes(visit.game) != waiting:
        note = pending(visit, lines(note.text, "**That changes the waiting stage.** Its dice stand:"))
    return Reply((note, report(visit.board, entry.told)) if entry and entry.told.events else (note,))


def draw(visit: Visit, orienteer: str | None = None, modifier: int | None = None, *, certain: bool = False) -> Reply:
    try:
        return play(visit, lambda v: reaches.draw(v.game, v.caller, v.rng, orienteer, modifier, certain=certain))
    except Refusal as refusal:
        if refusal.why is not Why.CERTAINLY_LOST:
            raise
        raise Answer(private(refusals.explain(refusal), *prompts.draw_anyway(visit.board))) from None


def gm_note(visit: Visit, entry: Entry) -> Message:
    board = visit.board
    narration = controls.narration(board) if entry.told.events else ()
    return Message(describe_notes(entry.noted), (*controls.sharing(board, entry), *narration))


def stored_note(visit: Visit, told_number: int, prompt: int) -> Reply:
    """The note behind a public message. If that message is still waiting for the GM, the means to settle it."""
    entry = visit.journal.entry_told_as(told_number)
    if prompt == visit.row.prompt and isinstance(visit.board.view.prompt, Waiting):
        return Reply((pending(visit, entry=entry if visit.game.party.held else None),))
    if entry is None:
        return Reply((present(visit.board, "That has been settled."),))
    settled = [each for each in entry.noted if not getattr(each, "held", False)]
    later = "The stage that waited here has been settled: see the notes on the next message, or `/gm log`."
    text = lines("**This was undone.**" * entry.told.undone, describe_notes(settled) or later)
    return private(text, *controls.sharing(visit.board, entry))


def pending(visit: Visit, opening: str = "", entry: Entry | None = None) -> Message:
    """What waits for the GM, as it would play out now, after the settled notes of `entry`."""
    board = visit.board
    if visit.game.party.unresolved:
        entry = visit.journal.latest_telling("reach_travelled")
    earlier = entry.noted if entry and not entry.told.undone else ()
    settled = [each for each in earlier if isinstance(each, StageRolled | EncounterRolled) and not each.held]
    text = lines(opening, describe_notes((*settled, *held_notes(visit.game))), prompts.question(board))
    return Message(text, (*(controls.sharing(board, entry) if entry else ()), *controls.narration(board)))


def party_status(visit: Visit) -> Reply:
    require_party(visit)
    return Reply((present(visit.board, summary(visit.board, map_labels(visit.game)), public=True),))


def gm_status(visit: Visit) -> Reply:
    text = lines("**As the players see it**", summary(visit.board, ()), "**The truth**", status.truth(visit.game))
    waiting = isinstance(visit.board.view.prompt, Waiting)
    return Reply((pending(visit, text) if waiting else present(visit.board, text),))


def require_party(visit: Visit) -> None:
    if not visit.row.id:
        raise Denied(Denial.NO_PARTY)
