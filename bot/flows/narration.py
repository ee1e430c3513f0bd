"""The GM's notes, and settling what waits for the GM."""

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import pending, play
from bot.session.seats import Access
from bot.session.session import reads, writes
from bot.session.visit import Visit
from bot.ui.denial import Denial, Denied
from bot.ui.gm import notices
from bot.ui.reply import Reply
from rules import encounters, refereeing
from rules.country import places
from rules.dice import without_notation
from rules.events.secret import EncounterRolled
from rules.exploring import truth
from rules.maps import journey
from rules.maps.map_roll import CELLS
from rules.names import fold
from rules.refusal import Refusal, Why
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
        return Reply((notices.room_note(board, entry, truth.this_room(visit.game), truth.true_room(visit.game)),))
    return Reply((notices.past_note(board, entry),))


@button("tell", who=Access.GM, lasts=Lifetime.PARTY)
@reads
def edit_before_sharing(visit: Visit, number: int, index: int) -> Reply:
    met = _met(visit, number, index)
    if f"{number}:{index}" in visit.game.shared:
        raise Refusal(Why.ALREADY_SHARED)
    name = met.keyed.name if met.keyed and places.goes_on_the_map(visit.game, met.keyed) else None
    return Reply(text_box=notices.share_box(visit.board, number, index, without_notation(met.text or ""), name))


@button("told", who=Access.GM, lasts=Lifetime.PARTY)
@writes
def share_as_edited(visit: Visit, number: int, index: int, *, value: str, heading: str) -> Reply:
    if not fold(value):
        raise Refusal(Why.NOTE_EMPTY)
    entry, place_name = _met(visit, number, index).keyed, heading.strip()
    game = encounters.share(visit.game, f"{number}:{index}", value.strip())
    if entry and place_name and places.goes_on_the_map(game, entry):
        game = places.learn(game, entry, place_name)
    reply = play(visit, game)
    if entry and game.party.country and game.party.lost:
        return Reply((*reply.messages, notices.NOT_ON_THEIR_MAP))
    return reply


def _met(visit: Visit, number: int, index: int) -> EncounterRolled:
    entry = visit.stored.journal.entry(number)
    event = entry.noted[index] if entry and not entry.told.undone else None
    if not isinstance(event, EncounterRolled) or not event.text:
        raise Denied(Denial.NOTE_UNDONE)
    return event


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
