"""Prep that the bot makes up, and its built-in result for an encounter that no table fits."""

import asyncio
from dataclasses import replace
from typing import Literal

from bot.flows import lore
from bot.flows.buttons import Lifetime, button
from bot.flows.editing import require_room_for_prep
from bot.flows.moves import rule_on
from bot.session.seats import Access
from bot.session.session import Session
from bot.session.transaction import Transaction
from bot.ui import delivery
from bot.ui.gm import inventions as words
from bot.ui.players.card import card
from bot.ui.players.events import story
from bot.ui.players.report import next_steps
from bot.ui.reply import Reply
from rules.basics.refusal import Refusal, Why
from rules.dungeon.explore import opening
from rules.events.public import Met, encounters_in
from rules.events.secret import EncounterRolled
from rules.gm import copying
from rules.invent.inventions import SEEDS, Invention, Kind, Size
from rules.invent.tables import built_in
from rules.invent.teller import Lore
from rules.state.tables import TableKind


async def preview(session: Session, kind: Kind, size: Size, seed: int | None) -> Reply:
    """The seed is all of the draft, so its buttons carry that."""
    chosen = await session.read(lambda tx: tx.rng.randrange(SEEDS) if seed is None else seed)
    invented = await _invent(session, kind, size, chosen)
    return await session.read(lambda tx: Reply((words.preview(tx.board, tx.game, invented, kind, size, chosen),)))


@button("another", who=Access.GM, lasts=Lifetime.MESSAGE)
async def preview_another(session: Session, kind: Kind, size: Size) -> Reply:
    return replace(await preview(session, kind, size, None), source="spent")


@button("invented", who=Access.GM, lasts=Lifetime.MESSAGE)
async def save(session: Session, kind: Kind, size: Size, seed: int, then: Literal["", "enter"]) -> Reply:
    def keep(tx: Transaction) -> Reply:
        game = copying.copy_prep(tx.game, invented.prep, seed=seed)
        reply = rule_on(tx, opening.enter(game, invented.sites[0].name) if then else game, words.saved(invented))
        require_room_for_prep(tx)
        return replace(reply, source="spent")

    await session.check_seat()
    invented = await _invent(session, kind, size, seed)
    return await session.write(keep)


async def _invent(session: Session, kind: Kind, size: Size, seed: int) -> Invention:
    async with session.turn(delivery.INVENTING) as job:
        return await job.run(lore.invent, kind, size, seed)


async def _encounters() -> Lore:
    return await asyncio.to_thread(lore.read, "encounters")


@button("rollfor", who=Access.GM, lasts=Lifetime.PARTY)
async def roll_for_the_gm(session: Session, kind: TableKind) -> Reply:
    def roll(tx: Transaction, tables: Lore) -> Reply:
        return rule_on(tx, tx.game.note(EncounterRolled(kind, rolled=built_in(tx.game, kind, tables, tx.rng))))

    return await session.write(roll, await _encounters())


@button("rollit", who=Access.ANYONE, lasts=Lifetime.PROMPT)
async def roll_for_the_table(session: Session, told_number: int) -> Reply:
    """Once, and never on a table that a GM has left behind."""

    def roll(tx: Transaction, tables: Lore) -> Reply:
        entry = tx.stored.event_log.entry_told_as(told_number)
        since = (each.told for each in tx.latest_entries(public=True) if each.told.number > told_number)
        if entry is None or tx.caller.party_has_gm or any(isinstance(each.events[0], Met) for each in since):
            raise Refusal(Why.ALREADY_ROLLED)
        results = [Met(built_in(tx.game, kind, tables, tx.rng).text or "") for kind in encounters_in(entry.told.events)]
        tx.stored.commit(tx.game.tell(*results))
        return Reply((card(tx.board, story(results, {}), next_steps(tx.board, entry.told)),))

    return await session.write(roll, await _encounters())
