"""Travel by map, and the maps that the party holds."""

from dataclasses import replace

from bot.flows.buttons import Lifetime, button
from bot.flows.editing import open_editor
from bot.flows.map_editors import HandoutEditor, MapEditor, give_handout
from bot.flows.moves import play, rule_on
from bot.session.seats import Access
from bot.session.session import reads, writes
from bot.session.transaction import Transaction
from bot.ui.denial import still_there
from bot.ui.gm import prep as prep_words
from bot.ui.gm.status import map_truth
from bot.ui.players import country
from bot.ui.players.card import card
from bot.ui.players.maps import show_map
from bot.ui.reply import Reply
from rules.dungeon.maps import handouts, own_maps
from rules.dungeon.travel import departure, journey
from rules.showing.country import country_map
from rules.showing.party import journey_view, map_or_memory, map_to_show, view_of


@writes
def travel(tx: Transaction, route: str, reader: str | None, held_map: str | None) -> Reply:
    return play(tx, departure.travel(tx.game, tx.caller, tx.rng, route, reader, held_map))


@button("press", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def press_on(tx: Transaction) -> Reply:
    return play(tx, journey.press_on(tx.game, tx.caller, tx.rng))


@button("stop", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def stop(tx: Transaction) -> Reply:
    return play(tx, journey.stop(tx.game, tx.caller))


@writes
def draw(tx: Transaction, name: str | None, maker: str | None) -> Reply:
    drawing = own_maps.choose_drawing(tx.game, tx.caller, name, maker)
    if drawing.typed:
        return open_editor(tx, MapEditor(drawing.name, drawing.maker.id))
    return play(tx, own_maps.start_map(tx.game, tx.caller, drawing))


@reads
def show(tx: Transaction, held_map: str | None) -> Reply:
    """The map stays in the channel, so the card under it needs none."""
    board, party = tx.board, tx.game.party
    if held_map is None and party.country and party.position.known is None:
        shown = country.show(country_map(tx.game, party.country), tx.game.hex_notes)
    else:
        shown = show_map(board, map_to_show(tx.game, held_map), whole=False, public=True)
    return Reply((shown, replace(card(board), picture=None)))


@button("map", who=Access.ANYONE, lasts=Lifetime.PARTY)
@reads
def show_whole(tx: Transaction, name: str) -> Reply:
    view = view_of(tx.game, still_there(map_or_memory(tx.game, name)))
    return Reply((show_map(tx.board, view, whole=True, public=False),))


@button("route", who=Access.ANYONE, lasts=Lifetime.PARTY)
@reads
def show_route(tx: Transaction, told_number: int) -> Reply:
    entry = tx.stored.event_log.entry_told_as(told_number)
    view = journey_view(tx.game, entry.told.events if entry else ())
    return Reply((show_map(tx.board, still_there(view), whole=False, public=False),))


@writes
def hand_over(tx: Transaction, held_map: str, to: str) -> Reply:
    return play(tx, own_maps.hand_over(tx.game, tx.caller, held_map, to))


@writes
def give(tx: Transaction, name: str, to: str, order: handouts.Order, *, edit: bool) -> Reply:
    handout = handouts.make_map(tx.game, tx.rng, name, to, **order)
    if not edit:
        return give_handout(tx, handout)
    token = tx.keep_handout(handout)
    return Reply((prep_words.handout(tx.board, handout.made, token, HandoutEditor(token, handout).form.target),))


@button("handout", who=Access.GM, lasts=Lifetime.MESSAGE)
@writes
def give_as_it_is(tx: Transaction, token: str) -> Reply:
    handout = tx.handout(token)
    tx.take_draft(token)
    return replace(give_handout(tx, handout), source="spent")


@writes
def alter(
    tx: Transaction,
    held_map: str,
    *,
    damaged: bool | None,
    incomplete: bool | None,
    lie: bool | None,
    maker_int: int | None,
) -> Reply:
    game = handouts.set_map(tx.game, held_map, damaged=damaged, incomplete=incomplete, lie=lie, maker_int=maker_int)
    return rule_on(tx, game, map_truth(game, game.atlas.find_map(held_map)))


@reads
def edit_lines(tx: Transaction, held_map: str) -> Reply:
    return open_editor(tx, MapEditor(tx.game.atlas.find_map(held_map).name))


@writes
def take_away(tx: Transaction, held_map: str) -> Reply:
    return rule_on(tx, handouts.remove_map(tx.game, held_map))
