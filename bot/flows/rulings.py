"""The GM's own moves: the truth, secret rolls, settings, and setting things by hand."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import rule_on, screen
from bot.session.seats import Access, own_parties
from bot.session.session import Session, reads, writes
from bot.session.transaction import Transaction
from bot.ui.gm import inbox as inbox_words
from bot.ui.gm import status as words
from bot.ui.gm.loose_ends import unknown_hex
from bot.ui.gm.settings import changes_text, settings_text
from bot.ui.gm.sites import ways_on
from bot.ui.players.terms import rolled
from bot.ui.reply import Message, Reply, private
from bot.ui.text import bold, lines
from rules.basics.names import one_line
from rules.basics.refusal import Refusal, Why
from rules.basics.settings import Pace
from rules.dungeon.site import placing
from rules.events.secret import Entry
from rules.gm import refereeing
from rules.gm.places import hex_meant, place_in_hex
from rules.play import timekeeping
from rules.showing.true_room import true_room
from rules.state.map_roll import Score

_PARTIES_IN_AN_INBOX = 25


@reads
def status(tx: Transaction) -> Reply:
    board = tx.board
    text = words.beside_the_truth(board, tx.game, inbox_words.news(board, _since_my_last_move(tx)))
    return Reply((screen(tx, text),))


@reads
def inbox(tx: Transaction) -> Reply:
    parties = own_parties(tx, _PARTIES_IN_AN_INBOX + 1)
    texts = [inbox_words.of_party(each.stored.channel, each.board, _since_my_last_move(each)) for each in parties]
    return private(inbox_words.inbox(texts[:_PARTIES_IN_AN_INBOX], left_out=len(texts) > _PARTIES_IN_AN_INBOX))


def _since_my_last_move(tx: Transaction) -> list[Entry]:
    """Oldest first. A secret roll or a piece of prep is no move."""
    mine = tx.me.number
    since = takewhile(lambda entry: entry.told.member != mine or not entry.told.events, tx.latest_entries(public=False))
    return [entry for entry in since if entry.told.member != mine][::-1]


async def roll(session: Session, dice: str, reason: str) -> Reply:
    """Where there has never been a GM, it rolls only dice and stores nothing, since any table is an adventure's."""
    reason = one_line(reason)
    if await session.peek(lambda tx: tx.stored.had_gm):
        return await session.write(lambda tx: rule_on(tx, refereeing.roll(tx.game, tx.rng, dice, reason)))
    return private(rolled(refereeing.roll_dice(dice, session.resources.rng), reason))


async def roll_in_public(session: Session, dice: str, reason: str) -> Reply:
    result = rolled(refereeing.roll_dice(dice, session.resources.rng), one_line(reason))
    return Reply((Message(f"{bold(session.origin.user.name)} rolls {'for ' * bool(reason)}{result}", public=True),))


@writes
def roll_map(tx: Transaction, score: Score, total: int | None) -> Reply:
    wis_unused = score.maker_intelligence is None and score.wisdom != score.intelligence
    game = refereeing.roll_map_alone(tx.game, tx.rng, score, total)
    return rule_on(tx, game, words.WIS_UNUSED if wis_unused else "")


@writes
def place(tx: Transaction, area: str | None, site: str | None, hex_name: str | None, *, announce: bool) -> Reply:
    if hex_name is not None:
        if area is not None or site is not None:
            raise Refusal(Why.PLACE_OR_HEX)
        game = place_in_hex(tx.game, hex_name, announce=announce)
        return rule_on(
            tx,
            game,
            lines(unknown_hex(game, hex_meant(game, hex_name)), "" if announce or game.party.lost else words.NOT_TOLD),
        )
    game = placing.place(tx.game, area, site, announce=announce)
    return rule_on(
        tx,
        game,
        lines(
            "" if announce and (room := true_room(game)) and room.ways else ways_on(game), words.out_of_their_site(game)
        ),
    )


@reads
def show_time(tx: Transaction) -> Reply:
    return private(words.the_time(tx.game.party.clock))


@writes
def set_time(tx: Transaction, add: str | None, to: str | None) -> Reply:
    return rule_on(tx, timekeeping.set_time(tx.game, to=to, add=add))


@writes
def configure(tx: Transaction, changes: dict[str, Any]) -> Reply:
    return _configure(tx, changes) if changes else private(settings_text(tx.game.party.settings))


@button("pace", who=Access.GM, lasts=Lifetime.MESSAGE)
@writes
def choose_pace(tx: Transaction, pace: Pace) -> Reply:
    return replace(_configure(tx, {"pace": pace}), source="spent")


def _configure(tx: Transaction, changes: dict[str, Any]) -> Reply:
    old = tx.game.party.settings
    new = replace(old, **changes)
    return rule_on(tx, refereeing.configure(tx.game, tx.caller, tx.rng, new), changes_text(old, new, changes))
