"""From what a rule returned to a reply: store it, tell the table, and note its secrets for the GM."""

from dataclasses import replace

from bot.session.bulk import Dumped
from bot.session.visit import Visit
from bot.ui.gm import notices
from bot.ui.players.report import first_move, present, report
from bot.ui.reply import Message, Reply
from rules.events.secret import Entry
from rules.exploring.truth import true_room
from rules.game import Game
from rules.maps.journey import held_notes
from rules.pausing import pause
from rules.standing_in import end_the_stand_in, on_behalf


def play(visit: Visit, game: Game) -> Reply:
    """The table hears what happened. A GM who made the move gets its secrets at once, in private."""
    caller = visit.caller
    entry = visit.stored.commit(end_the_stand_in(pause(on_behalf(visit.game.party, game, caller), caller)))
    board = visit.board
    if entry is None:
        return Reply((present(board, public=True),))
    messages = [report(board, entry.told)] if entry.told.events else []
    if entry.told.number == 1:
        messages = [first_move(messages[0], visit.home)]
    if entry.noted and visit.me.is_gm:
        messages.append(notices.note(board, entry, true_room(visit.game)))
    return Reply(tuple(messages))


def rule_on(visit: Visit, game: Game, remark: str = "", dumped: Dumped | None = None) -> Reply:
    """A GM's command: the reply is private, and any announcement stands alone, in the party's channel too."""
    was_waiting = held_notes(visit.game)
    entry = visit.stored.commit(end_the_stand_in(game), dumped)
    board = visit.board
    note = notices.done(board, entry, remark, true_room(visit.game))
    if was_waiting and game.party.held and held_notes(visit.game) != was_waiting:
        note = pending(visit, notices.changes_the_stage(note.text))
    if entry and entry.told.events:
        return Reply((note, replace(report(board, entry.told), also_in=visit.home)))
    return Reply((note,))


def pending(visit: Visit, opening: str = "", entry: Entry | None = None) -> Message:
    """What waits for the GM, as it would play out now, after the settled notes of `entry`."""
    if visit.game.party.unresolved:
        entry = visit.stored.journal.latest_telling("reach_travelled", "paused")
    return notices.pending(visit.board, opening, entry, held_notes(visit.game), true_room(visit.game))
