"""The GM's notes, and settling what waits for the GM."""

from dataclasses import replace

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import pending, play
from bot.session.seats import Access
from bot.session.session import reads, writes
from bot.session.visit import Visit
from bot.ui.denial import Denial, Denied
from bot.ui.gm import notices
from bot.ui.reply import Reply
from rules import encounters, refereeing
from rules.events.secret import EncounterRolled
from rules.exploring import truth
from rules.maps import journey
from rules.maps.map_roll import CELLS
from rules.view import InRoom, Proposing, Waiting


@button("notes", who=Access.GM, lasts=Lifetime.PARTY)
@reads
def show_notes(visit: Visit, told_number: int, *, prompt: int) -> Reply:
    """The note behind a public message. If that message is still waiting for the GM, the means to settle it."""
    board, entry = visit.board, visit.stored.journal.entry_told_as(told_number)
    if prompt == board.prompt and isinstance(board.view.prompt, Waiting):
        return Reply((pending(visit, entry=entry if visit.game.party.held else None),))
    if prompt == board.prompt and isinstance(board.view.prompt, Proposing):
        return Reply((notices.proposal_note(board, entry, truth.beyond_the_proposal(visit.game)),))
    if prompt == board.prompt and isinstance(board.view.prompt, InRoom):
        return Reply((notices.room_note(board, entry, truth.this_room(visit.game), truth.true_ways(visit.game)),))
    return Reply((notices.past_note(board, entry),))


@button("share", who=Access.GM, lasts=Lifetime.PARTY)
@writes
def share(visit: Visit, number: int, index: int) -> Reply:
    entry = visit.stored.journal.entry(number)
    event = entry.noted[index] if entry and not entry.told.undone else None
    if not isinstance(event, EncounterRolled) or not event.text:
        raise Denied(Denial.NOTE_UNDONE)
    return replace(play(visit, encounters.share(visit.game, f"{number}:{index}", event.text)), source="tapped")


@button("announce", who=Access.GM, lasts=Lifetime.PROMPT)
@button("go", who=Access.ANYONE, lasts=Lifetime.PROMPT)  # For a party whose GM has left.
@writes
def let_go(visit: Visit) -> Reply:
    return play(visit, refereeing.let_go(visit.game, visit.caller, visit.rng))


@button("change", who=Access.GM, lasts=Lifetime.PROMPT)
@writes
def announce_another(visit: Visit, *, value: int) -> Reply:
    return play(visit, journey.announce(visit.game, visit.caller, visit.rng, CELLS[value]))


@button("locate", who=Access.GM, lasts=Lifetime.PROMPT)
@writes
def tell_them_where(visit: Visit) -> Reply:
    return play(visit, journey.announce(visit.game, visit.caller, visit.rng, locate=True))
