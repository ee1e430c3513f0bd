"""Travel by cards."""

from typing import Literal

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import play
from bot.session.seats import Access
from bot.session.session import reads, writes
from bot.session.visit import Visit
from bot.ui import refusals
from bot.ui.players import prompts
from bot.ui.players.odds import describe_odds
from bot.ui.reply import Answer, Message, Reply, private
from rules.reach import reaches, watches
from rules.reach.cards import Card
from rules.reach.forecast import forecast
from rules.reach.orienteer import require_leading
from rules.refusal import Refusal, Why
from rules.view import InWatch


@writes
def draw(visit: Visit, orienteer: str | None, modifier: int | None) -> Reply:
    return _draw(visit, orienteer, modifier, certain=False)


@button("draw", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def draw_again(visit: Visit, loss: Literal["", "certain"]) -> Reply:
    party = visit.game.party
    if party.last_leader and not party.watch:  # Taking the lead from someone is done by command, not by a stray tap.
        require_leading(party, visit.caller, party.last_leader)
    return _draw(visit, None, None, certain=loss == "certain")


def _draw(visit: Visit, orienteer: str | None, modifier: int | None, *, certain: bool) -> Reply:
    try:
        return play(visit, reaches.draw(visit.game, visit.caller, visit.rng, orienteer, modifier, certain=certain))
    except Refusal as refusal:
        if refusal.why is not Why.CERTAINLY_LOST:
            raise
        raise Answer(private(refusals.explain(refusal), *prompts.draw_anyway(visit.board))) from None


@button("pick", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def pick(visit: Visit, card: Card) -> Reply:
    return play(visit, reaches.select(visit.game, visit.caller, visit.rng, card))


@button("joker", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@reads
def offer_the_jokers_choices(visit: Visit) -> Reply:
    return Reply(source=Message("", prompts.joker_choices(visit.board, _own_watch(visit))))


@button("hand", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@reads
def offer_the_hand_again(visit: Visit) -> Reply:
    _own_watch(visit)
    return Reply(source=Message("", prompts.buttons(visit.board)))


@button("wild", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def pick_the_joker(visit: Visit, card: Card) -> Reply:
    return play(visit, reaches.select(visit.game, visit.caller, visit.rng, card, joker=True))


def _own_watch(visit: Visit) -> InWatch:
    prompt, watch = visit.board.view.prompt, visit.game.party.watch
    if watch is None or not isinstance(prompt, InWatch):
        raise Refusal(Why.NO_WATCH)
    require_leading(visit.game.party, visit.caller, watch.leader)
    return prompt


@button("end", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def end_watch(visit: Visit) -> Reply:
    return play(visit, watches.end_watch(visit.game, visit.caller))


@writes
def consult(visit: Visit, advisers: str, orienteer: str | None, save: Literal["pass", "fail"] | None) -> Reply:
    return play(visit, watches.consult(visit.game, visit.caller, visit.rng, advisers, orienteer, save))


@reads
def odds(visit: Visit) -> Reply:
    members = {**visit.stored.members, visit.me.number: visit.me}
    return Reply((Message(describe_odds(forecast(visit.game.party, visit.caller), members), public=True),))
