"""Travel by map, and the maps that the party holds."""

from dataclasses import replace

from bot.flows.buttons import Lifetime, button
from bot.flows.editing import open_editor
from bot.flows.map_editors import HandoutEditor, MapEditor, give_handout
from bot.flows.moves import play, rule_on
from bot.session.seats import Access
from bot.session.session import reads, writes
from bot.session.visit import Visit
from bot.ui.denial import still_there
from bot.ui.gm import prep as prep_words
from bot.ui.gm.status import map_truth
from bot.ui.players import country
from bot.ui.players.maps import show_map
from bot.ui.players.report import with_next_steps
from bot.ui.reply import Reply
from rules.country.viewing import country_map
from rules.maps import departure, handouts, journey, own_maps
from rules.viewing import journey_view, map_or_memory, map_to_show, view_of


@writes
def travel(visit: Visit, route: str, reader: str | None, sheet: str | None) -> Reply:
    return play(visit, departure.travel(visit.game, visit.caller, visit.rng, route, reader, sheet))


@button("press", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def press_on(visit: Visit) -> Reply:
    return play(visit, journey.press_on(visit.game, visit.caller, visit.rng))


@button("stop", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def stop(visit: Visit) -> Reply:
    return play(visit, journey.stop(visit.game, visit.caller))


@writes
def draw(visit: Visit, name: str | None, maker: str | None) -> Reply:
    drawing = own_maps.choose_drawing(visit.game, visit.caller, name, maker)
    if drawing.typed:
        return open_editor(visit, MapEditor(drawing.name, drawing.maker.id))
    return play(visit, own_maps.start_map(visit.game, visit.caller, drawing))


@reads
def show(visit: Visit, sheet: str | None) -> Reply:
    board, party = visit.board, visit.game.party
    if sheet is None and party.country and party.position.known is None:
        return Reply((with_next_steps(board, country.show(country_map(visit.game, party.country))),))
    return Reply((with_next_steps(board, show_map(board, map_to_show(visit.game, sheet), whole=False, public=True)),))


@button("map", who=Access.ANYONE, lasts=Lifetime.PARTY)
@reads
def show_whole(visit: Visit, name: str) -> Reply:
    view = view_of(visit.game, still_there(map_or_memory(visit.game, name)))
    return Reply((show_map(visit.board, view, whole=True, public=False),))


@button("route", who=Access.ANYONE, lasts=Lifetime.PARTY)
@reads
def show_route(visit: Visit, told_number: int) -> Reply:
    entry = visit.stored.journal.entry_told_as(told_number)
    view = journey_view(visit.game, entry.told.events if entry else ())
    return Reply((show_map(visit.board, still_there(view), whole=False, public=False),))


@writes
def hand_over(visit: Visit, sheet: str, to: str) -> Reply:
    return play(visit, own_maps.hand_over(visit.game, visit.caller, sheet, to))


@writes
def give(visit: Visit, name: str, to: str, order: handouts.Order, *, edit: bool) -> Reply:
    handout = handouts.make_map(visit.game, visit.rng, name, to, **order)
    if not edit:
        return give_handout(visit, handout)
    token = visit.keep_handout(handout)
    return Reply((prep_words.handout(visit.board, handout.made, token, HandoutEditor(token, handout).form.target),))


@button("handout", who=Access.GM, lasts=Lifetime.MESSAGE)
@writes
def give_as_it_is(visit: Visit, token: str) -> Reply:
    handout = visit.handout(token)
    visit.take_draft(token)
    return replace(give_handout(visit, handout), source="spent")


@writes
def alter(
    visit: Visit, sheet: str, *, damaged: bool | None, incomplete: bool | None, lie: bool | None, maker_int: int | None
) -> Reply:
    game = handouts.set_map(visit.game, sheet, damaged=damaged, incomplete=incomplete, lie=lie, maker_int=maker_int)
    return rule_on(visit, game, map_truth(game, game.atlas.find_map(sheet)))


@reads
def edit_lines(visit: Visit, sheet: str) -> Reply:
    return open_editor(visit, MapEditor(visit.game.atlas.find_map(sheet).name))


@writes
def take_away(visit: Visit, sheet: str) -> Reply:
    return rule_on(visit, handouts.remove_map(visit.game, sheet))
