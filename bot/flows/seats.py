"""Starting a party, and who sits in the GM's seat."""

from dataclasses import replace

from bot.flows.sample import load_sample
from bot.session.visit import User, Visit
from bot.storage import parties
from bot.ui.denial import Denial, Denied
from bot.ui.players.report import report
from bot.ui.reply import Message, Reply
from bot.ui.text import lines, plain
from rules.refereeing import configure
from rules.settings import System

_FIRST_STEPS = "Add characters with `/pc add`, or go straight to `/reach draw`. `/help topic: gm` has the rest."
_SAMPLE_STEPS = "Try `/map travel crypts exit`, `/map show` or `/reach draw`."


def change_seat(visit: Visit, user: User, *, seated: bool) -> Message:
    """Announced in the party's own channel too, so that no seat changes hands quietly in a thread."""
    entry = visit.seat(user, seated=seated)
    message = report(visit.board, entry.told)
    by = "" if user.id == visit.origin.user.id else f" (Changed by {plain(visit.origin.user.name)}.)"
    return replace(message, text=message.text + by, also_in=visit.home)


def seat(visit: Visit, user: User, *, seated: bool) -> Reply:
    if seated and user.id == visit.origin.user.id and visit.caller.is_gm:
        return Reply((Message("You are a GM of this party."),))
    announcement = change_seat(visit, user, seated=seated)
    empty = "The seat is now empty. Only someone with Manage Server can fill it, with `/gm seat`."
    return Reply((Message("Done." if visit.caller.party_has_gm else empty), announcement))


def start(visit: Visit, system: System | None, parent: int | None, *, sample: bool) -> Reply:
    text = []
    if parent and not visit.row.entries and parties.find(visit.connection, parent, lock=False):
        text.append(
            f"This thread now has a party of its own. The game that it shared goes on in <#{parent}>, and "
            "`/gm delete` here goes back to sharing it."
        )
    if not visit.row.had_gm:
        text.append(change_seat(visit, visit.origin.user, seated=True).text)
    elif not (visit.caller.is_gm and (sample or system)):
        raise Denied(Denial.ALREADY_STARTED)
    game = visit.game
    if system:
        game = configure(game, visit.caller, visit.rng, replace(game.party.settings, system=system))
    if entry := visit.commit(load_sample(game, visit.caller, visit.rng) if sample else game):
        text.append(report(visit.board, entry.told).text)
    return Reply((Message(lines(*text, _SAMPLE_STEPS if sample else _FIRST_STEPS), public=True),))
