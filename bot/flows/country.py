"""Crossing the country: headings, and the GM's placing and revealing of hexes."""

from dataclasses import replace

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import play, rule_on
from bot.session.seats import Access
from bot.session.session import writes
from bot.session.transaction import Transaction
from bot.ui.gm.country import revealed
from bot.ui.reply import Reply
from rules.country.land import grid_hex
from rules.dungeon.explore.notes import RUB_OUT
from rules.gm import places
from rules.reach import heading


@writes
def head_for(tx: Transaction, goal: str) -> Reply:
    return play(tx, heading.head_for(tx.game, tx.caller, goal))


@button("toward", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def head_for_the_chosen(tx: Transaction, *, value: str) -> Reply:
    return play(tx, heading.head_for(tx.game, tx.caller, value))


@writes
def reveal(tx: Transaction, hex_name: str, name: str | None) -> Reply:
    if name and name.strip() == RUB_OUT:
        return rule_on(tx, places.rub_out(tx.game, hex_name))
    entry = places.entry_meant(tx.game, grid_hex(hex_name), name)
    return rule_on(tx, places.reveal(tx.game, hex_name, name), revealed(entry and replace(entry, found=True)))
