"""What each button, menu and text box does, and who may use it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.flows import custody, editing, editors, logs, moves
from bot.session.call import Call
from bot.session.service import Access
from bot.session.visit import Visit
from bot.ui import refusals
from bot.ui.denial import Denial, Denied, still_there
from bot.ui.gm.prep import show_site
from bot.ui.ids import ANSWERS, Action, Address
from bot.ui.players import prompts
from bot.ui.players.maps import show_map
from bot.ui.players.report import present
from bot.ui.reply import Answer, Message, Reply
from rules import encounters, refereeing
from rules.events.secret import EncounterRolled
from rules.game import Game
from rules.maps import journey
from rules.maps.map_roll import CELLS
from rules.reach import reaches, watches
from rules.reach.cards import Card, Suit
from rules.reach.orienteer import require_leading
from rules.refusal import Refusal, Why
from rules.view import InWatch, map_view

_FOR_GM = frozenset(
    {
        *(Action.ANNOUNCE, Action.CHANGE, Action.LOCATE, Action.NOTES, Action.SHARE, Action.GM_LOG),
        *(Action.WHOLE_SITE, Action.ENTER, Action.CHOOSE, Action.DELETE, Action.IMPORT),
    }
)


@dataclass(frozen=True)
class Tap:
    address: Address
    value: str  # What was chosen in a menu, or typed in a text box.

    @property
    def access(self) -> Access:
        """The editors check the seat themselves, since players use them for their own maps."""
        return Access.GM if self.address.action in _FOR_GM else Access.ANYONE

    def arguments(self, count: int) -> list[str]:
        return self.address.argument.split(":", count - 1)

    def require_current(self, visit: Visit) -> None:
        address, row = self.address, visit.row
        if address.nonce != row.nonce and not row.entries and not row.had_gm:
            message = Message(f"That was for a party that is no longer here. {refusals.BOT[Denial.NO_PARTY]}")
        elif address.nonce != row.nonce:
            message = present(visit.board, "That was for an earlier game, so nothing changed. Here is the present one.")
        elif address.action in ANSWERS and address.prompt != row.prompt:
            message = present(visit.board, "The game has moved on since that message, so nothing changed. As of now:")
        else:
            return
        raise Answer(Reply((message,), source="spent"))


Handler = Callable[[Call, Tap], Awaitable[Reply]]


def _writing(work: Callable[[Visit, Tap], Reply]) -> Handler:
    return lambda call, tap: call.write(lambda visit: work(visit, tap))


def _reading(work: Callable[[Visit, Tap], Reply]) -> Handler:
    return lambda call, tap: call.read(lambda visit: work(visit, tap))


def _move(rule: Callable[[Visit, Tap], Game]) -> Handler:
    return _writing(lambda visit, tap: replace(moves.play(visit, lambda v: rule(v, tap)), source="spent"))


def _card(tap: Tap) -> Card:
    return Card(int(tap.address.argument[:-1]), Suit(tap.address.argument[-1]))


def _draw(visit: Visit, tap: Tap) -> Reply:
    party = visit.game.party
    if party.last_leader and not party.watch:  # Taking the lead from someone is done by command, not by a stray tap.
        require_leading(party, visit.caller, party.last_leader)
    return replace(moves.draw(visit, certain=tap.address.argument == "certain"), source="spent")


def _turn_joker(visit: Visit, tap: Tap) -> Reply:
    """Swap the hand's buttons for the joker's choices, or back. The game does not change."""
    board, watch = visit.board, visit.game.party.watch
    if watch is None or not isinstance(board.view.prompt, InWatch):
        raise Refusal(Why.NO_WATCH)
    require_leading(visit.game.party, visit.caller, watch.leader)
    back = tap.address.action is Action.HAND
    return Reply(
        source=Message("", prompts.buttons(board) if back else prompts.joker_choices(board, board.view.prompt))
    )


def _share(visit: Visit, tap: Tap) -> Reply:
    number, index = map(int, tap.arguments(2))
    entry = visit.journal.entry(number)
    event = entry.noted[index] if entry and not entry.told.undone else None
    text = event.text if isinstance(event, EncounterRolled) else None
    if not text:
        raise Denied(Denial.NOTE_UNDONE)
    return replace(moves.play(visit, lambda v: encounters.share(v.game, tap.address.argument, text)), source="tapped")


def _turn_page(visit: Visit, tap: Tap) -> Reply:
    direction, start = tap.arguments(2)
    public = tap.address.action is Action.LOG
    return Reply(source=logs.page(visit, int(start), public=public, older=direction == "older"))


def _whole_map(visit: Visit, tap: Tap) -> Reply:
    sheet = still_there(visit.game.atlas.map_called(tap.address.argument))
    return Reply((show_map(visit.board, map_view(visit.game, sheet.name), whole=True, public=False),))


def _whole_site(visit: Visit, tap: Tap) -> Reply:
    site = still_there(visit.game.atlas.site_called(tap.address.argument))
    return Reply((show_site(visit.board, visit.game, site, whole=True),))


def _enter(visit: Visit, tap: Tap) -> Reply:
    way_in, name = tap.arguments(2)
    if visit.game.party.position.known_in(still_there(visit.game.atlas.site_called(name)).id):
        return Reply((present(visit.board, "The party is already in that site."),), source="spent")
    return replace(moves.rule_on(visit, lambda v: editors.enter(v, v.game, name, way_in)), source="spent")


def _edit(visit: Visit, tap: Tap) -> Reply:
    editor = editors.editor_for(visit, tap.address.argument)
    return editing.open_editor(visit, editor, "" if tap.address.action is Action.BLANK else None)


def _submit(call: Call, tap: Tap) -> Awaitable[Reply]:
    base, target = tap.arguments(2)
    return editing.submit(call, base, target, tap.value)


def _choose(call: Call, tap: Tap) -> Awaitable[Reply]:
    base, token, _ = tap.arguments(3)
    return editing.choose(call, base, token, int(tap.value))


def _save(call: Call, tap: Tap) -> Awaitable[Reply]:
    base, token, choice, way_in = tap.arguments(4)
    return editing.save(call, base, token, int(choice), way_in)


async def _delete(call: Call, tap: Tap) -> Reply:
    reply = await call.write(lambda visit: custody.delete(visit, int(tap.address.argument)))
    await call.service.database.scrub()
    return reply


def _import(visit: Visit, tap: Tap) -> Reply:
    nonce, entries = tap.arguments(2)
    return custody.confirm_import(visit, nonce, int(entries))


HANDLERS: dict[Action, Handler] = {
    Action.PICK: _move(lambda v, tap: reaches.select(v.game, v.caller, v.rng, _card(tap))),
    Action.WILD: _move(lambda v, tap: reaches.select(v.game, v.caller, v.rng, _card(tap), joker=True)),
    Action.JOKER: _reading(_turn_joker),
    Action.HAND: _reading(_turn_joker),
    Action.DRAW: _writing(_draw),
    Action.END: _move(lambda v, _: watches.end_watch(v.game, v.caller)),
    Action.REST: _move(lambda v, _: watches.rest(v.game, v.caller)),
    Action.PRESS_ON: _move(lambda v, _: journey.press_on(v.game, v.caller, v.rng)),
    Action.STOP: _move(lambda v, _: journey.stop(v.game, v.caller)),
    Action.GO_ON: _move(lambda v, _: refereeing.let_go(v.game, v.caller, v.rng)),
    Action.ANNOUNCE: _move(lambda v, _: refereeing.let_go(v.game, v.caller, v.rng)),
    Action.CHANGE: _move(lambda v, tap: journey.announce(v.game, v.caller, v.rng, CELLS[int(tap.value)])),
    Action.LOCATE: _move(lambda v, _: journey.announce(v.game, v.caller, v.rng, locate=True)),
    Action.NOTES: _reading(lambda v, tap: moves.stored_note(v, int(tap.address.argument), tap.address.prompt)),
    Action.SHARE: _writing(_share),
    Action.LOG: _reading(_turn_page),
    Action.GM_LOG: _reading(_turn_page),
    Action.WHOLE_MAP: _reading(_whole_map),
    Action.WHOLE_SITE: _reading(_whole_site),
    Action.ENTER: _writing(_enter),
    Action.EDIT: _reading(_edit),
    Action.BLANK: _reading(_edit),
    Action.RETRY: _reading(lambda v, tap: editing.reopen(v, *tap.arguments(2))),
    Action.BOX: _submit,
    Action.CHOOSE: _choose,
    Action.SAVE: _save,
    Action.DELETE: _delete,
    Action.IMPORT: _writing(_import),
    Action.CANCEL: _writing(lambda v, tap: custody.cancel(v, tap.address.argument)),
}
