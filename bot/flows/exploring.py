"""Exploring a site by taps."""

from dataclasses import replace

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import play, present, rule_on
from bot.session.seats import Access
from bot.session.session import writes
from bot.session.transaction import Transaction
from bot.ui.denial import Denial, Denied, still_there
from bot.ui.players import prompts, rooms, stale
from bot.ui.players.card import card
from bot.ui.reply import Reply
from rules.dungeon.explore import notes, opening, steps
from rules.dungeon.travel import journey
from rules.play import timekeeping
from rules.play.who_acts import require_a_part
from rules.reach import reaches
from rules.state.position import Step


@writes
def explore(tx: Transaction) -> Reply:
    return play(tx, opening.explore(tx.game, tx.caller))


@button("explore", who=Access.GM, lasts=Lifetime.MESSAGE)
@writes
def enter(tx: Transaction, name: str) -> Reply:
    if tx.game.party.position.known_in(still_there(tx.game.atlas.site_called(name)).id):
        return replace(play(tx, opening.explore(tx.game, tx.caller)), source="spent")
    return replace(rule_on(tx, opening.enter(tx.game, name)), source="spent")


def _take(tx: Transaction, step: Step) -> Reply:
    return play(tx, steps.take(tx.game, tx.caller, tx.rng, step))


@button("way", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def take_way(tx: Transaction, number: int) -> Reply:
    return _take(tx, Step("way", number))


@button("step", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def choose_step(tx: Transaction, menu: rooms.MenuName, *, value: str) -> Reply:
    board = tx.board
    match value.split(":", 1):
        case ["page", start] if start.isdecimal():
            return Reply(source=card(board, "", prompts.buttons(board, {menu: int(start)})))
        case ["way", number] if number.isdecimal():
            return _take(tx, Step("way", int(number)))
        case ["room", name]:
            return _take(tx, Step("room", name=name))
        case ["area", name]:
            return _take(tx, Step("area", name=name))
    return Reply((present(tx, stale.UNKNOWN),))


@button("back", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def go_back(tx: Transaction) -> Reply:
    return _take(tx, Step("back"))


@button("search", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def search_the_room(tx: Transaction) -> Reply:
    return _take(tx, Step("search"))


@button("out", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def make_for_the_way_out(tx: Transaction) -> Reply:
    return _take(tx, Step("out"))


@button("inside", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def go_in_again(tx: Transaction) -> Reply:
    return _take(tx, Step("enter"))


@button("open", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def begin_exploring(tx: Transaction) -> Reply:
    return _take(tx, Step("open"))


@button("link", who=Access.GM, lasts=Lifetime.PROMPT)
@writes
def lead_to(tx: Transaction, room: str) -> Reply:
    return _take(tx, Step("link", name=room))


@button("links", who=Access.GM, lasts=Lifetime.PROMPT)
@writes
def lead_to_the_chosen(tx: Transaction, *, value: str) -> Reply:
    return _take(tx, Step("link", name=value))


@button("allow", who=Access.GM, lasts=Lifetime.PROMPT)
@writes
def allow(tx: Transaction) -> Reply:
    return play(tx, reaches.allow(tx.game, tx.caller, tx.rng))


@button("deny", who=Access.GM, lasts=Lifetime.PROMPT)
@writes
def refuse(tx: Transaction) -> Reply:
    return play(tx, steps.refuse(tx.game, tx.caller, tx.rng))


@button("find", who=Access.GM, lasts=Lifetime.MESSAGE)
@writes
def let_them_find(tx: Transaction, number: int, index: int) -> Reply:
    entry = tx.stored.event_log.entry(number)
    if entry is None or index not in range(len(entry.missed)):
        raise Denied(Denial.SEARCH_UNDONE)
    return play(tx, steps.grant(tx.game, *entry.missed[index]))


@button("regain", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def regain_bearings(tx: Transaction) -> Reply:
    return play(tx, opening.regain_bearings(tx.game, tx.caller, tx.rng))


@button("look", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def look_about(tx: Transaction) -> Reply:
    return play(tx, journey.look_about(tx.game, tx.caller, tx.rng))


@button("torch", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def light_a_torch(tx: Transaction) -> Reply:
    """Lighting one brings no new prompt, so a second tap must not light another."""
    require_a_part(tx.game, tx.caller)
    return play(tx, timekeeping.light(tx.game, "torch") if tx.board.view.dark else tx.game)


@writes
def note_on_the_map(tx: Transaction, text: str, area: str | None) -> Reply:
    return play(tx, notes.write_on_the_map(tx.game, text, area))


@writes
def note_for_the_gm(tx: Transaction, text: str, area: str | None, hex_name: str | None) -> Reply:
    return rule_on(tx, notes.record(tx.game, text, area, hex_name))
