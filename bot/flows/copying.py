"""Several parties, one world. The caller must be a GM of both parties, each time that the other is read."""

import asyncio
from dataclasses import replace

from bot.flows.buttons import Lifetime, button
from bot.flows.editing import require_room_for_prep
from bot.flows.moves import rule_on
from bot.session.bulk import dump_changes
from bot.session.seats import Access, other_party
from bot.session.session import Session, reads, writes
from bot.session.transaction import Transaction
from bot.ui import delivery
from bot.ui.denial import Denial, Denied
from bot.ui.gm.prep import copy_preview
from bot.ui.gm.status import map_truth
from bot.ui.reply import Reply
from rules.basics.refusal import Refusal, Why
from rules.game import Game
from rules.gm import copying


@reads
def preview_prep(tx: Transaction, channel: int, parent: int | None) -> Reply:
    what = copying.inventory(tx.game, other_party(tx, channel, parent).game)
    if not (what.sites or what.tables or what.has_key or what.terrains):
        raise Refusal(Why.NO_PREP_THERE)
    return copy_preview(tx.board, channel, parent or 0, what)


@button("copy", who=Access.GM, lasts=Lifetime.MESSAGE)
async def copy_prep(session: Session, channel: int, parent: int) -> Reply:
    """Most of the work is reading and encoding, which need not hold the writer."""

    def work_out(tx: Transaction) -> tuple[int, Game]:
        source = other_party(tx, channel, parent or None).game
        return tx.stored.log_length(), copying.copy_prep(tx.game, source)

    def keep(tx: Transaction) -> Reply:
        if tx.stored.log_length() != entries:
            raise Denied(Denial.COPY_OVERTAKEN)
        reply = rule_on(tx, replace(copied, stored=tx.game.stored), dumped=dumped)
        require_room_for_prep(tx)
        return replace(reply, source="spent")

    await session.check_seat()
    async with session.turn(delivery.COPYING, long=True):
        entries, copied = await session.read_at_length(work_out)
        dumped = await asyncio.to_thread(dump_changes, copied)
    return await session.write(keep)


@writes
def copy_map(tx: Transaction, channel: int, parent: int | None, held_map: str, to: str) -> Reply:
    game = copying.copy_map(tx.game, other_party(tx, channel, parent).game, held_map, to)
    return rule_on(tx, game, map_truth(game, game.atlas.maps[-1]))
