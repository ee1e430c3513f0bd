"""Crossing the country: headings, and the GM's placing and revealing of hexes."""

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import play, rule_on
from bot.session.seats import Access
from bot.session.session import writes
from bot.session.visit import Visit
from bot.ui.gm.country import revealed
from bot.ui.reply import Reply
from rules.country import heading, places
from rules.country.land import grid_hex
from rules.exploring.notes import RUB_OUT


@writes
def head_for(visit: Visit, goal: str) -> Reply:
    return play(visit, heading.head_for(visit.game, visit.caller, goal))


@button("toward", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def head_for_the_chosen(visit: Visit, *, value: str) -> Reply:
    return play(visit, heading.head_for(visit.game, visit.caller, value))


@writes
def reveal(visit: Visit, hex_name: str, name: str | None) -> Reply:
    if name and name.strip() == RUB_OUT:
        return rule_on(visit, places.rub_out(visit.game, hex_name))
    game = places.reveal(visit.game, hex_name, name)
    return rule_on(visit, game, revealed(places.entry_meant(game, grid_hex(hex_name), name)))
