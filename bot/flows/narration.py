"""The GM's notes, and settling what waits for the GM."""

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import notes_on, play, screen
from bot.session.seats import Access
from bot.session.session import reads, writes
from bot.session.transaction import Transaction
from bot.ui.denial import Denial, Denied
from bot.ui.gm import screen as words
from bot.ui.reply import Reply
from rules.basics.dice import without_notation
from rules.basics.names import fold
from rules.basics.refusal import Refusal, Why
from rules.dungeon.travel import journey
from rules.events.secret import EncounterRolled
from rules.gm import places, refereeing
from rules.play import encounters
from rules.state.map_roll import CELLS


@button("notes", who=Access.GM, lasts=Lifetime.PARTY)
@reads
def show_notes(tx: Transaction, told_number: int) -> Reply:
    """The screen as things stand, or with the notes on that entry of the players' log."""
    entry = tx.stored.event_log.entry_told_as(told_number)
    if entry is None or told_number == tx.stored.log_length(public=True):
        return Reply((screen(tx),))
    return Reply((words.earlier(tx.board, entry, notes_on(tx, entry)),))


@button("tell", who=Access.GM, lasts=Lifetime.PARTY)
@reads
def edit_before_sharing(tx: Transaction, number: int, index: int) -> Reply:
    met = _met(tx, number, index)
    if f"{number}:{index}" in tx.game.shared:
        raise Refusal(Why.ALREADY_SHARED)
    name = met.place.name if met.place and places.goes_on_the_map(tx.game, met.place) else None
    return Reply(text_box=words.share_box(tx.board, number, index, without_notation(met.text or ""), name))


@button("told", who=Access.GM, lasts=Lifetime.PARTY)
@writes
def share_as_edited(tx: Transaction, number: int, index: int, *, value: str, heading: str) -> Reply:
    if not fold(value):
        raise Refusal(Why.NOTE_EMPTY)
    entry, place_name = _met(tx, number, index).place, heading.strip()
    game = encounters.share(tx.game, f"{number}:{index}", value.strip())
    if entry and place_name and places.goes_on_the_map(game, entry):
        game = places.learn(game, entry, place_name)
    reply = play(tx, game)
    if entry and game.party.country and game.party.lost:
        return Reply((*reply.messages, words.NOT_ON_THEIR_MAP))
    return reply


def _met(tx: Transaction, number: int, index: int) -> EncounterRolled:
    entry = tx.stored.event_log.entry(number)
    event = entry.noted[index] if entry and not entry.told.undone else None
    if not isinstance(event, EncounterRolled) or not event.text:
        raise Denied(Denial.NOTE_UNDONE)
    return event


@button("announce", who=Access.GM, lasts=Lifetime.PROMPT)
@button("go", who=Access.ANYONE, lasts=Lifetime.PROMPT)  # For a party whose GM has left.
@writes
def let_go(tx: Transaction) -> Reply:
    return play(tx, refereeing.let_go(tx.game, tx.caller, tx.rng))


@button("change", who=Access.GM, lasts=Lifetime.PROMPT)
@writes
def announce_another(tx: Transaction, *, value: int) -> Reply:
    return play(tx, journey.announce(tx.game, tx.caller, tx.rng, CELLS[value]))


@button("locate", who=Access.GM, lasts=Lifetime.PROMPT)
@writes
def tell_them_where(tx: Transaction) -> Reply:
    return play(tx, journey.announce(tx.game, tx.caller, tx.rng, locate=True))
