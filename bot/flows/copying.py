"""Several parties, one world. The caller must be a GM of both parties, each time that the other is read."""

from dataclasses import replace

from bot.flows.buttons import Lifetime, button
from bot.flows.editing import require_room_for_prep
from bot.flows.moves import rule_on
from bot.session.seats import Access, other_party
from bot.session.session import reads, writes
from bot.session.visit import Visit
from bot.ui.gm.prep import copy_preview
from bot.ui.gm.status import map_truth
from bot.ui.reply import Reply
from rules import copying
from rules.refusal import Refusal, Why


@reads
def preview_prep(visit: Visit, channel: int, parent: int | None) -> Reply:
    what = copying.inventory(visit.game, other_party(visit, channel, parent).game)
    if not (what.sites or what.tables or what.has_key or what.terrains):
        raise Refusal(Why.NO_PREP_THERE)
    return copy_preview(visit.board, channel, parent or 0, what)


@button("copy", who=Access.GM, lasts=Lifetime.MESSAGE)
@writes
def copy_prep(visit: Visit, channel: int, parent: int) -> Reply:
    reply = rule_on(visit, copying.copy_prep(visit.game, other_party(visit, channel, parent or None).game))
    require_room_for_prep(visit)
    return replace(reply, source="spent")


@writes
def copy_map(visit: Visit, channel: int, parent: int | None, sheet: str, to: str) -> Reply:
    game = copying.copy_map(visit.game, other_party(visit, channel, parent).game, sheet, to)
    return rule_on(visit, game, map_truth(game, game.atlas.maps[-1]))
