"""Several parties, one world. The caller must be a GM of both parties, each time that the other is read."""

from contextlib import ExitStack
from dataclasses import replace

from bot.flows.buttons import Lifetime, button
from bot.flows.editing import PREP_BYTES
from bot.flows.moves import rule_on
from bot.session.bulk import clear_away, copied, spooling
from bot.session.seats import Access, other_party
from bot.session.session import Session, reads, writes
from bot.session.transaction import Transaction
from bot.ui import delivery
from bot.ui.denial import Denial, Denied
from bot.ui.gm.prep import copy_preview
from bot.ui.gm.status import map_truth
from bot.ui.reply import Reply
from rules.basics.refusal import Refusal, Why
from rules.gm import copying
from rules.state.party import Party


@reads
def preview_prep(tx: Transaction, channel: int, parent: int | None, *, known: bool) -> Reply:
    what = copying.inventory(tx.game, other_party(tx, channel, parent).game)
    if not (what.sites or what.tables or what.has_key or what.terrains):
        raise Refusal(Why.NO_PREP_THERE)
    return copy_preview(tx.board, channel, parent or 0, what, known=known)


@button("copy", who=Access.GM, lasts=Lifetime.MESSAGE)
async def copy_prep(session: Session, channel: int, parent: int, known: int) -> Reply:
    """A worker makes the copy, which is stored out of sight an instalment at a time, and then taken up at once."""

    def gather(tx: Transaction) -> tuple[int, Party, Party]:
        source = other_party(tx, channel, parent or None)
        tx.stored.exports.spool_parts(ours)
        source.stored.exports.spool_parts(theirs)
        return tx.stored.log_length(), tx.game.party, source.game.party

    def shelve(tx: Transaction, rows: list[tuple[str, str]]) -> None:
        tx.stored.shelve(change, rows)
        tx.require_room()

    def keep(tx: Transaction) -> Reply:
        if tx.stored.log_length() != entries or not tx.stored.holds(change):
            raise Denied(Denial.COPY_OVERTAKEN)
        reply = rule_on(tx, replace(game, stored=tx.game.stored), shelved=change)
        tx.require_room()
        return replace(reply, source="spent")

    await session.check_seat()
    held = ExitStack()
    try:
        async with session.turn(delivery.COPYING, long=True) as job:
            with spooling() as ours, spooling() as theirs:
                entries, party, source = await session.read_at_length(gather)
                game, change, size = await job.run(copied, party, ours, source, theirs, known=bool(known))
                if size > PREP_BYTES:
                    raise Denied(Denial.PREP_TOO_LARGE)
                held.enter_context(change.in_hand())
                for rows in ours.parts.instalments():
                    await session.write(shelve, rows)
        return await session.write(keep)
    finally:
        held.close()
        await clear_away(session)


@writes
def copy_map(tx: Transaction, channel: int, parent: int | None, held_map: str, to: str) -> Reply:
    game = copying.copy_map(tx.game, other_party(tx, channel, parent).game, held_map, to)
    return rule_on(tx, game, map_truth(game, game.atlas.maps[-1]))
