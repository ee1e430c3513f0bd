"""From what a rule returned to a reply: store it, tell the table, and note its secrets for the GM."""

from bot.session.bulk import Shelved
from bot.session.transaction import Transaction
from bot.ui.gm import screen as words
from bot.ui.gm.notes import describe_notes
from bot.ui.players.card import card
from bot.ui.players.report import first_move, report
from bot.ui.reply import Message, Reply
from bot.ui.text import lines
from rules.adventure.referee import referee
from rules.dungeon.travel.journey import held_notes
from rules.events.public import Dealt, Move
from rules.events.secret import Entry
from rules.game import Game
from rules.play.waiting import pause
from rules.play.weather import tell_the_weather
from rules.play.who_acts import end_the_stand_in, on_behalf
from rules.showing.true_room import beyond_the_proposal, this_room, true_room

_FARTHEST_MOVE = 20  # In entries of the players' log.


def play(tx: Transaction, game: Game) -> Reply:
    """The table hears what happened. A GM who made the move gets its secrets at once, in private."""
    caller = tx.caller
    game = referee(on_behalf(tx.game.party, game, caller), caller, tx.rng)
    entry = tx.stored.commit(_finished(tx, pause(game, caller)))
    if entry is None:
        return Reply((card(tx.board),))
    opening = first_move(tx.home) if entry.told.number == 1 else ""
    told = report(tx.board, entry.told, opening=opening) if entry.told.events else ()
    return Reply((*told, screen(tx, entry=entry)) if entry.noted and tx.me.is_gm else told)


def rule_on(tx: Transaction, game: Game, remark: str = "", shelved: Shelved | None = None) -> Reply:
    """A GM's command: the reply is private, and any announcement stands alone, in the party's channel too."""
    was_waiting = held_notes(tx.game)
    entry = tx.stored.commit(_finished(tx, game), shelved)
    board = tx.board
    if was_waiting and game.party.held and held_notes(tx.game) != was_waiting:
        note = screen(tx, lines(describe_notes(entry.noted if entry else ()), remark, words.CHANGES_THE_STAGE))
    elif entry and _is_a_move(entry):
        note = screen(tx, remark, entry)
    else:
        note = words.done(board, words.Notes(entry, ()), remark)
    return Reply((note, *report(board, entry.told, also_in=tx.home)) if entry and entry.told.events else (note,))


def _finished(tx: Transaction, game: Game) -> Game:
    return end_the_stand_in(tell_the_weather(game, tx.game.party.clock, tx.rng))


def screen(tx: Transaction, opening: str = "", entry: Entry | None = None) -> Message:
    """The GM's screen, with the notes on what waits, or else on `entry`, or else on the last move."""
    game, log = tx.game, tx.stored.event_log
    if game.party.unresolved and (waits := log.latest_telling("reach_travelled", "paused")):
        if entry and entry.number != waits.number:
            opening = lines(describe_notes(entry.noted), opening)
        entry = waits
    truth = words.Truth(held_notes(game), this_room(game), beyond_the_proposal(game), true_room(game))
    return words.now(tx.board, opening, notes_on(tx, entry or _last_move(tx)), truth)


def present(tx: Transaction, opening: str) -> Message:
    """Where things stand, for the caller alone."""
    return screen(tx, opening) if tx.me.is_gm else card(tx.board, opening, public=False)


def notes_on(tx: Transaction, entry: Entry | None) -> words.Notes:
    number = (entry and entry.told.number) or tx.stored.log_length(public=True) + 1
    return words.Notes(entry, tx.game.shared, tx.stored.event_log.noted_before(number))


def _last_move(tx: Transaction) -> Entry | None:
    """Dealing a hand does not take an encounter's notes from under the GM's eyes."""
    newest = tx.stored.log_length(public=True)
    entries = map(tx.stored.event_log.entry_told_as, range(newest, max(0, newest - _FARTHEST_MOVE), -1))
    moves = (entry for entry in entries if entry and _is_a_move(entry) and not entry.told.undone)
    return next((entry for entry in moves if entry.noted or not isinstance(entry.told.events[-1], Dealt)), None)


def _is_a_move(entry: Entry) -> bool:
    return any(isinstance(event, Move) for event in entry.told.events)
