"""Travel by cards."""

from typing import Literal

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import play
from bot.session.seats import Access
from bot.session.session import reads, writes
from bot.session.visit import Visit
from bot.ui import refusals
from bot.ui.players import prompts, questions
from bot.ui.players.odds import describe_odds, modifier_unused
from bot.ui.players.report import with_next_steps
from bot.ui.reply import Answer, Message, Reply, private
from rules.reach import reaches, watches
from rules.reach.cards import Card, Suit
from rules.reach.forecast import forecast
from rules.reach.orienteer import choose_leader, require_leading, require_led_last
from rules.reach.watch import Leader
from rules.refusal import Refusal, Why
from rules.view import InWatch


@writes
def draw(visit: Visit, orienteer: str | None, modifier: int | None) -> Reply:
    if goal := _goal_at_stake(visit):
        leader = choose_leader(visit.game.party, visit.caller, orienteer, modifier)
        return questions.draw_while_unsure(visit.board, goal, _id_if_named(leader, orienteer), modifier)
    watch = visit.game.party.watch
    reply = _draw(visit, orienteer, modifier, certain=False)
    if watch and not watch.allows(modifier):  # A hand was already dealt.
        return Reply((*reply.messages, Message(modifier_unused(watch.hand_size))))
    return reply


@button("giveup", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def give_up_and_draw(visit: Visit, orienteer: int, modifier: str) -> Reply:
    return _draw(visit, _name(visit, orienteer), int(modifier) if modifier else None, certain=False)


@button("draw", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def draw_again(visit: Visit, loss: Literal["", "certain"]) -> Reply:
    require_led_last(visit.game.party, visit.caller)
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
def offer_the_jokers_suits(visit: Visit) -> Reply:
    _own_watch(visit)
    return Reply(source=Message("", prompts.joker_suits(visit.board)))


@button("suit", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@reads
def offer_the_jokers_numbers(visit: Visit, suit: Suit) -> Reply:
    return Reply(source=Message("", prompts.joker_numbers(visit.board, _own_watch(visit), suit)))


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
    if goal := _goal_at_stake(visit):
        party = visit.game.party
        leader = choose_leader(party, visit.caller, orienteer, busy=party.find_characters(advisers))
        token = visit.keep_draft("advisers", advisers.encode())  # Their names would not fit in an id.
        return questions.consult_while_unsure(visit.board, goal, _id_if_named(leader, orienteer), save or "", token)
    return play(visit, watches.consult(visit.game, visit.caller, visit.rng, advisers, orienteer, save))


@button("consult", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def give_up_and_consult(visit: Visit, orienteer: int, save: Literal["", "pass", "fail"], token: str) -> Reply:
    advisers = visit.take_draft(token).decode()
    game = watches.consult(visit.game, visit.caller, visit.rng, advisers, _name(visit, orienteer), save or None)
    return play(visit, game)


@reads
def odds(visit: Visit, orienteer: str | None, advisers: str | None) -> Reply:
    members = {**visit.stored.members, visit.me.number: visit.me}
    text = describe_odds(forecast(visit.game.party, visit.caller, orienteer, advisers), members)
    message = Message(text, public=True)
    return Reply((with_next_steps(visit.board, message) if visit.stored.exists else message,))


def _goal_at_stake(visit: Visit) -> str | None:
    """Opening a watch abandons a journey, which is worth a question when the party has lost its way."""
    party = visit.game.party
    return party.journey.goals[-1] if party.journey and party.position.unsure and not party.held else None


def _id_if_named(leader: Leader, typed: str | None) -> int:
    return leader.character if typed and leader.character else 0


def _name(visit: Visit, character_id: int) -> str | None:
    if not character_id:
        return None
    character = visit.game.party.character(character_id)
    if character is None:
        raise Refusal(Why.NAME_A_CHARACTER, option="orienteer")
    return character.name
