"""From what a rule returned to a reply: store it, tell the table, and note its secrets for the GM."""

from dataclasses import replace

from bot.session.bulk import Shelved
from bot.session.transaction import Transaction
from bot.ui.gm import notices
from bot.ui.players.report import first_move, present, report
from bot.ui.reply import Message, Reply
from rules.dungeon.travel.journey import held_notes
from rules.events.secret import Entry
from rules.game import Game
from rules.play.waiting import pause
from rules.play.who_acts import end_the_stand_in, on_behalf
from rules.showing.true_room import true_room


def play(tx: Transaction, game: Game) -> Reply:
    """The table hears what happened. A GM who made the move gets its secrets at once, in private."""
    caller = tx.caller
    entry = tx.stored.commit(end_the_stand_in(pause(on_behalf(tx.game.party, game, caller), caller)))
    board = tx.board
    if entry is None:
        return Reply((present(board, public=True),))
    messages = [report(board, entry.told)] if entry.told.events else []
    if entry.told.number == 1:
        messages = [first_move(messages[0], tx.home)]
    if entry.noted and tx.me.is_gm:
        messages.append(notices.note(board, entry, true_room(tx.game)))
    return Reply(tuple(messages))


def rule_on(tx: Transaction, game: Game, remark: str = "", shelved: Shelved | None = None) -> Reply:
    """A GM's command: the reply is private, and any announcement stands alone, in the party's channel too."""
    was_waiting = held_notes(tx.game)
    entry = tx.stored.commit(end_the_stand_in(game), shelved)
    board = tx.board
    note = notices.done(board, entry, remark, true_room(tx.game))
    if was_waiting and game.party.held and held_notes(tx.game) != was_waiting:
        note = pending(tx, notices.changes_the_stage(note.text))
    if entry and entry.told.events:
        return Reply((note, replace(report(board, entry.told), also_in=tx.home)))
    return Reply((note,))


def pending(tx: Transaction, opening: str = "", entry: Entry | None = None) -> Message:
    """What waits for the GM, as it would play out now, after the settled notes of `entry`."""
    if tx.game.party.unresolved:
        entry = tx.stored.event_log.latest_telling("reach_travelled", "paused")
    return notices.pending(tx.board, opening, entry, held_notes(tx.game), true_room(tx.game))
