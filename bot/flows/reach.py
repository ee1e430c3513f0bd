"""Travel by cards."""

from typing import Literal

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import play
from bot.session.seats import Access
from bot.session.session import reads, writes
from bot.session.transaction import Transaction
from bot.ui import refusals
from bot.ui.players import prompts, questions
from bot.ui.players.card import card
from bot.ui.players.odds import describe_odds, modifier_unused
from bot.ui.reply import Answer, Message, Reply, private
from rules.basics.cards import Card, Suit
from rules.basics.refusal import Refusal, Why
from rules.play.who_acts import choose_leader, require_leading, require_led_last
from rules.reach import reaches, watches
from rules.reach.odds import forecast
from rules.state.watch import Leader
from rules.views import InWatch


@writes
def draw(tx: Transaction, orienteer: str | None, modifier: int | None) -> Reply:
    if goal := _goal_at_stake(tx):
        leader = choose_leader(tx.game.party, tx.caller, orienteer, modifier)
        return questions.draw_while_unsure(tx.board, goal, _id_if_named(leader, orienteer), modifier)
    watch = tx.game.party.watch
    reply = _draw(tx, orienteer, modifier, certain=False)
    if watch and not watch.allows(modifier):  # A hand was already dealt.
        return Reply((*reply.messages, Message(modifier_unused(watch.hand_size))))
    return reply


@button("giveup", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def give_up_and_draw(tx: Transaction, orienteer: int, modifier: str) -> Reply:
    return _draw(tx, _name(tx, orienteer), int(modifier) if modifier else None, certain=False)


@button("draw", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def draw_again(tx: Transaction, loss: Literal["", "certain"]) -> Reply:
    require_led_last(tx.game.party, tx.caller)
    return _draw(tx, None, None, certain=loss == "certain")


def _draw(tx: Transaction, orienteer: str | None, modifier: int | None, *, certain: bool) -> Reply:
    try:
        return play(tx, reaches.draw(tx.game, tx.caller, tx.rng, orienteer, modifier, certain=certain))
    except Refusal as refusal:
        if refusal.why is not Why.CERTAINLY_LOST:
            raise
        raise Answer(private(refusals.explain(refusal), *prompts.draw_anyway(tx.board))) from None


@button("pick", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def pick(tx: Transaction, chosen: Card) -> Reply:
    return play(tx, reaches.select(tx.game, tx.caller, tx.rng, chosen))


@button("joker", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@reads
def offer_the_jokers_suits(tx: Transaction) -> Reply:
    _own_watch(tx)
    return Reply(source=card(tx.board, "", prompts.joker_suits(tx.board)))


@button("suit", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@reads
def offer_the_jokers_numbers(tx: Transaction, suit: Suit) -> Reply:
    return Reply(source=card(tx.board, "", prompts.joker_numbers(tx.board, _own_watch(tx), suit)))


@button("hand", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@reads
def offer_the_hand_again(tx: Transaction) -> Reply:
    _own_watch(tx)
    return Reply(source=card(tx.board))


@button("wild", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def pick_the_joker(tx: Transaction, chosen: Card) -> Reply:
    return play(tx, reaches.select(tx.game, tx.caller, tx.rng, chosen, joker=True))


def _own_watch(tx: Transaction) -> InWatch:
    prompt, watch = tx.board.view.prompt, tx.game.party.watch
    if watch is None or not isinstance(prompt, InWatch):
        raise Refusal(Why.NO_WATCH)
    require_leading(tx.game.party, tx.caller, watch.leader)
    return prompt


@button("end", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def end_watch(tx: Transaction) -> Reply:
    return play(tx, watches.end_watch(tx.game, tx.caller))


@writes
def consult(tx: Transaction, advisers: str, orienteer: str | None, save: Literal["pass", "fail"] | None) -> Reply:
    if goal := _goal_at_stake(tx):
        party = tx.game.party
        leader = choose_leader(party, tx.caller, orienteer, busy=party.find_characters(advisers))
        token = tx.keep_draft("advisers", advisers.encode())  # Their names would not fit in an id.
        return questions.consult_while_unsure(tx.board, goal, _id_if_named(leader, orienteer), save or "", token)
    return play(tx, watches.consult(tx.game, tx.caller, tx.rng, advisers, orienteer, save))


@button("consult", who=Access.ANYONE, lasts=Lifetime.PROMPT)
@writes
def give_up_and_consult(tx: Transaction, orienteer: int, save: Literal["", "pass", "fail"], token: str) -> Reply:
    advisers = tx.take_draft(token).decode()
    game = watches.consult(tx.game, tx.caller, tx.rng, advisers, _name(tx, orienteer), save or None)
    return play(tx, game)


@reads
def odds(tx: Transaction, orienteer: str | None, advisers: str | None) -> Reply:
    members = {**tx.stored.members, tx.me.number: tx.me}
    text = describe_odds(forecast(tx.game, tx.caller, orienteer, advisers), members)
    return Reply((card(tx.board, text) if tx.stored.exists else Message(text, public=True),))


def _goal_at_stake(tx: Transaction) -> str | None:
    """Opening a watch abandons a journey, which is worth a question when the party has lost its way."""
    party = tx.game.party
    return party.journey.goals[-1] if party.journey and party.position.unsure and not party.held else None


def _id_if_named(leader: Leader, typed: str | None) -> int:
    return leader.character if typed and leader.character else 0


def _name(tx: Transaction, character_id: int) -> str | None:
    if not character_id:
        return None
    character = tx.game.party.character(character_id)
    if character is None:
        raise Refusal(Why.NAME_A_CHARACTER, option="orienteer")
    return character.name
