"""Exploring a site by taps."""

from dataclasses import replace

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import play, rule_on
from bot.session.seats import Access
from bot.session.session import writes
from bot.session.visit import Visit
from bot.ui.denial import Denial, Denied, still_there
from bot.ui.players import rooms, stale
from bot.ui.players.report import present
from bot.ui.reply import Message, Reply
from rules import timekeeping
from rules.events.secret import SearchRolled
from rules.exploring import notes, opening, search, steps
from rules.maps.position import Step
from rules.pausing import require_a_part


@writes
def explore(visit: Visit) -> Reply:
    return play(visit, opening.explore(visit.game, visit.caller))


@button("explore", who=Access.GM, lasts=Lifetime.MESSAGE)
@writes
def enter(visit: Visit, name: str) -> Reply:
    if visit.game.party.position.known_in(still_there(visit.game.atlas.site_called(name)).id):
        return replace(play(visit, opening.explore(visit.game, visit.caller)), source="spent")
    return replace(rule_on(visit, opening.enter(visit.game, name)), source="spent")


def _take(visit: Visit, step: Step) -> Reply:
    return play(visit, steps.take(visit.game, visit.caller, visit.rng, step))


@button("way", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def take_way(visit: Visit, number: int) -> Reply:
    return _take(visit, Step("way", number))


@button("step", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def choose_step(visit: Visit, menu: rooms.MenuName, *, value: str) -> Reply:
    board = visit.board
    match value.split(":", 1):
        case ["page", start] if start.isdecimal():
            return Reply(source=Message("", present(board, pages={menu: int(start)}).controls))
        case ["way", number] if number.isdecimal():
            return _take(visit, Step("way", int(number)))
        case ["room", name]:
            return _take(visit, Step("room", name=name))
        case ["area", name]:
            return _take(visit, Step("area", name=name))
    return Reply((stale.unknown(board),))


@button("back", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def go_back(visit: Visit) -> Reply:
    return _take(visit, Step("back"))


@button("search", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def search_the_room(visit: Visit) -> Reply:
    return _take(visit, Step("search"))


@button("out", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def make_for_the_way_out(visit: Visit) -> Reply:
    return _take(visit, Step("out"))


@button("inside", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def go_in_again(visit: Visit) -> Reply:
    return _take(visit, Step("enter"))


@button("open", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def begin_exploring(visit: Visit) -> Reply:
    return _take(visit, Step("open"))


@button("link", who=Access.GM, lasts=Lifetime.PROMPT)
@writes
def lead_to(visit: Visit, room: str) -> Reply:
    return _take(visit, Step("link", name=room))


@button("links", who=Access.GM, lasts=Lifetime.PROMPT)
@writes
def lead_to_the_chosen(visit: Visit, *, value: str) -> Reply:
    return _take(visit, Step("link", name=value))


@button("allow", who=Access.GM, lasts=Lifetime.PROMPT)
@writes
def allow(visit: Visit) -> Reply:
    return play(visit, steps.allow(visit.game, visit.caller, visit.rng))


@button("deny", who=Access.GM, lasts=Lifetime.PROMPT)
@writes
def refuse(visit: Visit) -> Reply:
    return play(visit, steps.refuse(visit.game, visit.caller, visit.rng))


@button("find", who=Access.GM, lasts=Lifetime.MESSAGE)
@writes
def let_them_find(visit: Visit, number: int, index: int) -> Reply:
    entry = visit.stored.journal.entry(number)
    noted = entry.noted if entry and not entry.told.undone else ()
    rolled = next((event for event in noted if isinstance(event, SearchRolled)), None)
    if rolled is None or rolled.room is None or index not in range(len(rolled.dice)):
        raise Denied(Denial.SEARCH_UNDONE)
    return replace(play(visit, search.grant(visit.game, rolled.room, rolled.dice[index][0])), source="tapped")


@button("regain", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def regain_bearings(visit: Visit) -> Reply:
    return play(visit, opening.regain_bearings(visit.game, visit.caller, visit.rng))


@button("torch", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def light_a_torch(visit: Visit) -> Reply:
    """Lighting one brings no new prompt, so a second tap must not light another."""
    require_a_part(visit.game, visit.caller)
    return play(visit, timekeeping.light(visit.game, "torch") if visit.board.view.dark else visit.game)


@writes
def note_on_the_map(visit: Visit, text: str, area: str | None) -> Reply:
    return play(visit, notes.write_on_the_map(visit.game, text, area))


@writes
def note_for_the_gm(visit: Visit, text: str, area: str | None, hex_name: str | None) -> Reply:
    return rule_on(visit, notes.record(visit.game, text, area, hex_name))
